"""How fast anyone may talk, at a table or at a party."""

from lanplay.node.rate_limit import RateLimit
from lanplay.text import Problem
from lanplay.wire import limits


def own_rate() -> RateLimit:
    return RateLimit(limits.TALK_BURST, limits.TALK_PER_S)


def heard_rate() -> RateLimit:
    """Twice the burst: the network may bunch up lines that were fairly spaced."""
    return RateLimit(2 * limits.TALK_BURST, limits.TALK_PER_S)


def too_much_talk() -> Problem:
    return Problem(
        "That is too much talk at once: {burst} lines, then one a second.", burst=limits.TALK_BURST
    )
