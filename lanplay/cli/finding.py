"""What `join` and `watch` share: from a name or an address to a table and its rules."""

import argparse

from lanplay.cli import flags
from lanplay.engine import Game
from lanplay.games.catalogue import game_for
from lanplay.net.discovery.finder import Found, find_table
from lanplay.text import Problem, _

WAIT_S = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table",
        nargs="*",
        metavar="TABLE|HOST:PORT",
        help=_("a table's name or address; without it, the only table"),
    )
    flags.add_wait(parser, WAIT_S)
    flags.add_game_file(parser)
    flags.add_interface(parser)
    flags.add_player(parser)


def wanted(args: argparse.Namespace) -> str | None:
    """A name with spaces needs no quotes."""
    return " ".join(args.table).strip() or None


async def find(args: argparse.Namespace, *, watching: bool) -> tuple[Found, type[Game], str | None]:
    """The table, its rules, and its code if it needs one."""
    given, code = flags.given_game(args), flags.given_code()
    found = await find_table(
        wanted(args), interface=args.interface, wait_s=args.wait, watching=watching
    )
    setup = found.listing.setup
    if setup.private and code is None:
        raise Problem(
            "The table {table} is private: put its code in LANPLAY_CODE.", table=found.label
        )
    return found, game_for(setup.game, setup.fingerprint, given), code if setup.private else None
