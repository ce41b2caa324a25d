"""One move has three forms: the rules' has cards, a player's has faces, the wire's has handles."""

from __future__ import annotations

import marshal
from collections.abc import Sequence
from itertools import chain, repeat
from random import Random
from typing import Any

from lanplay.engine import guard
from lanplay.engine.blanks import Blank, Filling, blanks_in, filled
from lanplay.engine.game import Game, Move
from lanplay.engine.matching import fillings, match_key, written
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
    """The legal move that a peer sent, with its blanks filled, if it is one."""
    if sent in moves and repr(move := moves[moves.index(sent)]) == repr(sent):
        return move
    for move in moves:
        if (form := on_the_wire(move)) == sent and match_key(form, None) == match_key(sent, None):
            return move
    for move in filter(blanks_in, moves):
        if (values := fillings(on_the_wire(move), sent)) is not None:
            whole: Move = filled(move, values)
            return whole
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
        try:
            self._keys = list(map(marshal.dumps, shown, repeat(_BY_VALUE)))
        except ValueError:
            self._keys = list(map(_spelt, shown))
        self.moves: list[Move] = list(dict(zip(self._keys, shown, strict=True)).values())

    def pick(self, answer: Any, rng: Random) -> Move:
        """The rules' form of a player's answer, with its blanks filled."""
        values: list[Filling] = []
        try:
            at = self._keys.index(marshal.dumps(answer, _BY_VALUE))
        except ValueError:
            shown, values = self._match(answer)
            at = self._keys.index(_spelt(shown))
        if len(self.moves) < len(self._keys):
            # Always taking the first of two equal cards would tell the others when they differ.
            equal = [index for index, key in enumerate(self._keys) if key == self._keys[at]]
            at = rng.choice(equal) if len(equal) > 1 else at
        move: Move = filled(self._meanings[at], values) if values else self._meanings[at]
        return move

    def _match(self, answer: object) -> tuple[Move, list[Filling]]:
        """Forgive the order of keys; then case, spacing and a list's order; then accents."""
        with_blanks = list(filter(blanks_in, self.moves))
        whole = [move for move in self.moves if not blanks_in(move)] if with_blanks else self.moves
        reason = None
        for forgive in (None, fold, _unaccented):
            key = match_key(answer, forgive)
            matches = [move for move in whole if match_key(move, forgive) == key]
            if len(matches) == 1:
                return matches[0], []
            for move in with_blanks:
                if (values := written(move, answer, forgive)) is not None:
                    try:
                        return move, list(map(_cleaned, blanks_in(move), values))
                    except Problem as refusal:
                        reason = reason or refusal.message
        if matches:
            reason = Message("That could mean several moves: write it exactly as it is listed.")
        elif reason is None and isinstance(answer, dict):
            reason = guard.why_not(self._view, answer)
        reason = reason or Message("That is not a legal move: answer with one of those listed.")
        raise IllegalMove(reason.template, **reason.fields) from None


def _cleaned(blank: Blank, value: object) -> Filling:
    return blank.extremes[0] if value == blank else blank.clean(value)


def _spelt(move: Move) -> bytes:
    try:
        return marshal.dumps(move, _BY_VALUE)
    except ValueError:  # it has a blank
        return repr(move).encode()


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
