"""Bytes as they travel and rest: framing, limits, signatures, and every message's shape."""


class Malformed(Exception):
    """These bytes are not what the protocol allows. Nobody is to blame unless somebody signed."""


class Skippable(Malformed):
    """A message from a later release, of a kind that a peer may do without."""
