"""Hash chains, which commit a peer to its values for many throws at once.

The construction is Lamport's ("Password Authentication with Insecure Communication", CACM 1981).
Each link is the hash of the next. So a link gives away all those before it and none after it, and
only one value can follow it.
"""

from lanplay.fair.hashing import hash_parts

LENGTH = 64
"""How many throws a chain serves."""


def link_before(context: bytes, link: bytes) -> bytes:
    return hash_parts("dice.link", context, link)


def grow(context: bytes, last: bytes) -> list[bytes]:
    """The chain that ends in this secret: first the commitment, then a link for each throw."""
    links = [last]
    for _ in range(LENGTH):
        links.append(link_before(context, links[-1]))
    return links[::-1]


def link_after(context: bytes, known: bytes, later: bytes, within: int) -> bytes | None:
    """The link that follows `known`, if `later` is one of the `within` links after it."""
    for _ in range(within):
        earlier = link_before(context, later)
        if earlier == known:
            return later
        later = earlier
    return None
