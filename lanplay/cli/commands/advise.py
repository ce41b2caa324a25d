"""`lanplay advise`: the best move in a position, and what the others cost."""

import argparse
from importlib import import_module

from lanplay.cli import flags, output
from lanplay.cli.bar import prepare_in_view
from lanplay.cli.usage import as_usage, whole_number
from lanplay.engine import guard
from lanplay.engine.setup import settle_options
from lanplay.games import ADVISER
from lanplay.text import _

SHOWN = 5

adviser = import_module(ADVISER)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    adviser.add_arguments(parser, whole_number)
    flags.add_options(parser)


def run(args: argparse.Namespace) -> int:
    with as_usage():
        options = settle_options(adviser.RULES, dict(args.option))
        situation = adviser.read_situation(args)
    prepare_in_view(adviser.RULES, options)
    advice = situation.advice(options)
    if args.json:
        listed = [{"move": hint.move, "value": round(worth, 4)} for hint, worth in advice]
        best = {"best": listed[0]["move"], "value": listed[0]["value"]}
        output.emit([{"event": "advice", **best, "moves": listed}])
        return 0
    rows = [
        [guard.describe(adviser.RULES, hint.move), f"{worth:.2f}", str(hint.note)]
        for hint, worth in advice[:SHOWN]
    ]
    print(*output.columns([[_("move"), _("points to come"), ""], *rows], right=[1]), sep="\n")
    return 0
