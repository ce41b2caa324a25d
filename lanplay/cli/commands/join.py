"""`lanplay join`: sit down at somebody's table."""

import argparse
from dataclasses import replace

from lanplay.cli import finding, flags, fronts
from lanplay.cli.usage import whole_number
from lanplay.text import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    finding.add_arguments(parser)
    flags.add_auto(parser)
    flags.add_min_protocol(parser)
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=0,
        metavar="N",
        help=_("with --json: the TCP port on which the other players reach you"),
    )


def run(args: argparse.Namespace) -> int:
    search = finding.search_for(args, watching=False)
    return fronts.play(replace(search, auto=args.auto, port=args.port), args)
