"""The statements beside the log: of each kind, the one from each peer that counts."""

from typing import Any, TypeVar

from lanplay.fair.hashing import hash_parts
from lanplay.log.membership import Membership
from lanplay.log.roster import Sworn
from lanplay.wire.statements import (
    Accept,
    Close,
    Farewell,
    Opening,
    Promise,
    Rematch,
    Report,
    Signed,
    Statement,
)

K = TypeVar("K", bound=Statement)

OF_ONE_EPOCH = (Report, Promise, Accept)
LASTING = (Farewell, Close, Opening)
"""The kinds that a record keeps."""
KINDS = (Farewell, *OF_ONE_EPOCH, Close, Opening, Rematch)


class Notes:
    def __init__(self, membership: Membership) -> None:
        self._membership = membership
        self._sworn: dict[type, dict[int, Sworn[Any]]] = {kind: {} for kind in KINDS}
        self._statements: dict[type, dict[int, Any]] = {kind: {} for kind in KINDS}
        self._hash: bytes | None = None

    def of(self, kind: type[K]) -> dict[int, K]:
        return self._statements[kind]

    def signed(self, kind: type[Statement]) -> dict[int, Signed]:
        return {peer: sworn.signed for peer, sworn in sorted(self._sworn[kind].items())}

    def frames(self, kinds: tuple[type, ...] = KINDS) -> list[bytes]:
        return [s.frame for kind in kinds for _peer, s in sorted(self._sworn[kind].items())]

    @property
    def hash(self) -> bytes:
        """Equal at two peers that hold the same notes."""
        if self._hash is None:
            self._hash = hash_parts("notes", *self.frames())
        return self._hash

    def wants(self, sworn: Sworn[Statement]) -> bool:
        new, membership = sworn.statement, self._membership
        if sworn.author not in membership.members:
            return False
        if isinstance(new, OF_ONE_EPOCH) and new.epoch != membership.epoch:
            return False
        if isinstance(new, Farewell) and sworn.author in self.of(Close):
            return False  # or whoever helped make an end final could take that back
        old = self._statements[type(new)].get(sworn.author)
        match new:
            case _ if old is None:
                return True
            case Promise() | Accept():
                return bool(new.ballot > old.ballot)
            case Farewell():
                return new.leaving and not old.leaving
        return False

    def add(self, sworn: Sworn[Statement]) -> None:
        self._sworn[type(sworn.statement)][sworn.author] = sworn
        self._statements[type(sworn.statement)][sworn.author] = sworn.statement
        self._hash = None

    def turn_epoch(self) -> None:
        for kind in KINDS:
            for peer in list(self._sworn[kind]):
                if kind in OF_ONE_EPOCH or peer not in self._membership.members:
                    del self._sworn[kind][peer], self._statements[kind][peer]
        self._hash = None
