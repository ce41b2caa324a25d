"""Proof that a commitment holds a public list of scalars, in a secret order.

Groth's "shuffle of known contents" (see `shuffle` for the paper). Two lists are permutations of
each other if the products of (m - x) over both agree at a random x.

    paper              here
    m_i, m_π(i)        contents, permuted
    c, r               the commitment, `randomness`
    x, e               x, e: the two challenges
    d_i, Δ_i           d, delta: masks for the permuted contents and for their running products
    a_i                products
    c_d, c_Δ, c_a      c_d, c_delta, c_a, with randomness r_d, r_delta, r_a
    f_i, z, f_Δi, z_Δ  f, z, f_delta, z_delta: the responses
    F_i                running

Payload: c_d, c_delta, c_a, f (n fields), z, f_delta (n - 1 fields), z_delta.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from lanplay.fair import group, pedersen
from lanplay.fair.group import Point
from lanplay.fair.payload import PayloadReader, pack_scalars, refuse_identity
from lanplay.fair.seed import Seed
from lanplay.fair.transcript import Transcript


@dataclass(frozen=True, slots=True)
class Commitment:
    """The sum of scalars[i] * points[i], plus com(offset; 0).

    Left as a sum so that the verifier multiplies each generator only once.
    """

    scalars: Sequence[int]
    points: Sequence[Point]
    offset: Sequence[int]


def fields(count: int) -> int:
    return 2 * count + 4


def prove(
    transcript: Transcript, x: int, permuted: Sequence[int], randomness: int, seed: Seed
) -> bytes:
    """`x` is a challenge drawn after the commitment and the contents were fixed."""
    n = len(permuted)
    r_d, r_delta, r_a, *masks = transcript.secrets(seed, "known_shuffle.masks", 2 * n + 1)
    # The last product is public, and the first is the first factor: so their masks are fixed.
    delta = [*masks[: n - 1], 0]
    d = [delta[0], *masks[n - 1 :]]
    products = _running_products(permuted, x)
    constant = [-delta[i] * d[i + 1] for i in range(n - 1)]
    linear = [
        delta[i + 1] - (permuted[i + 1] - x) * delta[i] - products[i] * d[i + 1]
        for i in range(n - 1)
    ]
    commitments = b"".join(
        [pedersen.commit(d, r_d), pedersen.commit(constant, r_delta), pedersen.commit(linear, r_a)]
    )
    transcript.absorb(commitments)
    [e] = transcript.challenges(1)
    secrets = [*permuted, randomness, *linear, r_a]
    nonces = [*d, r_d, *constant, r_delta]
    return commitments + pack_scalars(
        e * secret + nonce for secret, nonce in zip(secrets, nonces, strict=True)
    )


def holds(
    transcript: Transcript,
    x: int,
    contents: Sequence[int],
    commitment: Commitment,
    reader: PayloadReader,
) -> bool:
    n = len(contents)
    c_d, c_delta, c_a = commitments = reader.unchecked_points(3)
    refuse_identity(commitments)
    *f, z = reader.scalars(n + 1)
    *f_delta, z_delta = reader.scalars(n)
    transcript.absorb(b"".join(commitments))
    [e] = transcript.challenges(1)

    # Two openings, e c + c_d = com(f; z) and e c_a + c_delta = com(f_delta; z_delta), are checked
    # as one: the first plus the second times a weight drawn after the responses.
    transcript.absorb(pack_scalars([*f, z, *f_delta, z_delta]))
    [weight] = transcript.challenges(1)
    committed = group.combine(
        [*(e * scalar for scalar in commitment.scalars), weight * e, weight],
        [*commitment.points, c_a, c_delta],
    )
    values = [
        first - e * offset + weight * second
        for first, offset, second in zip(f, commitment.offset, [*f_delta, 0], strict=True)
    ]
    opened = pedersen.commit(values, z + weight * z_delta)
    opens = group.add(committed, group.checked(c_d)) == opened
    return opens and _last_product(f, f_delta, x, e) == _running_products(contents, x)[-1]


def _running_products(values: Sequence[int], x: int) -> list[int]:
    order = group.ORDER
    return list(accumulate(((m - x) % order for m in values), lambda a, b: a * b % order))


def _last_product(f: Sequence[int], f_delta: Sequence[int], x: int, e: int) -> int:
    """F_n / e. From an honest prover, each F_i is e a_i + Δ_i, and Δ_n is zero."""
    order = group.ORDER
    inverse, shift = pow(e, -1, order), e * x % order
    running = f[0] - shift
    for factor, correction in zip(f[1:], f_delta, strict=True):
        running = (running * (factor - shift) + correction) * inverse % order
    return running * inverse % order
