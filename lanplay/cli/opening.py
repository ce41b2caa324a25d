"""What `host`, `solo` and `hotseat` share: from their flags to the plan for a new table."""

import argparse
from collections.abc import Sequence
from typing import Any

from lanplay.app.new_table import NewPlan, plan_table, table_name_for
from lanplay.cli import flags
from lanplay.cli.usage import Usage, as_usage, whole_seconds
from lanplay.engine import Game
from lanplay.engine.board import presenter_of
from lanplay.engine.game import MOST_SEATS
from lanplay.engine.setup import settle_options, title_of, usual_bot
from lanplay.text import _
from lanplay.text.names import TABLE_CHARS, table_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help=_("chouffe, rougaille, another installed game, or a file")
    )
    flags.add_number(parser, "--bots", 0, MOST_SEATS - 1, _("seat so many bots"))
    parser.add_argument(
        "--bot", metavar="KIND", help=_("their kind: plain, steady or best, where a game has those")
    )
    parser.add_argument("--table", metavar="NAME", help=_("the table's name"))
    parser.add_argument(
        "--first", metavar="NAME", default="", help=_("the player who starts; else it is drawn")
    )
    flags.add_options(parser)
    parser.add_argument(
        "--turn-seconds",
        type=whole_seconds,
        default=0,
        metavar="N",
        help=_("after so long, a bot moves for a player who has not"),
    )
    flags.add_player(parser)
    flags.add_auto(parser)


def options_of(args: argparse.Namespace, rules: type[Game]) -> dict[str, int]:
    with as_usage():
        return settle_options(rules, dict(args.option))


def plan_of(
    args: argparse.Namespace, rules: type[Game], usual_bots: int = 0, **choices: Any
) -> NewPlan:
    """`choices` are those that a command adds to the shared flags. `plan_table` names them.

    Naming a kind of bot asks for at least one.
    """
    count = max(usual_bots, args.bot is not None) if args.bots is None else args.bots
    kind = flags.named_bot(rules, args.bot or ("plain" if args.json else usual_bot(rules)))
    auto, options = flags.given_auto(args, rules), options_of(args, rules)
    if args.first and not presenter_of(rules).first_seat_starts:
        raise Usage("Nobody can be named to start {game}: leave out --first.", game=title_of(rules))
    with as_usage():
        choices |= {"turn_s": args.turn_seconds, "first": args.first}
        table = _table(args, rules, choices.get("names", ()))
        return plan_table(rules, options, (kind,) * count, auto=auto, table=table, **choices)


def _table(args: argparse.Namespace, rules: type[Game], names: Sequence[str]) -> str:
    if args.table is not None:
        return table_name(args.table)
    if names:
        return table_name_for(names[0])
    if name := flags.unprompted_name(args) if args.json else flags.known_name(args):
        return table_name_for(name)
    return (rules.title or rules.name)[:TABLE_CHARS]
