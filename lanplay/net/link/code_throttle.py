"""Slows down those who guess at a private table's code, and nobody else for long."""

import asyncio
import random
import time

from lanplay.net import limits
from lanplay.node.rate_limit import RateLimit

_RETRY_S = 0.1


class CodeThrottle:
    """Limits the rate of wrong codes, for each host and for all hosts together.

    Every try is paid for beforehand, and refunded if it was right. So neither hanging up early nor
    trying many at once buys a guess.
    """

    def __init__(self) -> None:
        self._everyone = RateLimit(limits.GUESS_BURST, limits.GUESSES_PER_S)
        self._hosts: dict[str, RateLimit] = {}

    async def turn(self, host: str) -> None:
        """Wait until this host may try a code, and charge it for the try."""
        while not self.admits(host):
            await asyncio.sleep(_RETRY_S * random.uniform(0.5, 1.5))

    def admits(self, host: str) -> bool:
        own, now = self._hosts.get(host), time.monotonic()
        reserve = 0 if own is None else limits.GUESSES_KEPT_FOR_NEWCOMERS
        if self._everyone.left(now) < 1 + reserve:
            return False
        if own is None:
            if len(self._hosts) >= limits.GUESSING_HOSTS:
                del self._hosts[next(iter(self._hosts))]
            own = self._hosts[host] = RateLimit(limits.HOST_GUESS_BURST, limits.HOST_GUESSES_PER_S)
        return own.take(now) and self._everyone.take(now)

    def forgive(self, host: str) -> None:
        """Refund a try, since the code was right."""
        now = time.monotonic()
        self._everyone.spend(now, -1)
        if own := self._hosts.get(host):
            own.spend(now, -1)
            if round(own.left(now)) >= limits.HOST_GUESS_BURST:
                del self._hosts[host]
