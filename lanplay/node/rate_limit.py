"""A token bucket: so many at once, and so many a second after that."""

from dataclasses import dataclass


@dataclass(slots=True)
class RateLimit:
    """Allows `burst` things at once, and `per_s` a second after that."""

    burst: float
    per_s: float
    _full_at_s: float = float("-inf")

    def left(self, now_s: float) -> float:
        return self.burst - max(0.0, self._full_at_s - now_s) * self.per_s

    def spend(self, now_s: float, amount: float = 1) -> float:
        """On credit if need be; a negative amount is a refund. Returns the seconds of debt."""
        self._full_at_s = max(self._full_at_s, now_s) + amount / self.per_s
        return max(0.0, self._full_at_s - now_s - self.burst / self.per_s)

    def take(self, now_s: float) -> bool:
        """Spend one, if there is one. Half will do, so that rounding never refuses the last."""
        granted = self.left(now_s) >= 0.5
        if granted:
            self.spend(now_s)
        return granted
