"""Nobody is stranded: not by a start that they missed, nor by an end."""

from dataclasses import dataclass, replace
from itertools import combinations

import pytest

from lanplay import Game, Outcome
from lanplay.log.comparison import compare
from lanplay.log.playback import NoResult, examine, verify
from lanplay.log.record import read_record
from lanplay.node import Profile, peek_journal
from lanplay.node.commands import Finish, Leave, Start
from lanplay.node.life import Life
from lanplay.node.news import Ended, Failed, Notice, Released, RoomChanged
from lanplay.text import Problem
from lanplay.wire import limits
from lanplay.wire.statements import Opening
from tests.node.tables import GAMES, one_ending, reach_step, table
from tests.simulator.storm import ShortChouffe
from tests.simulator.world import World

pytestmark = pytest.mark.usefixtures("quick")


def notices(laptop):
    return " ".join(news.message.english for news in laptop.heard(Notice))


def exit_when_released(world):
    """As a process does under --json."""

    def observe(laptop, box):
        if any(isinstance(news, Released | Failed) for news in box.news):
            world.later(0, world.crash, laptop)

    world.observers.append(observe)


def cut_off_the_first_to_see_the_end(world, laptops):
    cut = []

    def strike(laptop, _box):
        if not cut and laptop.state and laptop.state.log.outcome:
            cut.append(laptop)
            world.cut([laptop], laptops)

    world.observers.append(strike)
    world.run(lambda: cut)
    return cut[0]


def waiting_room(*guests):
    world = World(ShortChouffe)
    laptops = [world.open("ann"), *map(world.join, guests)]
    world.run(
        lambda: all(len(getattr(e.node.view(), "players", ())) == len(laptops) for e in laptops)
    )
    return world, laptops


def test_a_guest_that_is_cut_off_as_the_game_starts_takes_its_seat():
    world, (ann, bob) = waiting_room("bob")
    world.cut([ann], [bob])
    world.command(ann, Start())
    world.run_for(12)
    assert "does not answer" in notices(bob) and not bob.last_word
    world.heal()
    one_ending(world, [ann, bob])


def test_a_guest_that_is_cut_off_before_the_start_knocks_again():
    world, (ann, bob) = waiting_room("bob")
    world.cut([ann], [bob])
    world.run_for(12)
    assert len(ann.node.view().players) == 1
    world.heal()
    world.run(lambda: len(ann.node.view().players) == 2, within_s=3)


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_guest_that_never_heard_the_charter_can_resume_into_it(gives_up):
    world, (ann, bob) = waiting_room("bob")
    world.cut([ann], [bob])
    world.command(ann, Start())
    if gives_up:
        world.run(lambda: bob.last_word)
    world.crash(bob, power_cut=True)
    assert not bob.finished and peek_journal(bob.journal).you == "bob"
    world.heal()
    bob.news.clear()
    world.resume(bob)
    world.run(lambda: bob.state)
    world.crash(bob)
    assert peek_journal(bob.journal).players == ["ann", "bob"]
    world.resume(bob)
    one_ending(world, [ann, bob])


def test_a_guest_is_shown_who_came_while_it_was_cut_off():
    world, (ann, bob) = waiting_room("bob")
    world.cut([ann], [bob])
    cat = world.join("cat")
    world.run(cat.node.view)
    world.command(ann, Start())
    one_ending(world, [ann, bob, cat])
    assert [player.name for player in bob.heard(RoomChanged)[-1].room.players] == [
        "ann",
        "bob",
        "cat",
    ]


def test_a_guest_that_was_cut_off_does_not_sit_down_with_a_stranger_under_a_known_name():
    world, (ann, bob, cat) = waiting_room("bob", "cat")
    world.cut([ann], [bob])
    world.command(cat, Leave())
    world.run_for(0.1)
    world.run(world.join("cat").node.view)
    world.command(ann, Start())
    world.run(lambda: bob.last_word)
    assert "changed the table" in str(bob.last_word.problem)


@pytest.mark.parametrize("protocol", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_a_blink_at_the_last_move_leaves_neither_of_two_without_the_result(seed, protocol):
    world, laptops = table(2, seed=seed, protocol=protocol)
    exit_when_released(world)
    cut_off_the_first_to_see_the_end(world, laptops)
    world.run_for(8)
    world.heal()
    end = one_ending(world, laptops)
    assert end.missing_seeds == [] == laptops[1].last_word.missing_seeds
    world.run(lambda: all(laptop.heard(Released) for laptop in laptops), within_s=16)


def test_when_all_are_here_the_result_and_the_release_take_no_waiting():
    world, laptops = table(4)
    world.run(lambda: any(laptop.state.log.outcome for laptop in laptops))
    world.run(lambda: all(laptop.heard(Released) for laptop in laptops), within_s=0.1)
    verdict = verify(read_record(laptops[0].record), world.rules)
    assert (verdict.signed_by, verdict.doubts) == (["ann", "bob", "cat", "dan"], [])


def test_the_ending_is_served_for_as_long_as_patience_lasts():
    def after(away_s):
        world, laptops = table(3, patience_s=60)
        exit_when_released(world)
        world.run(lambda: any(laptop.state.log.outcome for laptop in laptops))
        late = next(laptop for laptop in laptops if not laptop.state.log.outcome)
        world.crash(late)
        others = [laptop for laptop in laptops if laptop is not late]
        world.run(lambda: all(laptop.node.view().outcome for laptop in others), within_s=1.1)
        one_ending(world, others)
        world.run_for(0.1)
        assert others[0].node.view().lacking == [late.name]
        world.run_for(away_s - 15)
        world.resume(late)
        world.run_for(11)
        return world, late, others

    _world, late, others = after(55)
    assert late.last_word.digest == others[0].last_word.digest and others[0].heard(Released)

    world, late, others = after(65)
    assert "it may have gone" in notices(late) and not late.last_word
    world.command(late, Finish(others[0].record))
    assert late.last_word.digest == others[0].last_word.digest
    assert verify(read_record(late.record), world.rules).missing_seeds == []


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_that_was_dropped_learns_that_from_a_record(game):
    world, (ann, *others) = table(3, game)
    reach_step(world, ann, 9)
    world.crash(ann)
    one_ending(world, others)
    for laptop in others:
        world.crash(laptop)
    world.resume(ann)
    world.command(ann, Finish(others[0].record))
    assert "You were dropped" in str(ann.last_word.problem)


def test_a_seat_is_not_finished_from_another_tables_record_or_an_unfinished_one():
    elsewhere, strangers = table(2, seed=1)
    one_ending(elsewhere, strangers)
    world, (ann, bob) = table(2)
    reach_step(world, ann, 9)
    world.cut([ann], [bob])
    world.run_for(6)
    world.command(bob, Leave())
    for record, why in ((strangers[0].record, "another table"), (bob.record, "unfinished too")):
        with pytest.raises(Problem, match=why):
            world.command(ann, Finish(record))


@pytest.mark.parametrize("protocol", [1, 2])
def test_whoever_leaves_a_game_that_cannot_go_on_gets_an_unfinished_record(protocol):
    world, (ann, bob) = table(2, protocol=protocol)
    reach_step(world, ann, 9)
    world.crash(bob)
    world.run(lambda: "it may have gone" in notices(ann), within_s=6)
    world.command(ann, Leave())
    with pytest.raises(NoResult, match="waiting for bob") as raised:
        verify(read_record(ann.record), world.rules)
    assert raised.value.verdict.outcome is None and not ann.heard(Ended)
    assert raised.value.verdict.digest == ann.state.log.digest.hex()


def test_an_end_that_one_of_two_never_signs_is_no_win_and_can_be_taken_up_again():
    world, laptops = table(2)
    first = cut_off_the_first_to_see_the_end(world, laptops)
    [other] = (laptop for laptop in laptops if laptop is not first)
    world.crash(other)
    world.run(lambda: first.last_word, within_s=22)
    assert isinstance(first.last_word, Failed) and not first.finished
    assert first.state.notes.of(Opening) == {}
    unfinished = read_record(first.record)
    assert unfinished.summary.winners == () and unfinished.summary.points
    with pytest.raises(NoResult, match=f"played out, unsigned by {other.name}"):
        verify(unfinished, world.rules)

    world.crash(first)
    world.heal()
    for laptop in laptops:
        laptop.news.clear()
        world.resume(laptop)
    one_ending(world, laptops)
    records = [unfinished, read_record(other.record)]
    comparison = compare([(each, examine(each, world.rules)[0]) for each in records])
    assert comparison.agree and comparison.signed_both == []


def test_a_seed_that_the_network_holds_back_is_not_called_missing():
    world, laptops = table(3)
    slow = laptops[2]

    def stall(laptop, _box):
        if laptop is slow and slow.state.concluded:
            world.observers.remove(stall)
            world.cut([slow], laptops)
            world.later(9, world.heal)

    world.observers.append(stall)
    one_ending(world, laptops)
    assert [laptop.last_word.missing_seeds for laptop in laptops] == [[]] * 3


@dataclass
class Wordy(Game):
    name, revision, players = "wordy", 1, range(1, 3)

    async def play(self, table):
        for _move in range(self.moves):
            await table.ask(table.seats[0], [{"say": "x" * 1000}])
        return Outcome(table.seats[:1], dict.fromkeys(table.seats, 0))

    moves = 30_000


def alone_at(rules):
    world = World(rules)
    return world, world.open("ann", seats=1, profile=Profile("ann", "random"))


def test_a_game_of_thirty_thousand_long_moves_has_a_record_that_verifies():
    world, ann = alone_at(Wordy)
    digest = one_ending(world, [ann]).digest
    assert len(ann.record) > 32 << 20 and verify(read_record(ann.record), Wordy).digest == digest


def test_a_game_that_outgrows_a_record_is_warned_and_then_stops_with_every_move(monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1 << 20)
    world, ann = alone_at(Wordy)
    world.run(lambda: ann.last_word)
    assert "is nearing the 1 MiB" in notices(ann) and "outgrown" in str(ann.last_word.problem)
    _state, verdict = examine(read_record(ann.record), Wordy)
    assert verdict.counts.moves == ann.state.log.dealer.moves > 800 and not ann.finished


def test_a_player_who_requires_version_2_and_an_older_peer_never_share_a_table():
    def profile(name, *protocols):
        return replace(Profile(name, "random"), protocols=protocols)

    world = World(ShortChouffe)
    ann, old = world.open("ann"), world.join("old", profile=profile("old", 1))
    world.run(old.node.view)
    assert ann.node.view().protocol == old.node.view().protocol == 1
    strict = world.join("strict", profile=profile("strict", 2))
    world.run(lambda: strict.last_word)
    assert "older Lanplay" in str(strict.last_word.problem)

    world.command(old, Leave())
    strict = world.join("strict", profile=profile("strict", 2))
    world.run(strict.node.view)
    old = world.join("old", profile=profile("old", 1))
    world.run(lambda: old.last_word)
    assert ann.node.view().protocol == 2 and len(ann.node.view().players) == 2


def test_a_peers_life_has_two_beginnings_and_only_one_way_back():
    back = {(one, other) for one, other in combinations(reversed(Life), 2) if one.leads_to(other)}
    assert back == {(Life.CLOSING, Life.PLAYING)}
    reached = {other for life in Life for other in Life if life.leads_to(other)}
    assert set(Life) - reached == {Life.WAITING, Life.RESYNCING}
