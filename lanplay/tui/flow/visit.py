"""From the waiting room to the end screen, and round again for each rematch."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from lanplay.engine import Game
from lanplay.engine.setup import bots_of, most_seats, settle_options
from lanplay.games.catalogue import installed_games
from lanplay.log.playback import Playback
from lanplay.node import make_setup, news
from lanplay.node.commands import Invite
from lanplay.node.views import Invitation, TableView
from lanplay.text import Problem, _
from lanplay.text.names import harmless
from lanplay.tui import plans
from lanplay.tui.evening import Evening
from lanplay.tui.flow.doors import Door, Knock, enter, with_code
from lanplay.tui.flow.looking_back import replay
from lanplay.tui.hindsight import Hindsight, load_playback
from lanplay.tui.pages.dialogs import Menu, Wait
from lanplay.tui.pages.end import EndPage, Rematch, Then
from lanplay.tui.pages.new_table import NewTable
from lanplay.tui.pages.page import Cancelled
from lanplay.tui.pages.room import Exit, RoomPage
from lanplay.tui.pages.table import Parting, TablePage
from lanplay.tui.sitting import Sitting


class Visit:
    """The table before a rematch stays open until the rematch starts: latecomers need it."""

    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self.stage = evening.stage
        self.before: Sitting | None = None
        self.status = 0

    async def run(self, first: Door) -> int:
        """The exit status. Raises `Problem` if the player is refused, dropped or cut off."""
        door: Door | None = first
        try:
            while door is not None:
                door = await self._attend(door)
        finally:
            await self._close_before()
        return self.status

    async def _attend(self, door: Door) -> Door | None:
        if isinstance(door, Knock):
            door = await with_code(self.evening, door)
        sitting = await enter(self.evening, door)
        try:
            self._invite_to(sitting, door)
            match await self.stage.show(RoomPage(sitting, self.before)):
                case Exit.LEAVE:
                    await self._leave(sitting)
                    return None
                case Exit.MOVE_OVER:
                    await self._leave(sitting)
                    assert self.before is not None
                    return _accept(self.before)
            if isinstance(door, Knock) and isinstance(sitting.failure, news.Refused):
                return await instead(self.evening, door, sitting.failure)
            if isinstance(door, Knock) and door.code and _is_wrong_code(sitting.failure):
                self.stage.tell(sitting.failure)
                return replace(door, code=None)
            await self._close_before()
            return await self._play(sitting)
        finally:
            if sitting is not self.before:
                await sitting.close()

    def _invite_to(self, sitting: Sitting, door: Door) -> None:
        if self.before is None:
            return
        self.before.entries[:] = [entry for entry in self.before.entries if entry.speaker]
        sitting.entries = self.before.entries
        if isinstance(door, plans.Host):
            room = sitting.session
            self.before.session.command(Invite(room.room, door.rules.name, room.addresses))

    async def _play(self, sitting: Sitting) -> Door | None:
        if isinstance(sitting.view, TableView):
            self.evening.farewell = _("Your seat is kept: `lanplay resume` takes you back to it.")
            if sitting.view.you is None:
                self.evening.farewell = ""
            parting = await self.stage.show(TablePage(sitting))
            if parting is Parting.LATER:
                return None
            self.evening.farewell = ""
            if parting is Parting.FOR_GOOD:
                self.status = int(sitting.view.you is not None)
                await self._leave(sitting)
                return None
        view = sitting.view
        if not isinstance(view, TableView) or not (view.outcome or view.cheat):
            assert sitting.failure is not None
            raise sitting.failure
        self._count(view)
        return await self._look_back(sitting)

    def _count(self, view: TableView) -> None:
        self.status = int(view.cheat is not None)
        if view.cheat is not None:
            self.evening.banned.add(view.cheat.identity)
        elif view.outcome is not None and len(view.players) > 1:
            self.evening.wins.update(view.outcome.winners)
        if view.you is not None:
            self.evening.mark_guided(view.rules.name)

    async def _look_back(self, sitting: Sitting) -> Door | None:
        async def recorded() -> Playback:
            await sitting.over.wait()
            path = sitting.session.record
            if path is None:
                raise Problem("No record of this game could be stored.")
            self.evening.farewell = _("The record is in {path}", path=path)
            return await self.evening.aside(lambda _: load_playback(path, sitting.rules))

        hindsight = Hindsight(self.evening, recorded)
        page = EndPage(sitting, hindsight, installed_games())
        try:
            while True:
                try:
                    then = await self.stage.show(page)
                    if then is Then.REPLAY:
                        await replay(self.evening, await hindsight.playback(), hindsight)
                        continue
                    await self.evening.wait(Wait(_("Signing the result")), sitting.over.wait())
                    return self._next_door(sitting, then)
                except Problem as problem:
                    self.stage.tell(problem)
                except Cancelled:
                    if then is Then.DONE:
                        return None
        finally:
            hindsight.close()

    def _next_door(self, sitting: Sitting, then: Then | Rematch | Invitation) -> Door | None:
        if isinstance(then, Then):
            return None
        assert isinstance(sitting.view, TableView)
        if isinstance(then, Rematch) and sitting.view.rematch is None:
            door: Door = _reopen(sitting, sitting.view, then.rules)
        else:
            door = _accept(sitting)
        self.before = None if sitting.alone else sitting
        return door

    async def _leave(self, sitting: Sitting) -> None:
        with suppress(Cancelled):
            await self.evening.wait(Wait(_("Telling the others")), sitting.leave())

    async def _close_before(self) -> None:
        before, self.before = self.before, None
        if before is not None:
            await asyncio.shield(before.close())


async def instead(evening: Evening, knock: Knock, refusal: Problem) -> Door:
    """There is no seat at that table: look on, or open another."""
    items = [(_("Watch that table"), "watch"), (_("Open another table"), "open")]
    match await evening.stage.ask(Menu(str(refusal), items)):
        case "watch":
            return replace(knock, watching=True)
        case "open":
            return await new_table(evening, alone=False, first=knock.rules)
    raise Cancelled


async def new_table(evening: Evening, *, alone: bool, first: type[Game] | None = None) -> Door:
    games = list(dict.fromkeys([*filter(None, [first]), *installed_games()]))
    form = NewTable(evening.stage, games, evening.name, alone=alone)
    if not await evening.stage.show(form):
        raise Cancelled
    return form.plan()


def _is_wrong_code(failure: Problem | None) -> bool:
    from lanplay.app.codes import CodeTrouble  # a game alone has no use for TLS

    return isinstance(failure, CodeTrouble)


def _reopen(sitting: Sitting, view: TableView, rules: type[Game]) -> plans.Host | plans.Solo:
    """The same table and bots. It waits for its opener's word, so that newcomers can sit down."""
    old = view.setup
    options = old.options if rules is view.rules else settle_options(rules, {})
    kinds = [player.bot for player in view.players if player.bot]
    bots = [kind if kind in bots_of(rules) else "plain" for kind in kinds]
    people = len(view.players) - len(kinds)
    bots = bots[: max(most_seats(rules, options) - people, 0)]
    if sitting.alone and 1 + len(bots) < rules.players[0]:
        bots = ["plain"] * max(rules.players[0] - 1, min(3, most_seats(rules, options) - 1))
    setup = make_setup(
        rules,
        table=old.table,
        options=options,
        seats=1 + len(bots) if sitting.alone else 0,
        patience_s=old.patience_s,
        turn_s=old.turn_s,
        hints=old.hints,
        private=old.private,
        opened_at_s=int(time.time()),
    )
    if sitting.alone:
        return plans.Solo(rules, setup, bots)
    return plans.Host(rules, setup, bots, code=sitting.session.code)


def _accept(sitting: Sitting) -> Knock:
    view = sitting.view
    assert isinstance(view, TableView) and view.rematch is not None
    invitation = view.rematch
    # The name is a peer's text: it is compared, and never opened as a file.
    games = (game for game in (view.rules, *installed_games()) if game.name == invitation.game)
    rules = next(games, None)
    if rules is None:
        raise Problem(
            "The rematch is a game of {name}, which is not installed here.",
            name=harmless(invitation.game),
        )
    addresses = tuple(invitation.addresses)
    code = sitting.session.code
    return Knock(rules, invitation.room, addresses, addresses, view.setup.private, code=code)
