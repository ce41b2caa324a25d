"""`lanplay solo`: play here, without a network."""

import argparse

from lanplay.cli import flags, opening, screen
from lanplay.cli.jsonl import piped
from lanplay.engine.setup import most_seats
from lanplay.net.session import Session
from lanplay.store.home import Home
from lanplay.tui import plans

USUAL_SEATS = 4
"""For a game that cannot be played alone."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    opening.add_arguments(parser)
    # A script may give every command the same flags. Alone, hints are always allowed.
    parser.add_argument("--interface", help=argparse.SUPPRESS)
    parser.add_argument("--hints", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    rules = flags.named_game(args.game)
    least, most = rules.players[0], most_seats(rules, opening.options_of(args, rules))
    seats = 1 if least == 1 else max(least, min(most, USUAL_SEATS))
    bots, auto = opening.bots_for(args, rules, seats - 1), flags.given_auto(args, rules)
    setup = opening.setup_of(args, rules, seats=1 + len(bots), bots=len(bots), hints=True)
    if not args.json:
        return screen.show(plans.Solo(rules, setup, bots, auto), args)

    async def sit_down(home: Home) -> Session:
        profile = piped.profile_of(args, auto)
        piped.prepare_bots(rules, setup.options, [auto, *bots])
        return await Session.solo(home, rules, setup, profile, bots=bots)

    return piped.play(sit_down, alone=True)
