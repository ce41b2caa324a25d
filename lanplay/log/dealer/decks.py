"""The secret deck as steps. The proofs are in `lanplay.fair`; this is who gives which, and when.

A stock is under the keys of all active peers, a held card under its holder's key alone. Steps
follow one another, so no share is given for a stock until every shuffle of it has been checked.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from lanplay.engine import Card, Deck, Face, Seat
from lanplay.engine.dealer import Held
from lanplay.fair import Unfair, cards, shuffle
from lanplay.fair.cards import CardKey, Cipher
from lanplay.fair.group import Point
from lanplay.fair.seed import Seed
from lanplay.log.dealer.steps import Act, Circle, Illegal, Step, Voice
from lanplay.text import Message

T = TypeVar("T")
Piles = Mapping[int, Sequence[Cipher]]
"""The cards that each speaker must act on."""


class Decks:
    def __init__(self, circle: Circle) -> None:
        self.shuffles = 0
        self.proofs = 0
        self._publics: dict[int, Point] = {}
        self._circle = circle
        self._keys = {peer: CardKey.from_seed(seed) for peer, seed in circle.seeds.items()}
        self._stocks: dict[Deck, list[Cipher]] = {}
        self._decks: dict[Card, Deck] = {}
        self._held: dict[Card, Cipher] = {}
        self._ids: dict[Card, int] = {}
        """Of the cards that are face up."""

    async def build(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        if not self._publics:
            await self._announce_keys()
        act = Act.REBUILD if deck in self._stocks else Act.SHUFFLE
        known = {self._ids[card] for card in up}
        fresh = [cards.face_up(number) for number in range(len(deck.faces)) if number not in known]
        fresh = await self._shuffle_all(act, fresh)
        self._stocks[deck] = await self._without(held, fresh) if held else fresh

    async def reshuffle(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        returned = await self._hand_over(Act.SHUFFLE, held, self._joint_key())
        shown = [cards.face_up(self._ids[card]) for card in up]
        stock = self._stocks[deck] + shown + returned
        self._stocks[deck] = await self._shuffle_all(Act.SHUFFLE, stock)

    async def deal(
        self, deck: Deck, dealt: Sequence[tuple[Card, Seat | None]]
    ) -> list[Face | None]:
        stock = self._stocks[deck]
        holders = [None if seat is None else self._circle.peer_of(seat) for _card, seat in dealt]
        top = await self._peel(Act.CARDS, stock[: len(dealt)], holders)
        del stock[: len(dealt)]
        faces: list[Face | None] = []
        for (card, _seat), holder, cipher in zip(dealt, holders, top, strict=True):
            self._decks[card] = deck
            faces.append(
                self.turn_up(card, cipher) if holder is None else self._hold(card, holder, cipher)
            )
        return faces

    async def show(self, held: Held, to: Seat) -> Face | None:
        card, peer = held[0], self._circle.peer_of(to)
        if peer == self._circle.peer_of(held[1]):
            return self._hold(card, peer, self._held[card])
        [moved] = await self._hand_over(Act.CARDS, [held], self._publics[peer])
        return self._hold(card, peer, moved)

    async def mix(self, seat: Seat, old: Sequence[Card], new: Sequence[Card]) -> list[Face | None]:
        peer = self._circle.peer_of(seat)
        hand = [self._held[card] for card in old]
        hand = await self._shuffle(Act.CARDS, peer, hand, self._publics[peer])
        self._decks.update(dict.fromkeys(new, self._decks[old[0]]))
        return [self._hold(card, peer, cipher) for card, cipher in zip(new, hand, strict=True)]

    async def release(self, peer: int) -> None:
        """A peer that is out takes its layer off every stock, so that nobody needs it again."""
        decks = [deck for deck in self._stocks if not deck.locked]
        locked = [cipher for deck in decks for cipher in self._stocks[deck]]
        shares = iter((await self._share(Act.KEYS, {peer: locked}))[peer])
        for deck in decks:
            self._stocks[deck] = [cards.strip(each, [next(shares)]) for each in self._stocks[deck]]

    def uncover(self, voice: Voice, hand: Sequence[Card]) -> bytes:
        return cards.share([self._held[c] for c in hand], self._keys[voice.peer], voice.context)

    def check_uncovered(self, voice: Voice, hand: Sequence[Card], body: bytes) -> list[Cipher]:
        held = [self._held[card] for card in hand]
        with self._proof(Message("gave a false share of a card's key")):
            shares = cards.check_shares(held, self._publics[voice.peer], body, voice.context)
        return [cards.strip(each, [share]) for each, share in zip(held, shares, strict=True)]

    def turn_up(self, card: Card, bare: Cipher) -> Face:
        self._ids[card] = self._identify(card, bare)
        return self._decks[card].faces[self._ids[card]]

    def is_keyed_by(self, peer: int, seed: Seed) -> bool:
        public = CardKey.from_seed(seed).public
        return self._publics.get(peer, public) == public

    async def _announce_keys(self) -> None:
        self._publics = await self._step(
            Act.KEYS,
            tuple(self._circle.active),
            lambda voice: cards.announce_key(self._keys[voice.peer], voice.context),
            lambda voice, body: cards.check_key(body, voice.context),
            Message("announced a card key without proof of owning it"),
        )
        # In a replay, an opened seed may turn out not to be the one behind its owner's key.
        self._keys = {p: key for p, key in self._keys.items() if self.is_keyed_by(p, key.seed)}

    async def _without(self, held: Sequence[Held], fresh: list[Cipher]) -> list[Cipher]:
        """Find the twins of held cards in a fresh deck, by blinded faces that nobody can read."""
        both = fresh + await self._hand_over(Act.REBUILD, held, self._joint_key())
        blinded = await self._step(
            Act.REBUILD,
            tuple(self._circle.active),
            lambda voice: cards.blind(both, self._keys[voice.peer], voice.context),
            lambda voice, body: cards.check_blind(both, body, voice.context),
            Message("tampered with the cards while the stock was rebuilt"),
        )
        summed = cards.add_up(list(blinded.values()))
        tags = list(map(cards.tag, await self._peel(Act.REBUILD, summed, [None] * len(summed))))
        taken = set(tags[len(fresh) :])
        return [cipher for cipher, tag in zip(fresh, tags, strict=False) if tag not in taken]

    async def _shuffle_all(self, act: Act, stock: list[Cipher]) -> list[Cipher]:
        public = self._joint_key()
        for peer in tuple(self._circle.active) if stock else ():
            stock = await self._shuffle(act, peer, stock, public)
        return stock

    async def _shuffle(self, act: Act, peer: int, pile: list[Cipher], to: Point) -> list[Cipher]:
        shuffled = await self._step(
            act,
            (peer,),
            lambda voice: shuffle.shuffle(pile, to, self._keys[peer], voice.context),
            lambda voice, body: shuffle.check_shuffle(pile, to, body, voice.context),
            Message("gave a shuffle whose proof is false"),
        )
        self.shuffles += 1
        return shuffled[peer]

    async def _hand_over(self, act: Act, held: Sequence[Held], to: Point) -> list[Cipher]:
        piles = self._circle.sort_by_peer((self._held[card], seat) for card, seat in held)
        moved = await self._step(
            act,
            tuple(piles),
            lambda v: cards.hand_over(piles[v.peer], self._keys[v.peer], to, v.context),
            lambda v, body: cards.check_hand_over(
                piles[v.peer], self._publics[v.peer], to, body, v.context
            ),
            Message("passed on another card than the one held"),
        )
        return [cipher for pile in moved.values() for cipher in pile]

    async def _peel(
        self, act: Act, pile: Sequence[Cipher], holders: Sequence[int | None]
    ) -> list[Cipher]:
        """Every peer takes its layer off every card, but for those that it is to hold."""
        piles = {
            peer: [cipher for cipher, holder in zip(pile, holders, strict=True) if holder != peer]
            for peer in self._circle.active
        }
        given = await self._share(act, {peer: some for peer, some in piles.items() if some})
        shares = {peer: iter(points) for peer, points in given.items()}
        return [
            cards.strip(cipher, [next(shares[peer]) for peer in shares if peer != holder])
            for cipher, holder in zip(pile, holders, strict=True)
        ]

    def _share(self, act: Act, piles: Piles) -> Step[list[Point]]:
        return self._step(
            act,
            tuple(piles),
            lambda v: cards.share(piles[v.peer], self._keys[v.peer], v.context),
            lambda v, body: cards.check_shares(
                piles[v.peer], self._publics[v.peer], body, v.context
            ),
            Message("gave a false share of a card's key"),
        )

    def _step(
        self,
        act: Act,
        speakers: Sequence[int],
        speak: Callable[[Voice], bytes],
        check: Callable[[Voice, bytes], T],
        reason: Message,
    ) -> Step[T]:
        def check_proof(voice: Voice, body: bytes) -> T:
            with self._proof(reason):
                return check(voice, body)

        return Step(act, speakers, speak, check_proof)

    @contextmanager
    def _proof(self, reason: Message) -> Iterator[None]:
        try:
            yield
        except Unfair as unfair:
            raise Illegal(reason) from unfair
        self.proofs += 1

    def _hold(self, card: Card, peer: int, cipher: Cipher) -> Face | None:
        self._held[card] = cipher
        if peer not in self._keys:
            return None
        return self._decks[card].faces[self._identify(card, cards.unlock(cipher, self._keys[peer]))]

    def _identify(self, card: Card, bare: Cipher) -> int:
        number = cards.identify(bare, len(self._decks[card].faces))
        if number is None:
            raise ValueError(f"card {card} is not of its deck, though every proof held")
        return number

    def _joint_key(self) -> Point:
        return cards.joint_key(self._publics[peer] for peer in self._circle.active)
