"""A room that is announced, and what came of asking it for its listing."""

import math
from dataclasses import dataclass, field

from lanplay.net import limits
from lanplay.net.discovery.beacon import Sighting, addresses_of
from lanplay.net.discovery.trouble import unreachable
from lanplay.net.link.versions import OtherVersion
from lanplay.text import Message
from lanplay.wire.messages import Listing


@dataclass
class Lead:
    room: bytes
    since_s: float
    sightings: list[Sighting] = field(default_factory=list)
    """The latest of its seated peers, the opener's first. Never empty."""
    address: str = ""
    listing: Listing | None = None
    probed_s: float = -math.inf
    called_s: float = -math.inf
    """When it last brought us its listing by dialling."""
    failure: Exception | None = None

    @property
    def table(self) -> str:
        return self.sightings[0].announcement.table

    @property
    def addresses(self) -> list[str]:
        return addresses_of(self.sightings)

    @property
    def announced_s(self) -> float:
        return max(each.at_s for each in self.sightings)

    @property
    def answers_directly(self) -> bool:
        """Some unicast gets through, so the network is not what keeps us apart."""
        refused = isinstance(self.failure, ConnectionRefusedError)
        return refused or any(each.direct for each in self.sightings)

    def is_listed(self, now: float) -> bool:
        return now < max(self.probed_s, self.called_s) + limits.LISTED_S

    def is_settled(self, now: float) -> bool:
        """Whether it has had its chance to answer."""
        return self.listing is not None or now > self.since_s + limits.UNREACHABLE_S

    def should_call(self, now: float) -> bool:
        due_s = max(self.since_s, self.probed_s + limits.PROBE_S)
        alive = self.announced_s >= due_s and not isinstance(self.failure, OtherVersion)
        return alive and now > due_s + limits.CALL_ME_AFTER_S

    def trouble(self, now: float, patience_s: float = limits.UNREACHABLE_S) -> Message | None:
        if self.is_listed(now):
            return None
        if isinstance(self.failure, OtherVersion):
            return self.failure.message
        silent_s = max(self.since_s, max(self.probed_s, self.called_s) + 2 * limits.PROBE_S)
        # A crashed table is silent too, but it has stopped announcing itself.
        if now < silent_s + patience_s or self.announced_s < silent_s + patience_s / 2:
            return None
        return unreachable(self.table, self.answers_directly)
