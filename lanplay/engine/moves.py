"""One move has three forms: the rules' has cards, a player's has faces, the wire's has handles."""

from __future__ import annotations

import marshal
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import chain, repeat
from random import Random
from typing import Any

from lanplay.engine import guard
from lanplay.engine.game import Game, Move
from lanplay.engine.limits import MOVE_DEPTH
from lanplay.engine.plain_data import SCALARS, with_faces
from lanplay.engine.view import View
from lanplay.text import Message, Problem
from lanplay.text.names import fold
from lanplay.text.typed import loose

# Marshal tells equal data from unequal several times faster than `repr`, and unlike `==` it knows
# true from 1. This version of its format does not depend on which objects are shared.
_BY_VALUE = 2


class IllegalMove(Problem):
    """The move is not one of those on offer; the question still stands."""


def on_the_wire(move: Move) -> Move:
    sent: Move = with_faces(move, lambda card: None)[0]
    return sent


def from_the_wire(moves: Sequence[Move], sent: object) -> Move | None:
    """The legal move that a peer sent, if it is one."""
    if sent in moves and repr(move := moves[moves.index(sent)]) == repr(sent):
        return move
    for move in moves:
        if (form := on_the_wire(move)) == sent and _key(form, None) == _key(sent, None):
            return move
    return None


class LegalMoves:
    """The legal moves as their player sees them: with faces for cards, and each once.

    It leaves out what `Game.allows` does not, unless it is `reckless`, as a modified peer may be.
    """

    def __init__(self, view: View[Any], moves: Sequence[Move], *, reckless: bool = False) -> None:
        shown = moves if _are_plain(moves) else with_faces(moves, view.face)[0]
        if not reckless and type(view.game).allows is not Game.allows:
            pairs = [
                pair for pair in zip(moves, shown, strict=True) if view.game.allows(view, pair[1])
            ]
            if pairs:
                moves, shown = zip(*pairs, strict=True)
        self._view = view
        self._meanings = moves
        self._keys = list(map(marshal.dumps, shown, repeat(_BY_VALUE)))
        self.moves: list[Move] = list(dict(zip(self._keys, shown, strict=True)).values())

    def pick(self, answer: Any, rng: Random) -> Move:
        """The rules' form of a player's answer."""
        try:
            at = self._keys.index(marshal.dumps(answer, _BY_VALUE))
        except ValueError:
            at = self._keys.index(marshal.dumps(self._match(answer), _BY_VALUE))
        if len(self.moves) < len(self._keys):
            # Always taking the first of two equal cards would tell the others when they differ.
            equal = [index for index, key in enumerate(self._keys) if key == self._keys[at]]
            at = rng.choice(equal) if len(equal) > 1 else at
        return self._meanings[at]

    def _match(self, answer: object) -> Move:
        """Forgive the order of keys; then case, spacing and a list's order; then accents."""
        for forgive in (None, fold, _unaccented):
            key = _key(answer, forgive)
            matches = [move for move in self.moves if _key(move, forgive) == key]
            if len(matches) == 1:
                return matches[0]
        reason = None
        if matches:
            reason = Message("That could mean several moves: write it exactly as it is listed.")
        elif isinstance(answer, dict):
            reason = guard.why_not(self._view, answer)
        reason = reason or Message("That is not a legal move: answer with one of those listed.")
        raise IllegalMove(reason.template, **reason.fields) from None


def _are_plain(moves: Sequence[Move]) -> bool:
    """Whether the moves need no converting: a quick test, which knows only the usual shapes."""
    values = list(chain.from_iterable(map(dict.values, moves)))
    kinds = set(map(type, values))
    if list in kinds:
        kinds.remove(list)
        kinds.update(map(type, chain.from_iterable([v for v in values if type(v) is list])))
    return (
        kinds <= SCALARS
        and set(map(type, moves)) == {dict}
        and set(map(type, chain.from_iterable(moves))) == {str}
    )


def _unaccented(word: str) -> str:
    return loose(word) or word  # a move may be all punctuation


def _key(value: object, forgive: Callable[[str], str] | None, depth: int = 0) -> Hashable:
    if depth > MOVE_DEPTH:
        return object()
    if isinstance(value, dict):
        return frozenset(
            (_key(key, forgive, depth + 1), _key(item, forgive, depth + 1))
            for key, item in value.items()
        )
    if isinstance(value, list | tuple):
        items = [_key(item, forgive, depth + 1) for item in value]
        return frozenset(Counter(items).items()) if forgive else tuple(items)
    if isinstance(value, str):
        return forgive(value) if forgive else value
    return type(value).__name__, repr(value)  # so that true is not 1
