"""Where each entry leads from each position of `stages.py`, and what it gains: many at once."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lanplay.games.chouffe.boxes import LOWER, Box
from lanplay.games.chouffe.stages import COUNT as COUNT
from lanplay.games.chouffe.stages import ENTRIES, LEADS_TO, LOWER_SETS, STAGES, UPPER_ENTRIES
from lanplay.games.chouffe.stages import number as number
from lanplay.games.chouffe.turn import Indices

_NEXT_STAGE = np.array(LEADS_TO).reshape(len(STAGES), -1).T.copy()
_NEED = np.array([need for _boxes, need in STAGES])
_LOWER_BITS = np.array([[1 << LOWER.index(box)] for box, _n in ENTRIES if box in LOWER])
_UPPER_POINTS = np.array([[points] for _box, points in UPPER_ENTRIES])

NOWHERE = COUNT
"""Where an entry in a filled box leads."""

# Both kinds of entry move a position's number by a step that depends on only one of its halves.
_OFF_THE_END = 2 * COUNT
_UPPER_STEP = np.where(
    _NEXT_STAGE < 0, _OFF_THE_END, (_NEXT_STAGE - np.arange(len(STAGES))) * LOWER_SETS
).astype(np.int32)
_LOWER_STEP = np.where(np.arange(LOWER_SETS) & _LOWER_BITS, -_LOWER_BITS, _OFF_THE_END).astype(
    np.int32
)


def by_open_boxes() -> list[Indices]:
    """The positions with no open box, then with one, and so on."""
    upper = np.array([len(boxes) for boxes, _need in STAGES], np.int8)
    lower = np.array([bits.bit_count() for bits in range(LOWER_SETS)], np.int8)
    counts = np.add.outer(upper, lower).ravel()
    return [np.flatnonzero(counts == count) for count in range(len(Box) + 1)]


def following(positions: Indices) -> Indices:
    """A row for each entry, with the position that it leads to from each of these."""
    stages, lower = np.divmod(positions, LOWER_SETS)
    steps = np.concatenate([_UPPER_STEP.take(stages, axis=1), _LOWER_STEP.take(lower, axis=1)])
    after: Indices = np.minimum(steps + positions, NOWHERE)
    return after


def gains(positions: Indices, prize: int) -> NDArray[np.int16]:
    """A row for each entry, with what it adds to the total from each of these, bonus included."""
    return _gains(prize).take(positions // LOWER_SETS, axis=1)


@cache
def _gains(prize: int) -> NDArray[np.int16]:
    gained = np.array([[points] for _box, points in ENTRIES], np.int16).repeat(len(STAGES), axis=1)
    gained[: len(UPPER_ENTRIES)][(_NEED > 0) & (_NEED <= _UPPER_POINTS)] += prize
    return gained
