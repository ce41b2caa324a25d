"""Plays that came before the log could take them."""

from collections import Counter

from lanplay.log.roster import Sworn
from lanplay.wire import limits
from lanplay.wire.statements import Play


class Backlog:
    """Holds one play for each step and author. What does not fit is asked for again later."""

    def __init__(self) -> None:
        self.plays: dict[tuple[int, int], Sworn[Play]] = {}
        self._bytes: Counter[int] = Counter()

    def holds(self, author: int, play: Play) -> bool:
        held = self.plays.get((play.step, author))
        return held is not None and held.statement == play

    def hold(self, sworn: Sworn[Play]) -> None:
        slot = sworn.statement.step, sworn.author
        if slot in self.plays:
            self._remove(slot)
        if self._bytes[sworn.author] + len(sworn.frame) <= limits.HELD_BYTES:
            self.plays[slot] = sworn
            self._bytes[sworn.author] += len(sworn.frame)

    def take_due(self, step: int, epoch: int) -> Sworn[Play] | None:
        """One that a log at this step and epoch can judge."""
        for slot, sworn in self.plays.items():
            if slot[0] <= step and sworn.statement.epoch <= epoch:
                return self._remove(slot)
        return None

    def _remove(self, slot: tuple[int, int]) -> Sworn[Play]:
        sworn = self.plays.pop(slot)
        self._bytes[sworn.author] -= len(sworn.frame)
        return sworn
