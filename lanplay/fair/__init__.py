"""Dice that nobody chooses and cards that nobody sees: commitments, encryption and proofs.

Every function is pure. Secrets and nonces derive from a seed, so a peer that restarts says the
same bytes again. `hashing`, `seed`, `dice` and `chains` need only the standard library; the other
modules load libsodium, through `group`. protocol/deck-proofs.md and dice.md specify every byte.
"""


class Unfair(Exception):
    """A peer's payload is malformed, or its proof is false. The text says which, in English."""
