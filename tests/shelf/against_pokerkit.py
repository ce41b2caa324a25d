"""Compares hold'em with pokerkit, on the pots, winners and final stacks of hands with all-ins.

    pip install pokerkit
    python -m tests.shelf.against_pokerkit [HANDS]

Each hand is played here, with random stacks and moves, and then again by pokerkit, which must ask
the same players and accept every move. Only hands with an all-in are counted.
"""

import sys
from collections import Counter
from itertools import count
from random import Random

from pokerkit import Automation, NoLimitTexasHoldem

from lanplay import play
from tests.shelf.brief import with_stacks

AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
)


def reckless(view, moves, rng):
    if "raise" in moves[-1] and rng.random() < 0.3:
        least, most = moves[-1]["raise"].least, moves[-1]["raise"].most
        return {"raise": rng.choice([least, least, most, rng.randint(least, most)])}
    return moves[1] if "fold" in moves[0] and rng.random() < 0.75 else moves[0]


def written(faces):
    return "".join(face[0] + face[1].lower() for face in faces)


def show_hands(state):
    while state.can_show_or_muck_hole_cards(True):
        state.show_or_muck_hole_cards(True)


def pass_idle_turn(state):
    """Pokerkit may ask a player to check when nobody is left to bet against. We do not ask."""
    if state.actor_index is not None:
        assert not state.checking_or_calling_amount
        assert not state.can_complete_bet_or_raise_to()
        state.check_or_call()


def compare_hand(seed, counts):
    rng = Random(seed)
    seats = list("abcdefgh"[: rng.randint(2, 8)])
    stacks = {seat: rng.randint(1, rng.choice([40, 300, 1000])) for seat in seats}
    bots = dict.fromkeys(seats, reckless)
    played = play(with_stacks(stacks), bots, seed=seed, options={"hands": 1})
    if not any(event.get("all_in") for event in played.events()):
        return

    state = NoLimitTexasHoldem.create_state(
        AUTOMATIC, True, 0, (10, 20), 20, list(stacks.values()), len(seats)
    )
    for index, seat in enumerate(seats):
        [cards] = [event["cards"] for event in played.events(seat) if "cards" in event][:1]
        state.deal_hole(written(cards), index)
    for event in played.events():
        if event["event"] in ("fold", "check", "call", "bet", "raise"):
            assert seats[state.actor_index] == event["player"]
        match event["event"]:
            case "fold":
                state.fold()
            case "check" | "call":
                state.check_or_call()
            case "bet" | "raise":
                state.complete_bet_or_raise_to(event["chips"])
            case "board":
                pass_idle_turn(state)
                show_hands(state)
                state.burn_card("??")
                state.deal_board(written(event["cards"][len(state.board_cards) :]))
    pass_idle_turn(state)

    pots = [event for event in played.events() if event["event"] == "pot"]
    if len(pots[0]["players"]) > 1:
        theirs = [(pot.amount, [seats[at] for at in pot.player_indices]) for pot in state.pots]
        assert [(pot["chips"], pot["players"]) for pot in pots] == theirs
    show_hands(state)
    while state.can_kill_hand():
        state.kill_hand()
    winners = set()
    while state.can_push_chips():
        winners |= {seats[at] for at, chips in enumerate(state.push_chips().amounts) if chips}
    while state.can_pull_chips():
        state.pull_chips()
    assert not state.status and list(played.outcome.scores.values()) == state.stacks
    assert winners == {seat for pot in pots for seat in pot["winners"]}
    counts["hands"] += 1
    counts["with side pots"] += len(pots) > 1
    counts["with a split pot"] += any(pot["winners"][1:] for pot in pots)


if __name__ == "__main__":
    counts, seeds = Counter(), count()
    while counts["hands"] < int(sys.argv[1] if sys.argv[1:] else 10_000):
        seed = next(seeds)
        try:
            compare_hand(seed, counts)
        except (AssertionError, ValueError, TypeError) as difference:
            difference.add_note(f"They differ on the hand with the seed {seed}.")
            raise
    print("All agree:", ", ".join(f"{number} {what}" for what, number in counts.items()))
