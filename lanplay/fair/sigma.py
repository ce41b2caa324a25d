"""Proof of knowing secrets that satisfy linear equations between points.

Each row of bases is one equation: image = secrets[0] * row[0] + secrets[1] * row[1] + ...
One row is Schnorr's proof, and two rows with one secret are Chaum and Pedersen's. The proof is
the challenge, then one response for each secret. The caller's transcript must already hold
everything that the rows and the images were computed from.
"""

from collections.abc import Sequence

from lanplay.fair import Unfair, group
from lanplay.fair.group import Point
from lanplay.fair.payload import PayloadReader, pack_scalars
from lanplay.fair.seed import Seed
from lanplay.fair.transcript import Transcript

Rows = Sequence[Sequence[Point]]


def prove(transcript: Transcript, rows: Rows, secrets: Sequence[int], seed: Seed) -> bytes:
    nonces = transcript.secrets(seed, "sigma.nonces", len(secrets))
    transcript.absorb(*(group.combine(nonces, row) for row in rows))
    [challenge] = transcript.challenges(1)
    responses = [nonce + challenge * secret for nonce, secret in zip(nonces, secrets, strict=True)]
    return pack_scalars([challenge, *responses])


def check(
    transcript: Transcript, rows: Rows, images: Sequence[Point], reader: PayloadReader, claim: str
) -> None:
    """Raise `Unfair`, naming the claim, unless the images are in the group and the proof holds."""
    challenge, *responses = reader.scalars(1 + len(rows[0]))
    commitments = [
        group.combine([*responses, -challenge], [*row, image])
        for row, image in zip(rows, images, strict=True)
    ]
    transcript.absorb(*commitments)
    if transcript.challenges(1) != [challenge]:
        raise Unfair(f"the proof of {claim} is false")


def weights(transcript: Transcript, count: int) -> list[int]:
    """Weights that fold `count` like equations into one, which fails if any of them does."""
    return [1] if count == 1 else transcript.challenges(count)


def fold(weights: Sequence[int], points: Sequence[Point]) -> Point:
    """The weighted sum. It checks the points, except a lone one, which it returns as it is."""
    return points[0] if len(points) == 1 else group.combine(weights, points)
