"""Hold'em's bot. It deals out the rest of the hand many times, and bets by how often it wins."""

from collections.abc import Sequence
from random import Random

from lanplay import Bot, Move, View
from lanplay.games.holdem.state import HoldemState, hole_cards
from lanplay.games.holdem.strength import PACK, strength_of

DEALS = 60
BLUFFS = 0.12
"""How often it bets a weak hand that it could check, against one or two others."""


def plain(view: View[HoldemState], moves: Sequence[Move], rng: Random) -> Move:
    """Raise with a hand that is well ahead, and call when the pot pays for the risk."""
    if "next" in moves[0]:
        return moves[0]
    assert view.you is not None
    hand = view.game.hand
    owed, rivals = hand.to_call(view.you), len(hand.live) - 1
    ahead = _chance_against_one([str(face) for face in hole_cards(view, view.you)], hand.board, rng)
    # Whoever bets much has more than a random hand, unless the blinds leave them no choice.
    respect = min(max(hand.highest_bet / hand.big_blind - 1, 0) / 8, 0.6)
    chance = ahead ** (1 + 0.6 * (rivals - 1) + respect + (0.3 if owed and hand.board else 0))

    is_strong = chance > (0.62 if hand.highest_bet > hand.big_blind else 0.2 + 0.8 / (rivals + 1))
    is_bluffing = not owed and rivals <= 2 and rng.random() < BLUFFS
    if "raise" in moves[-1] and (is_strong or is_bluffing):
        span = moves[-1]["raise"]
        wanted = hand.highest_bet + round((hand.chips + owed) * rng.uniform(0.5, 0.9), -1)
        return {"raise": max(span.least, min(int(wanted), span.most))}
    if not owed:
        return {"check": True}
    to_win = sum(min(bet, hand.all_in_at(view.you)) for bet in hand.bets.values())
    odds = owed / (sum(hand.paid.values()) + to_win + owed)
    return {"call": True} if chance > odds else {"fold": True}


def _chance_against_one(mine: list[str], board: list[str], rng: Random) -> float:
    unseen = [face for face in PACK if face not in mine + board]
    wins = 0.0
    for _deal in range(DEALS):
        dealt = rng.sample(unseen, 7 - len(board))
        ours, theirs = strength_of(mine + board + dealt[2:]), strength_of(board + dealt)
        wins += 1 if ours > theirs else 0.5 if ours == theirs else 0
    return wins / DEALS


BOTS: dict[str, Bot] = {"plain": plain}
