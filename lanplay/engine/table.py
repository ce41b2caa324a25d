"""The table at which rules are played: everything that a game can await."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from lanplay.engine.arguments import check_deck, check_dice, each_once, listed_faces, plain_faces
from lanplay.engine.cards import Card, Deck, Face, Ledger, Seat
from lanplay.engine.dealer import CHOOSE, Dealer, Departures, Held, Interrupted, Question
from lanplay.engine.events import Told, sort_event
from lanplay.engine.limits import MOST_CARDS, MOST_CHOICES
from lanplay.engine.plain_data import Move
from lanplay.engine.turn_order import Left, TurnOrder
from lanplay.engine.view import View

G = TypeVar("G")
T = TypeVar("T")


class Table(TurnOrder):
    """The seats, dice and cards that a game's rules play with.

    A seat can leave during any await. An act that needed that seat raises `Left`, and any other
    act is made again without it.
    """

    def __init__(
        self,
        seats: Sequence[Seat],
        options: Mapping[str, int],
        dealer: Dealer,
        listener: Callable[[Told], None],
        *,
        left: Iterable[Seat] = (),
        finishes_flips: bool = True,
    ) -> None:
        super().__init__(seats, left)
        self.options = options
        self._ledger = Ledger()
        self._departures = Departures(self.left, self._ledger)
        self._dealer = dealer
        self._listener = listener
        self._finishes_flips = finishes_flips

    def hand(self, seat: Seat) -> list[Card]:
        """The hidden cards and dice that this seat holds."""
        self._check_seats(seat)
        return self._ledger.hand(seat)

    def face(self, card: Card) -> Face:
        """The face of a card that is up. The rules can never read a hidden one."""
        place = self._ledger.place(card)
        if not place.up or place.face is None:
            raise ValueError(f"card {card} is hidden: flip it first")
        return place.face

    def tell(self, event: str, /, **fields: Any) -> None:
        """Announce what happened. A field with a hidden card reaches only the event's `player`."""
        self._listener(sort_event(event, fields, self._ledger))

    async def ask(self, seat: Seat, moves: Iterable[Move] | Callable[[], Iterable[Move]]) -> Move:
        """One of these moves, chosen by that seat.

        Given a function, it lists them anew whenever somebody else leaves in the meantime; if
        none remain, it raises `Left` for that leaver.
        """
        if seat in self.left:
            raise Left(seat)
        question = self._question(seat, moves() if callable(moves) else moves)
        while True:
            try:
                return await self._dealer.ask(question)
            except Interrupted as departure:
                self._departures.note(departure)
                leavers = [other for other in self.seats if other in departure.seats]
            self._require(seat)
            if callable(moves):
                if not (remaining := list(moves())):
                    raise Left(leavers[0])
                question = self._question(seat, remaining)

    async def ask_all(self, moves: Mapping[Seat, Iterable[Move]]) -> dict[Seat, Move]:
        """A sealed move from each of these seats, all opened together.

        Leavers are left out, and so is a seat that is offered no move.
        """
        if not isinstance(moves, Mapping):
            raise TypeError("ask_all takes a dict with the moves of each seat")
        questions = self._questions(moves)
        while questions := [question for question in questions if self._is_in(question.seat)]:
            with self._departures:
                chosen = await self._dealer.ask_all(questions)
                return {q.seat: move for q, move in zip(questions, chosen, strict=True)}
        return {}

    async def roll(self, count: int = 1, sides: int = 6) -> tuple[int, ...]:
        """Throw dice in everyone's sight."""
        check_dice(count, sides)
        while count:
            with self._departures:
                return await self._dealer.roll(count, sides)
        return ()

    async def pick(self, choices: Iterable[T]) -> T:
        """One of these, drawn in everyone's sight."""
        if not isinstance(choices, Sequence):
            choices = list(choices)
        if not choices:
            raise ValueError("there is nothing to pick from")
        (number,) = await self.roll(1, len(choices))
        return choices[number - 1]

    async def roll_hidden(
        self, counts: Mapping[Seat, int], sides: int = 6
    ) -> dict[Seat, list[Card]]:
        """Throw dice under a cup for each seat. They are held and flipped like cards."""
        check_dice(sum(counts.values()), sides)
        self._check_seats(*counts)
        thrown: dict[Seat, list[Card]] = {seat: [] for seat in counts}
        while owners := [seat for seat in self.playing for _die in range(counts.get(seat, 0))]:
            dice = list(zip(self._ledger.upcoming(len(owners)), owners, strict=True))
            with self._departures:
                faces = await self._dealer.roll_hidden(dice, sides)
                for seat, face in zip(owners, faces, strict=True):
                    thrown[seat].append(self._ledger.issue(None, seat, face))
                break
        return thrown

    async def shuffle(self, faces: Iterable[Face]) -> Deck:
        """A new deck of these cards, shuffled face down."""
        deck = Deck(plain_faces(islice(faces, MOST_CARDS + 1)))
        if not 0 < len(deck) <= MOST_CARDS:
            raise ValueError(f"a deck has 1 to {MOST_CARDS} cards")
        self._ledger.add_deck(deck)
        await self._unlock(deck)
        return deck

    async def reshuffle(self, deck: Deck, cards: Iterable[Card]) -> None:
        """Shuffle cards back into their deck's stock.

        If one was set aside, all of those return. If one was pooled, all of that pool do.
        """
        check_deck(deck)
        cards = [each for card in cards for each in self._ledger.place(card).pool or [card]]
        cards = [card for card in dict.fromkeys(cards) if self._ledger.is_out(card, deck)]
        if any(self._ledger.places[card].aside for card in cards):
            self._ledger.lock(deck)  # nobody holds them, so only a new stock can take them in
        up, held = self._ledger.sort_out(cards)
        self._ledger.withdraw(cards)
        if not deck.locked and len(deck):
            with self._departures:
                await self._dealer.reshuffle(deck, up, held)
        await self._unlock(deck)

    async def deal(self, deck: Deck, seat: Seat, count: int = 1) -> list[Card]:
        """Cards for one seat's eyes: fewer if the stock runs out, none if the seat is gone."""
        self._check_seats(seat)
        return [card for card, _seat in await self._take(deck, [seat] * count)]

    async def deal_all(self, deck: Deck, count: int) -> dict[Seat, list[Card]]:
        """`count` cards for each seat that is playing, one at a time round the table."""
        dealt = await self._take(deck, list(self.seats) * count)
        return {seat: [card for card, to in dealt if to == seat] for seat in self.seats}

    async def turn_up(self, deck: Deck, count: int = 1) -> list[Card]:
        """Cards straight from the stock, face up."""
        return [card for card, _seat in await self._take(deck, [None] * count)]

    async def show(self, card: Card, to: Seat) -> None:
        """Hand a card to a seat, who looks at it and now holds it. It may be a face-up card."""
        self._check_seats(to)
        place = self._ledger.place(card)
        if place.deck is None:
            raise ValueError("a hidden die cannot change hands")
        if place.up and place.holder is None and not place.ended:
            self._require(to)
            return self._ledger.take_up(card, to)
        held = self._held(card)
        while True:
            self._require(held[1], to)
            with self._departures:
                return self._ledger.give(card, to, await self._dealer.show(held, to))

    async def flip(self, *cards: Card) -> list[Face]:
        """Turn hidden cards up for all to see.

        If a holder has left already, it raises `Left` and shows nothing. If one leaves during the
        flip, the others may have given their cards away, so those are turned up before `Left`.
        """
        held = list(dict.fromkeys(map(self._held, cards)))
        holders = [seat for _card, seat in held]
        while held := [(card, seat) for card, seat in held if self._is_in(seat)]:
            if not self._finishes_flips:
                self._require(*holders)
            with self._departures:
                faces = await self._dealer.flip(held)
                for (card, _seat), face in zip(held, faces, strict=True):
                    self._ledger.turn_up(card, face)
                break
        self._require(*holders)
        return [self.face(card) for card in cards]

    async def mix(self, seat: Seat) -> list[Card]:
        """Give a hand new handles, so that nobody else can tell which card is which."""
        for deck in (*self._ledger.decks, self._ledger.choices):
            old = [card for card in self.hand(seat) if self._ledger.places[card].deck is deck]
            while len(old) > 1 and self._is_in(seat):
                with self._departures:
                    faces = await self._dealer.mix(seat, old, self._ledger.upcoming(len(old)))
                    self._ledger.withdraw(
                        old, "mix has replaced its handle, so use those that mix returned"
                    )
                    for face in faces:
                        self._ledger.issue(deck, seat, face)
                    break
        return self.hand(seat)

    async def which(self, cards: Iterable[Card], faces: Iterable[Face]) -> list[Card]:
        """Those of these held cards whose face is among these, proved to all. No face is shown."""
        held = [self._held_card(card, "which") for card in each_once(cards)]
        among = frozenset(listed_faces(faces))
        while held:
            self._require(*(seat for _card, seat in held))
            with self._departures:
                found = await self._dealer.which(held, among)
                return [card for card, _seat in held if card in found]
        return []

    async def rule_out(self, cards: Iterable[Card], faces: Iterable[Face]) -> None:
        """Have it proved that none of these held cards has one of these faces. No face is shown.

        A holder who has such a card is expelled as a cheat, which raises `Left`.
        """
        held = [self._held_card(card, "rule_out") for card in each_once(cards)]
        among = frozenset(listed_faces(faces))
        while held:
            self._require(*(seat for _card, seat in held))
            with self._departures:
                await self._dealer.rule_out(held, among)
                return

    async def peek(self, cards: Iterable[Card], to: Seat) -> None:
        """Let a seat see these held cards, which stay with their holders."""
        self._check_seats(to)
        held = [self._held_card(card, "peek") for card in each_once(cards)]
        self._require(to)
        while held:
            self._require(*(seat for _card, seat in held), to)
            with self._departures:
                faces = await self._dealer.peek(held, to)
                for (card, _seat), face in zip(held, faces, strict=True):
                    self._ledger.let_see(card, to, face)
                return

    async def choose(self, faces: Mapping[Seat, Iterable[Face]]) -> dict[Seat, Card]:
        """A hidden card for each of these seats, with the face that it secretly picks.

        Leavers are left out, and so is a seat that is offered no face.
        """
        if not isinstance(faces, Mapping):
            raise TypeError("choose takes a dict with the faces of each seat")
        offered = {seat: dict.fromkeys(listed_faces(faces[seat])) for seat in faces}
        if any(len(each) > MOST_CARDS for each in offered.values()):
            raise ValueError(f"a seat chooses among at most {MOST_CARDS} faces")
        questions = self._questions({s: [{CHOOSE: face} for face in offered[s]] for s in offered})
        deck = self._ledger.choices
        new = [face for question in questions for face in offered[question.seat]]
        known = tuple(dict.fromkeys((*deck.faces, *new)))
        if max(len(new), len(known)) > MOST_CHOICES:
            raise ValueError(f"choose takes at most {MOST_CHOICES} faces at once, or in one game")
        self._ledger.allow_choices(known)
        while questions := [question for question in questions if self._is_in(question.seat)]:
            cards = self._ledger.upcoming(len(questions))
            with self._departures:
                chosen = await self._dealer.choose(deck, questions, cards)
                picks = zip(questions, chosen, strict=True)
                return {q.seat: self._ledger.issue(deck, q.seat, face) for q, face in picks}
        return {}

    async def pool(self, cards: Iterable[Card]) -> list[Face]:
        """The faces of these held cards in a random order, so that nobody learns whose was which.

        The cards leave their hands. Those of a leaver are left out.
        """
        held = []
        for card in each_once(cards):
            with suppress(Left):
                held.append(self._held_card(card, "pool"))
        if len({self._ledger.places[card].deck for card, _seat in held}) > 1:
            raise ValueError("a pool takes cards of one deck, or else cards that were chosen")
        while held := [(card, seat) for card, seat in held if self._is_in(seat)]:
            deck = self._ledger.places[held[0][0]].deck
            assert deck is not None
            with self._departures:
                faces = await self._dealer.pool(deck, held, self._ledger.upcoming(len(held)))
                self._ledger.pool(deck, [card for card, _seat in held], faces)
                return list(faces)
        return []

    def set_aside(self, *cards: Card) -> None:
        """Take held cards out of play without showing them."""
        for card in cards:
            if self._ledger.place(card).holder is not None:
                self._ledger.set_aside(card)

    async def retire(self, seat: Seat) -> None:
        """This seat is out of the game: its hand is set aside, and its player may go home."""
        self._check_seats(seat)
        if not self._is_in(seat):
            return
        self._retired.add(seat)
        self.set_aside(*self.hand(seat))
        with self._departures:
            await self._dealer.retire(seat)

    def view(self, game: G, seat: Seat | None, *, laid_open: bool = False) -> View[G]:
        """What a seat can see, for whoever runs the rules and never for the rules themselves.

        When it is laid open, it has every face that this process knows.
        """

        def face(card: Card) -> Face | None:
            return (
                self._ledger.places[card].face if laid_open else self._ledger.face_for(seat, card)
            )

        return View(game, seat, self.seats, self.options, self.left, face, self._ledger.hand)

    def knows_secrets(self, seat: Seat) -> bool:
        """Whether a seat has seen a face that is not up. Like `view`, it is not for the rules."""
        return any(seat in place.seen_by and not place.up for place in self._ledger.places.values())

    async def _take(
        self, deck: Deck, wanted: Sequence[Seat | None]
    ) -> list[tuple[Card, Seat | None]]:
        check_deck(deck)
        while seats := [seat for seat in wanted if seat is None or self._is_in(seat)][: len(deck)]:
            if deck.locked:
                await self._unlock(deck)
                continue
            cards = list(zip(self._ledger.upcoming(len(seats)), seats, strict=True))
            with self._departures:
                faces = await self._dealer.deal(deck, cards)
                for seat, face in zip(seats, faces, strict=True):
                    self._ledger.issue(deck, seat, face)
                return cards
        return []

    async def _unlock(self, deck: Deck) -> None:
        while deck.locked:
            with self._departures:
                await self._dealer.build(deck, *self._ledger.sort_out(deck.out))
                self._ledger.unlock(deck)

    def _questions(self, moves: Mapping[Seat, Iterable[Move]]) -> list[Question]:
        listed = {seat: list(moves[seat]) for seat in moves if seat not in self.left}
        self._check_seats(*(seat for seat in listed if not listed[seat]))
        asked = {seat: self._question(seat, listed[seat]) for seat in listed if listed[seat]}
        return [asked[seat] for seat in self.seats if seat in asked]

    def _question(self, seat: Seat, moves: Iterable[Move]) -> Question:
        question = Question(seat, list(moves))
        if not question.moves:
            raise ValueError(f"{seat} must be offered at least one move")
        if not isinstance(question.moves[0], dict):
            raise TypeError('the moves are a list of dicts, as in [{"hit": True}, {"play": card}]')
        if seat not in self.seats or seat in self._retired:
            raise ValueError(f"{seat!r} is not a seat that is playing")
        return question

    def _held(self, card: Card) -> Held:
        place = self._ledger.place(card)
        if place.holder is not None:
            return card, place.holder
        for seat in self.seats:
            if seat in place.seen_by and seat in self.left and not place.up:
                raise Left(seat)
        raise ValueError(f"nobody holds card {card}: {self._ledger.whereabouts(card)}")

    def _held_card(self, card: Card, act: str) -> Held:
        if self._ledger.place(card).deck is None:
            raise ValueError(f"{act} takes cards, and {card} is a die: shuffle a deck of its faces")
        return self._held(card)
