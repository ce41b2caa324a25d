"""Small games that ask about hidden cards, and have blanks in their moves."""

from contextlib import suppress
from dataclasses import dataclass, field

from lanplay import Game, Left, Number, Outcome, Text

REDS = [f"{rank}R" for rank in range(1, 9)]
BLUES = [f"{rank}B" for rank in range(1, 17)]


@dataclass
class Quiz(Game):
    """Uses every question and both blanks, and checks each answer against the cards at the end."""

    name = "quiz"
    players = range(2, 6)

    reds: dict = field(default_factory=dict)
    bids: dict = field(default_factory=dict)

    async def play(self, table):
        deck = await table.shuffle(REDS + BLUES)
        for seat, hand in (await table.deal_all(deck, 3)).items():
            table.tell("deal", player=seat, cards=hand)
        for seat in table.seats:
            with suppress(Left):
                await self.take_turn(table, seat)
        said = await table.ask_all(
            {seat: [{"word": Text(12), "odds": [Number(1, 9), 10]}] for seat in table.playing}
        )
        table.tell("words", said=said)
        votes = await table.choose({seat: ["yes", "no", seat] for seat in table.playing})
        for seat, card in votes.items():
            table.tell("vote", player=seat, card=card)
        table.tell("count", votes=await table.pool(votes.values()))
        for seat in table.playing:
            with suppress(Left):
                hand = table.hand(seat)
                faces = await table.flip(*hand)
                reds = [card for card, face in zip(hand, faces, strict=True) if face in REDS]
                assert seat in table.left or reds == self.reds[seat]
        return Outcome.highest(
            {seat: self.bids.get(seat, 0) for seat in table.seats}, table.playing
        )

    async def take_turn(self, table, seat):
        move = await table.ask(seat, [{"bid": Number(20, 500)}])
        self.bids[seat] = move["bid"]
        self.reds[seat] = await table.which(table.hand(seat), REDS)
        table.tell("reds", player=seat, count=len(self.reds[seat]))
        viewer, card = table.after(seat), table.hand(seat)[0]
        await table.peek([card], viewer)
        table.tell("peek", player=viewer, at=seat, card=card)


@dataclass
class Fold(Game):
    """Everybody is dealt two cards, and throws them away unseen."""

    name = "fold"
    opens_hands = False

    async def play(self, table):
        deck = await table.shuffle(REDS + BLUES)
        for seat, hand in (await table.deal_all(deck, 2)).items():
            table.tell("deal", player=seat, cards=hand)
        for seat in table.seats:
            with suppress(Left):
                await table.ask(seat, [{"fold": True}])
                table.set_aside(*table.hand(seat))
        return Outcome(table.playing)


@dataclass
class Follow(Game):
    """Everybody plays one card, which must be red unless the hand has none."""

    name = "follow"
    players = range(2, 5)

    async def play(self, table):
        await table.deal_all(await table.shuffle(REDS + BLUES[:12]), 5)
        for seat in table.seats:
            with suppress(Left):
                move = await table.ask(seat, [{"play": card} for card in table.hand(seat)])
                [face] = await table.flip(move["play"])
                if face not in REDS:
                    await table.rule_out(table.hand(seat), set(REDS))
                table.tell("play", player=seat, card=face)
        return Outcome(table.playing)

    def allows(self, view, move):
        return move["play"] in REDS
