"""Plays one trial in this process, and notes what the rules did and what went wrong."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterator, Sequence, Set
from itertools import islice
from typing import Any, NoReturn, cast

from lanplay.author.places import Places
from lanplay.author.report import Fault, Kind
from lanplay.author.transcript import Deed, checksum, state_of
from lanplay.author.trials import AT_ONCE, Trial
from lanplay.engine import Card, Deck, Game, Left, Move, Seat, Table
from lanplay.engine.blanks import Filling, filled
from lanplay.engine.dealer import Held, Interrupted, Question
from lanplay.engine.seeded import SeededDealer
from lanplay.engine.setup import settle_outcome

MOST_AWAITS = 20_000
MOST_ENTRIES = 1_500
"""Noting the state takes time in step with its size, which may grow with the game."""

_AWAITED = frozenset(n for n, method in vars(Table).items() if inspect.iscoroutinefunction(method))
_LONGEST_ARGUMENT = 100_000

MadeMove = tuple[int, Sequence[Filling]]
"""A move's place among those on offer, and what was in its blanks."""


class TrialOver(BaseException):
    """Ends a trial from which nothing more can be learnt."""


class Rehearsal(SeededDealer):
    """Plays a trial with the `choices` that were made before, and keeps a transcript.

    A `blind` one knows no hidden face, like a spectator's process.
    """

    def __init__(
        self,
        rules: type[Game],
        trial: Trial,
        choices: Sequence[MadeMove] = (),
        *,
        blind: bool = False,
    ) -> None:
        bots = dict.fromkeys(trial.seats, "random")
        left = trial.leavers(AT_ONCE, list(map(Seat, trial.seats)))
        super().__init__(rules, bots, trial.seed, trial.options, left=left)
        self.trial = trial
        self.places = Places(rules)
        self.place = self.places.of_function(rules.play)
        self.choices = list(choices)
        self.calls: list[str] = []
        """The line behind each call on the dealer."""
        self.entries: list[Deed] = []
        self.noting = True
        self.faults: list[Fault] = []
        self.ended = False
        self.halted = False
        self.awaits = 0
        self.chores = 0
        """Counts the check's own work between two awaits, which must not pass for a stall."""
        self._cheats: set[Seat] = set()
        """Who has made a move that `Game.allows` refuses."""
        self._blind = blind
        self._choices_due = iter(choices)
        self._asked: Seat | None = None
        self._unawaited: dict[Coroutine[Any, Any, Any], tuple[str, str]] = {}

    def rehearse(self) -> None:
        rules = self.game.play(cast(Table, WatchedTable(self.table, self)))
        try:
            self._play(rules)
        except TrialOver:
            pass
        except (Exception, SystemExit) as error:
            self._report_unawaited()  # first, since it is the likely cause
            self._crashed(error)
        finally:
            self.halted = True
            self._report_unawaited()

    @property
    def is_endless(self) -> bool:
        return self.awaits > MOST_AWAITS

    def found(self, kind: Kind, message: str, place: str, trace: str = "") -> None:
        if all((kind, place) != (fault.kind, fault.place) for fault in self.faults):
            seed, table = self.trial.seed, self._words()
            self.faults.append(Fault(kind, message, place, seed, table, trace, bool(self._cheats)))

    def halt(self) -> TrialOver:
        self.halted = True
        return TrialOver()

    def note(self, act: str, details: object, place: str) -> None:
        self.place = place
        self.chores += 1
        if self.noting and (len(self.entries) < MOST_ENTRIES or act == "outcome"):
            self.entries.append(Deed(place, act, checksum(details), state_of(self.game)))

    def tell(self, args: Sequence[Any], fields: dict[str, Any]) -> None:
        self.table.tell(*args, **fields)

    def expect(self, act: Callable[[], Awaitable[Any]], name: str, place: str) -> Awaitable[Any]:
        async def awaited() -> Any:
            del self._unawaited[call]
            self.awaits += 1
            if self.is_endless and not self.halted:
                self.halted = True
                message = f"The game has not ended after {MOST_AWAITS:,} awaits."
                self.found("leaver" if self.table.left else "endless", message, place)
            if self.halted:
                await _Pause()  # unlike an exception, this gets past a bare `except`
            return await act()

        call = awaited()
        self._unawaited[call] = name, place
        return call

    async def ask(self, question: Question) -> Move:
        self._asked = question.seat
        return await super().ask(question)

    async def roll_hidden(self, dice: Sequence[Held], sides: int) -> list[Any]:
        return [self._hide(face) for face in await super().roll_hidden(dice, sides)]

    async def deal(self, deck: Deck, cards: Sequence[tuple[Card, Seat | None]]) -> list[Any]:
        dealt = zip(cards, await super().deal(deck, cards), strict=True)
        return [face if seat is None else self._hide(face) for (_card, seat), face in dealt]

    async def show(self, card: Held, to: Seat) -> Any:
        return self._hide(await super().show(card, to))

    async def mix(self, seat: Seat, old: Sequence[Card], new: Sequence[Card]) -> list[Any]:
        return [self._hide(face) for face in await super().mix(seat, old, new)]

    async def peek(self, cards: Sequence[Held], to: Seat) -> list[Any]:
        return [self._hide(face) for face in await super().peek(cards, to)]

    async def choose(
        self, deck: Deck, questions: Sequence[Question], cards: Sequence[Card]
    ) -> list[Any]:
        return [self._hide(face) for face in await super().choose(deck, questions, cards)]

    def _play(self, rules: Coroutine[Any, Any, object]) -> None:
        try:
            rules.send(None)
        except StopIteration as done:
            returned = done.value
        else:
            if not self.halted:
                place = self.places.of_await(rules)
                self.found("crash", "The rules await something that is not the table.", place)
            self.halted = True
            rules.close()
            return
        self.place = self.places.of_function(self.game.play)
        try:
            self.note("outcome", settle_outcome(returned, self.table.seats), self.place)
        except (TypeError, ValueError) as error:
            self.found("data", f"The result is not sound: {error}.", self.place)
        else:
            self.ended = not self.halted

    def _report_unawaited(self) -> None:
        for call, (name, place) in self._unawaited.items():
            call.close()
            self.found("crash", f"table.{name} does nothing unless it is awaited.", place)

    def _crashed(self, error: BaseException) -> None:
        if self.halted:
            return
        message = f"The rules raise {type(error).__name__}: {error}"
        if isinstance(error, Left):
            message = "A player leaves during this await: catch Left, and play on."
        kind: Kind = "leaver" if self.table.left else "crash"
        self.found(kind, message, self.places.of_error(error), self.places.trace(error))

    def _choose(self, question: Question) -> Move:
        self.note("moves", question.moves, self.place)
        at, values = next(self._choices_due, (len(question.moves), ()))
        if at >= len(question.moves):  # it has taken another path
            raise self.halt()
        move: Move = filled(question.moves[at], values)
        return move

    def _notice_leavers(self) -> None:
        call, asked, self._asked = len(self.calls), self._asked, None
        self.calls.append(self.place)
        if gone := self.trial.leavers(call, self.table.playing, asked):
            raise Interrupted(gone)

    def _hide(self, face: object) -> object:
        return None if self._blind else face

    def _words(self) -> str:
        parts = [f"players: {len(self.table.seats)}"]
        parts += [f"{name}={value}" for name, value in self.trial.options.items()]
        if self.table.left:
            parts.append(f"leavers: {len(self.table.left)}")
        return ", ".join(parts)


class WatchedTable:
    """Passes each documented call on to the table, and notes its line. Any other is a fault."""

    def __init__(self, table: Table, rehearsal: Rehearsal) -> None:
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


class _Pause:
    """Awaiting this stops the rules for good, since nothing ever resumes them."""

    def __await__(self) -> Generator[None, None, None]:
        yield
