"""Whether an answer is a given move: exactly, forgivingly, or with the move's blanks filled in."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

from lanplay.engine.blanks import Blank, Filling, blanks_in, filled, written_in
from lanplay.engine.limits import MOVE_DEPTH
from lanplay.engine.plain_data import Move


def match_key(value: object, forgive: Callable[[str], str] | None, depth: int = 0) -> Hashable:
    """Equal for equal moves. With `forgive`, it tidies each word and ignores a list's order."""
    if depth > MOVE_DEPTH:
        return object()
    if isinstance(value, dict) and not isinstance(value, Blank):
        return frozenset(
            (match_key(key, forgive, depth + 1), match_key(item, forgive, depth + 1))
            for key, item in value.items()
        )
    if isinstance(value, list | tuple):
        items = [match_key(item, forgive, depth + 1) for item in value]
        return frozenset(Counter(items).items()) if forgive else tuple(items)
    if isinstance(value, str):
        return forgive(value) if forgive else value
    return type(value).__name__, repr(value)  # so that true is not 1


def written(move: Move, answer: object, forgive: Callable[[str], str] | None) -> list[Any] | None:
    """What the answer has in the move's blanks, right or wrong, if the rest of it is that move."""
    values = list(written_in(move, answer))
    if len(values) != len(blanks_in(move)):
        return None
    return (
        values if match_key(filled(move, values), forgive) == match_key(answer, forgive) else None
    )


def fillings(move: Move, answer: object) -> list[Filling] | None:
    """The values in the move's blanks, if the answer is exactly that move rightly filled in."""
    values = written(move, answer, None)
    if values is None or not all(b.holds(v) for b, v in zip(blanks_in(move), values, strict=True)):
        return None
    return values
