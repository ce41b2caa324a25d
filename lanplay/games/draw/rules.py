"""The rules of the draw, and its board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from lanplay import (
    Board,
    Draft,
    Event,
    Game,
    Item,
    Option,
    Outcome,
    Presenter,
    Seat,
    Table,
    View,
    Zone,
)
from lanplay.text import _, mark


def announce(drawn: Sequence[str], *, is_order: bool) -> str:
    if is_order:
        return _("The order: {players}", players=", ".join(drawn))
    return _("The lot falls on {players}", players=", ".join(drawn))


def present(game: "Lots", view: View["Lots"], events: Sequence[Event], draft: Draft) -> Board:
    if not game.drawn:
        return Board([Zone("seats", [Item(seat, owner=seat) for seat in view.seats], id="seats")])
    is_order = bool(view.options["order"])
    names = [
        Item(f"{place}. {seat}" if is_order else seat, owner=seat, marks=["strong", "new"])
        for place, seat in enumerate(game.drawn, 1)
    ]
    headline = announce(game.drawn, is_order=is_order)
    return Board(
        [Zone("text", names, id="drawn")],
        headline=headline,
        summary=[headline],
        finale=["drawn"] if is_order else [],
    )


@dataclass
class Lots(Game):
    """Draws one name, or all of them in an order. Nobody wins."""

    name = "draw"
    title = mark("The draw")
    summary = mark("Who fetches the coffee, or who presents first? Nobody can rig it.")
    rules = (
        mark(
            "One name is drawn, or with the option order, all of them one after another. Every "
            "computer adds its own chance, so nobody can rig it. It counts in no standings."
        ),
        mark(
            "Whoever walks away from the draw is drawn, or comes first in the order. So leaving "
            "gets nobody out of fetching the coffee."
        ),
    )
    options = (Option(mark("order"), 0, 0, 1, mark("0 draws one name, 1 an order of all")),)
    presenter = Presenter(present, emblem=("?",))
    revision = 1

    drawn: list[Seat] = field(default_factory=list)

    async def play(self, table: Table) -> Outcome:
        is_order = bool(table.options["order"])
        lots = await table.pick(permutations(table.seats, None if is_order else 1))
        # The last to reveal sees the result first, and could leave to force a new draw.
        leavers = [seat for seat in table.seats if seat in table.left]
        if is_order:
            self.drawn = leavers + [seat for seat in lots if seat not in leavers]
        else:
            self.drawn = leavers or list(lots)
        table.tell("order" if is_order else "drawn", players=self.drawn)
        return Outcome(winners=[])

    @classmethod
    def narrate(cls, event: Event) -> str:
        return announce(event["players"], is_order=event["event"] == "order")
