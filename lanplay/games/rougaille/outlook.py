"""A rule of thumb for a player's chance to win, once the card in play has landed.

The odds are the player's own strength over the sum of the others'. Strengths are products of the
factors below, which were fitted by logistic regression to simulated games of four.

Here and in the bot's other modules, players and ingredients go by their index.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from lanplay.games.rougaille.state import TOO_MANY

Shown = tuple[int, ...]
"""How many of each ingredient lie before a player."""
Spread = tuple[Shown | None, ...]
"""What lies before each player, or None for one who is out."""
Chances = list[list[float]]
"""By who takes the card, and by its face."""

# Logarithms of the factors: for 1, 2... missing ingredients, and for 0, 1... pairs. One who plays
# with care is stronger to begin with, and has less to fear from a pair.
_MISSING = (0.88, 0.26, -0.11, -0.3)
_PAIRS = (0.0, -0.62, -1.0, -1.25, -1.4)
_OWN_MISSING = (1.14, 0.94, 0.84)
_OWN_PAIRS = (0.0, -0.31, -0.45)

# And for a card in hand: among players who answer at random, and among those who can be read.
_HOLDS_NEW = (0.13, 0.6)
_HOLDS_LAST = (0.42, 0.2)
_HOLDS_THIRD = (-0.21, -0.4)
_HOLDS_RIVALS_LAST = (-0.11, -0.3)
_HOLDS_RIVALS_THIRD = (0.15, 0.0)
_HOLDS_ONLY_RIVALS_THIRD = (0.48, 0.0)
_HOLDS_NOTHING_SAFE = (-0.45, -1.0)
# Those who can be read can also be made to hand over what is missing, so the game is a race and
# each ingredient counts. These were set by trial: with less, always refusing does just as well.
_EACH_MISSING = (0.0, -0.6)
_SKILL = (0.0, 1.2)


def with_card(shown: Shown, face: int, more: int = 1) -> Shown:
    return (*shown[:face], shown[face] + more, *shown[face + 1 :])


def _nth(factors: Sequence[float], index: int) -> float:
    return factors[min(index, len(factors) - 1)]


@lru_cache(maxsize=4096)
def strength(shown: Shown | None, *, own: bool = False) -> float:
    if shown is None or TOO_MANY in shown:
        return 0.0
    missing, pairs = (_OWN_MISSING, _OWN_PAIRS) if own else (_MISSING, _PAIRS)
    return exp(_nth(missing, max(shown.count(0) - 1, 0)) + _nth(pairs, shown.count(2)))


@lru_cache(maxsize=256)
def chances(spread: Spread, player: int) -> Chances:
    """From the face-up cards alone."""
    own = strength(spread[player], own=True)
    table: Chances = [[] for _shown in spread]
    for taker, shown in enumerate(spread):
        if shown is None:
            continue
        rest = sum(strength(s) for seat, s in enumerate(spread) if seat not in (player, taker))
        for face in range(len(shown)):
            after = with_card(shown, face)
            if all(after):
                chance = float(taker == player)
            elif taker == player:
                mine = strength(after, own=True)
                chance = mine / (mine + rest) if mine else 0.0
            else:
                chance = own / (own + rest + strength(after))
            table[taker].append(chance)
    return table


def chances_with_hand(
    spread: Spread, player: int, hand: Sequence[Sequence[float]], readable: float
) -> Chances:
    """Each card in `hand` is a chance for each face, since one may be yet to draw.

    `readable` runs from 0, if the others answer at random, to 1, if their answers can be foreseen.
    """
    table = [list(row) for row in chances(spread, player)]
    edges: dict[tuple[Shown, _Threats], float] = {}
    for taker, row in enumerate(table):
        for face, chance in enumerate(row):
            if 0 < chance < 1:
                case = _after_landing(spread, player, taker, face)
                if case not in edges:
                    edges[case] = _edge(*case, hand, readable)
                row[face] = chance * edges[case] / (chance * edges[case] + 1 - chance)
    return table


class _Threats(NamedTuple):
    """What a card could do to the rivals."""

    lasts: frozenset[int]
    """The faces that would complete a collection."""
    thirds: frozenset[int]
    """The faces that would put somebody out."""
    one_rival: bool


def _edge(
    shown: Shown, threats: _Threats, hand: Sequence[Sequence[float]], readable: float
) -> float:
    """By how much this hand multiplies the odds."""

    def weigh(factor: tuple[float, float]) -> float:
        return factor[0] + readable * (factor[1] - factor[0])

    new = weigh(_HOLDS_NEW) + weigh(_HOLDS_LAST) * (shown.count(0) == 1)
    weapon = weigh(_HOLDS_ONLY_RIVALS_THIRD if threats.one_rival else _HOLDS_RIVALS_THIRD)
    thirds = _paired(shown)
    unsafe = threats.lasts | thirds
    total = weigh(_SKILL) + weigh(_EACH_MISSING) * shown.count(0)
    nothing_safe = float(bool(hand))
    for card in hand:
        total += new * sum(card[face] for face, count in enumerate(shown) if not count)
        total += weigh(_HOLDS_THIRD) * sum(card[face] for face in thirds)
        total += weigh(_HOLDS_RIVALS_LAST) * sum(card[face] for face in threats.lasts)
        total += weapon * sum(card[face] for face in threats.thirds)
        nothing_safe *= sum(card[face] for face in unsafe)
    return exp(total + weigh(_HOLDS_NOTHING_SAFE) * nothing_safe)


def _after_landing(spread: Spread, player: int, taker: int, face: int) -> tuple[Shown, _Threats]:
    after = [shown or () for shown in spread]
    after[taker] = with_card(after[taker], face)
    own = after.pop(player)
    rivals = [shown for shown in after if shown and TOO_MANY not in shown]
    lasts = frozenset([shown.index(0) for shown in rivals if shown.count(0) == 1])
    thirds = frozenset().union(*map(_paired, rivals))
    return own, _Threats(lasts, thirds, len(rivals) == 1)


@lru_cache(maxsize=4096)
def _paired(shown: Shown) -> frozenset[int]:
    return frozenset(face for face, count in enumerate(shown) if count == TOO_MANY - 1)
