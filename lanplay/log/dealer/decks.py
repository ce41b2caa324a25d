"""What can be done with hidden cards, and where each card's cipher is meanwhile.

A stock is under the keys of all active peers, a held card under its holder's key alone. Steps
follow one another, so no share is given for a stock until every shuffle of it has been checked.
"""

from collections.abc import Collection, Sequence

from lanplay.engine import Card, Deck, Face, Seat
from lanplay.engine.dealer import CHOOSE, Held, Question
from lanplay.fair import cards
from lanplay.fair.cards import Cipher
from lanplay.fair.group import Point
from lanplay.fair.seed import Seed
from lanplay.log.dealer import claims
from lanplay.log.dealer.early import MOST_SHARES
from lanplay.log.dealer.proofs import CardProofs
from lanplay.log.dealer.steps import Act, Circle, Voice
from lanplay.log.dealer.stock import Drawn, Stock


class Decks:
    """Keeps every stock and held card in encrypted form, and moves them by proved steps."""

    def __init__(self, circle: Circle, *, has_piles: bool) -> None:
        self.splits = 0
        """How often a stock has been given new piles."""
        self._circle, self._has_piles = circle, has_piles
        self._proofs = CardProofs(circle)
        self._stocks: dict[Deck, Stock] = {}
        self._decks: dict[Card, Deck] = {}
        self._held: dict[Card, Cipher] = {}
        self._ids: dict[Card, int] = {}
        """The id of each card that is face up, or that this process can read."""

    @property
    def shuffles(self) -> int:
        return self._proofs.shuffles

    @property
    def proofs(self) -> int:
        return self._proofs.checked

    def is_keyed_by(self, peer: int, seed: Seed) -> bool:
        return self._proofs.is_keyed_by(peer, seed)

    # The stocks

    async def build(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        await self._proofs.announce_keys()
        act = Act.REBUILD if deck in self._stocks else Act.SHUFFLE
        known = {self._ids[card] for card in up}
        fresh = [cards.face_up(number) for number in range(len(deck.faces)) if number not in known]
        fresh = await self._proofs.shuffle_by_all(act, fresh)
        self._stocks[deck] = Stock(await self._without(held, fresh) if held else fresh)

    async def reshuffle(self, deck: Deck, up: Sequence[Card], held: Sequence[Held]) -> None:
        returned = await self._hand_over(Act.SHUFFLE, held, self._proofs.joint_key())
        shown = [cards.face_up(self._ids[card]) for card in up]
        whole = [*self._stocks[deck], *shown, *returned]
        self._stocks[deck] = Stock(await self._proofs.shuffle_by_all(Act.SHUFFLE, whole))

    async def deal(
        self, deck: Deck, dealt: Sequence[tuple[Card, Seat | None]], mover: Seat | None
    ) -> list[Face | None]:
        """A card for a seat comes from that seat's pile, and a turn-up from the last mover's."""
        self._stocks[deck].give_up_piles(self._circle.keepers())
        seats = [mover if seat is None else seat for _card, seat in dealt]
        drawn = self._stocks[deck].next_cards(seats)
        if drawn is None:
            await self.reshuffle(deck, (), ())
            drawn = self._stocks[deck].next_cards(seats)
            assert drawn is not None
        holders = [None if seat is None else self._circle.peer_of(seat) for _card, seat in dealt]
        peeled = await self._peel(drawn, holders)
        self._stocks[deck].remove(drawn)
        faces: list[Face | None] = []
        for (card, _seat), holder, cipher in zip(dealt, holders, peeled, strict=True):
            self._decks[card] = deck
            faces.append(
                self.turn_up(card, cipher) if holder is None else self._hold(card, holder, cipher)
            )
        return faces

    async def release(self, peer: int) -> None:
        """A peer that is out takes its layer off every stock, so that nobody needs it again."""
        stocks, keepers = self._open_stocks(), self._circle.keepers()
        for stock in stocks:
            stock.give_up_piles(keepers)
        parts = [part for stock in stocks for part in stock.parts_in_play]
        heaps = [stock.heap for stock in stocks if stock.heap]
        lot = [cipher for part in parts for cipher in part]
        released = iter(await self._proofs.release(peer, lot, heaps))
        for part in (*parts, *heaps):
            part[:] = [next(released) for _old in part]

    def fill_piles(self) -> None:
        """Put by each seat's next cards. This is done before every question, and takes no step."""
        if self._has_piles:
            keepers = self._circle.keepers()
            self.splits += sum(stock.fill_piles(keepers) for stock in self._open_stocks())

    def early_shares(self, peer: int) -> dict[bytes, bytes]:
        """What this peer may give now for the draws to come, from the newest deck to the oldest."""
        stocks = self._open_stocks()[::-1] if peer in self._circle.active else []
        ciphers = [cipher for stock in stocks for cipher in stock.cards_open_to(peer)]
        return {each.lock: self._proofs.share_early(peer, each) for each in ciphers[:MOST_SHARES]}

    # Held cards

    async def show(self, held: Held, to: Seat) -> Face | None:
        card, peer = held[0], self._circle.peer_of(to)
        if peer == self._circle.peer_of(held[1]):
            return self._hold(card, peer, self._held[card])
        [moved] = await self._hand_over(Act.CARDS, [held], self._proofs.publics[peer])
        return self._hold(card, peer, moved)

    async def mix(self, seat: Seat, old: Sequence[Card], new: Sequence[Card]) -> list[Face | None]:
        peer = self._circle.peer_of(seat)
        hand = [self._held[card] for card in old]
        hand = await self._proofs.shuffle_by(Act.CARDS, peer, hand, self._proofs.publics[peer])
        self._decks.update(dict.fromkeys(new, self._decks[old[0]]))
        return [self._hold(card, peer, cipher) for card, cipher in zip(new, hand, strict=True)]

    async def which(self, held: Sequence[Held], faces: Collection[Face]) -> list[Card]:
        return await claims.which(self._proofs, self._asked(held, faces))

    async def rule_out(self, held: Sequence[Held], faces: Collection[Face]) -> None:
        await claims.rule_out(self._proofs, self._asked(held, faces))

    async def peek(self, held: Sequence[Held], to: Seat) -> list[Face | None]:
        """Each holder makes a copy under the viewer's key, which is read and then forgotten."""
        viewer = self._circle.peer_of(to)
        others = [each for each in held if self._circle.peer_of(each[1]) != viewer]
        others.sort(key=lambda each: self._circle.peer_of(each[1]))
        copies = await self._hand_over(Act.CARDS, others, self._proofs.publics[viewer])
        seen = {card: copy for (card, _seat), copy in zip(others, copies, strict=True)}
        return [self._read(card, viewer, seen.get(card, self._held[card])) for card, _seat in held]

    async def choose(
        self, deck: Deck, questions: Sequence[Question], new: Sequence[Card]
    ) -> list[Face | None]:
        await self._proofs.announce_keys()
        ids = {face: number for number, face in enumerate(deck.faces)}
        asked = self._circle.sort_by_peer((question, question.seat) for question in questions)
        chosen = await claims.choose(self._proofs, asked, lambda move: ids[move[CHOOSE]])
        self._decks.update(dict.fromkeys(new, deck))
        peers = [self._circle.peer_of(question.seat) for question in questions]
        return [
            self._hold(c, peer, chosen[peer].pop(0)) for c, peer in zip(new, peers, strict=True)
        ]

    async def pool(self, deck: Deck, held: Sequence[Held], up: Sequence[Card]) -> list[Face]:
        lot = await self._hand_over(Act.CARDS, held, self._proofs.joint_key())
        lot = await self._proofs.shuffle_by_all(Act.SHUFFLE, lot)
        self._decks.update(dict.fromkeys(up, deck))
        bare = await self._proofs.lay_bare(Act.CARDS, lot)
        return [self.turn_up(card, cipher) for card, cipher in zip(up, bare, strict=True)]

    def uncover(self, voice: Voice, hand: Sequence[Card]) -> bytes:
        return self._proofs.share(voice, [self._held[card] for card in hand])

    def check_uncovered(self, voice: Voice, hand: Sequence[Card], body: bytes) -> list[Cipher]:
        held = [self._held[card] for card in hand]
        shares = self._proofs.check_shares(voice, held, body)
        return [cards.strip(each, [share]) for each, share in zip(held, shares, strict=True)]

    def turn_up(self, card: Card, bare: Cipher) -> Face:
        face = self._identify(card, bare)
        self._held[card] = cards.face_up(self._ids[card])  # for a seat that takes it into its hand
        return face

    def _asked(self, held: Sequence[Held], faces: Collection[Face]) -> claims.Hands:
        def asked(card: Card) -> claims.AskedCard:
            answers = tuple(face in faces for face in self._decks[card].faces)
            return claims.AskedCard(card, self._held[card], self._ids.get(card), answers)

        return self._circle.sort_by_peer((asked(card), seat) for card, seat in held)

    def _open_stocks(self) -> list[Stock]:
        return [stock for deck, stock in self._stocks.items() if not deck.locked]

    async def _without(self, held: Sequence[Held], fresh: list[Cipher]) -> list[Cipher]:
        """Take the twins of the held cards out of a fresh deck, without showing any face."""
        twins = await self._hand_over(Act.REBUILD, held, self._proofs.joint_key())
        tags = await self._proofs.tags(fresh + twins)
        taken = set(tags[len(fresh) :])
        return [cipher for cipher, tag in zip(fresh, tags, strict=False) if tag not in taken]

    async def _hand_over(self, act: Act, held: Sequence[Held], to: Point) -> list[Cipher]:
        lots = self._circle.sort_by_peer((self._held[card], seat) for card, seat in held)
        return await self._proofs.hand_over(act, lots, to)

    async def _peel(self, drawn: Sequence[Drawn], holders: Sequence[int | None]) -> list[Cipher]:
        """Every peer takes its layer off every card, but for those that it is to hold."""
        pairs = list(zip(drawn, holders, strict=True))
        owed = {p: [card for card, holder in pairs if holder != p] for p in self._circle.active}
        lots = {peer: [card.cipher for card in owed[peer]] for peer in owed if owed[peer]}

        def may_rest(peer: int) -> bool:
            return all(card.is_open_to(peer) for card in owed[peer])

        if self._has_piles:
            given = await self._proofs.shares_or_rests(lots, may_rest)
        else:
            given = await self._proofs.shares(Act.CARDS, lots)
        shares = {peer: iter(points) for peer, points in given.items()}
        return [
            cards.strip(card.cipher, [next(shares[peer]) for peer in shares if peer != holder])
            for card, holder in pairs
        ]

    def _hold(self, card: Card, peer: int, cipher: Cipher) -> Face | None:
        self._held[card] = cipher
        return self._read(card, peer, cipher)

    def _read(self, card: Card, peer: int, cipher: Cipher) -> Face | None:
        if (key := self._proofs.keys.get(peer)) is None:
            return None
        return self._identify(card, cards.unlock(cipher, key))

    def _identify(self, card: Card, bare: Cipher) -> Face:
        number = cards.identify(bare, len(self._decks[card].faces))
        if number is None:
            raise ValueError(f"card {card} is not of its deck, though every proof held")
        self._ids[card] = number
        return self._decks[card].faces[number]
