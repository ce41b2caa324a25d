"""Proofs of cheating, and the best one that this peer holds against each cheat."""

from dataclasses import dataclass

from lanplay.log.roster import Sworn
from lanplay.text import Message
from lanplay.wire.statements import Play


class Foul(Exception):
    """Proof against a peer, in frames that the peer signed.

    Two frames contradict each other, and prove it whatever the log says. A single frame is a
    `play`, which is a foul only at its step of the log.
    """

    def __init__(
        self, peer: int, reason: Message, *evidence: bytes, play: Sworn[Play] | None = None
    ) -> None:
        super().__init__(f"peer {peer} {reason.english}")
        self.peer, self.reason, self.evidence, self.play = peer, reason, evidence, play

    @classmethod
    def of_play(cls, play: Sworn[Play], reason: Message) -> "Foul":
        return cls(play.author, reason, play.frame, play=play)

    @classmethod
    def of_two_stories(cls, first: Sworn[Play], second: Sworn[Play]) -> "Foul":
        reason = Message("told two stories about one step")
        return cls(first.author, reason, first.frame, second.frame)

    @property
    def step(self) -> int:
        """How far a log must have got to see the foul."""
        return -1 if self.play is None else self.play.statement.step


@dataclass(frozen=True)
class Cheat:
    """A proven cheat, as players are told of it."""

    player: str
    reason: Message
    identity: bytes


class Fouls:
    """One foul for each cheat who is still a member: the one that most peers can check."""

    def __init__(self) -> None:
        self.against: dict[int, Foul] = {}
        self.fresh: set[int] = set()
        """Whose foul was found since the last decree."""
        self._exhibits: dict[int, Sworn[Play]] = {}

    def add(self, foul: Foul) -> bool:
        """Returns whether it is better than the one held."""
        held = self.against.get(foul.peer)
        if held is not None and held.step <= foul.step:
            return False
        self.against[foul.peer] = foul
        self.fresh.add(foul.peer)
        return True

    def pair_up(self, exhibit: Sworn[Play]) -> None:
        """Raises `Foul` if this and its author's last exhibit are two stories about one step."""
        last, self._exhibits[exhibit.author] = self._exhibits.get(exhibit.author), exhibit
        if last is not None and are_two_stories(last.statement, exhibit.statement):
            raise Foul.of_two_stories(last, exhibit)

    def is_settled(self, peer: int) -> bool:
        """Whether no other foul could be better than the one held against this peer."""
        return peer in self.against and self.against[peer].play is None

    def forget(self, peer: int) -> None:
        self.against.pop(peer, None)
        self.fresh.discard(peer)

    def turn_epoch(self) -> None:
        self.fresh.clear()


def are_two_stories(one: Play, other: Play) -> bool:
    return (one.step, one.digest) == (other.step, other.digest) and one.body != other.body
