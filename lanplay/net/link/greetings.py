"""The greetings: the frames that a connection carries before it is a link."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, TypeVar

from lanplay.net.link.line import Line
from lanplay.net.link.versions import OtherVersion
from lanplay.wire import Malformed
from lanplay.wire.messages import Listing
from lanplay.wire.packing import Codec, Hash, Key, Signature, Within


@dataclass(frozen=True, slots=True)
class Probe:
    """Asks a seated peer for its listing."""


@dataclass(frozen=True, slots=True)
class Hello:
    """Begins a handshake, and is answered by another."""

    room: Key
    key: Key
    nonce: Hash


@dataclass(frozen=True, slots=True)
class Proof:
    """Shows that the sender holds the key in its `Hello`."""

    demands_code: bool
    signature: Signature


@dataclass(frozen=True, slots=True)
class Share:
    """One side's SPAKE2 message."""

    element: Annotated[bytes, Within(33, 33)]


@dataclass(frozen=True, slots=True)
class Confirmation:
    """Shows that the sender got the same secret from SPAKE2, and so has the same code."""

    tag: Hash


class Why(IntEnum):
    """The reasons for declining a handshake."""

    NOT_HERE = 0
    NO_CODE = 1


@dataclass(frozen=True, slots=True)
class Decline:
    """Ends a handshake, with the reason."""

    why: Annotated[int, Within(min(Why), max(Why))]


Greeting = Probe | Listing | Hello | Proof | Share | Confirmation | Decline
GREETINGS: Codec[Greeting] = Codec(
    {1: Probe, 2: Listing, 3: Hello, 4: Proof, 5: Share, 6: Confirmation, 7: Decline}
)
G = TypeVar("G", bound=Greeting)


class Declined(Exception):
    """A handshake has ended because one side is not whom the other wanted."""

    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why


FAILURES = (OSError, Malformed, Declined, OtherVersion)
"""How any exchange can end badly. A timeout is an `OSError`."""


async def exchange_versions(line: Line, *first: Probe | Hello) -> None:
    """Settle the connection's version. `first` goes right behind ours, to save a round trip."""
    await line.exchange_versions(map(GREETINGS.encode, first))


def say(line: Line, *greetings: Greeting) -> None:
    """Send greetings, in the version that the connection speaks."""
    protocol = line.versions.protocol
    line.send(GREETINGS.encode(greeting, protocol=protocol) for greeting in greetings)


async def hear(line: Line) -> Greeting:
    greeting = GREETINGS.decode(await line.receive())
    if isinstance(greeting, Decline):
        raise Declined(Why(greeting.why))
    return greeting


async def expect(line: Line, kind: type[G]) -> G:
    greeting = await hear(line)
    if not isinstance(greeting, kind):
        raise Malformed(f"expected {kind.__name__}")
    return greeting
