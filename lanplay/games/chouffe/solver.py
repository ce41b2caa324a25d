"""The exact expected score of every position, worked out backwards from the full sheet."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from lanplay.engine.coach import Progress
from lanplay.games.chouffe import positions
from lanplay.games.chouffe.boxes import Box
from lanplay.games.chouffe.turn import BATCH, Floats, Indices, Turn, worth_of_turns

_STORED = np.dtype("<f4")


class Solution:
    """Solitaire Chouffe, solved."""

    def __init__(self, prize: int, to_come: Floats) -> None:
        self.prize = prize
        self.to_come = to_come
        """For each position, the points that perfect play adds on average, the bonus included."""
        self.turn_at = lru_cache(maxsize=64)(self._turn)

    @classmethod
    def solve(cls, prize: int, progress: Progress) -> Solution:
        solution = cls(prize, np.zeros(positions.COUNT + 1, _STORED))
        solution.to_come[positions.NOWHERE] = -np.inf
        done = 0
        for layer in positions.by_open_boxes()[1:]:
            for start in range(0, len(layer), BATCH):
                batch = layer[start : start + BATCH]
                solution.to_come[batch] = worth_of_turns(solution.payoffs(batch))
                if start % (16 * BATCH) == 0:
                    progress((done + start) / positions.COUNT)
            done += len(layer)
        progress(1.0)
        return solution

    @classmethod
    def from_bytes(cls, prize: int, stored: bytes) -> Solution:
        to_come = np.frombuffer(stored, _STORED)
        if len(to_come) != positions.COUNT + 1:
            raise ValueError("not a table of every position")
        return cls(prize, to_come)

    def to_bytes(self) -> bytes:
        return self.to_come.tobytes()

    def to_come_from(self, open_boxes: Collection[Box], upper: int) -> float:
        return float(self.to_come[positions.number(open_boxes, upper)])

    def turn(self, open_boxes: Collection[Box], upper: int) -> Turn:
        return self.turn_at(positions.number(open_boxes, upper))

    def payoffs(self, batch: Indices) -> Floats:
        payoffs = self.to_come.take(positions.following(batch))
        payoffs += positions.gains(batch, self.prize)
        return payoffs

    def _turn(self, position: int) -> Turn:
        return Turn(self.payoffs(np.array([position]))[:, 0].astype(float))
