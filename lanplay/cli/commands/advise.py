"""`lanplay advise`: the best move in a position of Chouffe, and what the others cost."""

import argparse

from lanplay.cli import flags, output
from lanplay.cli.bar import prepare_in_view
from lanplay.cli.usage import Usage, as_usage, whole_number
from lanplay.engine import Move
from lanplay.engine.setup import settle_options
from lanplay.games.chouffe import Chouffe, typed
from lanplay.games.chouffe.advice import as_hints, ranked
from lanplay.games.chouffe.boxes import THROWS, Dice, legal_moves
from lanplay.text import _

SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--open", nargs="+", metavar="BOX,...", help=_("the boxes still open (all, if not given)")
    )
    parser.add_argument(
        "--upper",
        type=whole_number(0, 999),
        default=0,
        metavar="N",
        help=_("the points so far in Ones to Sixes"),
    )
    parser.add_argument(
        "--dice", nargs="+", metavar="1,2,2,5,6", help=_("the dice (none, before a turn begins)")
    )
    parser.add_argument(
        "--throws-left",
        type=whole_number(0, THROWS),
        metavar="N",
        help=_("2 after the first throw, 0 after the third"),
    )
    flags.add_options(parser)


def run(args: argparse.Namespace) -> int:
    with as_usage():
        options = settle_options(Chouffe, dict(args.option))
        open_boxes = typed.read_boxes(" ".join(args.open or ["all"]))
        typed.check_upper(open_boxes, args.upper)
        dice = typed.read_dice(" ".join(args.dice)) if args.dice else ()
    throws_left = _throws_left(args.throws_left, dice)

    prepare_in_view(Chouffe, options)
    moves = legal_moves(open_boxes, dice, throws_left)
    ranking = ranked(moves, open_boxes, args.upper, dice, throws_left, options["bonus"])
    if args.json:
        listed = [{"move": move, "value": round(worth, 4)} for move, worth in ranking]
        best = {"best": ranking[0][0], "value": listed[0]["value"]}
        output.emit([{"event": "advice", **best, "moves": listed}])
    else:
        _print(ranking[:SHOWN])
    return 0


def _throws_left(given: int | None, dice: Dice) -> int:
    if not dice and given in (None, THROWS):
        return THROWS
    if not dice:
        raise Usage("After a throw there are dice on the table: give them with --dice.")
    if given is None or given == THROWS:
        raise Usage("With dice on the table, --throws-left must be 2, 1 or 0.")
    return given


def _print(ranking: list[tuple[Move, float]]) -> None:
    rows = [
        [Chouffe.describe(hint.move), f"{worth:.2f}", str(hint.note)]
        for hint, (_move, worth) in zip(as_hints(ranking), ranking, strict=True)
    ]
    print(*output.columns([[_("move"), _("points to come"), ""], *rows], right=[1]), sep="\n")
