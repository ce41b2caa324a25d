"""The long games with options that keep them short, since `check` tries each option's extremes."""

from dataclasses import dataclass

from lanplay import Option
from lanplay.games.hearts import Hearts
from lanplay.games.holdem import Holdem


@dataclass
class BriefHearts(Hearts):
    options = (Option("goal", 1, 1, 1), Option("hands", 1, 0, 1))


@dataclass
class BriefHoldem(Holdem):
    options = (*Holdem.options[:3], Option("hands", 3, 1, 4))


BRIEF = {"hearts": BriefHearts, "holdem": BriefHoldem}


def with_stacks(stacks):
    """Hold'em in which the players start with these chips."""
    return type("Uneven", (Holdem,), {"first_stacks": lambda game, table: dict(stacks)})
