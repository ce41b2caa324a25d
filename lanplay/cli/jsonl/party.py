"""A member of a party under `--json`: the party's lines, and between them each game's."""

import argparse
import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

from lanplay import system
from lanplay.app.app import App
from lanplay.app.codes import CodeTrouble
from lanplay.app.new_table import table_name_for
from lanplay.app.party.describer import tournament_standings
from lanplay.app.party.party import Party
from lanplay.app.plans import Attend, Host, Join, Person, Plan, Resume
from lanplay.app.snapshot import FeedEntry
from lanplay.app.visit import Visit
from lanplay.cli import output
from lanplay.cli.jsonl import events
from lanplay.cli.jsonl.events import standings_line
from lanplay.cli.jsonl.orders import Orders, read_object
from lanplay.cli.jsonl.piped import TablePipe, program_player
from lanplay.engine import Event
from lanplay.engine.setup import bot_kind
from lanplay.games.catalogue import find_game
from lanplay.local.ports import local_ports
from lanplay.node import make_setup
from lanplay.node.views import TableView
from lanplay.store.home import Home
from lanplay.text import Message, Problem
from lanplay.text.typed import matches, quoted

FAREWELL_S = 30.0
"""How long a process stays after the final standings, for members who still lack them."""


def attend(plan: Attend, args: argparse.Namespace) -> int:
    """Until a tournament's final standings, or until the member leaves."""
    with output.stdout_reserved() as stdout:
        asyncio.run(_attend(plan, program_player(args), args.interface, stdout))
    return 0


async def _attend(plan: Attend, person: Person, interface: str | None, stdout: BinaryIO) -> None:
    def tell(trouble: Message) -> None:
        output.emit([events.notice(trouble)], stdout)

    app, party, has_left = App(local_ports(Home.find(), interface)), None, False
    task = asyncio.current_task()
    assert task is not None
    system.on_stop(task.get_loop(), task.cancel)
    try:
        party = await app.attend(plan, person, tell)
        await PartyPipe(app, party, plan, person, stdout).run()
        has_left = True
    except CodeTrouble as trouble:
        raise Problem("{cause} Put the code in LANPLAY_CODE.", cause=trouble.message) from None
    except asyncio.CancelledError:
        has_left = party is not None and party.node.doing.table is None
        raise Problem("Stopped: `lanplay party` returns to the party.") from None
    finally:
        system.on_stop(task.get_loop(), lambda: None)
        if party is not None:
            await party.close(for_good=has_left)


class PartyPipe:
    """While the member is at a table, standard input is that table's."""

    def __init__(
        self, app: App, party: Party, plan: Attend, person: Person, stdout: BinaryIO
    ) -> None:
        self._app, self._party, self._plan, self._person = app, party, plan, person
        self._stdout = stdout
        self._changed = asyncio.Event()
        self._orders = Orders(self._changed.set)
        self._told: dict[str, Event] = {}
        self._rounds_told: set[tuple[bytes, int]] = set()
        self._has_left = self._has_said_all = False
        self._closed_pipe: OSError | None = None

    async def run(self) -> None:
        party, played = self._party, None
        party.subscribe(self._on_change)
        self._on_change(())
        try:
            while not (self._has_left or self._tell_standings()):
                if failure := party.failure or self._closed_pipe:
                    raise failure
                if (visit := party.visit) and visit is not played:
                    played = visit
                    await self._play(visit, is_called=True)
                elif not await self._obey():
                    await self._changed.wait()
                    self._changed.clear()
        finally:
            self._orders.pause()
            self._has_said_all = True
        with suppress(asyncio.CancelledError):  # A signal cuts this short, and changes no status.
            await party.see_the_others_out(0 if self._has_left else FAREWELL_S)

    async def _play(self, visit: Visit, *, is_called: bool) -> None:
        """A tournament's waiting rooms come and go without a word."""
        try:
            await TablePipe(visit, self._stdout, self._orders, tells_of_room=not is_called).run()
        except Problem as problem:
            if not is_called or isinstance(visit.session.view(), TableView):
                self._emit([output.error_line(problem)])
        self._orders.listen(self._changed.set)

    async def _obey(self) -> bool:
        """Carry out one line of input, if there is one that need not wait for a table."""
        orders = self._orders
        if not orders.lines:
            orders.resume()
            return False
        line = orders.take()
        try:
            match {key.lower(): value for key, value in read_object(line).items()}:
                case {"say": str(text)}:
                    await self._party.act({"do": "say", "text": text})
                case {"leave": True}:
                    self._has_left = True
                case {"start": True}:
                    await self._party.act({"do": "start"})
                case {"lanplay": "sit_out" | "enter" as choice}:
                    await self._party.act({"do": choice})
                case {"lanplay": {"open": str(game), "players": int(players)}}:
                    await self._sit(self._opening(game, players))
                case {"lanplay": {"join": str(table)}}:
                    await self._sit(await self._joining(table))
                case _ if orders.is_file:  # A script's moves wait for their game.
                    orders.put_off(line)
                    return False
                case _:
                    raise Problem("You are not at a table: docs/json.md lists a party's orders.")
        except Problem as problem:
            self._emit([output.error_line(problem)])
        return True

    def _opening(self, game: str, players: int) -> Host:
        rules, table = find_game(game), table_name_for(self._person.name)
        setup = make_setup(rules, table=table, seats=players, opened_at_s=int(time.time()))
        return Host(rules, setup, auto=self._plan.auto and bot_kind(rules, self._plan.auto))

    async def _joining(self, table: str) -> Join | Resume:
        tables = {each.listing.room.hex(): [each.label] for each in self._party.tables}
        if len(called := matches(table, tables)) != 1:
            raise Problem("The party has no one table called {name}.", name=quoted(table))
        plan = await self._app.pick(called[0])
        assert isinstance(plan, Join | Resume)
        return replace(plan, auto=self._plan.auto)

    async def _sit(self, plan: Plan) -> None:
        visit = await self._app.sit(plan, self._person)
        self._party.adopt(visit)
        await self._play(visit, is_called=False)

    def _on_change(self, said: Sequence[FeedEntry]) -> None:
        party = self._party
        shot = party.snapshot()
        line = {
            "event": "party",
            "party": shot.name,
            "members": [guest.name for guest in shot.members if guest.state != "away"],
            "playing": [guest.name for guest in shot.members if guest.state == "playing"],
            "tables": [table.table for table in shot.tables],
            "port": party.port,
        }
        lines = self._if_new("party", line | {"code": shot.code} if shot.code else line)
        for warning in shot.warnings:
            lines += self._if_new(warning, {"event": "notice", "message": warning})
        lines += [
            {"event": "say", "player": e.speaker, "text": e.text, "party": True} for e in said
        ]
        self._emit(lines)
        self._changed.set()

    def _tell_standings(self) -> bool:
        """Those of each round that has closed, or else the evening's. Returns whether it ends."""
        node, step = self._party.node, self._party.node.calling.step
        if step is None or step.id == self._party.earlier_end:
            rows = self._party.snapshot().standings
            self._emit(self._if_new("standings", standings_line(rows, 0)) if rows else [])
            return False
        last = max(step.number - 1, 0)
        for number in range(1, last + 1 - step.is_end):
            if (step.tournament_id, number) not in self._rounds_told:
                self._rounds_told.add((step.tournament_id, number))
                self._emit([standings_line(tournament_standings(node, step, number), number)])
        if step.is_end:
            self._emit([standings_line(tournament_standings(node, step, last), last, final=True)])
        return step.is_end

    def _if_new(self, subject: str, line: Event) -> list[Event]:
        before, self._told[subject] = self._told.get(subject), line
        return [] if before == line else [line]

    def _emit(self, lines: list[Event]) -> None:
        try:
            if lines and not self._has_said_all:
                output.emit(lines, self._stdout)
        except OSError as error:
            self._closed_pipe = error
            self._changed.set()
