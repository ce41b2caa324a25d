"""Chouffe's side of `lanplay advise`: the flags that describe a position, and its best moves."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lanplay.engine import Move
from lanplay.engine.coach import Hint
from lanplay.games.chouffe import typed
from lanplay.games.chouffe.advice import as_hints, ranked
from lanplay.games.chouffe.boxes import THROWS, Box, Dice, legal_moves
from lanplay.games.chouffe.rules import Chouffe
from lanplay.text import Problem, _

RULES = Chouffe


@dataclass(frozen=True)
class Situation:
    """A player's sheet and dice, as they were typed."""

    open_boxes: list[Box]
    upper: int
    dice: Dice
    throws_left: int

    def advice(self, options: Mapping[str, int]) -> list[tuple[Hint, float]]:
        """Each move with the points still to come after it, the best first."""
        boxes, dice, throws_left = self.open_boxes, self.dice, self.throws_left
        moves: list[Move] = legal_moves(boxes, dice, throws_left)
        ranking = ranked(moves, boxes, self.upper, dice, throws_left, options["bonus"])
        return list(zip(as_hints(ranking), (worth for _move, worth in ranking), strict=True))


def add_arguments(
    parser: argparse.ArgumentParser, whole_number: Callable[[int, int], Callable[[str], int]]
) -> None:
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


def read_situation(args: argparse.Namespace) -> Situation:
    open_boxes = typed.read_boxes(" ".join(args.open or ["all"]))
    typed.check_upper(open_boxes, args.upper)
    dice = typed.read_dice(" ".join(args.dice)) if args.dice else ()
    is_unthrown = args.throws_left in (None, THROWS)
    if not dice and not is_unthrown:
        raise Problem("After a throw there are dice on the table: give them with --dice.")
    if dice and is_unthrown:
        raise Problem("With dice on the table, --throws-left must be 2, 1 or 0.")
    return Situation(open_boxes, args.upper, dice, args.throws_left if dice else THROWS)
