"""The arithmetic of one turn: given what each way to end it pays, what is each move worth?

A turn ends in an *entry*: a box with the points written in it. Payoffs have a row for each entry,
minus infinity where the box is filled, and within a box more points must never pay less. Whether
they are expected points or chances to win is the caller's business.

The order of dice does not matter, so there are 252 throws, and 210 ways to keep fewer than five.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lanplay.engine import Move
from lanplay.games.chouffe.boxes import BOXES, DICE, FACES, THROWS, Box, Dice, keeps, points
from lanplay.games.chouffe.stages import ENTRIES

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

BATCH = 384
"""Positions worked on at once: enough to hide numpy's overhead, few enough to stay in the cache."""


def _handfuls(size: int) -> list[Dice]:
    return sorted(combinations_with_replacement(FACES, size), key=lambda dice: len(set(dice)))


_HANDFULS = [_handfuls(size) for size in range(DICE + 1)]
_ROW = {dice: row for level in _HANDFULS for row, dice in enumerate(level)}
_FIVES = _HANDFULS[DICE]
_KEEP_ROW = {kept: row for row, kept in enumerate(k for level in _HANDFULS[:DICE] for k in level)}

_ENTRY_ROW = {entry: row for row, entry in enumerate(ENTRIES)}
_BLANKS = np.array([_ENTRY_ROW[box, 0] for box in BOXES])
_SCORED = np.array([[_ENTRY_ROW[box, points(box, dice)] for dice in _FIVES] for box in BOXES])


def _row_of(*dice: int) -> int:
    return _ROW[tuple(sorted(dice))]


def _padded(rows: list[list[int]]) -> Indices:
    """A column for each list, filled out with repeats, which change no maximum."""
    width = max(map(len, rows))
    return np.array([row + row[-1:] * (width - len(row)) for row in rows]).T.copy()


def _chance(dice: Dice) -> float:
    orders = factorial(len(dice)) // prod(map(factorial, Counter(dice).values()))
    return float(orders / len(FACES) ** len(dice))


def _one_fewer(size: int) -> list[Indices]:
    """For each handful, the handful without its 1st, 2nd... different face.

    Handfuls are sorted by their number of different faces, so each array fits the end of a level.
    """
    smaller = [
        [_ROW[dice[:at] + dice[at + 1 :]] for at in map(dice.index, set(dice))]
        for dice in _HANDFULS[size]
    ]
    return [np.array([rows[n] for rows in smaller if n < len(rows)]) for n in range(size)]


_FITS = _padded([[row for row in column if ENTRIES[row][1]] for column in _SCORED.T.tolist()])
_ONE_MORE = [
    np.array([[_row_of(*dice, face) for dice in level] for face in FACES])
    for level in _HANDFULS[:DICE]
]
_ONE_FEWER = [_one_fewer(size) for size in range(1, DICE + 1)]
_KEEPS = _padded([[_KEEP_ROW[kept] for kept in keeps(dice)] for dice in _FIVES])
_CHANCES = [np.array([_chance(dice) for dice in level]) for level in _HANDFULS]

# The chance of each throw after each keep, as a sparse matrix.
_FROM = np.array([row for kept, row in _KEEP_ROW.items() for _new in _HANDFULS[DICE - len(kept)]])
_TO = np.array([_row_of(*kept, *new) for kept in _KEEP_ROW for new in _HANDFULS[DICE - len(kept)]])
_ODDS = np.concatenate([_CHANCES[DICE - len(kept)] for kept in _KEEP_ROW])
_STARTS = np.searchsorted(_FROM, np.arange(len(_KEEP_ROW)))


def worth_of_turns(payoffs: Floats) -> Floats:
    """What a turn is worth before its first throw, for many positions: a column of payoffs each.

    Rather than weigh every throw after every keep, this adds one die at a time on the way down
    (an average of six) and removes one at a time on the way up (the best of at most five).
    """
    worth = payoffs.take(_BLANKS, axis=0).max(axis=0)
    for entries in _FITS:
        fitting = payoffs.take(entries, axis=0)
        worth = np.maximum(fitting, worth, out=fitting)
    for _rethrow in range(THROWS - 1):
        levels = [worth]
        for one_more in reversed(_ONE_MORE):
            total = levels[-1].take(one_more, axis=0).sum(axis=0)
            levels.append(np.divide(total, len(FACES), out=total))
        worth = levels.pop()
        for level, one_fewer in zip(reversed(levels), _ONE_FEWER, strict=True):
            for rows in one_fewer:
                end = level[-len(rows) :]
                np.maximum(end, worth.take(rows, axis=0), out=end)
            worth = level
    # Summing the small differences from one row keeps single precision honest.
    average: Floats = np.einsum("t,tp->p", _CHANCES[DICE].astype(worth.dtype), worth - worth[-1])
    average += worth[-1]
    return average


class Turn:
    """One turn from one position, played perfectly for these payoffs."""

    def __init__(self, payoffs: Floats) -> None:
        self._scores = payoffs[_SCORED]
        self._dice = [self._scores.max(axis=0)]
        """By the number of throws left: what each throw is worth."""
        self._keeps: list[Floats] = []
        """By the number of throws left after the next: what each keep is worth."""
        for _throw in range(THROWS):
            self._keeps.append(np.add.reduceat(_ODDS * self._dice[-1][_TO], _STARTS))
            self._dice.append(np.maximum(self._dice[0], self._keeps[-1][_KEEPS].max(axis=0)))

    def worth(self, move: Move, dice: Dice, throws_left: int) -> float:
        if "keep" in move:
            return float(self._keeps[throws_left - 1][_KEEP_ROW[tuple(sorted(move["keep"]))]])
        return float(self._scores[_box_row(move["score"]), _row_of(*dice)])

    def choose(self, moves: Sequence[Move], dice: Dice, throws_left: int) -> Move:
        return max(moves, key=lambda move: self.worth(move, dice, throws_left))

    def endings(self) -> Floats:
        """The chance of each entry."""
        throws = np.arange(len(_FIVES))
        going, stopped = _CHANCES[DICE], np.zeros(len(_FIVES))
        for left in range(THROWS - 1, 0, -1):
            stops = self._dice[0] >= self._dice[left]
            stopped += going * stops
            chosen = _KEEPS[self._keeps[left - 1][_KEEPS].argmax(axis=0), throws]
            kept = np.bincount(chosen, going * ~stops, len(_KEEP_ROW))
            going = np.bincount(_TO, _ODDS * kept[_FROM], len(_FIVES))
        entries = _SCORED[self._scores.argmax(axis=0), throws]
        return np.bincount(entries, stopped + going, len(ENTRIES)).astype(float)


@cache
def _box_row(name: str) -> int:
    return BOXES.index(Box(name))
