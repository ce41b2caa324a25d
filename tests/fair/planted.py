"""Faults planted in the dealer, to show that the tests of resting can fail."""

from unittest.mock import patch

from lanplay.log.dealer.links import ChainedThrows
from lanplay.log.dealer.steps import Circle
from lanplay.log.dealer.stock import Stock


def only_the_mover_keeps():
    keepers = Circle.keepers
    return patch.object(
        Circle, "keepers", lambda self: {s: frozenset([self.peer_of(s)]) for s in keepers(self)}
    )


def chains_outlast_a_retirement():
    def is_outdated(self):
        return (
            not set(self._circle.departed).isdisjoint(self._chains[None]) if self._chains else True
        )

    return patch.object(ChainedThrows, "_is_outdated", is_outdated)


def a_heap_is_released_unshuffled():
    def give_up(self, keepers):
        for seat in [seat for seat in self.piles if keepers.get(seat) != self.piles[seat].keepers]:
            self.reserve += self.piles.pop(seat).cards

    return patch.object(Stock, "give_up_piles", give_up)
