"""The long games with options that keep them short, since `check` tries each option's extremes."""

from dataclasses import dataclass

from lanplay import Option
from lanplay.games.hearts import Hearts


@dataclass
class BriefHearts(Hearts):
    options = (Option("goal", 1, 1, 1), Option("hands", 1, 0, 1))


BRIEF = {"hearts": BriefHearts}
