"""The conditions on which the promises are made, as someone who sees everything can tell them."""

import math
from collections import defaultdict

from lanplay.log.membership import is_majority

LOOK_EVERY_S = 0.25


class Conditions:
    """Who is honest, who has been connected, and whether those are a majority."""

    def __init__(self, world, count, liars):
        self.liars = set(liars)
        self.honest = [peer for peer in range(count) if peer not in liars]
        self.states = {}
        """Each honest peer's latest state, which outlasts its process."""
        self.troubled_s = defaultdict(lambda: -math.inf)
        """When each honest peer was last seen outside a connected honest majority."""
        self.had_faults = False
        """Whether the network or a machine has failed anyone."""
        self._world = world
        world.later(0, self._keep_looking)

    def running(self):
        """The honest peers whose process is there, and has not stopped."""
        laptops = self._world.laptops
        return [
            peer
            for peer in self.honest
            if peer < len(laptops)
            and laptops[peer].node
            and not laptops[peer].node._context.stopped
        ]

    def voters(self):
        """By all that the running honest peers of the latest epoch know between them."""
        states = [self.states[peer] for peer in self.running() if peer in self.states]
        if not states:
            return {*self.honest, *self.liars}
        epoch = max(state.membership.epoch for state in states)
        return set.intersection(*(s.voters for s in states if s.membership.epoch == epoch))

    def can_finish(self):
        """Whether the running honest peers are a majority, or one of them holds the ending."""
        running = self.running()
        has_ending = any(self.states[peer].is_over for peer in running if peer in self.states)
        return has_ending or is_majority(running, self.voters())

    def was_connected(self, peer, for_s):
        return self.troubled_s[peer] < self._world.now_s - for_s

    def look(self):
        world, voters = self._world, self.voters()
        up = [peer for peer in self.running() if world.now_s >= world.laptops[peer].asleep_until_s]
        groups = (self._reached_from(peer, up) for peer in up)
        connected = next((group for group in groups if is_majority(group, voters)), ())
        for peer in self.honest if self.states else ():
            if peer not in connected or peer not in self.states:
                self.troubled_s[peer] = world.now_s

    def _keep_looking(self):
        self.look()
        self._world.later(LOOK_EVERY_S, self._keep_looking)

    def _reached_from(self, start, up):
        reached = [start]
        for peer in reached:
            reached += [each for each in up if each not in reached and self._can_link(peer, each)]
        return reached

    def _can_link(self, *peers):
        pair = [self._world.laptops[peer] for peer in peers]
        return frozenset(pair) not in self._world.cuts and not all(e.firewalled for e in pair)
