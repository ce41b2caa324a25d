"""The order of the evening. Whatever is slow to import waits until the first screen is up."""

import asyncio
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from lanplay import system
from lanplay.text import Problem, _
from lanplay.text.names import NAME_CHARS, harmless, player_name
from lanplay.tui import plans
from lanplay.tui.evening import Evening
from lanplay.tui.pages.dialogs import Prompt, Reader
from lanplay.tui.pages.lobby import LobbyPage, WelcomePage, Wish
from lanplay.tui.pages.page import Cancelled
from lanplay.tui.pages.preferences import Preferences

if TYPE_CHECKING:
    from lanplay.net.discovery.finder import Found
    from lanplay.tui.flow.doors import Door

ADDRESS_WAIT_S = 5.0


async def carry_out(evening: Evening, plan: plans.Plan) -> int:
    """The exit status. Away from the lobby, a `Problem` ends the program."""
    try:
        if not evening.name and not isinstance(plan, plans.Replay | plans.Watch | plans.Resume):
            await _ask_name(evening)
        if isinstance(plan, plans.Lobby):
            return await _lobby(evening)
        return await _direct(evening, plan)
    except Cancelled:
        return 0 if isinstance(plan, plans.Lobby) else 1


async def _ask_name(evening: Evening) -> None:
    evening.stage.page = WelcomePage()
    suggestion = harmless(system.login_name())[:NAME_CHARS]
    name = await evening.stage.ask(Prompt(_("What is your name?"), player_name, suggestion))
    if name is None:
        raise Cancelled
    evening.prefer(name=name)


async def _direct(evening: Evening, plan: plans.Plan) -> int:
    from lanplay.tui.flow.looking_back import replay
    from lanplay.tui.flow.visit import Visit

    match plan:
        case plans.Replay(playback):
            await replay(evening, playback)
        case plans.Join() | plans.Watch():
            from lanplay.tui.flow.finding import search

            return await Visit(evening).run(await search(evening, plan))
        case plans.Host() | plans.Solo() | plans.Resume():
            return await Visit(evening).run(plan)
    return 0


async def _lobby(evening: Evening) -> int:
    page = LobbyPage(evening)
    while not evening.quitting:
        looking = evening.stage.spawn(_look_around(evening, page))
        try:
            wish = await evening.stage.show(page)
        finally:
            looking.cancel()
        if wish is Wish.QUIT:
            break
        try:
            with suppress(Cancelled):
                await _grant(evening, wish)
        except Problem as problem:
            evening.stage.page = page
            await evening.stage.ask(Reader("", [str(problem)]))
    return 0


async def _look_around(evening: Evening, page: LobbyPage) -> None:
    """Keeps the lobby's lists filled until it is cancelled."""
    await evening.stage.front.drawn()
    await evening.aside(lambda _progress: import_module("lanplay.tui.flow.finding"))
    from lanplay.net.discovery.finder import Finder
    from lanplay.tui.flow.finding import kept_seats, table_rows, unfinished_rows

    def update() -> None:
        page.tables, page.trouble = table_rows(finder.tables, kept), str(finder.trouble or "")
        evening.stage.changed_soon()

    finder, seats = Finder(evening.interface, update), kept_seats(evening.home)
    page.unfinished, kept = unfinished_rows(seats), {game.room for game in seats.values()}
    update()
    try:
        await finder.start()
        update()
        await asyncio.Future()
    finally:
        await finder.close()


async def _grant(evening: Evening, wish: "Wish | Found | plans.Resume") -> None:
    if wish is Wish.SETTINGS:
        await evening.stage.show(Preferences(evening))
    elif wish is Wish.REPLAY:
        from lanplay.tui.flow.looking_back import replay_recent

        await replay_recent(evening)
    else:
        from lanplay.tui.flow.visit import Visit

        await Visit(evening).run(await _door_for(evening, wish))


async def _door_for(evening: Evening, wish: "Wish | Found | plans.Resume") -> "Door":
    from lanplay.tui.flow.finding import door_at, knock_at, search
    from lanplay.tui.flow.visit import new_table

    if isinstance(wish, plans.Resume):
        return wish
    if not isinstance(wish, Wish):
        return await door_at(evening, wish, knock_at(wish))
    if wish is not Wish.ADDRESS:
        return await new_table(evening, alone=wish is Wish.SOLO)
    question = _("The address in the table's waiting room, like 192.168.1.20:40123")
    address = await evening.stage.ask(Prompt(question, str.strip))
    if address is None:
        raise Cancelled
    return await search(evening, plans.Join(address, ADDRESS_WAIT_S))
