"""`lanplay watch`: look on, without a seat."""

import argparse

from lanplay.cli import finding, flags, screen
from lanplay.cli.jsonl import piped
from lanplay.net.session import Session
from lanplay.node import Profile
from lanplay.store.home import Home
from lanplay.tui import plans


def add_arguments(parser: argparse.ArgumentParser) -> None:
    finding.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    name = flags.unprompted_name(args)
    if not args.json:
        rules, code = flags.given_game(args), flags.given_code()
        return screen.show(plans.Watch(finding.wanted(args), args.wait, rules, code), args)

    async def look_on(home: Home) -> Session:
        found, rules, code = await finding.find(args, watching=True)
        room, profile = found.listing.room, Profile(name, code=code)
        return await Session.watch(
            home, rules, room, found.watch_addresses, profile, interface=args.interface
        )

    return piped.play(look_on)
