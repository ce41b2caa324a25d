"""Getting every signed frame to every peer, whichever links work.

An author sends its frame to all its neighbours. They pass it on to those who say that they do not
hear the author. Whatever still goes missing is found by comparing statuses, once a second.
"""

import math
from dataclasses import dataclass

from lanplay.log.membership import Ruling
from lanplay.log.state import State
from lanplay.node.context import Context
from lanplay.node.peers.links import Neighbour
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, Served, Status

QUIET_S = 2.5
"""A link that has missed two beats is routed around, long before it is given up."""
SERVE_EVERY_S = 0.05
WATCH_EVERY_S = 0.1
"""Spectators get plays in batches, so that their number does not weigh on each move."""
SERVED = MESSAGES.encode(Served())


@dataclass(slots=True)
class Order:
    """What one neighbour has asked for, and has been given."""

    status: Status | None = None
    next_s: float = -math.inf
    agreed: int = 0
    """The last step at which its digest was ours."""
    compared: int = 0
    """How far our log has been shown to it since they differ."""
    cut_short: bool = False
    """Its last batch left something out."""
    fed_at: object = None
    """Where we stood when we last asked it for more."""


class Relay:
    """Passes frames on, and answers each neighbour's status with what it lacks."""

    def __init__(self, context: Context, state: State) -> None:
        self.deadline_s = math.inf
        self._context, self._state = context, state
        self._orders: dict[int, Order] = {}
        self._pulsed_s: dict[int, float] = {}
        self._told_links: tuple[int, ...] = ()
        self._surprises, self._has_compared = 0, False

    def status(self) -> Status:
        state, log = self._state, self._state.log
        return Status(
            log.step,
            log.digest,
            tuple(sorted(log.pages[-1].parts)),
            state.membership.epoch,
            state.notes.hash,
            () if self._context.watching else self._heard(),
            state.is_over,
        )

    def announce(self) -> None:
        status = self.status()
        self._told_links = status.links
        self._context.links.spread(MESSAGES.encode(status))

    def review_links(self) -> bool:
        """Whether the links have changed, and so everyone has been sent a status."""
        links = self._context.links.by_link
        self._orders = {link: order for link, order in self._orders.items() if link in links}
        changed = not self._context.watching and self._heard() != self._told_links
        if changed:
            self.announce()
        return changed

    def beat(self) -> None:
        self._surprises, self._has_compared = self._state.surprises, False
        self.announce()

    def settle(self) -> None:
        if self._state.surprises > self._surprises and not self._has_compared:
            self._has_compared = True
            self.announce()
        if self.deadline_s <= self._context.now_s:
            self.serve()

    def reaches(self, peer: int) -> bool:
        return any(
            each.peer == peer or (each.seated and each.status and peer in each.status.links)
            for each in self._context.links
        )

    def pass_on(self, author: int, frame: bytes, *, to_all: bool, to_watchers: bool) -> None:
        """Unless it is `to_all`, only to the neighbours who do not hear its author."""
        if self._context.watching:
            return
        send = self._context.post.send
        for each in self._context.links.by_link.values():
            if each.watching:
                if to_watchers:
                    send(each.link, frame)
                elif (order := self._orders.get(each.link)) and order.status:
                    self.deadline_s = min(self.deadline_s, order.next_s)
            elif each.seated and each.peer != author and (to_all or _depends_on_us(each, author)):
                send(each.link, frame)

    def pass_on_pulse(self, author: int, frame: bytes) -> None:
        self._pulsed_s[author] = self._context.now_s
        self.pass_on(author, frame, to_all=False, to_watchers=True)

    def send_grounds(self, neighbour: Neighbour, ruling: Ruling) -> None:
        """Send, unasked, the plays and proofs that a neighbour may need to judge a decree.

        Our status comes first, since a peer that has stopped for a vote takes plays up to it.
        """
        state, status = self._state, neighbour.status
        frames = []
        if status and status.step < ruling.step:
            frames.append(MESSAGES.encode(self.status()))
            self._add_plays(frames, status.step, status.spoken)
        frames += [frame for foul in ruling.fouls for frame in state.membership.evidence(foul)]
        self._context.post.send(neighbour.link, *frames)

    def hear_status(self, neighbour: Neighbour, status: Status) -> None:
        self._context.links.note_status(neighbour, status)
        if not self._context.watching:
            order = self._orders.setdefault(neighbour.link, Order())
            order.status = status
            self.deadline_s = min(self.deadline_s, order.next_s)

    def hear_served(self, neighbour: Neighbour) -> None:
        """Ask for more, unless the last batch was of no use."""
        status = self.status()
        order = self._orders.setdefault(neighbour.link, Order())
        if order.fed_at != status:
            order.fed_at = status
            self._context.links.send(neighbour, status)

    def serve(self, *, at_once: bool = False) -> None:
        now_s, self.deadline_s = self._context.now_s, math.inf
        for neighbour in self._context.links:
            order = self._orders.get(neighbour.link)
            if order is None or order.status is None:
                continue
            if now_s < order.next_s and not at_once:
                self.deadline_s = min(self.deadline_s, order.next_s)
            elif frames := self._lacking(neighbour, order, order.status):
                # A status is always a little behind a brisk game. Were each answered with a call
                # for the next, every play would be sent twice.
                calls_for_more = order.cut_short or neighbour.watching
                self._context.post.send(neighbour.link, *frames, *[SERVED] * calls_for_more)
                order.status = None
                order.next_s = now_s + (WATCH_EVERY_S if neighbour.watching else SERVE_EVERY_S)
            elif not neighbour.watching:
                order.status = None

    def _heard(self) -> tuple[int, ...]:
        """A link that brings no pulses does not count, or a liar could be away for only some."""
        quiet_s, heard = self._context.now_s - QUIET_S, []
        for each in self._context.links.by_link.values():
            if each.peer is not None and each.heard_s > quiet_s:
                pulsed_s = self._pulsed_s.get(each.peer, -math.inf)
                if max(each.since_s, pulsed_s) > quiet_s:
                    heard.append(each.peer)
        return tuple(sorted(heard))

    def _lacking(self, neighbour: Neighbour, order: Order, status: Status) -> list[bytes]:
        state = self._state
        decrees = state.membership.rulings
        due = decrees[status.epoch : status.epoch + limits.CATCH_UP_DECREES]
        fouls = [*(foul for ruling in due for foul in ruling.fouls), *state.fouls.against.values()]
        # Proofs first: a decree that expels a cheat counts only at a peer that has seen one.
        frames = [frame for foul in fouls for frame in state.membership.evidence(foul)]
        frames += [ruling.frame for ruling in due]
        if 0 <= len(decrees) - status.epoch <= len(due) and status.notes != state.notes.hash:
            frames += state.notes.frames()
        pages = state.log.pages
        if status.step < len(pages) and pages[status.step].digest == status.digest:
            order.agreed = status.step
            is_all = self._add_plays(frames, status.step, status.spoken) == len(pages)
            order.cut_short = bool(due) or not is_all
        elif self._has_another_story(neighbour, status):
            # Somebody told two stories. It finds the pair among our plays since we last agreed.
            spoke = (n for n in reversed(range(len(pages))) if neighbour.peer in pages[n].plays)
            start = max(order.agreed, order.compared, next(spoke, 0))
            order.compared = self._add_plays(frames, start, ()) % len(pages)
            order.cut_short = True
            may_go_back = self._looks_on(neighbour) or self._has_stopped(neighbour, status)
            if may_go_back and not order.compared:
                order.agreed = 0  # it may have gone back since
        else:
            order.cut_short = bool(due)  # with these decrees, its log may come to fit ours
        if state.foul and not state.version.expels:
            frames += state.foul.evidence  # again, now that it has the plays to judge it by
        return frames

    def _has_another_story(self, neighbour: Neighbour, status: Status) -> bool:
        """For a status that is not on our log. An onlooker's story may keep it from our decrees."""
        state = self._state
        is_within = status.step <= state.log.step
        if self._has_stopped(neighbour, status):
            return True
        if self._looks_on(neighbour):
            return status.epoch <= state.membership.epoch and (is_within or state.final)
        return is_within and status.epoch == state.membership.epoch

    def _has_stopped(self, neighbour: Neighbour, status: Status) -> bool:
        """Whether it may have taken another story while it stood still for a vote."""
        state, membership = self._state, self._state.membership
        if neighbour.peer not in state.log.circle.active or not state.version.expels:
            return False
        if status.epoch == membership.epoch:
            return membership.is_stopped(neighbour.peer) and bool(membership.forks)
        return status.epoch < membership.epoch

    def _looks_on(self, neighbour: Neighbour) -> bool:
        state = self._state
        is_out = neighbour.peer in state.membership.members.difference(state.log.circle.active)
        return (neighbour.watching or is_out) and state.version.expels

    def _add_plays(self, frames: list[bytes], start: int, spoken: tuple[int, ...]) -> int:
        """Up to a batch of them; returns the step at which to go on."""
        pages, size = self._state.log.pages, 0
        for step in range(start, len(pages)):
            if size >= limits.CATCH_UP_BYTES:
                return step
            for peer, sworn in pages[step].parts.items():
                if step > start or peer not in spoken:
                    frames.append(sworn.frame)
                    size += len(sworn.frame)
        return len(pages)


def _depends_on_us(neighbour: Neighbour, author: int) -> bool:
    status = neighbour.status
    return status is not None and author not in status.links
