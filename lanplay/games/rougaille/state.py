"""What everyone can see of a game of Rougaille Dodo: the collections, and each round."""

from collections import Counter
from dataclasses import dataclass, field

from lanplay.engine import Card, Deck, Seat

INGREDIENTS = ("tomato", "onion", "garlic", "ginger", "chili", "thyme", "coriander")
HAND = 2
TOO_MANY = 3
"""So many of one ingredient put a player out."""


@dataclass(frozen=True)
class Offer:
    """A card held out to a player, with a claim of what it is."""

    player: Seat
    to: Seat
    claim: str


@dataclass
class Round:
    """One card's way from the Premier Zwer to whoever must take it."""

    premier: Seat
    card: Card | None = None
    offers: list[Offer] = field(default_factory=list)
    seen_by: list[Seat] = field(default_factory=list)
    """The Premier Zwer, then each who passed. The last of them holds the card."""
    answer: str | None = None
    """`accept` or `refuse`, once the last offer has had it."""
    face: str | None = None
    taker: Seat | None = None
    """With `face`: what was turned up, and before whom. Both stay None in a void round."""


@dataclass
class RougailleState:
    """The rules change these fields. The board and the bots read them."""

    ingredients: tuple[str, ...] = ()
    stock: Deck | None = None
    collections: dict[Seat, Counter[str]] = field(default_factory=dict)
    """The cards face up before each player."""
    eliminated: list[Seat] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    """Every round so far; the last is under way."""
