"""Hearts' bot. It counts the cards, ducks what it can, and never tries for the moon."""

from collections.abc import Sequence
from random import Random

from lanplay import Bot, Move, View
from lanplay.games.hearts.state import POINTS, QUEEN, HeartsState, faces_held, rank_of, suit_of

ABOVE_THE_QUEEN = ("KS", "AS")


def plain(view: View[HeartsState], moves: Sequence[Move], rng: Random) -> Move:
    """Pass and throw away dangerous cards, lead safe ones, and stay under the highest card."""
    hand, mine = view.game.hand, faces_held(view, view.you)
    out = [face for face in hand.pack if face not in hand.played and face not in mine]
    if "pass" in moves[0]:
        dangers = {face: _danger(face, mine, out) for face in mine}
        return max(moves, key=lambda move: sum(dangers[face] for face in move["pass"]))
    legal = [move["play"] for move in moves]
    if hand.trick.suit is None:
        return {"play": min(legal, key=lambda face: _risk_of_leading(view, face, mine, out))}
    if suit_of(legal[0]) == hand.trick.suit:
        return {"play": _follow(view, legal)}
    return {"play": max(legal, key=lambda face: _danger(face, mine, out))}


def _danger(face: str, mine: Sequence[str], out: Sequence[str]) -> float:
    """How glad a player is to be rid of a card. Low spades guard against the queen."""
    if face == QUEEN:
        return 100
    if face in ABOVE_THE_QUEEN and QUEEN in (*mine, *out):
        return 50 + rank_of(face)
    if suit_of(face) == "S" and QUEEN in (*mine, *out):
        return rank_of(face) - 10
    length = sum(suit_of(other) == suit_of(face) for other in mine)
    return rank_of(face) + 2 * POINTS.get(face, 0) + 4 / length


def _risk_of_leading(
    view: View[HeartsState], face: str, mine: Sequence[str], out: Sequence[str]
) -> float:
    """About how many points this lead will cost."""
    hand = view.game.hand
    rivals = [other for other in out if suit_of(other) == suit_of(face)]
    lower = sum(rank_of(other) < rank_of(face) for other in rivals)
    takes = lower / len(rivals) if rivals else 1
    if face == QUEEN or (face in ABOVE_THE_QUEEN and QUEEN in out):
        return 13 * takes
    voids = sum(lacks.issuperset(rivals) for seat, lacks in hand.lacks.items() if seat != view.you)
    stake = (3 if face in POINTS else 1) + voids * (6 if QUEEN in out else 1)
    if suit_of(face) == "S" and QUEEN in mine:
        return takes * stake + 1
    draws_the_queen = suit_of(face) == "S" and QUEEN in out
    return takes * stake - (0.7 if draws_the_queen else 0)


def _follow(view: View[HeartsState], legal: list[str]) -> str:
    hand, trick = view.game.hand, view.game.hand.trick
    under = [face for face in legal if rank_of(face) < rank_of(trick.cards[trick.taker])]
    if QUEEN in under:
        return QUEEN
    harmless = [face for face in legal if face != QUEEN] or legal
    is_last = len(trick.cards) == len(hand.seats) - 1
    if not hand.tricks or (is_last and not (under and (trick.points or trick.suit == "H"))):
        return max(harmless, key=rank_of)
    return max(under, key=rank_of) if under else min(harmless, key=rank_of)


BOTS: dict[str, Bot] = {"plain": plain}
