"""Encrypt one of several faces, and prove that it is one of them without showing which.

The proof is an OR of Chaum-Pedersen proofs, by the method of Cramer, Damgård and Schoenmakers
("Proofs of Partial Knowledge", 1994). For each face M_i it claims an r with

    lock = r G        body - M_i = r * public.

The prover makes up the challenge c_i and the response s_i of every false claim. The challenges must
add up to the transcript's, which leaves one that it cannot choose: that claim must be true.

Payload: the card (2 fields), every c_i, every s_i.
"""

from collections.abc import Sequence

from lanplay.fair import Unfair, group
from lanplay.fair.cards import CardKey, Cipher, face_up, pack
from lanplay.fair.group import Point
from lanplay.fair.payload import PayloadReader, pack_scalars, refuse_identity
from lanplay.fair.transcript import Transcript


def choose(ids: Sequence[int], chosen: int, key: CardKey, ctx: bytes) -> bytes:
    """Put the face with the id `chosen` under this key."""
    faces, at = [face_up(card_id).body for card_id in ids], ids.index(chosen)
    transcript = _begin(faces, key.public, ctx)
    # The secrets depend on the choice, or two choices at one step would give each other away.
    r, *drawn = transcript.secrets(key.seed, f"one_of.{at}", 1 + 2 * len(ids))
    c, s = drawn[: len(ids)], drawn[len(ids) :]
    card = key.encrypt(faces[at], key.public, r)
    # The true claim is made up like the others, so that the time taken does not tell it apart.
    challenge = _challenge(transcript, card, faces, key.public, c, s)
    missing = challenge - sum(c)
    c[at] += missing
    s[at] += missing * r
    return pack([card]) + pack_scalars([*c, *s])


def check_choice(ids: Sequence[int], public: Point, payload: bytes, ctx: bytes) -> Cipher:
    """The chosen card, or `Unfair`."""
    faces = [face_up(card_id).body for card_id in ids]
    reader = PayloadReader(payload, fields(len(ids)))
    card = Cipher(*map(group.checked, reader.unchecked_points(2)))
    refuse_identity([card.lock])
    c, s = reader.scalars(len(ids)), reader.scalars(len(ids))
    if _challenge(_begin(faces, public, ctx), card, faces, public, c, s) != sum(c) % group.ORDER:
        raise Unfair("the proof of the choice is false")
    return card


def fields(faces: int) -> int:
    """How many fields the payload has for that many faces."""
    return 2 * faces + 2


def _begin(faces: Sequence[Point], public: Point, ctx: bytes) -> Transcript:
    return Transcript("cards.one_of", ctx, public, b"".join(faces))


def _challenge(
    transcript: Transcript,
    card: Cipher,
    faces: Sequence[Point],
    public: Point,
    c: Sequence[int],
    s: Sequence[int],
) -> int:
    commitments = []
    for face, c_i, s_i in zip(faces, c, s, strict=True):
        layer = group.subtract(card.body, face)
        commitments.append(group.combine([s_i, -c_i], [group.BASE, card.lock]))
        commitments.append(group.combine([s_i, -c_i], [public, layer]))
    transcript.absorb(pack([card]), b"".join(commitments))
    return transcript.challenges(1)[0]
