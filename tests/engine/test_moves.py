import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanplay import Card, IllegalMove, View
from lanplay.engine.moves import LegalMoves, from_the_wire, on_the_wire
from lanplay.wire.packing import pack, unpack_move
from tests.support.games import game_of

FACES = {Card(0): "ace", Card(1): "ace", Card(2): "king"}
PLAYS = [{"play": Card(handle)} for handle in range(4)]


def menu(moves, reckless=False, **hooks):
    view = View(game_of(None, **hooks)(), "ann", ("ann",), {}, set(), FACES.get, lambda seat: [])
    return LegalMoves(view, moves, reckless=reckless)


def pick(moves, answer, **hooks):
    return menu(moves, **hooks).pick(answer, Random(0))


def test_a_player_sees_faces_each_once_and_a_handle_for_an_unseen_card():
    assert menu(PLAYS).moves == [{"play": "ace"}, {"play": "king"}, {"play": "#3"}]
    assert menu([{"a": 1}, {"a": True}, {"a": 1}]).moves == [{"a": 1}, {"a": True}]


def test_which_of_two_equal_cards_is_played_tells_nothing():
    rng = Random(0)
    played = [menu(PLAYS).pick({"play": "ace"}, rng)["play"].handle for _try in range(200)]
    assert set(played) == {0, 1} and 70 < sum(played) < 130


def test_the_wire_carries_handles_and_never_a_face():
    assert on_the_wire(PLAYS[2]) == {"play": "#2"}
    assert from_the_wire(PLAYS, {"play": "#2"}) is PLAYS[2]
    assert from_the_wire(PLAYS, {"play": "king"}) is None


def test_true_is_not_one():
    moves = [{"n": 1}, {"n": True}]
    assert pick(moves, {"n": True}) is from_the_wire(moves, {"n": True}) is moves[1]
    assert from_the_wire(moves, {"n": 1.0}) is None


@pytest.mark.parametrize(
    "answer",
    [
        {"box": "full_house", "keep": [1, 2]},
        {"keep": (2, 1), "box": "Full House"},
        {" KEEP": [1, 2], "Box": "full-house"},
    ],
)
def test_an_answer_is_read_as_people_write_it(answer):
    moves = [{"keep": (1, 2), "box": "full_house"}, {"keep": (1, 1), "box": "full_house"}]
    assert pick(moves, answer) is moves[0]


def test_order_counts_where_it_tells_two_moves_apart():
    moves = [{"path": ["a", "b"]}, {"path": ["b", "a"]}]
    assert pick(moves, {"path": ["b", "a"]}) is moves[1]
    with pytest.raises(IllegalMove, match="several moves"):
        pick(moves, {"path": ["B", "a"]})


def nested(depth):
    value = []
    for _level in range(depth):
        value = [value]
    return {"play": value}


@pytest.mark.parametrize(
    "answer", [None, 3, "ace", [], {}, {1: 2}, object(), nested(5000)], ids=type
)
def test_any_other_answer_is_refused_even_if_the_games_explanation_fails(answer):
    with pytest.raises(IllegalMove, match="not a legal move"):
        pick(PLAYS, answer, why_not=lambda game, view, move: move["missing"])


def test_a_game_may_say_why_and_its_words_are_only_text():
    with pytest.raises(IllegalMove) as refusal:
        pick(PLAYS, {"play": "{x}\x1b"}, why_not=lambda game, view, move: f"No {move['play']}.")
    assert str(refusal.value) == refusal.value.message.english == "No {x}."


def test_what_the_game_does_not_allow_is_off_the_menu_unless_nothing_would_remain():
    def kings(game, view, move):
        return move["play"] == "king"

    assert menu(PLAYS, allows=kings).moves == [{"play": "king"}]
    assert pick(PLAYS, {"play": "king"}, allows=kings) is PLAYS[2]
    with pytest.raises(IllegalMove):
        pick(PLAYS, {"play": "ace"}, allows=kings)
    assert menu(PLAYS[:2], allows=kings).moves == [{"play": "ace"}]
    assert len(menu(PLAYS, reckless=True, allows=kings).moves) == 3


WORDS = st.sampled_from(["a", "A", "é", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2) | WORDS | st.sampled_from([Card(2), Card(3)]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner)
        | st.dictionaries(WORDS | st.integers(0, 1), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.dictionaries(WORDS, VALUES, max_size=2), min_size=1, max_size=4))
def test_any_move_on_a_menu_survives_json_and_the_wire(moves):
    offered = menu(moves)
    for shown in offered.moves:
        typed = json.loads(json.dumps(shown))
        assert typed == shown
        chosen = offered.pick(typed, Random(0))
        received = from_the_wire(moves, unpack_move(pack(on_the_wire(chosen))))
        assert menu([received]).moves == [shown]
