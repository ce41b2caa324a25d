"""Four in a row, with a grid, a bot and hints. Try `lanplay solo examples/four_in_a_row.py`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from lanplay import (
    Art,
    Board,
    Draft,
    Event,
    Game,
    Hint,
    Item,
    Left,
    Move,
    Outcome,
    Presenter,
    Seat,
    Submit,
    Table,
    View,
    Zone,
)

COLUMNS, ROWS, RUN = range(1, 8), range(1, 7), 4
DISC = "M50 8A42 42 0 1 0 50 92A42 42 0 1 0 50 8Z"
ART = {
    "red": Art("●", "red", paths=[(DISC, "#e5402f")]),
    "blue": Art("○", "blue", paths=[(DISC, "#3f6fe5")]),
}

Square = tuple[int, int]
"""A column, and a row counted from the bottom."""


def line_through(discs: dict[Square, Seat], square: Square, seat: Seat) -> list[Square]:
    """The longest line that a disc of this seat on this square is part of."""
    lines = []
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        line = [square]
        for way in (1, -1):
            column, row = square
            while discs.get((column := column + way * across, row := row + way * up)) == seat:
                line.append((column, row))
        lines.append(line)
    return max(lines, key=len)


def plain(view: View["FourInARow"], moves: Sequence[Move], rng: Random) -> Move:
    hints = view.game.hints(view, moves)
    return rng.choice([hint.move for hint in hints if hint.cost <= 1])


@dataclass
class FourInARow(Game):
    name = "four-in-a-row"
    title = "Four in a row"
    summary = "Drop your discs in turn. Four in a line, in any direction, win."
    players = range(2, 3)
    bots = {"plain": plain}  # noqa: RUF012

    discs: dict[Square, Seat] = field(default_factory=dict)
    line: list[Square] = field(default_factory=list)
    """The longest line through the last disc."""
    turn: Seat | None = None

    async def play(self, table: Table) -> Outcome:
        with suppress(Left):
            for self.turn in table.seats * (len(COLUMNS) * len(ROWS) // 2):
                moves = [{"drop": c} for c in COLUMNS if (c, ROWS[-1]) not in self.discs]
                square = self.landing((await table.ask(self.turn, moves))["drop"])
                self.discs[square] = self.turn
                self.line = line_through(self.discs, square, self.turn)
                table.tell("drop", player=self.turn, column=square[0])
                if len(self.line) >= RUN:
                    return Outcome([self.turn], {self.turn: 1})
        return Outcome(table.playing if table.left else [])

    def landing(self, column: int) -> Square:
        return column, 1 + sum((column, row) in self.discs for row in ROWS)

    @classmethod
    def narrate(cls, event: Event) -> str:
        return f"{event['player']} drops a disc in column {event['column']}"

    @classmethod
    def describe(cls, move: Move) -> str:
        return f"column {move['drop']}"

    def hints(self, view: View["FourInARow"], moves: Sequence[Move]) -> list[Hint]:
        you, other = sorted(view.seats, key=lambda seat: seat != view.you)

        def merit(move: Move) -> tuple[int, str]:
            column, row = self.landing(move["drop"])
            if len(line_through(self.discs, (column, row), you)) >= RUN:
                return 20, "wins"
            if len(line_through(self.discs, (column, row), other)) >= RUN:
                return 10, "blocks a line"
            if row < ROWS[-1] and len(line_through(self.discs, (column, row + 1), other)) >= RUN:
                return -10, "lets them win on top of it"
            return -abs(column - 4), "safe for now"

        ranked = sorted(((*merit(move), move) for move in moves), key=lambda each: -each[0])
        return [Hint(move, ranked[0][0] - worth, note) for worth, note, move in ranked]

    def board(self, view: View["FourInARow"], events: Sequence[Event], draft: Draft) -> Board:
        colours = dict(zip(view.seats, ART, strict=True))
        latest = self.line if len(self.line) >= RUN else self.line[:1]

        def cell(square: Square) -> Item:
            colour = colours[self.discs[square]] if square in self.discs else None
            marks = ["new"] if square in latest else []
            return Item(face=colour, marks=marks, action=Submit({"drop": square[0]}))

        rows = [Item(parts=[cell((column, row)) for column in COLUMNS]) for row in reversed(ROWS)]
        numbers = [
            Item(str(c), key=str(c), spoken=f"column {c}", action=Submit({"drop": c}))
            for c in COLUMNS
        ]
        players = [
            Item(parts=[Item(face=colours[seat]), Item(seat, owner=seat)]) for seat in view.seats
        ]
        return Board(
            [Zone("grid", rows, headings=numbers, verb="drop", id="grid"), Zone("text", players)],
            prompt="which column?",
            finale=["grid"],
        )

    presenter = Presenter(board, art=ART)
