"""What `check` has found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["crash", "nondeterminism", "leak", "endless", "leaver", "data", "bot", "board"]


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a game, and the line where it is."""

    kind: Kind
    message: str
    place: str
    """`FILE:LINE` in the game's own code."""
    seed: int
    """`check(game, seed=seed, games=1)` finds it again."""
    table: str
    """The players, options and leavers of that game, in words."""
    trace: str = ""
    needs_a_cheat: bool = False
    """It was met only after a move that `allows` refuses, which takes a modified peer."""

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.kind}: {self.message}", f"  seed {self.seed}: {self.table}"]
        if self.needs_a_cheat:
            lines.append("  only after a move that allows refuses, as a modified peer may make")
        return "\n".join([*lines, *(f"  {line}" for line in self.trace.splitlines())])


@dataclass(frozen=True)
class Report:
    """The result of `check`. It counts as true if the game is sound."""

    games: int
    """How many were played to the end, not counting their repeats with leavers."""
    faults: Sequence[Fault]
    skipped: Sequence[str]
    """What could not be tried, and why."""
    conclusive: bool = True
    """False if so few games ended that finding no fault says little."""

    @property
    def sound(self) -> bool:
        return self.games > 0 and not self.faults

    def __bool__(self) -> bool:
        """So that `assert check(MyGame)` can fail."""
        return self.sound

    def __str__(self) -> str:
        summary = f"games: {self.games}, faults: {len(self.faults)}"
        if not (self.faults or self.conclusive):
            summary += ", inconclusive"
        return "\n".join([*map(str, self.faults), *self.skipped, summary])
