"""Shuffle encrypted cards, and prove that they are the same cards without showing the order.

The argument is Jens Groth's, "A Verifiable Secret Shuffle of Homomorphic Encryptions" (IACR ePrint
2005/246), chosen because every peer verifies every shuffle: its verifier multiplies only five
points a card, and its prover seven.

The prover commits to its permutation, and is then given a random weight for each old card. It
shows that the new cards, under those weights permuted, add up to the same faces as the old.

    paper       here
    e_i, E_i    cards, shuffled: shuffled[i] is cards[π(i)], encrypted afresh with R_i
    π, R_i      permutation (of 0..n-1), randomness
    c, r        c = com(π; r)
    d_i         d: masks for the permuted weights
    c_d, r_d    c_d = com(-d; r_d)
    E_d, R_d    mask = Enc(0; R_d) - the sum of d_i E_i, `r_mask`
    t_i, λ      t, lam: the challenges
    f_i, Z      f, z: the responses

Payload: shuffled (2n fields), c, c_d, mask (2 fields), f (n fields), z, then `known_shuffle`'s.
"""

from collections.abc import Sequence
from operator import mul

from lanplay.fair import Unfair, dice, group, known_shuffle, pedersen
from lanplay.fair.cards import CardKey, Cipher, pack, pair_up
from lanplay.fair.group import Point
from lanplay.fair.payload import PayloadReader, pack_scalars, refuse_identity
from lanplay.fair.transcript import Transcript

MAX_CARDS = 1024


def shuffle(cards: Sequence[Cipher], public: Point, key: CardKey, ctx: bytes) -> bytes:
    """Shuffle cards that are under `public`, or face up. `key` supplies the randomness."""
    transcript = _begin(cards, public, ctx)
    permutation = dice.order(transcript.secret(key.seed, "shuffle.order"), len(cards))
    randomness = transcript.secrets(key.seed, "shuffle.randomness", len(cards))
    shuffled = [
        _encrypt_afresh(cards[source], public, each, key)
        for source, each in zip(permutation, randomness, strict=True)
    ]
    transcript.absorb(pack(shuffled))
    return pack(shuffled) + _prove(transcript, cards, public, permutation, randomness, key)


def check_shuffle(
    cards: Sequence[Cipher], public: Point, payload: bytes, ctx: bytes
) -> list[Cipher]:
    """The shuffled cards, or `Unfair`."""
    n = len(cards)
    transcript = _begin(cards, public, ctx)
    reader = PayloadReader(payload, fields(n))
    shuffled = pair_up(reader.unchecked_points(2 * n))
    c, c_d, mask_lock, mask_body = commitments = reader.unchecked_points(4)
    refuse_identity([c, c_d, mask_lock, *(card.lock for card in shuffled)])
    *f, z = reader.scalars(n + 1)

    transcript.absorb(pack(shuffled))
    transcript.absorb(b"".join(commitments))
    t = transcript.challenges(n)
    transcript.absorb(pack_scalars([*f, z]))
    lam, x = transcript.challenges(2)

    # The sum of f_i E_i, plus the mask, must be the sum of t_i e_i, plus Enc(0; Z).
    new = _combine(f, shuffled)
    new = Cipher(
        group.add(new.lock, group.checked(mask_lock)), group.add(new.body, group.checked(mask_body))
    )
    old = _combine([*t, z], [*cards, Cipher(group.BASE, public)])
    contents = [lam * source + weight for source, weight in enumerate(t)]
    commitment = known_shuffle.Commitment([lam, 1], [c, c_d], offset=f)
    if not known_shuffle.holds(transcript, x, contents, commitment, reader) or new != old:
        raise Unfair("the proof of the shuffle is false")
    return shuffled


def fields(count: int) -> int:
    """How many fields the payload of a shuffle of that many cards has."""
    return 3 * count + 5 + known_shuffle.fields(count)


def shuffled_in(own_payload: bytes, count: int) -> list[Cipher]:
    """The cards in a shuffle that this peer has just made, and so need not check."""
    return pair_up(PayloadReader(own_payload, fields(count)).unchecked_points(2 * count))


def _begin(cards: Sequence[Cipher], public: Point, ctx: bytes) -> Transcript:
    if not 1 <= len(cards) <= MAX_CARDS:
        raise ValueError(f"a shuffle takes 1 to {MAX_CARDS} cards, not {len(cards)}")
    return Transcript("cards.shuffle", ctx, public, pack(cards))


def _prove(
    transcript: Transcript,
    cards: Sequence[Cipher],
    public: Point,
    permutation: Sequence[int],
    randomness: Sequence[int],
    key: CardKey,
) -> bytes:
    r, r_d, r_mask, *d = transcript.secrets(key.seed, "shuffle.masks", len(cards) + 3)
    negated = [-each for each in d]
    c = pedersen.commit_to_permutation(permutation, r)
    c_d = pedersen.commit(negated, r_d)
    # From the old cards rather than the new: the same sum, but a face-up card's lock costs nothing.
    mask = _combine(negated, [cards[source] for source in permutation])
    mask = _encrypt_afresh(mask, public, r_mask - sum(map(mul, d, randomness)), key)
    commitments = c + c_d + pack([mask])
    transcript.absorb(commitments)
    t = transcript.challenges(len(cards))

    weights = [t[source] for source in permutation]
    f = [weight + each for weight, each in zip(weights, d, strict=True)]
    responses = pack_scalars([*f, sum(map(mul, weights, randomness)) + r_mask])
    transcript.absorb(responses)
    lam, x = transcript.challenges(2)

    # lam c + c_d + com(f; 0) now commits to lam π(i) + t_π(i): a public list, permuted.
    permuted = [lam * source + t[source] for source in permutation]
    proof = known_shuffle.prove(transcript, x, permuted, lam * r + r_d, key.seed)
    return commitments + responses + proof


def _encrypt_afresh(card: Cipher, public: Point, randomness: int, key: CardKey) -> Cipher:
    lock, body = key.encrypt(card.body, public, randomness)
    return Cipher(group.add(card.lock, lock), body)


def _combine(scalars: Sequence[int], cards: Sequence[Cipher]) -> Cipher:
    return Cipher(
        group.combine(scalars, [card.lock for card in cards]),
        group.combine(scalars, [card.body for card in cards]),
    )
