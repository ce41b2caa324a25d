"""The connections that a node has now, one to each key."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lanplay.node.outbox import Link, Post
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, LinkMessage, Reason, Refusal, Status

BEAT_S = 1.0
SILENCE_S = 5.0
"""After so long a peer is away, and a link is dead."""
CROSSING_S = 1.0
"""Two links that come up within this time are two dials that crossed."""


@dataclass(slots=True)
class Neighbour:
    """The peer at the other end of a link. Only `Links` changes it."""

    link: Link
    key: bytes
    host: str
    dialled: bool
    since_s: float
    heard_s: float
    protocol: int
    """The newest version that both ends of the link speak."""
    seated: bool = False
    watching: bool = False
    peer: int | None = None
    """Once there is a charter."""
    status: Status | None = None


class Links:
    """The node's neighbours. It decides which links to keep, and sends on them."""

    def __init__(self, own_key: bytes, post: Post) -> None:
        self.by_link: dict[Link, Neighbour] = {}
        self._own_key, self._post = own_key, post

    def __iter__(self) -> Iterator[Neighbour]:
        return iter(list(self.by_link.values()))

    def to(self, key: bytes) -> Neighbour | None:
        return next((neighbour for neighbour in self if neighbour.key == key), None)

    @property
    def watchers(self) -> int:
        return sum(neighbour.watching for neighbour in self.by_link.values())

    def take(self, new: Neighbour) -> bool:
        """A new link replaces an old one, which may be dead. Crossed dials: the lower key wins."""
        old = self.to(new.key)
        crossed = old and old.dialled != new.dialled and new.since_s - old.since_s < CROSSING_S
        if new.key == self._own_key or (crossed and new.dialled != (self._own_key < new.key)):
            self._post.hang_up(new.link)
            return False
        if old:
            self.hang_up(old)
        strangers = [each for each in self if not (each.seated or each.watching)]
        if len(strangers) >= limits.STRANGERS:
            self.hang_up(strangers[0])
        self.by_link[new.link] = new
        return True

    def admit_player(self, neighbour: Neighbour) -> None:
        neighbour.seated = True

    def identify(self, neighbour: Neighbour, peer: int | None) -> None:
        """Note its place in the charter. Whoever has none is not seated, or no longer."""
        neighbour.peer, neighbour.seated = peer, peer is not None

    def admit_watcher(self, neighbour: Neighbour) -> bool:
        if neighbour.seated or neighbour.watching:
            return False
        if self.watchers >= limits.WATCHERS:
            self.refuse(neighbour, Reason.CROWDED)
            return False
        neighbour.watching = True
        return True

    def send(self, neighbour: Neighbour, message: LinkMessage) -> None:
        self._post.send(neighbour.link, MESSAGES.encode(message, neighbour.protocol))

    def spread(self, frame: bytes, but: Neighbour | None = None) -> None:
        for neighbour in self.by_link.values():
            if (neighbour.seated or neighbour.watching) and neighbour is not but:
                self._post.send(neighbour.link, frame)

    def tell_all(self, message: LinkMessage, but: Neighbour | None = None) -> None:
        """Like `spread`, for a message that is written otherwise for an older peer."""
        for neighbour in self.by_link.values():
            if (neighbour.seated or neighbour.watching) and neighbour is not but:
                self.send(neighbour, message)

    def refuse(self, neighbour: Neighbour, reason: Reason, *, older_peer: bool = False) -> None:
        self.send(neighbour, Refusal(int(reason), older_peer))
        self.hang_up(neighbour)

    def hang_up(self, neighbour: Neighbour) -> None:
        if self.by_link.pop(neighbour.link, None):
            self._post.hang_up(neighbour.link)

    def lose(self, link: Link) -> bool:
        """The other end has closed it. Returns whether it was one of ours."""
        return self.by_link.pop(link, None) is not None

    def sweep(self, now_s: float, slack_s: Callable[[int | None], float]) -> None:
        """Close the links that have been silent for too long, given each peer's extra time."""
        for each in self:
            since_s = each.heard_s if each.seated or each.watching else each.since_s
            if now_s - since_s >= SILENCE_S + slack_s(each.peer):
                self.hang_up(each)

    def note_frame(self, neighbour: Neighbour, now_s: float) -> None:
        neighbour.heard_s = now_s

    def note_status(self, neighbour: Neighbour, status: Status) -> None:
        neighbour.status = status

    def wake(self, now_s: float) -> None:
        for neighbour in self:
            neighbour.heard_s = now_s
