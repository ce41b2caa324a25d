"""From a row of the lobby, a name or an address, to a door."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from lanplay.engine import Game
from lanplay.engine.setup import find_bot, title_of
from lanplay.games.catalogue import game_for, installed_games
from lanplay.net.discovery.finder import Found, find_table
from lanplay.net.session import unfinished
from lanplay.node import Unfinished
from lanplay.store.home import Home
from lanplay.text import Problem, _
from lanplay.text.names import harmless
from lanplay.tui import plans
from lanplay.tui.draw.lobby import Row
from lanplay.tui.draw.table import listed
from lanplay.tui.evening import GUIDED_GAMES, Evening
from lanplay.tui.flow.doors import Door, Knock
from lanplay.tui.flow.visit import instead
from lanplay.tui.pages.dialogs import Wait
from lanplay.wire.messages import Stage

MOST_UNFINISHED = 5


def kept_seats(home: Home) -> dict[Path, Unfinished]:
    """The games in which a seat waits for this player, by their journals, the latest first."""
    return {file.path: game for file, game in unfinished(home) if not file.in_use}


def table_rows(tables: Sequence[Found], kept: Collection[bytes] = ()) -> list[tuple[Row, Found]]:
    """A table that is waiting for you comes first."""
    rows = []
    for found in sorted(
        tables, key=lambda f: (f.listing.room not in kept, f.listing.stage, f.label)
    ):
        listing = found.listing
        most = listing.setup.seats or listing.most_seats
        progress = _("{count} of {most}", count=len(listing.players), most=most)
        verb = _("join (code)") if listing.setup.private else _("join")
        if listing.stage == Stage.PLAYING:
            progress, verb = _how_far(listing.setup.game, listing.progress), _("watch")
            verb = _("resume") if listing.room in kept else verb
        elif listing.stage == Stage.FULL:
            verb = _("watch")
        if listing.stage != Stage.OVER:
            game, players = _title(listing.setup.game), listed(listing.players, 22)
            rows.append(
                (Row(listing.room.hex(), found.label, game, players, progress, verb), found)
            )
    return rows


def unfinished_rows(seats: Mapping[Path, Unfinished]) -> list[tuple[Row, plans.Resume]]:
    rows = []
    for journal, game in seats.items():
        others = [name for name in game.players if name != game.you]
        company = _("with {players}", players=listed(others, 24)) if others else _("alone")
        table, title = harmless(game.setup.table), _title(game.setup.game)
        row = Row(journal.name, table, title, company, verb=_("resume"))
        rows.append((row, plans.Resume(journal)))
    return rows[:MOST_UNFINISHED]


def knock_at(found: Found, rules: type[Game] | None = None) -> Knock:
    setup = found.listing.setup
    rules = game_for(setup.game, setup.fingerprint, rules)
    return Knock(rules, found.listing.room, found.addresses, found.watch_addresses, setup.private)


async def door_at(evening: Evening, found: Found, knock: Knock) -> Door:
    if found.listing.stage == Stage.OPEN or knock.watching:
        return knock
    for journal, game in kept_seats(evening.home).items():
        if game.room == knock.room:
            return plans.Resume(journal, knock.rules, knock.auto)
    if found.listing.stage == Stage.FULL:
        return await instead(evening, knock, Problem("{table} is full.", table=found.label))
    return await instead(evening, knock, Problem("{table} has started.", table=found.label))


async def search(evening: Evening, plan: plans.Join | plans.Watch) -> Door:
    watching = isinstance(plan, plans.Watch)
    work = find_table(
        plan.wanted, interface=evening.interface, wait_s=plan.wait_s, watching=watching
    )
    found = await evening.wait(Wait(_("Looking for the table")), work)
    auto = plan.auto if isinstance(plan, plans.Join) else None
    knock = replace(knock_at(found, plan.rules), watching=watching, auto=auto, code=plan.code)
    if auto is not None:
        find_bot(knock.rules, auto)
        await evening.prepare_bots(knock.rules, found.listing.setup.options, [auto])
    return await door_at(evening, found, knock)


def _how_far(game: str, told: str) -> str:
    """A table tells it in its own language. Of our games, the numbers are enough."""
    match re.findall(r"[0-9]+", told) if game in GUIDED_GAMES else []:
        case [round]:
            return _("round {round}", round=round)
        case [round, rounds]:
            return _("round {round} of {rounds}", round=round, rounds=rounds)
    return told or _("playing")


def _title(name: str) -> str:
    return next((title_of(game) for game in _games() if game.name == name), harmless(name))


_games = cache(installed_games)
