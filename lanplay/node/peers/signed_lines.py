"""What players' and spectators' talk share: signatures, serial numbers and rationing."""

from collections import defaultdict
from collections.abc import Set

from lanplay.node.context import Context
from lanplay.node.peers.talk_rate import heard_rate, own_rate, too_much_talk
from lanplay.node.rate_limit import RateLimit
from lanplay.wire import Malformed
from lanplay.wire.keys import is_signed
from lanplay.wire.messages import SignedRemark, Talk


class SignedLines:
    """Signs this peer's lines of one kind, and checks and rations everyone else's."""

    def __init__(self, context: Context, kind: str) -> None:
        self._context, self._kind = context, kind
        self._own = own_rate()
        self._serials: dict[bytes, int] = {}
        self._rate_limits: dict[bytes, RateLimit] = defaultdict(heard_rate)

    def take_turn(self) -> bool:
        """Whether this peer may send one more line now."""
        return self._own.take(self._context.now_s)

    def require_turn(self) -> None:
        if not self.take_turn():
            raise too_much_talk()

    def sign(self, body: bytes) -> tuple[int, bytes]:
        """The line's serial number and signature."""
        signer = self._context.signer
        serial = self._serials[signer.key] = self._context.next_serial()
        return serial, signer.sign(self._kind, self._signed(serial, body))

    def admit(self, line: Talk | SignedRemark, body: bytes, seated: Set[bytes]) -> bool:
        """Whether the line is new, and its signer is seated and within its ration."""
        if line.key not in seated or line.serial <= self._serials.get(line.key, 0):
            return False
        if not is_signed(line.key, self._kind, self._signed(line.serial, body), line.signature):
            raise Malformed("a line of talk has a false signature")
        for key in self._serials.keys() - seated:
            del self._serials[key]
            self._rate_limits.pop(key, None)
        self._serials[line.key] = line.serial
        return self._rate_limits[line.key].take(self._context.now_s)

    def _signed(self, serial: int, body: bytes) -> bytes:
        return self._context.room + serial.to_bytes(8) + body
