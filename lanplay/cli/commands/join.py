"""`lanplay join`: sit down at somebody's table."""

import argparse

from lanplay.cli import finding, flags, screen
from lanplay.cli.jsonl import piped
from lanplay.cli.usage import whole_number
from lanplay.net.session import Session
from lanplay.store.home import Home
from lanplay.text import _
from lanplay.tui import plans


def add_arguments(parser: argparse.ArgumentParser) -> None:
    finding.add_arguments(parser)
    flags.add_auto(parser)
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=0,
        metavar="N",
        help=_("with --json: the TCP port on which the other players reach you"),
    )


def run(args: argparse.Namespace) -> int:
    flags.given_name(args)
    if not args.json:
        rules, code = flags.given_game(args), flags.given_code()
        return screen.show(
            plans.Join(finding.wanted(args), args.wait, rules, args.auto, code), args
        )

    async def sit_down(home: Home) -> Session:
        found, rules, code = await finding.find(args, watching=False)
        profile = piped.profile_of(args, flags.given_auto(args, rules), code)
        piped.prepare_bots(rules, found.listing.setup.options, [profile.auto])
        room, interface = found.listing.room, args.interface
        return await Session.join(
            home, rules, room, found.addresses, profile, interface=interface, port=args.port
        )

    return piped.play(sit_down)
