"""A seat or a spectator under `--json`: news goes to standard output, orders come from input."""

import argparse
import asyncio
import gc
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO

from lanplay import system
from lanplay.cli import flags, output
from lanplay.cli.jsonl import events
from lanplay.cli.jsonl.orders import LineReader, read_order
from lanplay.engine import Event, Game
from lanplay.net.session import Session
from lanplay.node import Profile, commands, news
from lanplay.node.views import Player, RoomView, TableView
from lanplay.store import acquaintances
from lanplay.store.home import Home
from lanplay.text import Message, Problem

QUICK_BOTS = (None, "", "plain", "random")


def profile_of(args: argparse.Namespace, auto: str | None, code: str | None = None) -> Profile:
    return Profile(flags.unprompted_name(args), auto=auto, bot_pause_s=args.bot_pause, code=code)


def prepare_bots(
    rules: type[Game], options: Mapping[str, int], kinds: Iterable[str | None]
) -> None:
    """Do a strong bot's slow work now, while nobody is waiting for this peer."""
    if any(kind not in QUICK_BOTS for kind in kinds):
        from lanplay.store.cache import prepare

        prepare(rules, options)


def play(sit_down: Callable[[Home], Awaitable[Session]], *, alone: bool = False) -> int:
    """Until the last word. Whatever stands in the way of `end` is raised."""
    with output.stdout_reserved() as stdout:
        asyncio.run(_play(sit_down, stdout, alone))
    return 0


async def _play(
    sit_down: Callable[[Home], Awaitable[Session]], stdout: BinaryIO, alone: bool
) -> None:
    home, session = Home.find(), None
    task = asyncio.current_task()
    assert task is not None
    system.on_stop(task.get_loop(), task.cancel)
    try:
        session = await sit_down(home)
        gc.freeze()  # or a collection, in the middle of a move, walks every imported module
        await _Pipe(session, home, stdout, alone).run()
    except asyncio.CancelledError:
        view = session and session.view()
        if isinstance(view, TableView) and view.you is not None:
            raise Problem("Stopped: `lanplay resume` returns to the game.") from None
        raise Problem("Stopped.") from None
    finally:
        system.on_stop(task.get_loop(), lambda: None)
        if session is not None:
            await session.close()


class _Pipe:
    def __init__(self, session: Session, home: Home, stdout: BinaryIO, alone: bool) -> None:
        self._session = session
        self._home = home
        self._stdout = stdout
        self._loop = asyncio.get_running_loop()
        self._over: asyncio.Future[None] = self._loop.create_future()
        self._stdin = system.Stdin(self._loop, self._on_input)
        self._reader = LineReader()
        self._lines: deque[bytes] = deque()
        self._input_ended = False
        # A script cannot wait for its `ask`, so its moves do. Anyone else's would be a slip.
        self._scripted = alone or self._stdin.is_file
        self._lobby: Event | None = None
        self._met: set[tuple[str, bytes]] = set()

    async def run(self) -> None:
        self._session.listen(self._on_news)
        self._stdin.resume()
        try:
            await self._over
        finally:
            self._stdin.pause()

    def _on_news(self, batch: Sequence[news.News]) -> None:
        if not batch or self._over.done():
            return
        lines: list[Event] = []
        for item in batch:
            if event := events.event_for(item, self._session.record):
                lines.append(event)
            match item:
                case news.Happened():
                    pass
                case news.Asked() if self._lines or self._input_ended:
                    self._loop.call_soon(self._obey)
                case news.RoomChanged(room):
                    lines += self._room_events(room)
                case news.Started():
                    lines += self._meet_the_table()
                case news.Ended() | news.Cheated() | news.Failed():
                    self._emit(lines)
                    self._finish(_failure(item))
                    return
        self._emit(lines)

    def _room_events(self, room: RoomView) -> Iterator[Event]:
        lobby = events.lobby(room, self._session.port, self._session.code)
        if lobby != self._lobby:
            self._lobby = lobby
            yield lobby
        yield from self._new_keys(_strangers(room))

    def _meet_the_table(self) -> list[Event]:
        view = self._session.view()
        strangers = _strangers(view) if view else []
        notices = list(self._new_keys(strangers))
        for player in strangers:
            acquaintances.remember(self._home, player.name, player.identity)
        return notices

    def _new_keys(self, players: Iterable[Player]) -> Iterator[Event]:
        for player in players:
            if (player.name, player.identity) in self._met:
                continue
            self._met.add((player.name, player.identity))
            if acquaintances.has_new_key(self._home, player.name, player.identity):
                yield events.notice(
                    Message(
                        "{player} has played here with another key: ask if it is really them.",
                        player=player.name,
                    )
                )

    def _on_input(self, chunk: bytes) -> None:
        self._input_ended = not chunk
        self._lines += self._reader.feed(chunk)
        self._obey()

    def _obey(self) -> None:
        while self._lines and not self._over.done():
            line = self._lines.popleft()
            try:
                order = read_order(line)
                if self._scripted and isinstance(order, commands.Answer) and not self._ask():
                    self._lines.appendleft(line)
                    self._stdin.pause()
                    return
                self._carry_out(order)
            except Problem as problem:
                self._emit([events.error(problem.message), *self._ask()])
        if self._over.done():
            return
        if not self._input_ended:
            self._stdin.resume()
        elif self._ask() and (view := self._session.view()) and not view.setup.turn_s:
            self._finish(
                Problem(
                    "Standard input ended while it was your move: `lanplay resume` returns to "
                    "the game, and --auto lets a bot play."
                )
            )

    def _carry_out(self, order: commands.Command) -> None:
        if isinstance(order, commands.Autopilot) and (view := self._session.view()):
            if order.bot is not None:
                order = commands.Autopilot(flags.named_bot(view.rules, order.bot))
            prepare_bots(view.rules, view.setup.options, [order.bot])
        self._session.command(order)

    def _ask(self) -> list[Event]:
        """The `ask` that awaits an answer, if there is one."""
        view = self._session.view()
        if isinstance(view, TableView) and view.moves and view.autopilot is None:
            return [{"event": "ask", "moves": view.moves}]
        return []

    def _emit(self, lines: list[Event]) -> None:
        try:
            if lines and not self._over.done():
                output.emit(lines, self._stdout)
        except OSError as error:
            self._finish(error)

    def _finish(self, failure: Exception | None) -> None:
        if self._over.done():
            return
        if failure is None:
            self._over.set_result(None)
        else:
            self._over.set_exception(failure)


def _strangers(view: RoomView | TableView) -> list[Player]:
    return [player for player in view.players if not player.bot and player.name != view.you]


def _failure(last_word: news.Ended | news.Cheated | news.Failed) -> Problem | None:
    match last_word:
        case news.Failed(problem):
            return problem
        case news.Cheated(cheat):
            return Problem(
                "{player} cheated, and the record proves it: {reason}",
                player=cheat.player,
                reason=cheat.reason,
            )
    return None
