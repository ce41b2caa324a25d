"""Numbers and texts in moves: from a player, from a bot, from the wire and on a board."""

import copy
import json
from dataclasses import dataclass, field
from itertools import combinations

import pytest

from lanplay import (
    Board,
    Game,
    IllegalMove,
    Item,
    Number,
    Outcome,
    Pick,
    Presenter,
    Problem,
    Script,
    Submit,
    Text,
    Zone,
    play,
    replay,
)
from lanplay.engine.live_board import SEVERAL, LiveBoard, choices
from lanplay.engine.moves import from_the_wire

OFFER = [{"fold": True}, {"raise": Number(20, 500)}, {"word": Text(5)}]


def asking(moves, board=None):
    @dataclass
    class Asking(Game):
        name = "asking"
        players = range(1, 2)
        made: list = field(default_factory=list)
        presenter = Presenter(board)

        async def play(self, table):
            self.made.append(await table.ask(table.seats[0], moves))
            return Outcome([])

    return Asking


def answered(answer, moves=OFFER):
    return play(asking(moves), {"kiwi": "random"}, script=Script(moves=[answer])).game.made[0]


def live(moves, *items):
    rules = asking(moves, (lambda *_: Board([Zone("buttons", items)])) if items else None)
    return LiveBoard(replay(play(rules, {"kiwi": "random"})).scenes[-1].view, (), moves)


def test_blanks_are_their_own_json():
    assert json.dumps(OFFER[1:]) == '[{"raise": {"number": [20, 500]}}, {"word": {"text": 5}}]'
    assert copy.deepcopy(OFFER)[1]["raise"].most == 500


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ({"raise": 20}, {"raise": 20}),
        ({"Raise": 500}, {"raise": 500}),
        ({"raise": {"number": [20, 500]}}, {"raise": 20}),
        (OFFER[2], {"word": ""}),
        ({"word": "\ufeff Cre\u0300me \r\n"}, {"word": "Crème"}),
        ({"FOLD": True}, {"fold": True}),
    ],
)
def test_an_answer_comes_back_filled_in(answer, move):
    assert repr(answered(answer)) == repr(move)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        *(({"raise": bad}, "from 20 to 500") for bad in (19, 501, "75", 75.0, True, None, [75])),
        ({"word": 7}, "a text of up to 5"),
        ({"word": "mangoes"}, "7 characters: shorten it to 5"),
        ({"word": "\x1b[2J"}, "escape codes"),
        ({"word": "a\nb"}, "one line"),
        ({"raise": 75, "word": "a"}, "not a legal move"),
        ({}, "not a legal move"),
    ],
)
def test_a_wrong_answer_is_refused_with_the_reason_and_is_no_move_on_the_wire(answer, reason):
    with pytest.raises(IllegalMove, match=reason):
        answered(answer)
    assert from_the_wire(OFFER, answer) is None


@pytest.mark.parametrize(
    "sent",
    [OFFER[1], {"raise": {"number": [20, 500]}}, {"Raise": 20}, {"word": " a"}, {"word": b"a"}, 7],
)
def test_the_wire_forgives_nothing(sent):
    assert from_the_wire(OFFER, json.loads(json.dumps(sent)) if sent is OFFER[1] else sent) is None


def test_blanks_may_be_nested_and_ranges_may_share_a_name():
    moves = [{"bid": (Number(1, 3), 6)}, {"bid": (Number(7, 9), 6)}]
    assert (
        answered({"bid": [8, 6]}, moves) == from_the_wire(moves, {"bid": [8, 6]}) == {"bid": (8, 6)}
    )
    assert from_the_wire(moves, {"bid": [5, 6]}) is from_the_wire(moves, {"bid": [8, 5]}) is None


def test_a_released_games_own_dict_of_that_shape_is_no_blank():
    moves = [{"guess": {"number": [1, 9]}}]
    assert answered(moves[0], moves) is moves[0]
    assert from_the_wire(moves, {"guess": 5}) is None


def test_the_random_bot_reaches_both_bounds_and_between():
    rules = asking([{"n": Number(0, 10**6), "t": Text(3)}])
    made = [play(rules, {"kiwi": "random"}, seed=seed).game.made[0] for seed in range(60)]
    assert {0, 10**6} < {move["n"] for move in made}
    assert {0, 3} <= {len(move["t"]) for move in made} <= {0, 1, 2, 3}


@pytest.mark.parametrize(
    "make", [lambda: Number(2, 1), lambda: Number(0, 1.5), lambda: Text(0), lambda: Text(201)]
)
def test_a_blank_that_nothing_could_fill_is_the_authors_fault(make):
    with pytest.raises(ValueError, match="needs"):
        make()


def test_a_board_offers_a_blank_and_its_presets_but_none_out_of_bounds():
    actions = [Submit(OFFER[1]), Submit({"raise": 120}), Pick("raise", 60), Submit({"raise": 501})]
    board = live(
        OFFER, *(Item(str(at), action=each, id=str(at)) for at, each in enumerate(actions))
    )
    assert isinstance(board.press("0").move["raise"], Number)
    assert [board.press(id).move for id in "12"] == [{"raise": 120}, {"raise": 60}]
    assert board.press("3") is None


def test_once_only_blanks_are_left_the_picks_make_the_move():
    moves = [{"face": face, "count": Number(face, 9)} for face in (2, 3)]
    board = live(moves, Item("threes", action=Pick("face", 3), id="3"))
    assert repr(board.press("3").move) == "{'face': 3, 'count': Number(3, 9)}"


def test_a_typed_line_may_carry_the_value():
    board = live(OFFER)
    assert [board.read(line) for line in ("Raise 75", "word a B")] == [
        {"raise": 75},
        {"word": "a B"},
    ]
    with pytest.raises(Problem, match="from 20 to 500"):
        board.read("raise 7")


def test_many_combinations_become_a_row_to_pick_from():
    hand = ["2C", "5C", "QS", "TH", "AH", "AD"]
    board = live([{"pass": list(three)} for three in combinations(hand, 3)] + [{"keep": True}])
    assert [item.face for _zone, item in choices(board.board)] == [*hand, None]
    assert board.board.prompt == "pass: pick 3"
    for index in (4, 0):
        board.press(f"{SEVERAL}:{index}")
    assert board.press(f"{SEVERAL}:done") is None
    board.press(f"{SEVERAL}:2")
    assert board.press(f"{SEVERAL}:done").move == {"pass": ["2C", "QS", "AH"]}
    assert board.read("pass ad, 5c th") == {"pass": ["5C", "TH", "AD"]}
    assert board.read("ad 5c 9s") is None
