"""Plays a game in one process from a seed, with no secrets, for tests and simulations."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from random import Random
from typing import Any, Generic, TypeVar

from lanplay.engine.cards import Card, Deck, Face, Seat
from lanplay.engine.dealer import CHOOSE, Held, Interrupted, Question
from lanplay.engine.events import Told
from lanplay.engine.game import Bot, Event, Game, Move, Outcome
from lanplay.engine.moves import IllegalMove, LegalMoves
from lanplay.engine.setup import check_seats, find_bot, settle_options, settle_outcome
from lanplay.engine.table import Table
from lanplay.engine.view import View

G = TypeVar("G", bound=Game, covariant=True)


@dataclass(frozen=True)
class Script:
    """What a test fixes beforehand. Where it runs out, chance and the bots take over."""

    dice: Sequence[int] = ()
    cards: Sequence[Face] = ()
    """In the order in which they are dealt or turned up."""
    moves: Sequence[Move] = ()
    """As their players see them. `Game.allows` is not asked, so that penalties can be tested."""
    leaves: Mapping[str, int] = field(default_factory=dict)
    """Who leaves, after how many moves in all."""


@dataclass(frozen=True)
class Played(Generic[G]):
    """A game that was played to its end in one process."""

    game: G
    """The state at the end."""
    outcome: Outcome
    told: Sequence[Told]
    script: Script
    """With the same seats, options and seed, it plays this very game again."""
    seats: tuple[Seat, ...]
    options: Mapping[str, int]
    seed: int | str

    def events(self, seat: str | None = None) -> list[Event]:
        """The events as that seat saw them, or as a bystander did."""
        if seat is not None and seat not in self.seats:
            raise ValueError(f"{seat!r} had no seat")
        return [told.seen_by(Seat(seat) if seat else None) for told in self.told]


class SeededDealer:
    """Deals from a seeded generator or a script, and lets bots make the moves."""

    def __init__(
        self,
        rules: type[Game],
        bots: Mapping[str, Bot | str],
        seed: int | str = 0,
        options: Mapping[str, int] | None = None,
        script: Script | None = None,
        left: Collection[Seat] = (),
    ) -> None:
        settled = settle_options(rules, options or {})
        check_seats(rules, settled, len(bots))
        script = script or Script()
        if strangers := [name for name in script.leaves if name not in bots]:
            raise ValueError(f"the script has {strangers[0]!r} leave, who has no seat")
        self.game = rules()
        self.told: list[Told] = []
        self.table = Table(list(map(Seat, bots)), settled, self, self.told.append, left=left)
        self.stocks: dict[Deck, list[Face]] = {}
        self.faces: dict[Card, Face] = {}
        self._bots = {
            name: find_bot(rules, bot) if isinstance(bot, str) else bot
            for name, bot in bots.items()
        }
        self._views: dict[Seat | None, View[Game]] = {
            seat: self.table.view(self.game, seat) for seat in self.table.seats
        }
        # Separate streams, so that what a bot draws never changes the dice.
        self._chance = Random(f"chance/{seed}")
        self._whim = Random(f"whim/{seed}")
        self._ties = Random(f"ties/{seed}")
        self._mixing = Random(f"mixing/{seed}")
        self._seed = seed
        self._leaves = script.leaves
        self._dice_due = deque(script.dice)
        self._cards_due = deque(script.cards)
        self._moves_due = deque(script.moves)
        self._dice: list[int] = []
        self._cards: list[Face] = []
        self._moves: list[Move] = []

    def run(self) -> Played[Any]:
        rules = self.game.play(self.table)
        try:
            rules.send(None)
        except StopIteration as done:
            returned = done.value
        else:
            rules.close()
            raise TypeError("the rules awaited something that is not the table")
        seats, options = self.table.seats, self.table.options
        script = Script(self._dice, self._cards, self._moves, self._leaves)
        outcome = settle_outcome(returned, seats)
        return Played(self.game, outcome, self.told, script, seats, options, self._seed)

    async def ask(self, question: Question) -> Move:
        self._notice_leavers()
        return self._choose(question)

    async def ask_all(self, questions: Sequence[Question]) -> list[Move]:
        self._notice_leavers()
        return [self._choose(question) for question in questions]

    async def roll(self, count: int, sides: int) -> tuple[int, ...]:
        self._notice_leavers()
        return tuple(map(self._die, repeat(sides, count)))

    async def roll_hidden(self, dice: Sequence[Held], sides: int) -> list[Face]:
        self._notice_leavers()
        return self._note([card for card, _seat in dice], [self._die(sides) for _die in dice])

    async def build(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        self._notice_leavers()
        stock = self.stocks[deck] = list(deck.faces)
        for face in self._faces_of(up, held):
            stock.remove(face)
        self._chance.shuffle(stock)

    async def reshuffle(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        self._notice_leavers()
        self.stocks[deck] += self._faces_of(up, held)
        self._chance.shuffle(self.stocks[deck])

    async def deal(self, deck: Deck, cards: Sequence[tuple[Card, Seat | None]]) -> list[Face]:
        self._notice_leavers()
        return self._note([card for card, _seat in cards], [self._top(deck) for _card in cards])

    async def show(self, card: Held, to: Seat) -> Face:
        self._notice_leavers()
        return self.faces[card[0]]

    async def flip(self, cards: Sequence[Held]) -> list[Face]:
        self._notice_leavers()
        return self._faces_of([], cards)

    async def mix(self, seat: Seat, old: Sequence[Card], new: Sequence[Card]) -> list[Face]:
        self._notice_leavers()
        return self._note(new, self._mixing.sample(self._faces_of(old, []), len(old)))

    async def which(self, cards: Sequence[Held], faces: Collection[Face]) -> list[Card]:
        self._notice_leavers()
        return [card for card, _seat in cards if self.faces[card] in faces]

    async def rule_out(self, cards: Sequence[Held], faces: Collection[Face]) -> None:
        self._notice_leavers()
        if cheats := [seat for card, seat in cards if self.faces[card] in faces]:
            raise Interrupted(list(dict.fromkeys(cheats)))

    async def peek(self, cards: Sequence[Held], to: Seat) -> list[Face]:
        self._notice_leavers()
        return self._faces_of([], cards)

    async def choose(
        self, deck: Deck, questions: Sequence[Question], cards: Sequence[Card]
    ) -> list[Face]:
        return self._note(cards, [move[CHOOSE] for move in await self.ask_all(questions)])

    async def pool(self, deck: Deck, cards: Sequence[Held], up: Sequence[Card]) -> list[Face]:
        self._notice_leavers()
        return self._note(up, self._mixing.sample(self._faces_of([], cards), len(cards)))

    async def retire(self, seat: Seat) -> None:
        self._notice_leavers()

    def _choose(self, question: Question) -> Move:
        view = self._views[question.seat]
        menu = LegalMoves(view, question.moves, reckless=bool(self._moves_due))
        if self._moves_due:
            answer = self._moves_due.popleft()
        else:
            answer = self._bots[question.seat](view, menu.moves, self._whim)
        self._moves.append(answer)
        try:
            return menu.pick(answer, self._ties)
        except IllegalMove as refusal:
            refusal.add_note(
                f"Move {len(self._moves)}, by {question.seat}, was {answer!r:.200}. "
                f"On offer: {menu.moves!r:.600}"
            )
            raise

    def _die(self, sides: int) -> int:
        face = self._dice_due.popleft() if self._dice_due else self._chance.randint(1, sides)
        if not 1 <= face <= sides:
            raise ValueError(f"the script has a {face} for a die of {sides} sides")
        self._dice.append(face)
        return face

    def _top(self, deck: Deck) -> Face:
        stock = self.stocks[deck]
        face = self._cards_due.popleft() if self._cards_due else stock[-1]
        if face not in stock:
            raise ValueError(f"the script has {face!r}, and the stock has none left")
        del stock[len(stock) - 1 - stock[::-1].index(face)]
        self._cards.append(face)
        return face

    def _note(self, cards: Sequence[Card], faces: Sequence[Face]) -> list[Face]:
        self.faces.update(zip(cards, faces, strict=True))
        return list(faces)

    def _faces_of(self, up: Sequence[Card], held: Sequence[Held]) -> list[Face]:
        return [self.faces[card] for card in (*up, *(card for card, _seat in held))]

    def _notice_leavers(self) -> None:
        """As on the network, a departure interrupts whatever comes next, whomever that needs."""
        if self._leaves:
            played = len(self._moves)
            gone = [s for s in self.table.playing if self._leaves.get(s, played + 1) <= played]
            if gone:
                raise Interrupted(gone)


def play(
    game: type[G],
    bots: Mapping[str, Bot | str],
    *,
    seed: int | str = 0,
    options: Mapping[str, int] | None = None,
    script: Script | None = None,
) -> Played[G]:
    """Play a whole game in this process. `bots` has a bot for each player, in seat order."""
    return SeededDealer(game, bots, seed, options, script).run()
