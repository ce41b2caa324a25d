"""A peer's one secret for a game, from which all its others derive."""

from dataclasses import dataclass, field

from lanplay.fair.hashing import hash_parts

SEED_BYTES = 32


@dataclass(frozen=True, slots=True)
class Seed:
    """A secret that its peer commits to at the start, and opens only after an agreed end."""

    secret: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.secret) != SEED_BYTES:
            raise ValueError(f"a seed is {SEED_BYTES} bytes, not {len(self.secret)}")

    @property
    def commitment(self) -> bytes:
        return hash_parts("seed.commit", self.secret)

    def derive(self, purpose: str, *context: bytes) -> bytes:
        """32 bytes that tell nothing of the seed, or of any other purpose or context."""
        return hash_parts("seed.derive", self.secret, purpose.encode(), *context)
