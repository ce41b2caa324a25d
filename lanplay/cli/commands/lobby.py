"""Bare `lanplay`: the tables on this network, and everything else from there."""

import argparse

from lanplay.cli import flags, fronts
from lanplay.cli.usage import Usage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_player(parser)
    flags.add_min_protocol(parser)
    flags.add_interface(parser)


def run(args: argparse.Namespace) -> int:
    if args.json:
        raise Usage("The lobby is a screen: use --json with a command, like `lanplay list --json`.")
    return fronts.show(None, args)
