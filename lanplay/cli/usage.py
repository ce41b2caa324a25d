"""Wrong usage, and readers for the values that flags take."""

import argparse
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from lanplay.text import Problem
from lanplay.text.typed import read_number, read_seconds

T = TypeVar("T")


class Usage(Problem):
    """The command line itself is wrong: exit status 2."""


@contextmanager
def as_usage(kind: type[Problem] = Problem) -> Iterator[None]:
    """Report a problem with what was typed as wrong usage."""
    try:
        yield
    except kind as problem:
        if hasattr(problem, "trace"):  # the game's own code failed, whatever was typed
            raise
        raise Usage(problem.message.template, **problem.message.fields) from problem


def flag_value(read: Callable[[str], T]) -> Callable[[str], T]:
    """Turn a reader that raises `Problem` into a `type` for argparse, which names the flag."""

    def checked(typed: str) -> T:
        try:
            return read(typed)
        except Problem as problem:
            raise argparse.ArgumentTypeError(str(problem).removesuffix(".")) from None

    return checked


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A `type` for argparse that takes a whole number within these bounds."""
    return flag_value(lambda typed: read_number(typed, least, most))


seconds = flag_value(read_seconds)
"""A `type` for argparse that takes a length of time, up to a day."""


def whole_seconds(typed: str) -> int:
    """Like `seconds`, but rounded up, since to a table 0 means no limit."""
    return math.ceil(seconds(typed))
