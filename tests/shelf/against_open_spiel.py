"""Compares Hearts with OpenSpiel's, on every legal move and every score of random hands.

    pip install open_spiel
    python -m tests.shelf.against_open_spiel [HANDS]

Games have four hands, so that each way of passing comes up equally often.
"""

import sys
from collections import Counter
from itertools import combinations

import pyspiel

from lanplay import play
from lanplay.games.hearts import Hearts

SEATS = ["north", "east", "south", "west"]
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
"""By the number of OpenSpiel's action."""
DIRECTIONS = ["Left", "Across", "Right", "No Pass"]


def act(state, name):
    [action] = [each for each in state.legal_actions() if state.action_to_string(each) == name]
    state.apply_action(action)


def offered(state):
    return {state.action_to_string(action) for action in state.legal_actions()}


def compare_game(seed, counts):
    asks = []

    def bot(view, moves, rng):
        asks.append((view.you, moves, rng.choice(moves)))
        return asks[-1][2]

    played = play(Hearts, dict.fromkeys(SEATS, bot), seed=seed, options={"hands": 4})
    scores = [event["points"] for event in played.events() if event["event"] == "hand"]
    for number, (direction, points) in enumerate(zip(DIRECTIONS, scores, strict=True)):
        state = pyspiel.load_game("hearts").new_initial_state()
        act(state, direction)
        for face in played.script.cards[52 * number : 52 * (number + 1)]:
            state.apply_action(CARDS.index(face))
        while not state.is_terminal():
            seat, moves, move = asks.pop(0)
            assert seat == SEATS[state.current_player()], (seed, number)
            if "pass" in move:
                theirs = set(map(frozenset, combinations(offered(state), 3)))
                assert {frozenset(each["pass"]) for each in moves} == theirs, (seed, number)
            else:
                assert {each["play"] for each in moves} == offered(state), (seed, number)
            for face in move.get("pass") or [move["play"]]:
                act(state, face)
            counts["lists of legal moves"] += 1
        assert [26 - points[seat] for seat in SEATS] == state.returns(), (seed, number)
        counts["hands"] += 1
        counts["moons"] += sum(points.values()) > 26
    assert not asks


if __name__ == "__main__":
    counts = Counter()
    for seed in range(int(sys.argv[1]) // 4 if sys.argv[1:] else 250):
        compare_game(seed, counts)
    print("All agree:", ", ".join(f"{count} {what}" for what, count in counts.items()))
