"""protocol/table.md, "The log" and "Cheats": the chain of steps, fed from a record's entries."""

import struct
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from .messages import H, Paid, Play, Rest, require

TWO_STORIES = "told two stories"


class Departure(Exception):
    """The step did not happen, because peers left."""


class OutOfPlays(Exception):
    """The record stops before this step is complete."""


@dataclass
class Step:
    digest: bytes
    active: list[int]
    speakers: list[int] | None = None
    """None where a departure took the number, and after the last step."""
    accepts: Callable[[int, bytes], bool] | None = None
    bodies: dict[int, bytes] = field(default_factory=dict)
    paid: set[int] = field(default_factory=set)


class Log:
    """`entries` are pairs: a statement with its author, or another entry with None.

    `votes` is shown the entries before each part, and takes those that are decrees or proofs.
    """

    def __init__(self, table, entries, votes):
        self.table, self.entries, self.votes = table, deque(entries), votes
        self.steps = [Step(table.id, list(range(len(table.members))))]
        self.rests = {}

    @property
    def number(self):
        """Of the step that comes next."""
        return len(self.steps) - 1

    @property
    def digest(self):
        return self.steps[-1].digest

    @property
    def active(self):
        return self.steps[-1].active

    def context(self, peer):
        """For a play in the step that comes next."""
        return self.table.id + struct.pack(">Q", self.number) + self.digest + bytes([peer])

    def has(self, note, by):
        """Whether a note's step and digest are on this log by that step."""
        return note.step <= min(by, self.number) and self.steps[note.step].digest == note.digest

    def is_next(self, *kinds, ahead=0):
        return len(self.entries) > ahead and type(self.entries[ahead][1]) in kinds

    def speak(self, speakers, accepts, pays=lambda peer, rest: None):
        """Run one step, and return each speaker's body. `pays` gives the body that a rest has."""
        step = self.steps[-1]
        step.speakers, step.accepts = speakers, accepts
        while len(step.bodies) < len(speakers):
            self.votes.attend(self)
            self._let_depart(step)
            self._take_part(step, pays)
        parts = (bytes([peer]) + body for peer, body in step.bodies.items())
        self.steps.append(Step(H("log.step", step.digest, *parts), step.active))
        return step.bodies

    def offence(self, author, play):
        """What this truly signed play proves against its author, if anything."""
        if not self.has(play, self.number):
            return None
        step = self.steps[play.step]
        if step.speakers is None or author not in step.active:
            return None
        if author in step.bodies and author not in step.paid:
            return None if play.body == step.bodies[author] else TWO_STORIES
        if author not in step.speakers:
            return "played out of turn"
        return None if step.accepts(author, play.body) else "made a play against the rules"

    def _let_depart(self, step):
        if leavers := [peer for peer in step.active if self.votes.cuts.get(peer) == self.number]:
            step.speakers = None
            stayers = [peer for peer in step.active if peer not in leavers]
            self.steps.append(Step(H("log.departure", step.digest, bytes(leavers)), stayers))
            raise Departure

    def _take_part(self, step, pays):
        where = f"step {self.number}"
        if self.is_next(Rest) and self.is_next(Paid, ahead=1):
            author, rest = self.entries.popleft()
            is_needed = author == self.entries[0][1].peer and self.rests.get(author) != rest
            require(is_needed, f"{where} has a rest that it does not need")
            self.rests[author] = rest
        if not self.is_next(Play, Paid):
            raise OutOfPlays
        author, part = self.entries.popleft()
        author = part.peer if type(part) is Paid else author
        in_order = part.step == self.number and author > max(step.bodies, default=-1)
        require(in_order, f"{where} lacks a play, or has one out of order")
        require(author in step.speakers, f"{where} has a play out of turn")
        if type(part) is Paid:
            body = pays(author, self.rests[author]) if author in self.rests else None
            require(body is not None, f"{where} has a part that no rest pays for")
            step.paid.add(author)
        else:
            body = part.body
            require(part.digest == step.digest, f"{where} follows another game")
            require(part.epoch <= self.votes.epoch, f"{where} has a play of a later epoch")
            require(step.accepts(author, body), f"{where} has a play against the rules")
        step.bodies[author] = body
