from itertools import product

import pytest

from lanplay.engine.moves import IllegalMove
from lanplay.engine.seeded import Script, play
from lanplay.games.catalogue import find_game
from lanplay.games.chouffe import Box, Chouffe, Sheet
from lanplay.games.chouffe.boxes import points
from lanplay.text import Problem
from tests.games.lines import NAMES, narrated
from tests.support import chouffe_reader

THROW = {"keep": []}


def solo(dice=(), moves=(), **options):
    return play(Chouffe, {"ann": "plain"}, options=options, script=Script(dice=dice, moves=moves))


def filling(*entries):
    """Dice and moves that fill these boxes, each with one throw."""
    dice = [int(die) for _box, throw in entries for die in throw]
    return dice, [move for box, _throw in entries for move in (THROW, {"score": box})]


def test_every_throw_scores_in_every_box_as_a_second_scorer_says():
    assert list(Box) == chouffe_reader.BOXES
    for dice, box in product(product(range(1, 7), repeat=5), Box):
        assert points(box, dice) == chouffe_reader.score(box, dice), (box, dice)


@pytest.mark.parametrize(
    ("dice", "box", "worth"),
    [
        # Other programs have got these five wrong.
        ("26666", "full_house", 0),
        ("12456", "large_straight", 0),
        ("14444", "four_kind", 16),
        ("33666", "two_pairs", 18),
        ("22222", "four_kind", 8),
        ("22551", "pair", 10),
        ("44441", "two_pairs", 0),
        ("55555", "full_house", 0),
        ("12346", "small_straight", 0),
        ("23456", "small_straight", 0),
        ("54321", "small_straight", 15),
        ("62543", "large_straight", 20),
        ("11111", "chouffe", 50),
        ("12345", "sixes", 0),
    ],
)
def test_a_box_takes_what_the_sheet_says(dice, box, worth):
    scored = solo(*filling((box, dice))).events()[1]
    assert scored == {"event": "score", "player": "ann", "box": box, "points": worth}


def test_a_die_kept_earlier_may_be_thrown_again():
    moves = [THROW, {"keep": [6, 6]}, {"keep": [1, 1, 1]}, {"score": "chouffe"}]
    events = solo([6, 6, 2, 3, 4, 1, 1, 1, 1, 1], moves).events()
    assert events[2]["dice"] == [1] * 5 and events[3]["points"] == 50


def test_a_second_chouffe_is_no_joker_and_earns_no_prize():
    dice, moves = filling(("chouffe", "44444"), ("large_straight", "44444"))
    sheet = solo(dice, moves).game.sheets["ann"]
    assert (sheet.filled[Box.CHOUFFE], sheet.filled[Box.LARGE_STRAIGHT]) == (50, 0)
    assert sheet.total == sum(sheet.filled.values()) + sheet.bonus


@pytest.mark.parametrize(
    ("ones", "options", "bonus"),
    [("11122", {}, 25), ("11222", {}, 0), ("11122", {"bonus": 50}, 50), ("11122", {"bonus": 0}, 0)],
)
def test_the_bonus_comes_at_63(ones, options, bonus):
    threes = [(box, f"{face}{face}{face}11") for face, box in enumerate(list(Box)[1:6], 2)]
    played = solo(*filling(("ones", ones), *threes), **options)
    sheet = played.game.sheets["ann"]
    assert played.outcome.scores["ann"] == sum(sheet.filled.values()) + bonus


def test_the_sheet_shows_each_part():
    sheet = Sheet(25, {Box.SIXES: 30, Box.FIVES: 25, Box.FOURS: 8, Box.CHANCE: 20})
    assert (sheet.upper, sheet.bonus, sheet.lower, sheet.total) == (63, 25, 20, 108)


def test_equal_totals_share_the_win():
    played = play(Chouffe, {"ann": "plain", "bob": "plain"}, script=Script(dice=[3] * 150))
    assert played.outcome.winners == ["ann", "bob"]


def test_a_leaver_is_skipped_and_cannot_win_even_when_ahead():
    bob_throws_it_away = [move for box in Box for move in (THROW, {"score": box})]
    moves = [THROW, {"score": "chouffe"}, *bob_throws_it_away]
    dice = [6] * 5 + [1, 2, 3, 4, 6] * 15
    script = Script(dice=dice, moves=moves, leaves={"ann": 2})
    played = play(Chouffe, {"ann": "plain", "bob": "plain"}, script=script)
    assert played.outcome.scores == {"ann": 50, "bob": 32}
    assert played.outcome.winners == ["bob"]


def test_one_to_eight_can_play():
    assert len(play(Chouffe, dict.fromkeys(NAMES, "plain")).outcome.scores) == 8
    with pytest.raises(Problem, match="1 to 8"):
        play(Chouffe, dict.fromkeys([*NAMES, "ivy"], "plain"))


def test_both_spellings_name_the_game():
    assert find_game("Chouffee") is find_game("chouffe") is Chouffe


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([{"score": "pair"}], "Throw first"),
        ([{"keep": [1]}], "Throw first"),
        ([THROW, {"keep": [1, 2, 2, 5, 6]}], "not a throw"),
        ([THROW, {"keep": [2, 2, 2]}], "only keep dice that you have"),
        ([THROW, {"score": "yahtzee"}], "no such box"),
        ([THROW, THROW, THROW, THROW], "three times"),
        ([THROW, {"score": "pair"}, THROW, {"score": "pair"}], "already filled"),
        ([THROW, {"offer": "onion"}], "not a legal move"),
    ],
)
def test_a_wrong_move_is_refused_with_its_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        solo([1, 2, 2, 5, 6], moves)


def test_plain_keeps_the_highest_of_the_most_frequent_and_fills_the_richest_box():
    moves = solo([2, 2, 5, 5, 1, 5, 3, 3, 3, 3]).script.moves
    assert moves[:4] == [THROW, {"keep": [5, 5]}, {"keep": [5, 5, 5]}, {"score": "full_house"}]
    assert solo([4] * 5).script.moves[:2] == [THROW, {"score": "chouffe"}]


@pytest.mark.parametrize("seats", range(1, 9))
def test_a_second_reading_agrees_with_whole_games_and_their_leavers(seats):
    bots = (["plain", "random"] * 4)[:seats]
    for seed in range(4):
        leaves = {name: 7 * seed + 11 * at for at, name in enumerate(NAMES[: min(seed, seats)])}
        game = narrated(Chouffe, bots, seed, {"bonus": 10 * seed}, Script(leaves=leaves))
        chouffe_reader.check(game.lines())
