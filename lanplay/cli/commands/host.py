"""`lanplay host`: open a table on the network."""

import argparse
from dataclasses import replace

from lanplay.app.plans import Host
from lanplay.cli import flags, fronts, opening
from lanplay.cli.usage import Usage, whole_seconds
from lanplay.engine.game import MOST_SEATS
from lanplay.node.profile import PATIENCE_S
from lanplay.text import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_number(
        parser,
        "--players",
        1,
        MOST_SEATS,
        _("start once so many seats are taken, bots included; else you start it"),
        default=0,
    )
    opening.add_arguments(parser)
    parser.add_argument(
        "--patience",
        type=whole_seconds,
        default=PATIENCE_S,
        metavar="SECONDS",
        help=_("how long to wait for a player who has vanished ({default})", default=PATIENCE_S),
    )
    parser.add_argument("--hints", action="store_true", help=_("allow everyone to ask for hints"))
    flags.add_private(parser)
    flags.add_port(parser, _("the TCP port"))
    flags.add_min_protocol(parser)
    flags.add_interface(parser)


def run(args: argparse.Namespace) -> int:
    rules = flags.named_game(args.game)
    if not args.patience:
        raise Usage("A table needs a patience of at least 1 second.")
    plan = opening.plan_of(
        args,
        rules,
        alone=False,
        seats=args.players,
        hints=args.hints,
        patience_s=args.patience,
        private=args.private,
    )
    assert isinstance(plan, Host)
    code = flags.given_code() if args.private else None
    return fronts.play(replace(plan, port=args.port, code=code), args)
