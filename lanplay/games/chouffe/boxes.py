"""The score sheet, and what five dice are worth in each of its boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from itertools import combinations

from lanplay.engine import Move

DICE = 5
FACES = range(1, 7)
THROWS = 3
BONUS_AT = 63

Dice = tuple[int, ...]


class Box(StrEnum):
    """One of the fifteen boxes of the sheet."""

    ONES = auto()
    TWOS = auto()
    THREES = auto()
    FOURS = auto()
    FIVES = auto()
    SIXES = auto()
    PAIR = auto()
    TWO_PAIRS = auto()
    THREE_KIND = auto()
    FOUR_KIND = auto()
    FULL_HOUSE = auto()
    SMALL_STRAIGHT = auto()
    LARGE_STRAIGHT = auto()
    CHOUFFE = auto()
    CHANCE = auto()


BOXES = tuple(Box)
UPPER = BOXES[:6]
LOWER = BOXES[6:]


def points(box: Box, dice: Dice) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)

    def alike(many: int) -> list[int]:
        """The faces that show at least so many times, the highest first."""
        return [face for face in reversed(FACES) if dice.count(face) >= many]

    match box:
        case Box.PAIR:
            return 2 * max(alike(2), default=0)
        case Box.TWO_PAIRS:
            return 2 * sum(alike(2)) if len(alike(2)) == 2 else 0
        case Box.THREE_KIND:
            return 3 * max(alike(3), default=0)
        case Box.FOUR_KIND:
            return 4 * max(alike(4), default=0)
        case Box.FULL_HOUSE:
            return sum(dice) if alike(3) and len(alike(2)) == 2 else 0
        case Box.SMALL_STRAIGHT:
            return 15 if alike(1) == [5, 4, 3, 2, 1] else 0
        case Box.LARGE_STRAIGHT:
            return 20 if alike(1) == [6, 5, 4, 3, 2] else 0
        case Box.CHOUFFE:
            return 50 if alike(5) else 0
        case _:
            return sum(dice)


@cache
def keeps(dice: Dice) -> tuple[Dice, ...]:
    """Every way to keep some of these sorted dice. Keeping all five is not a throw."""
    return tuple(dict.fromkeys(kept for size in range(DICE) for kept in combinations(dice, size)))


def legal_moves(open_boxes: Sequence[Box], dice: Dice, throws_left: int) -> list[Move]:
    moves: list[Move] = []
    if throws_left:
        moves += [{"keep": list(kept)} for kept in keeps(tuple(sorted(dice)))]
    if dice:
        moves += [{"score": str(box)} for box in open_boxes]
    return moves


@cache
def upper_totals(boxes: frozenset[Box]) -> list[int]:
    """Every sum that these upper boxes can make, from 0 up."""
    totals = {0}
    for face, box in zip(FACES, UPPER, strict=True):
        if box in boxes:
            totals = {total + face * count for total in totals for count in range(DICE + 1)}
    return sorted(totals)


@dataclass
class Sheet:
    """One player's column."""

    prize: int
    """What the bonus is worth at this table."""
    filled: dict[Box, int] = field(default_factory=dict)

    @property
    def open(self) -> list[Box]:
        return [box for box in BOXES if box not in self.filled]

    @property
    def upper(self) -> int:
        return sum(self.filled.get(box, 0) for box in UPPER)

    @property
    def bonus(self) -> int:
        return self.prize if self.upper >= BONUS_AT else 0

    @property
    def lower(self) -> int:
        return sum(self.filled.get(box, 0) for box in LOWER)

    @property
    def total(self) -> int:
        return self.upper + self.bonus + self.lower
