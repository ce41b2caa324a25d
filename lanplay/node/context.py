"""What a node has from its first moment to its last, in the waiting room and at the table."""

from dataclasses import dataclass, field

from lanplay.engine import Game
from lanplay.fair.seed import Seed
from lanplay.node.news import Failed
from lanplay.node.outbox import Post
from lanplay.node.peers.links import Links
from lanplay.node.profile import Profile
from lanplay.text import Problem
from lanplay.wire.keys import Signer


@dataclass
class Context:
    rules: type[Game]
    profile: Profile
    room: bytes
    signer: Signer
    seed: Seed
    now_s: float
    watching: bool = False
    addresses: tuple[str, ...] = ()
    boots: int = 0
    """How many processes have held this seat before."""
    finished: bool = False
    stopped: bool = False
    """It has failed, and does nothing more."""
    post: Post = field(default_factory=Post)
    links: Links = field(init=False)
    _serial: int = 0

    def __post_init__(self) -> None:
        self.links = Links(self.signer.key, self.post)

    @property
    def port(self) -> int:
        return int(self.addresses[0].rpartition(":")[2]) if self.addresses else 0

    def next_serial(self) -> int:
        """Higher than any before, across restarts, with no clock and no write to disk."""
        self._serial += 1
        return (self.boots << 32) + self._serial

    def keep(self, entry: bytes) -> None:
        """A spectator has no journal, and a game that is over has one no longer."""
        if not (self.watching or self.finished):
            self.post.store(entry)

    def finish(self) -> None:
        self.finished = self.post.box.finished = True

    def fail(self, problem: Problem) -> None:
        if not self.stopped:
            self.stopped = True
            self.finish()
            self.post.tell(Failed(problem))
