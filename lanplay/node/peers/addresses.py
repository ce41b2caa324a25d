"""Where each peer was last known to listen."""

from collections import defaultdict
from collections.abc import Sequence

from lanplay.node.context import Context
from lanplay.node.rate_limit import RateLimit
from lanplay.wire import limits
from lanplay.wire.stored import ENTRIES, Whereabouts


def as_seen_from(host: str, addresses: Sequence[str]) -> tuple[str, ...]:
    """A peer's own addresses, led by the one that its link really comes from."""
    seen = [f"{host}:{address.rpartition(':')[2]}" for address in addresses[:1] if host]
    return tuple(dict.fromkeys((*seen, *addresses)))[: limits.ADDRESSES]


class KnownAddresses:
    """Each peer's addresses. They go to the journal, for a restart on a network without mDNS."""

    def __init__(self, context: Context) -> None:
        self.addresses: dict[int, tuple[str, ...]] = defaultdict(tuple)
        self._context = context
        self._rate_limits: dict[int, RateLimit] = defaultdict(
            lambda: RateLimit(limits.MOVING_BURST, limits.MOVINGS_PER_MINUTE / 60)
        )

    def recall(self, peer: int, addresses: tuple[str, ...]) -> None:
        """From the journal."""
        self.addresses[peer] = addresses

    def note(self, peer: int, addresses: tuple[str, ...]) -> None:
        if not set(addresses) <= set(self.addresses[peer]):
            self.addresses[peer] = addresses
            if self._rate_limits[peer].take(self._context.now_s):
                self._context.keep(ENTRIES.encode(Whereabouts(peer, addresses)))
