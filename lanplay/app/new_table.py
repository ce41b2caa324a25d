"""From the choices for a new table to its plan, for a command, a form and a rematch alike."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from lanplay.app.plans import Host, HotSeat, Solo
from lanplay.engine import Game
from lanplay.engine.board import presenter_of
from lanplay.engine.setup import most_seats
from lanplay.node import make_setup
from lanplay.text import Problem, _, mark

USUAL_SEATS = 4
USUAL_TABLE_NAME = mark("{player}'s table")

NewPlan = Host | Solo | HotSeat


def table_name_for(opener: str | None) -> str:
    return _(USUAL_TABLE_NAME, player=opener)


def seats_alone(rules: type[Game], options: Mapping[str, int]) -> int:
    """How many seats a game without other people has, unless the player says otherwise."""
    least = rules.players[0]
    return 1 if least == 1 else max(least, min(USUAL_SEATS, most_seats(rules, options)))


def plan_table(
    rules: type[Game],
    options: Mapping[str, int],
    bots: Sequence[str],
    *,
    alone: bool,
    names: Sequence[str] = (),
    auto: str | None = None,
    **choices: Any,
) -> NewPlan:
    """`names` are the people at a hot seat, and `choices` go to `make_setup`. Raises `Problem`.

    Alone, the table has just the seats that are taken, allows hints, and needs no code.
    """
    if alone:
        choices |= {"seats": (len(names) or 1) + len(bots), "hints": True, "private": False}
    if not presenter_of(rules).first_seat_starts:
        choices["first"] = ""
    setup = make_setup(rules, options=options, opened_at_s=int(time.time()), **choices)
    room = setup.seats or most_seats(rules, options)
    if len(bots) >= room:
        raise Problem(
            "A table of {seats} seats has room for you and {most} bots, not {bots}.",
            seats=room,
            most=room - 1,
            bots=len(bots),
        )
    if names:
        return HotSeat(rules, setup, names, bots, auto)
    return (Solo if alone else Host)(rules, setup, bots, auto)
