"""Blanks in a move, which the player fills with a number or a text.

A blank is a dict that holds its own JSON form, so a list of moves can be sent to a front end as it
is. In this process its class tells it from a game's own data of the same shape.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from lanplay.engine.limits import BLANK_CHARS, LARGEST_NUMBER
from lanplay.text import Message, Problem
from lanplay.text.names import fold, harmless
from lanplay.text.typed import read_number

Filling = int | str


class Blank(dict[str, Any], ABC):
    """A place in a move for a value that the player types."""

    @property
    @abstractmethod
    def wanted(self) -> Message:
        """What to type, in a few words."""

    @property
    @abstractmethod
    def extremes(self) -> tuple[Filling, Filling]:
        """What it means when it is left unfilled, and the value at its other bound."""

    @abstractmethod
    def holds(self, value: object) -> bool:
        """Whether a peer may send this value. Every peer judges that alike."""

    @abstractmethod
    def clean(self, value: object) -> Filling:
        """The value that a player's answer stands for, or a `Problem` with the reason."""

    @abstractmethod
    def read(self, typed: str) -> Filling:
        """Like `clean`, for a line that was typed."""

    @abstractmethod
    def _any(self, rng: Random) -> Filling: ...

    def at_random(self, rng: Random) -> Filling:
        """A value that fits. Faults hide at the bounds, so those come up often."""
        return rng.choice(self.extremes) if rng.random() < 0.3 else self._any(rng)


class Number(Blank):
    """A blank for a whole number from `least` to `most`, both included."""

    def __init__(self, least: int, most: int) -> None:
        whole = isinstance(least, int) and isinstance(most, int)
        if not (whole and -LARGEST_NUMBER <= least <= most <= LARGEST_NUMBER):
            raise ValueError(
                f"Number({least!r:.30}, {most!r:.30}) needs whole numbers within 2**53, "
                "and least <= most"
            )
        super().__init__(number=[int(least), int(most)])

    @property
    def least(self) -> int:
        return int(self["number"][0])

    @property
    def most(self) -> int:
        return int(self["number"][1])

    @property
    def wanted(self) -> Message:
        return Message("a whole number from {least} to {most}", least=self.least, most=self.most)

    @property
    def extremes(self) -> tuple[int, int]:
        return self.least, self.most

    def holds(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most

    def clean(self, value: object) -> int:
        if type(value) is not int or not self.holds(value):
            raise Problem(
                "That move needs a whole number from {least} to {most}.",
                least=self.least,
                most=self.most,
            )
        return value

    def read(self, typed: str) -> int:
        return read_number(typed, self.least, self.most)

    def _any(self, rng: Random) -> int:
        return rng.randint(self.least, self.most)

    def __repr__(self) -> str:
        return f"Number({self.least}, {self.most})"

    def __str__(self) -> str:
        return f"{self.least}-{self.most}" if self.least >= 0 else f"{self.least} .. {self.most}"


class Text(Blank):
    """A blank for one line of at most `most` characters. It may be left empty."""

    def __init__(self, most: int) -> None:
        if not (isinstance(most, int) and 1 <= most <= BLANK_CHARS):
            raise ValueError(f"Text({most!r:.30}) needs a length from 1 to {BLANK_CHARS}")
        super().__init__(text=int(most))

    @property
    def most(self) -> int:
        return int(self["text"])

    @property
    def wanted(self) -> Message:
        return Message("a text of up to {most} characters", most=self.most)

    @property
    def extremes(self) -> tuple[str, str]:
        return "", "🎲" * self.most

    def holds(self, value: object) -> bool:
        return type(value) is str and len(value) <= self.most and harmless(value) == value

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise Problem("That move needs a text of up to {most} characters.", most=self.most)
        if any(unicodedata.category(each) == "Cc" for each in value.strip(" \t\r\n")):
            raise Problem("A text is one line, without escape codes or other control characters.")
        text = unicodedata.normalize("NFC", harmless(value)).strip()
        if len(text) > self.most:
            raise Problem(
                "That text has {count} characters: shorten it to {most}.",
                count=len(text),
                most=self.most,
            )
        return text

    def read(self, typed: str) -> str:
        return self.clean(typed)

    def _any(self, rng: Random) -> str:
        words = ("dodo", "Kiwi", "crème", "gnome", "7", "l'île", "mango")
        return " ".join(rng.sample(words, rng.randint(1, 2)))[: self.most].strip()

    def __repr__(self) -> str:
        return f"Text({self.most})"

    def __str__(self) -> str:
        return "___"


def blanks_in(move: object) -> list[Blank]:
    """The blanks of a move or of any part of one, in the order in which they are written."""
    if isinstance(move, dict):
        if type(move) is not dict and isinstance(move, Blank):
            return [move]
        move = list(move.values())
    if not isinstance(move, (list, tuple)):
        return []
    nested = (part for part in move if isinstance(part, (dict, list, tuple)))
    return [blank for part in nested for blank in blanks_in(part)]


def filled(move: Any, values: Iterable[object]) -> Any:
    """A copy of the move with these values in its blanks. Any further blanks stay."""
    remaining = iter(values)

    def fill(part: Any) -> Any:
        if isinstance(part, Blank):
            return next(remaining, part)
        if not blanks_in(part):
            return part
        if isinstance(part, dict):
            return {key: fill(item) for key, item in part.items()}
        return list(map(fill, part)) if isinstance(part, list) else tuple(map(fill, part))

    return fill(move)


def filled_at_random(move: Any, rng: Random) -> Any:
    blanks = blanks_in(move)
    return filled(move, [blank.at_random(rng) for blank in blanks]) if blanks else move


def written_in(move: object, answer: object) -> Iterator[Any]:
    """What an answer has where the move has blanks. Nothing else of the answer is compared."""
    if isinstance(move, Blank):
        yield answer
    elif isinstance(move, dict) and isinstance(answer, dict):
        folded = {fold(key): item for key, item in answer.items() if isinstance(key, str)}
        for key, part in move.items():
            yield from written_in(part, answer.get(key, folded.get(fold(str(key)))))
    elif isinstance(move, list | tuple) and isinstance(answer, list | tuple):
        for part, item in zip(move, answer, strict=False):
            yield from written_in(part, item)
