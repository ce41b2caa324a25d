"""The fair dealer: the engine's `Dealer`, with every peer's help for each die and card."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from lanplay.engine import Card, Deck, Face, Move, Seat, Table
from lanplay.engine.dealer import Held, Interrupted, Question
from lanplay.engine.events import Told
from lanplay.fair import dice
from lanplay.log.dealer import choices
from lanplay.log.dealer.early import Early
from lanplay.log.dealer.steps import Act, Circle, Step, Voice, hashes
from lanplay.log.dealer.versions import DEALINGS

if TYPE_CHECKING:
    from lanplay.fair.cards import Cipher
    from lanplay.log.dealer.decks import Decks

    Uncovered = tuple[dict[Card, int], dict[Card, Cipher]]


class FairDealer:
    """Answers what the rules ask of the table with steps that the peers sign."""

    def __init__(self, circle: Circle) -> None:
        self._dealing = DEALINGS[circle.roster.protocol]
        self.throws = self._dealing.throws(circle)
        self.has_cards = False
        self.moves = self.rolls = 0
        self._circle = circle
        self._mover: Seat | None = None
        """Who made the last move, unless it was a sealed one."""

    @cached_property
    def decks(self) -> Decks:
        from lanplay.log.dealer.decks import Decks  # a dice game never pays for this import

        self.has_cards = True
        return Decks(self._circle, has_piles=self._dealing.has_piles)

    @property
    def generation(self) -> Hashable:
        """A value that changes when there are chains or piles that no earlier rest pays for."""
        splits = self.decks.splits if self.has_cards else 0
        return bool(self._circle.order), self.throws.renewals, splits

    def advance(self, peer: int) -> bytes:
        """The body of a rest that this peer signs now: all that it may give early."""
        shares = self.decks.early_shares(peer) if self.has_cards else {}
        return Early(self.throws.early_links(peer), shares).encode()

    async def set_table(self, listener: Callable[[Told], None]) -> Table:
        """Draw the playing order with the game's first throw, and make the table for the rules."""
        circle, roster = self._circle, self._circle.roster
        chairs = list(roster.chairs)
        while not circle.order:
            with suppress(Interrupted):
                places = dice.order(await self.throws.source(), len(chairs))
                order, first = [chairs[place] for place in places], roster.setup.first
                start = order.index(Seat(first)) if first in order else 0
                circle.arrange(order[start:] + order[:start])
        options, left = roster.setup.options, roster.seats_of(circle.departed)
        finishes = self._dealing.finishes_flips
        return Table(circle.order, options, self, listener, left=left, finishes_flips=finishes)

    async def ask(self, question: Question) -> Move:
        self._fill_piles()
        move = await choices.ask(self._circle, question)
        self.moves += 1
        self._mover = question.seat
        return move

    async def ask_all(self, questions: Sequence[Question]) -> list[Move]:
        self._fill_piles()
        self._mover = None
        moves = await choices.ask_all(self._circle, questions)
        self.moves += len(moves)
        return moves

    async def roll(self, count: int, sides: int) -> tuple[int, ...]:
        source = await self.throws.source(self._mover)
        self.rolls += 1
        return dice.faces(source, count, sides)

    async def roll_hidden(self, dice: Sequence[Held], sides: int) -> Sequence[Face | None]:
        faces = await self.throws.hide(dice, sides)
        self.rolls += 1
        return faces

    async def build(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        await self.decks.build(deck, up, held)

    async def reshuffle(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        await self.decks.reshuffle(deck, up, held)

    async def deal(
        self, deck: Deck, cards: Sequence[tuple[Card, Seat | None]]
    ) -> Sequence[Face | None]:
        return await self.decks.deal(deck, cards, self._mover)

    async def show(self, card: Held, to: Seat) -> Face | None:
        return await self.decks.show(card, to)

    async def mix(
        self, seat: Seat, old: Sequence[Card], new: Sequence[Card]
    ) -> Sequence[Face | None]:
        return await self.decks.mix(seat, old, new)

    async def which(self, cards: Sequence[Held], faces: Collection[Face]) -> Collection[Card]:
        return await self.decks.which(cards, faces)

    async def rule_out(self, cards: Sequence[Held], faces: Collection[Face]) -> None:
        await self.decks.rule_out(cards, faces)

    async def peek(self, cards: Sequence[Held], to: Seat) -> Sequence[Face | None]:
        return await self.decks.peek(cards, to)

    async def choose(
        self, deck: Deck, questions: Sequence[Question], cards: Sequence[Card]
    ) -> Sequence[Face | None]:
        self._fill_piles()
        self._mover = None
        faces = await self.decks.choose(deck, questions, cards)
        self.moves += len(faces)
        return faces

    async def pool(self, deck: Deck, cards: Sequence[Held], up: Sequence[Card]) -> Sequence[Face]:
        return await self.decks.pool(deck, cards, up)

    async def flip(self, cards: Sequence[Held]) -> Sequence[Face]:
        """Each holder gives the secrets of its dice, then the shares of its cards."""
        held = self._circle.sort_by_peer(cards)
        cups = {peer: [c for c in held[peer] if c in self.throws.hidden] for peer in held}
        hands = {peer: [c for c in held[peer] if c not in self.throws.hidden] for peer in held}

        def speak(voice: Voice) -> bytes:
            hand = hands[voice.peer]
            shares = self.decks.uncover(voice, hand) if hand else b""
            return self.throws.uncover(voice.peer, cups[voice.peer]) + shares

        def check(voice: Voice, body: bytes) -> Uncovered:
            cup, hand = cups[voice.peer], hands[voice.peer]
            split = 32 * len(cup) if hand else len(body)
            pips = self.throws.check_uncovered(cup, body[:split])
            bare = self.decks.check_uncovered(voice, hand, body[split:]) if hand else []
            return pips, dict(zip(hand, bare, strict=True))

        faces: dict[Card, Face] = {}
        for pips, bare in (await Step(Act.CARDS, tuple(held), speak, check)).values():
            faces.update(pips)
            faces.update({card: self.decks.turn_up(card, bare[card]) for card in bare})
        return [faces[card] for card, _seat in cards]

    async def retire(self, seat: Seat) -> None:
        """With its last seat a peer retires, in one step that frees the table from needing it."""
        circle, peer = self._circle, self._circle.peer_of(seat)
        if not circle.retire(seat):
            return
        # Out from now on: if a departure cuts this step short, the stock is rebuilt anyway.
        try:
            if self.has_cards:
                await self.decks.release(peer)
            else:
                await Step(Act.KEYS, (peer,), lambda voice: b"", lambda v, body: hashes(body, 0))
        finally:
            circle.excuse(peer)

    def _fill_piles(self) -> None:
        if self.has_cards:
            self.decks.fill_piles()
