"""A game whose board has what ours lack: a trick, a pot, cups, and several cards to pick."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

from lanplay import Board, Game, Item, Left, Outcome, Presenter, Submit, Toggle, Zone

FACES = [rank + suit for suit in "♣♦♠♥" for rank in "23456789TJQKA"]


def card(face, **more):
    return Item(face=face, shape="card", colour="red" if face and face[1] in "♦♥" else "", **more)


@dataclass
class Parlour(Game):
    """Everyone lays down two cards, twice."""

    name = "parlour"
    cups: dict = field(default_factory=dict)
    trick: list = field(default_factory=list)
    turn: str = ""

    async def play(self, table):
        hands = await table.deal_all(await table.shuffle(FACES), min(52 // len(table.seats), 13))
        self.cups = await table.roll_hidden(dict.fromkeys(hands, 3))
        for self.turn in table.seats * 2:
            with suppress(Left):
                held = [each for each in hands.get(self.turn, ()) if each in table.hand(self.turn)]
                if held:
                    moves = [{"lay": list(pair)} for pair in combinations(held, 2)]
                    faces = await table.flip(*(await table.ask(self.turn, moves))["lay"])
                    self.trick = [*self.trick[-3:], (self.turn, faces[0])]
        return Outcome(table.playing)

    @Presenter
    def board(self, view, events, draft):
        seats = [
            Item(
                seat,
                owner=seat,
                marks=["turn"] if seat == self.turn else [],
                parts=[
                    Item(shape="chips", count=980),
                    *(Item(face=view.face(die), shape="die") for die in dice),
                    card(None, count=len(view.hand(seat)) - len(dice)),
                ],
                note="raises 40",
            )
            for seat, dice in self.cups.items()
        ]
        trick = [card(face, owner=seat) for seat, face in self.trick]
        faces = map(view.face, view.hand(view.you) if view.you else ())
        hand = [
            card(face, marks=["chosen"] if face in draft.chosen("lay") else [], action=action)
            for face in sorted((face for face in faces if face in FACES), key=FACES.index)
            for action in [Toggle("lay", face)]
        ]
        lay = Item("Lay these down", action=Submit(draft.move), key=" ", note="Choose two cards.")
        zones = [
            Zone("seats", seats),
            Zone("cards", [*trick, Item("Pot", shape="chips", count=120)]),
            Zone("cards", hand, title="Your hand", verb="choose", place="hand"),
            Zone("buttons", [lay] if draft.legal else [], verb="lay down", place="hand"),
        ]
        return Board(zones, prompt="lay down two cards")
