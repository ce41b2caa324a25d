"""A short game with every kind of question about hidden cards, for the cheats to lie in."""

from contextlib import suppress
from dataclasses import dataclass, field

from lanplay import Game, Left, Move, Number, Outcome, Seat, Table, Text, View

REDS = [f"{rank}R" for rank in range(1, 17)]
BLUES = [f"{rank}B" for rank in range(1, 17)]


@dataclass
class Parlour(Game):
    """Each seat bids, counts its red cards, lets a neighbour look, and plays red if it can.

    Then all give a sealed word and a secret vote.
    """

    name = "parlour"
    players = range(2, 6)
    opens_hands = False

    bids: dict[Seat, int] = field(default_factory=dict)

    async def play(self, table: Table) -> Outcome:
        self.bids = dict.fromkeys(table.seats, 0)
        await table.deal_all(await table.shuffle(REDS + BLUES), 4)
        for seat in table.seats:
            with suppress(Left):
                await self.take_turn(table, seat)
        words = await table.ask_all({seat: [{"word": Text(12)}] for seat in table.playing})
        table.tell("words", words=words)
        votes = await table.choose({seat: ["yes", "no"] for seat in table.playing})
        table.tell("votes", votes=await table.pool(votes.values()))
        return Outcome.highest(self.bids, among=table.playing)

    async def take_turn(self, table: Table, seat: Seat) -> None:
        self.bids[seat] = (await table.ask(seat, [{"bid": Number(1, 100)}]))["bid"]
        table.tell("reds", player=seat, count=len(await table.which(table.hand(seat), REDS)))
        await table.peek(table.hand(seat)[:1], table.after(seat))
        move = await table.ask(seat, [{"play": card} for card in await table.mix(seat)])
        [face] = await table.flip(move["play"])
        table.tell("play", player=seat, card=face)
        if face not in REDS:
            await table.rule_out(table.hand(seat), REDS)

    def allows(self, view: View["Parlour"], move: Move) -> bool:
        return "play" not in move or move["play"] in REDS
