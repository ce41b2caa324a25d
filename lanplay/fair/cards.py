"""Cards under ElGamal encryption, and everything but a shuffle that a peer proves about them.

A card with face M under the key K is (lock, body) = (r * G, M + r * K). K is a sum of peers'
keys, each a layer: the peer with secret x takes its layer off by giving out the share x * lock.

Each `check_*` takes a peer's payload, and returns what it proves or raises `Unfair`. Its other
arguments are trusted: they come from this package. `ctx` binds a proof to one table, step and
author.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple, Self

from lanplay.fair import group, sigma
from lanplay.fair.group import Point
from lanplay.fair.payload import PayloadReader, refuse_identity
from lanplay.fair.seed import Seed
from lanplay.fair.transcript import Transcript, scalars


class Cipher(NamedTuple):
    """One encrypted card: an ElGamal pair of points."""

    lock: Point
    body: Point


@dataclass(frozen=True, slots=True)
class CardKey:
    """One peer's layer of encryption, and the seed behind its proofs."""

    public: Point
    secret: int = field(repr=False)
    seed: Seed = field(repr=False)

    @classmethod
    def from_seed(cls, seed: Seed) -> Self:
        [secret] = scalars(seed.derive("cards.key"), 1)
        return cls(group.times(secret, group.BASE), secret, seed)

    def encrypt(self, face: Point, public: Point, randomness: int) -> Cipher:
        # Multiplying the base is four times faster than multiplying any other point.
        if public == self.public:
            layer = group.times(randomness * self.secret, group.BASE)
        else:
            layer = group.times(randomness, public)
        return Cipher(group.times(randomness, group.BASE), group.add(face, layer))


def announce_key(key: CardKey, ctx: bytes) -> bytes:
    """Publish a key with proof of owning it, so that nobody can pick one that cancels the rest."""
    transcript = Transcript("cards.key", ctx, key.public)
    return key.public + sigma.prove(transcript, [[group.BASE]], [key.secret], key.seed)


def check_key(payload: bytes, ctx: bytes) -> Point:
    reader = PayloadReader(payload, 3)
    [public] = reader.unchecked_points(1)
    refuse_identity([public])
    sigma.check(Transcript("cards.key", ctx, public), [[group.BASE]], [public], reader, "the key")
    return public


def joint_key(publics: Iterable[Point]) -> Point:
    return group.total(publics)


@cache
def face_up(card_id: int) -> Cipher:
    """The card with no layer on it, as everyone can compute it."""
    return Cipher(group.IDENTITY, group.hash_to_point("cards.face", card_id))


def identify(card: Cipher, deck_size: int) -> int | None:
    """The id of a card with no layer left; None if it has one, or is not of this deck."""
    return _ids_by_face(deck_size).get(card.body)


def tag(card: Cipher) -> bytes:
    """A label for a card with no layer left. Equal faces, blinded or not, have equal labels."""
    return card.body


def share(cards: Sequence[Cipher], key: CardKey, ctx: bytes) -> bytes:
    """Give the shares that take this key's layer off each card, with one proof for them all."""
    transcript = Transcript("cards.share", ctx, key.public, pack(cards))
    return _multiply(transcript, [card.lock for card in cards], key.secret, key.seed)


def check_shares(cards: Sequence[Cipher], public: Point, payload: bytes, ctx: bytes) -> list[Point]:
    reader = PayloadReader(payload, len(cards) + 2)
    transcript = Transcript("cards.share", ctx, public, pack(cards))
    return _check_multiples(transcript, [card.lock for card in cards], public, reader, "the shares")


def strip(card: Cipher, shares: Iterable[Point]) -> Cipher:
    """The card without the layers of the keys that gave these shares."""
    return Cipher(card.lock, group.subtract(card.body, group.total(shares)))


def unlock(card: Cipher, key: CardKey) -> Cipher:
    """The card without this key's layer. The result is for its holder's eyes only."""
    return strip(card, [group.times(key.secret, card.lock)])


def hand_over(cards: Sequence[Cipher], key: CardKey, to: Point, ctx: bytes) -> bytes:
    """Move cards from under this key alone to under `to`, without showing them."""
    transcript = Transcript("cards.hand_over", ctx, key.public, to, pack(cards))
    randomness = transcript.secrets(key.seed, "hand_over.randomness", len(cards))
    moved = pack(
        key.encrypt(unlock(card, key).body, to, each)
        for card, each in zip(cards, randomness, strict=True)
    )
    transcript.absorb(moved)
    weights = sigma.weights(transcript, len(cards))
    folded = sum(weight * each for weight, each in zip(weights, randomness, strict=True))
    rows = _hand_over_rows(cards, to, weights)
    return moved + sigma.prove(transcript, rows, [key.secret, -folded], key.seed)


def check_hand_over(
    cards: Sequence[Cipher], public: Point, to: Point, payload: bytes, ctx: bytes
) -> list[Cipher]:
    reader = PayloadReader(payload, 2 * len(cards) + 3)
    moved = pair_up([group.checked(point) for point in reader.unchecked_points(2 * len(cards))])
    locks = [card.lock for card in moved]
    refuse_identity(locks)
    transcript = Transcript("cards.hand_over", ctx, public, to, pack(cards))
    transcript.absorb(pack(moved))
    weights = sigma.weights(transcript, len(cards))
    changes = [group.subtract(old.body, new.body) for old, new in zip(cards, moved, strict=True)]
    images = [
        public,
        group.subtract(group.IDENTITY, sigma.fold(weights, locks)),
        sigma.fold(weights, changes),
    ]
    sigma.check(transcript, _hand_over_rows(cards, to, weights), images, reader, "the hand-over")
    return moved


def blind(cards: Sequence[Cipher], key: CardKey, ctx: bytes) -> bytes:
    """Multiply every card by one fresh secret: equal faces stay equal, and none can be read."""
    transcript = Transcript("cards.blind", ctx, pack(cards))
    [factor] = transcript.secrets(key.seed, "blind.factor", 1)
    anchor = group.times(factor, group.BASE)
    transcript.absorb(anchor)
    return anchor + _multiply(transcript, _points(cards), factor, key.seed)


def check_blind(cards: Sequence[Cipher], payload: bytes, ctx: bytes) -> list[Cipher]:
    reader = PayloadReader(payload, 2 * len(cards) + 3)
    [anchor] = reader.unchecked_points(1)
    refuse_identity([anchor])
    transcript = Transcript("cards.blind", ctx, pack(cards))
    transcript.absorb(anchor)
    return pair_up(_check_multiples(transcript, _points(cards), anchor, reader, "the blinding"))


def add_up(decks: Sequence[Sequence[Cipher]]) -> list[Cipher]:
    """From each peer's blinding of one deck, that deck blinded by the sum of their secrets.

    The last peer to speak cannot cancel the others' secrets: it proved that it knows its own.
    """
    return [
        Cipher(group.total(card.lock for card in cards), group.total(card.body for card in cards))
        for cards in zip(*decks, strict=True)
    ]


def pack(cards: Iterable[Cipher]) -> bytes:
    return b"".join(_points(cards))


def pair_up(points: Sequence[Point]) -> list[Cipher]:
    return list(map(Cipher, points[::2], points[1::2]))


def _points(cards: Iterable[Cipher]) -> list[Point]:
    return [point for card in cards for point in card]


@lru_cache(maxsize=8)
def _ids_by_face(deck_size: int) -> dict[Point, int]:
    return {face_up(card_id).body: card_id for card_id in range(deck_size)}


def _multiply(transcript: Transcript, points: Sequence[Point], secret: int, seed: Seed) -> bytes:
    """Each point times the secret, and a proof that it is the secret behind secret * G."""
    multiples = b"".join([group.times(secret, point) for point in points])
    transcript.absorb(multiples)
    folded = sigma.fold(sigma.weights(transcript, len(points)), points)
    return multiples + sigma.prove(transcript, [[group.BASE], [folded]], [secret], seed)


def _check_multiples(
    transcript: Transcript,
    points: Sequence[Point],
    public: Point,
    reader: PayloadReader,
    claim: str,
) -> list[Point]:
    multiples = reader.unchecked_points(len(points))
    transcript.absorb(b"".join(multiples))
    weights = sigma.weights(transcript, len(points))
    rows = [[group.BASE], [sigma.fold(weights, points)]]
    sigma.check(transcript, rows, [public, sigma.fold(weights, multiples)], reader, claim)
    return multiples


def _hand_over_rows(cards: Sequence[Cipher], to: Point, weights: Sequence[int]) -> sigma.Rows:
    """For the secrets (x, -r): public = x G, -new lock = -r G, old - new body = x lock - r to."""
    return [
        [group.BASE, group.IDENTITY],
        [group.IDENTITY, group.BASE],
        [sigma.fold(weights, [card.lock for card in cards]), to],
    ]
