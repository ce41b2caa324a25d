import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

from lanplay.engine import View
from lanplay.engine.seeded import Script, play
from lanplay.games.chouffe import Box, Chouffe, Sheet, endgame
from lanplay.games.chouffe.advice import ranked
from lanplay.games.chouffe.boxes import BOXES, keeps, legal_moves
from lanplay.games.chouffe.review import accounts
from lanplay.games.chouffe.solutions import solution_for
from tests.support.chouffe_reader import score

POSITIONS = Path(__file__).with_name("chouffe_positions.jsonl").read_text().splitlines()
"""From an independent exact solver."""


@pytest.mark.parametrize("line", POSITIONS, ids=range(len(POSITIONS)))
def test_a_known_position_gets_its_move_and_its_value(line):
    known = json.loads(line)
    boxes, dice, left = list(map(Box, known["open"])), tuple(known["dice"]), known["throws_left"]
    best, second, *_ = ranked(legal_moves(boxes, dice, left), boxes, known["upper"], dice, left, 25)
    assert best == (known["best"], pytest.approx(known["value"], abs=0.001))
    assert best[1] - second[1] == pytest.approx(known["margin"], abs=0.001)


@pytest.mark.parametrize(("bonus", "optimum"), [(25, 226.6324), (50, 248.44)])
def test_a_whole_game_is_worth_the_known_optimum(bonus, optimum):
    assert solution_for(bonus).to_come_from(BOXES, 0) == pytest.approx(optimum, abs=0.0001)


def test_games_and_their_simple_bots_do_without_numpy():
    program = """if True:
        import sys
        from lanplay.engine.seeded import play
        from lanplay.games.chouffe import Chouffe
        from lanplay.games.rougaille import Rougaille
        from lanplay.store.cache import is_prepared
        play(Chouffe, {"a": "plain", "b": "random"})
        play(Rougaille, {"a": "best", "b": "random"})
        assert not is_prepared(Chouffe, {"bonus": 25}) and "numpy" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)


def sheet(total, *open_boxes):
    """Nothing in the upper part, so that the bonus is out of reach."""
    filled = {box: 0 for box in BOXES if box not in open_boxes}
    return Sheet(25, filled | {Box.PAIR: total})


def position(sheets, dice, throws, left=()):
    game = Chouffe(sheets=sheets, turn="me", throws=throws, dice=dice)
    view = View(game, "me", tuple(sheets), {"bonus": 25}, set(left), None, None)
    return view, game.legal_moves(sheets["me"])


def choice(bot, *at, **how):
    return Chouffe.bots[bot](*position(*at, **how), Random(0))


def test_behind_in_the_last_round_best_takes_a_long_shot():
    at = {"me": sheet(100, Box.CHANCE), "rival": sheet(129)}, (4, 5, 5, 6, 6), 2
    assert choice("expected", *at) == {"score": "chance"}
    assert choice("best", *at) == {"keep": [5, 6, 6]}  # two sixes would tie


def test_ahead_best_takes_no_risk():
    at = {"me": sheet(100, Box.CHANCE), "rival": sheet(114)}, (3, 3, 3, 3, 3), 2
    assert choice("expected", *at) == {"keep": []}
    assert choice("best", *at) == {"score": "chance"}


def test_best_does_not_race_a_leaver():
    at = {"me": sheet(100, Box.CHANCE), "rival": sheet(129)}, (4, 5, 5, 6, 6), 2
    assert choice("best", *at, left=["rival"]) == {"score": "chance"}


@pytest.mark.parametrize("rival", [0, 900])
def test_where_the_result_is_settled_best_plays_for_points(rival):
    at = {"me": sheet(400, Box.CHANCE, Box.CHOUFFE), "rival": sheet(rival)}, (1, 2, 6, 6, 6), 1
    assert choice("best", *at) == choice("expected", *at) == {"keep": [6, 6, 6]}


def test_alone_best_is_expected():
    best, expected = (play(Chouffe, {"me": bot}, seed=3) for bot in ("best", "expected"))
    assert best.script.moves == expected.script.moves


def test_the_endgame_agrees_with_a_search_of_every_throw():
    @cache
    def throws(count):
        return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))

    @cache
    def after_keeping(kept, boxes, upper, lead, left):
        ways = throws(5 - len(kept))
        worth = sum(
            count * with_dice(tuple(sorted(kept + new)), boxes, upper, lead, left - 1)
            for new, count in ways.items()
        )
        return worth / ways.total()

    @cache
    def with_dice(dice, boxes, upper, lead, left):
        options = [after_keeping(kept, boxes, upper, lead, left) for kept in keeps(dice) if left]
        for box in boxes:
            now = upper + score(box, dice) * (box == "fives")
            ahead = lead + score(box, dice) + 25 * (upper < 63 <= now)
            rest, result = boxes - {box}, (ahead > 0) + (ahead == 0) / 2
            options.append(after_keeping((), rest, now, ahead, 3) if rest else result)
        return max(options)

    mine = sheet(0, Box.FIVES, Box.FOUR_KIND)
    mine.filled |= {Box.SIXES: 24, Box.FOURS: 16, Box.TWOS: 8}
    turn = endgame.turn_to_win(solution_for(25), mine, [sheet(48 + 40)])
    searched = after_keeping((), frozenset({"fives", "four_kind"}), 48, -40, 3)
    assert turn.worth({"keep": []}, (), 3) == pytest.approx(searched, abs=0.0001)


def test_the_chances_of_a_turns_endings_average_to_its_value():
    solution = solution_for(25)
    at = endgame.Contender((Box.SIXES, Box.CHOUFFE), 45, 0)
    chances = endgame._exact_forecast(solution, at.position, 2)
    assert chances.sum() == pytest.approx(1)
    assert chances @ range(len(chances)) == pytest.approx(solution.to_come_from(at.open, 45))


@pytest.mark.parametrize("seats", [2, 8])
def test_best_finishes_games_at_any_table(seats):
    bots = {f"p{n}": "best" if n % 3 == 0 else "random" for n in range(seats)}
    played = play(Chouffe, bots, script=Script(leaves={"p1": 50}))
    assert bots[played.outcome.winners[0]] == "best"


def test_hints_rank_every_move_with_its_cost():
    view, moves = position({"me": sheet(0, Box.CHANCE)}, (3, 6, 6, 6, 6), 2)
    hints = view.game.hints(view, moves)
    assert [(hint.move, str(hint.note)) for hint in hints[:2]] == [
        ({"keep": [6, 6, 6, 6]}, "best"),
        ({"score": "chance"}, "costs 0.50 points"),
    ]
    assert len(hints) == len(moves)
    assert [hint.cost for hint in hints] == sorted(hint.cost for hint in hints)


def reviewed(seed=0, **leaves):
    bots = {"ann": "expected", "bob": "plain", "cy": "random"}
    played = play(Chouffe, bots, seed=seed, script=Script(leaves=leaves))
    return played, Chouffe.review(played.events(), played.seats, played.options)


@pytest.mark.parametrize("leaves", [{}, {"bob": 0}, {"bob": 45}, {"bob": 46, "cy": 101}])
def test_a_total_splits_exactly_also_for_a_leaver(leaves):
    played, review = reviewed(**leaves)
    for seat, account in accounts(played.events(), played.seats, 25).items():
        total = played.outcome.scores[seat]
        parts = account.start + account.luck - account.lost - account.unplayed
        assert parts == pytest.approx(total, abs=1e-9)
        assert (account.unplayed > 0.001) == (seat in leaves) and account.unplayed > -0.001
        *shown, shown_total = review.figures[seat]
        assert sum(map(Fraction, shown)) == int(shown_total) == total
        assert len(review.figures[seat]) == len(review.columns)
        assert len(review.race[seat]) == 16
        assert review.race[seat][-1] == pytest.approx(total, abs=0.001)


def test_perfect_play_loses_nothing_and_the_others_hear_their_three_costliest_moves():
    played, review = reviewed()
    assert review.figures["ann"][2] == "0.0"
    assert "ann gave no points away." in map(str, review.remarks)
    assert [highlight.player for highlight in review.highlights] == ["bob"] * 3 + ["cy"] * 3
    slips = accounts(played.events(), played.seats, 25)["bob"].slips
    worst = max(slips, key=lambda slip: slip.cost)
    assert review.highlights[0].event == worst.event
    assert all(played.events()[h.event]["player"] == h.player for h in review.highlights)


def test_wasting_a_chouffe_is_a_choice_and_throwing_it_is_luck():
    script = Script(dice=[6] * 5, moves=[{"keep": []}, {"score": "ones"}])
    events = play(Chouffe, {"ann": "plain"}, script=script).events()[:2]
    account = accounts(events, ["ann"], 25)["ann"]
    rest = solution_for(25).to_come_from([box for box in BOXES if box != Box.CHOUFFE], 0)
    assert account.luck == pytest.approx(50 + rest - 226.6324, abs=0.001)
    (highlight,) = Chouffe.review(events, ["ann"], {"bonus": 25}).highlights
    assert str(highlight.sentence) == (
        f'Round 1, ann with 6 6 6 6 6: "fill Ones" cost {account.lost:.1f} against "fill Chouffe!".'
    )
