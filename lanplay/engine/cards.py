"""Cards as the rules handle them, and the ledger of where each one is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NewType

Seat = NewType("Seat", str)
"""A seat goes by its player's name, which is unique at a table."""

Face = str | int


class Seats(set[Seat]):
    """A set that goes round in playing order. A plain one has another order in every process."""

    order: tuple[Seat, ...] = ()

    @classmethod
    def among(cls, order: tuple[Seat, ...], members: Iterable[Seat]) -> "Seats":
        seats = cls(members)
        seats.order = order
        return seats

    def __iter__(self) -> Iterator[Seat]:
        return filter(self.__contains__, self.order) if self.order else super().__iter__()


@dataclass(frozen=True)
class Card:
    """A card or a hidden die. The handle is a serial number, and says nothing of the face."""

    handle: int

    def __hash__(self) -> int:
        return self.handle

    def __repr__(self) -> str:
        return f"#{self.handle}"


class Deck:
    """A set of cards. `len(deck)` is how many of them are still in its face-down stock."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.out: list[Card] = []
        """The cards that are not in the stock: face up, held, or set aside."""
        self.locked = True
        """The stock must be built before the next deal: it is new, or a key to it has left."""

    def __len__(self) -> int:
        return len(self.faces) - len(self.out)

    def __repr__(self) -> str:
        return f"<{len(self)} of {len(self.faces)} cards>"


@dataclass(slots=True)
class CardPlace:
    """Where a card is. With no holder and not face up, it is set aside."""

    deck: Deck | None
    holder: Seat | None
    seen_by: set[Seat] = field(default_factory=set)
    up: bool = False
    face: Face | None = None
    """Known only in a process that is entitled to it."""
    ended: str = ""
    """What became of the card, once this handle no longer stands for it."""
    pool: Sequence[Card] = ()
    """If it was pooled, the face-up cards that came out of that pool."""

    @property
    def aside(self) -> bool:
        return self.holder is None and not self.up


class Ledger:
    """The public books of every card, which all peers keep alike."""

    def __init__(self) -> None:
        self.places: dict[Card, CardPlace] = {}
        self.decks: list[Deck] = []
        self.held: dict[Card, Seat] = {}
        self.choices = Deck(())
        """Every face that `choose` has offered, once. Chosen cards are of it; it has no stock."""
        self.choices.locked = False

    def add_deck(self, deck: Deck) -> None:
        self.decks.append(deck)

    def issue(self, deck: Deck | None, holder: Seat | None, face: Face | None) -> Card:
        """A new handle, for a card that goes to a hand or, without a holder, face up."""
        card = Card(len(self.places))
        self.places[card] = CardPlace(deck, None, up=holder is None, face=face)
        if holder is not None:
            self.give(card, holder, face)
        if deck is not None:
            deck.out.append(card)
        return card

    def upcoming(self, count: int) -> list[Card]:
        """The handles that the next `count` calls of `issue` will return."""
        return [Card(len(self.places) + offset) for offset in range(count)]

    def place(self, card: Card) -> CardPlace:
        """For a card that comes from the rules, which may mistake a face or a list for one."""
        if not isinstance(card, Card):
            raise TypeError(f"{card!r:.60} is not a card")
        return self.places[card]

    def whereabouts(self, card: Card) -> str:
        """Where a card is that nobody holds, in words for the author of the rules."""
        place = self.places[card]
        if place.ended:
            return place.ended
        if place.up:
            return "it lies face up, so read it with table.face"
        return "it was set aside, by set_aside or retire"

    def face_for(self, seat: Seat | None, card: Card) -> Face | None:
        place = self.places[card]
        return place.face if place.up or seat in place.seen_by else None

    def face_up(self, card: Card) -> Face | None:
        return self.face_for(None, card)

    def is_out(self, card: Card, deck: Deck) -> bool:
        """A card that a leaver took along may be back in the stock already."""
        if self.place(card).deck is not deck:
            raise ValueError(f"card {card} belongs to another deck")
        return card in deck.out

    def sort_out(self, cards: Sequence[Card]) -> tuple[list[Card], list[tuple[Card, Seat]]]:
        """Those that are face up, and those that are held, with their holders."""
        held = self.held
        return [c for c in cards if c not in held], [(c, held[c]) for c in cards if c in held]

    def hand(self, seat: Seat) -> list[Card]:
        return [card for card, holder in self.held.items() if holder == seat]

    def give(self, card: Card, seat: Seat, face: Face | None) -> None:
        self.places[card].holder = self.held[card] = seat
        self.let_see(card, seat, face)

    def take_up(self, card: Card, seat: Seat) -> None:
        """Put a face-up card into a hand, which stays in the order of its handles."""
        self.give(card, seat, None)
        self.held = dict(sorted(self.held.items(), key=lambda pair: pair[0].handle))

    def let_see(self, card: Card, seat: Seat, face: Face | None) -> None:
        place = self.places[card]
        place.seen_by.add(seat)
        if face is not None:
            place.face = face

    def turn_up(self, card: Card, face: Face) -> None:
        place = self._release(card)
        place.up, place.face = True, face

    def set_aside(self, card: Card) -> None:
        place = self._release(card)
        if place.aside and place.deck is not None and place.deck.locked:
            self.withdraw([card], "it was set aside, and has gone back into the stock")

    def withdraw(self, cards: Iterable[Card], why: str = "it is back in the stock") -> None:
        """End these handles: their cards count as in the stock, unless issued anew."""
        for card in cards:
            place = self._release(card)
            place.ended = why
            if place.deck is not None and card in place.deck.out:
                place.deck.out.remove(card)

    def pool(self, deck: Deck, cards: Sequence[Card], faces: Sequence[Face]) -> None:
        """Put face-up cards in the place of held ones, with nothing to say which was which."""
        self.withdraw(cards, "it was opened by pool, which returned the faces")
        opened = [self.issue(deck, None, face) for face in faces]
        for card in cards:
            self.places[card].pool = opened

    def lock(self, deck: Deck) -> None:
        """The stock will be rebuilt, from every card that is neither face up nor held."""
        deck.locked = True
        deck.out = [card for card in deck.out if card in self.held or self.places[card].up]

    def unlock(self, deck: Deck) -> None:
        deck.locked = False

    def allow_choices(self, faces: Sequence[Face]) -> None:
        """These are now all the faces that `Table.choose` has offered in this game."""
        self.choices.faces = tuple(faces)

    def _release(self, card: Card) -> CardPlace:
        self.held.pop(card, None)
        place = self.places[card]
        place.holder = None
        return place
