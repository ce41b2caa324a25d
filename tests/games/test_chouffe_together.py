"""Chouffe with everybody's turn at once."""

from collections import Counter

import pytest

from lanplay import check, play
from lanplay.games.catalogue import find_game
from lanplay.games.chouffe.boxes import BOXES, Box, points
from lanplay.games.chouffe.together import ChouffeTogether
from lanplay.log.playback import verify
from lanplay.log.record import read_record
from lanplay.node.commands import Leave
from tests.node.tables import one_ending, reach_step, table
from tests.simulator.stand_ins import stand_ins

EIGHT = dict.fromkeys(["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"], "random")


def test_it_is_installed_and_chouffe_keeps_its_own_name():
    assert find_game("chouffe-together") is find_game("Chouffe together") is ChouffeTogether
    assert find_game("chouffe").name == "chouffe"


@pytest.mark.parametrize("seed", range(5))
def test_each_player_has_fifteen_ordinary_turns_and_no_round_begins_early(seed):
    played = play(ChouffeTogether, EIGHT, seed=seed)
    dice, throws, boxes = {}, Counter(), {name: {} for name in EIGHT}
    for event in played.events():
        name = event["player"]
        assert len(boxes[name]) == min(map(len, boxes.values()))
        if event["event"] == "throw":
            assert not Counter(event["kept"]) - Counter(dice.get(name, ()))
            dice[name], throws[name] = event["dice"], throws[name] + 1
            assert throws[name] <= 3 and len(event["dice"]) == 5
        else:
            assert event["points"] == points(Box(event["box"]), tuple(dice.pop(name)))
            boxes[name][event["box"]], throws[name] = event["points"], 0
    for name, filled in boxes.items():
        bonus = 25 * (sum(filled[box] for box in BOXES[:6]) >= 63)
        assert played.outcome.scores[name] == sum(filled[box] for box in BOXES) + bonus


def test_check_finds_no_fault_in_its_rules_board_or_bots():
    assert list(check(ChouffeTogether, games=4).faults) == []


def test_a_table_waits_for_at_most_three_choices_a_round_through_a_leaver_and_a_restart():
    with stand_ins():
        world, (ann, bob, cat, dan) = table(4, ChouffeTogether)
        reach_step(world, ann, 20)
        world.command(dan, Leave())
        reach_step(world, ann, 40)
        world.crash(cat, power_cut=True)
        world.resume(cat)
        end = one_ending(world, [ann, bob, cat])
        verdict = verify(read_record(cat.record), ChouffeTogether)
    assert verdict.left == ("dan",) and "dan" not in end.outcome.winners
    assert 15 < verdict.counts.throws <= 45
