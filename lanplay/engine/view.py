"""What one seat may know. Bots and screens get this and nothing else."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from lanplay.engine.cards import Card, Face, Seat

G = TypeVar("G", covariant=True)


@dataclass(frozen=True)
class View(Generic[G]):
    """A live window on a game: read it, and change nothing."""

    game: G
    you: Seat | None
    """None for someone who only looks on."""
    seats: tuple[Seat, ...]
    options: Mapping[str, int]
    left: Set[Seat]
    face: Callable[[Card], Face | None] = field(repr=False)
    """A card's face if it is up or you have seen it, else None."""
    hand: Callable[[Seat], list[Card]] = field(repr=False)
    """The hidden cards that a seat holds."""


def still(view: View[G]) -> View[G]:
    """A copy that the rest of the game leaves alone. A handle never changes its face."""
    hands = {seat: view.hand(seat) for seat in view.seats}
    game, left = copy.deepcopy(view.game), copy.copy(view.left)
    return replace(view, game=game, left=left, hand=hands.__getitem__)
