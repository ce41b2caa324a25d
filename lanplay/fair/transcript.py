"""Fiat-Shamir: challenges and nonces that depend on everything said so far."""

from lanplay.fair import group
from lanplay.fair.hashing import hash_parts
from lanplay.fair.seed import Seed


class Transcript:
    """A running hash that starts from the kind of proof, its context and its statement."""

    def __init__(self, label: str, ctx: bytes, *statement: bytes) -> None:
        self._state = hash_parts(label, ctx, *statement)

    def absorb(self, *parts: bytes) -> None:
        self._state = hash_parts("transcript", self._state, *parts)

    def challenges(self, count: int) -> list[int]:
        """Draw public scalars. Two calls give the same ones unless `absorb` comes between."""
        return scalars(self._state, count)

    def secret(self, seed: Seed, purpose: str) -> bytes:
        """The prover's randomness: the same after a restart, and never for another statement."""
        return seed.derive(purpose, self._state)

    def secrets(self, seed: Seed, purpose: str, count: int) -> list[int]:
        return scalars(self.secret(seed, purpose), count)


def scalars(source: bytes, count: int) -> list[int]:
    """Non-zero scalars. The order is so near 2**252 that the bias is below 2**-127."""
    hashes = (hash_parts("scalar", source, index.to_bytes(4)) for index in range(count))
    return [1 + int.from_bytes(each, "little") % (group.ORDER - 1) for each in hashes]
