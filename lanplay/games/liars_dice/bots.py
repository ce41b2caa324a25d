"""The bot of Liar's Dice. It works out the odds, half believes the others, and sometimes bluffs."""

from collections.abc import Sequence
from math import comb
from random import Random

from lanplay import Bot, Move, View
from lanplay.games.liars_dice.state import FACES, LiarsDiceState

TRUST = 0.6
"""How often a player is taken to hold a face that they have bid."""
BLUFFS = 0.2
"""How often the bot bids as if it had one more of some face."""


def plain(view: View[LiarsDiceState], moves: Sequence[Move], rng: Random) -> Move:
    """Make the likeliest bid, unless the last one is more likely to be a lie."""
    if "next" in moves[0]:
        return moves[0]
    pretended = rng.choice(FACES) if rng.random() < BLUFFS else None

    def promise(move: Move) -> float:
        if "liar" in move:
            return 1 - _chance(view, view.game.bids[-1].count, view.game.bids[-1].face)
        chance = _chance(view, move["count"], move["face"])
        if move["face"] == pretended and chance > 0.25:
            chance = _chance(view, move["count"] - 1, move["face"])
        # Of the bids that are safe enough, a higher one leaves the next player less room.
        return min(chance, 0.8) + 0.01 * int(move["count"]) + rng.uniform(0, 0.01)

    return max(moves, key=promise)


def _chance(view: View[LiarsDiceState], count: int, face: int) -> float:
    """That at least so many dice show this face, as far as this player can tell."""
    assert view.you is not None
    mine = [view.face(die) for die in view.hand(view.you)]
    unseen, needed = sum(view.game.dice.values()) - len(mine), count - mine.count(face)
    backers = len({bid.player for bid in view.game.bids if bid.face == face} - {view.you})
    believed = _at_least(needed - backers, unseen - backers)
    return TRUST * believed + (1 - TRUST) * _at_least(needed, unseen)


def _at_least(count: int, dice: int) -> float:
    ways: int = sum(comb(dice, k) * 5 ** (dice - k) for k in range(max(count, 0), dice + 1))
    return float(ways / 6**dice)


BOTS: dict[str, Bot] = {"plain": plain}
