"""Watches what the rules do under `check`: with the table, and with clocks, files and chance."""

from __future__ import annotations

import inspect
import random
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence, Set
from itertools import islice
from types import FrameType
from typing import Any, NoReturn, Protocol

from lanplay.author.report import Kind
from lanplay.engine import Table

_AWAITED = frozenset(n for n, method in vars(Table).items() if inspect.iscoroutinefunction(method))
_LONGEST_ARGUMENT = 100_000

_WORLD = {
    "reads a clock": {"time", "time_ns", "monotonic", "monotonic_ns", "perf_counter"}
    | {"perf_counter_ns", "localtime", "gmtime", "now", "utcnow", "today"},
    "has chance of its own": {"urandom", "getpid"},
    "waits for something that is not the table": {"sleep", "input"},
    "reads a file": {"open"},
}
_WORLD_MODULES = ("time", "datetime", "posix", "nt", "builtins", "io", "_io")
_GO_BETWEENS = ("random", "secrets", "uuid", "pathlib")


class Witness(Protocol):
    """Hears what the rules do with a watched table."""

    def found(self, kind: Kind, message: str, place: str) -> None: ...

    def note(self, act: str, details: object, place: str) -> None: ...

    def tell(self, args: Sequence[Any], fields: dict[str, Any]) -> None: ...

    def expect(self, act: Callable[[], Awaitable[Any]], name: str, place: str) -> object: ...


class WatchedTable:
    """Passes each documented call on to the table, and notes its line. Any other is a fault."""

    def __init__(self, table: Table, rehearsal: Witness) -> None:
        self.__table = table
        self.__rehearsal = rehearsal

    def __call__(self) -> None:
        """Being callable keeps a transcript from looking inside."""

    def __reduce__(self) -> NoReturn:
        raise TypeError("a table cannot be copied")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        found, rehearsal = getattr(self.__table, name), self.__rehearsal
        frame = sys._getframe(1)
        place = f"{frame.f_code.co_filename}:{frame.f_lineno}"
        if name.startswith("_") or name == "view":
            rehearsal.found(
                "leak",
                f"The rules reach into table.{name}. On a network a hidden face is None there, "
                "except at its holder: flip the card, and then read it.",
                place,
            )
        if name != "tell" and name not in _AWAITED:
            return found

        def call(*args: Any, **named: Any) -> Any:
            if name == "tell":
                rehearsal.note(name, (args, named), place)
                return rehearsal.tell(args, named)
            args = tuple(map(_listed, args))
            rehearsal.note(name, _as_noted(name, args, named), place)
            return rehearsal.expect(lambda: found(*args, **named), name, place)

        return call


def _as_noted(name: str, args: Sequence[Any], named: dict[str, Any]) -> object:
    """The faces that are asked about may be a set, since their order makes no difference."""
    if name in ("which", "rule_out") and len(args) == 2 and isinstance(args[1], list):
        return args[0], sorted(map(repr, args[1]))
    return args, named


def _listed(argument: object) -> object:
    """A transcript needs the items, and in the order in which the table will meet them."""
    if isinstance(argument, (Iterator, Set)):
        return list(islice(argument, _LONGEST_ARGUMENT))
    return argument


def world_watcher(
    owns: Callable[[FrameType], bool], touched: Callable[[str, FrameType], None]
) -> Callable[[FrameType, str, Any], None]:
    """A profile function that tells when the author's code calls on what peers do not share."""
    shared_generator = getattr(random.random, "__self__", None)

    def watch(frame: FrameType, event: str, function: Any) -> None:
        if event != "c_call":
            return
        owner, name = getattr(function, "__self__", None), function.__name__
        if owner is shared_generator:
            deed = "has chance of its own"
        else:
            deed = next((deed for deed, names in _WORLD.items() if name in names), "")
            home = owner.__module__ if isinstance(owner, type) else getattr(owner, "__name__", "")
            if not deed or home not in _WORLD_MODULES:
                return
        while frame.f_back and str(frame.f_globals.get("__name__")).startswith(_GO_BETWEENS):
            frame = frame.f_back
        if owns(frame):
            touched(deed, frame)

    return watch
