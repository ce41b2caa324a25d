"""Moves and events are plain data. This turns the cards in them into faces."""

from collections.abc import Callable
from typing import Any

from lanplay.engine.blanks import Blank
from lanplay.engine.cards import Card, Face

Move = dict[str, Any]
"""Plain data that JSON can carry. In the rules it may also hold `Card`s; a player sees faces."""

Event = dict[str, Any]
"""Plain data, with its kind under `"event"`."""

SCALARS = frozenset({str, int, bool, float, type(None)})


def with_faces(value: Any, face: Callable[[Card], Face | None]) -> tuple[Any, bool]:
    """Plain data with a face or else a handle for each card, and whether any handle was needed."""
    if type(value) in SCALARS:
        return value, False
    hidden: list[Card] = []
    return _convert(value, face, hidden), bool(hidden)


def _convert(item: Any, face: Callable[[Card], Face | None], hidden: list[Card]) -> Any:
    if isinstance(item, dict):
        if type(item) is not dict and isinstance(item, Blank):
            return item
        return {
            key if type(key) is str else str(_convert(key, face, hidden)): (
                part if type(part) in SCALARS else _convert(part, face, hidden)
            )
            for key, part in item.items()
        }
    if isinstance(item, Card):
        known = face(item)
        if known is None:
            hidden.append(item)
        return repr(item) if known is None else known
    if isinstance(item, (list, tuple)):
        return [part if type(part) in SCALARS else _convert(part, face, hidden) for part in item]
    if type(item) in SCALARS:
        return item
    if isinstance(item, (str, int)):
        return plain_face(item)
    raise TypeError(f"{item!r:.60} is not plain data: use str, int, list, dict or Card")


def plain_face(face: Face) -> Face:
    """A member of an enum goes by its value."""
    return str.__str__(face) if isinstance(face, str) else int(face)
