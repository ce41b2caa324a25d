"""What is said on a connection before it is a link."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, TypeVar

from lanplay.net.link.connection import Connection
from lanplay.text import Problem
from lanplay.wire import Malformed
from lanplay.wire.limits import PROTOCOL
from lanplay.wire.messages import Listing
from lanplay.wire.packing import Codec, Hash, Key, Signature, Within

MAGIC = b"lanplay"


@dataclass(frozen=True, slots=True)
class Probe:
    """Your listing, please."""


@dataclass(frozen=True, slots=True)
class Hello:
    room: Key
    key: Key
    nonce: Hash


@dataclass(frozen=True, slots=True)
class Proof:
    demands_code: bool
    signature: Signature


@dataclass(frozen=True, slots=True)
class Share:
    """One side's SPAKE2 message."""

    element: Annotated[bytes, Within(33, 33)]


@dataclass(frozen=True, slots=True)
class Confirmation:
    tag: Hash


class Why(IntEnum):
    NOT_HERE = 0
    NO_CODE = 1


@dataclass(frozen=True, slots=True)
class Decline:
    why: Annotated[int, Within(min(Why), max(Why))]


Greeting = Probe | Listing | Hello | Proof | Share | Confirmation | Decline
GREETINGS: Codec[Greeting] = Codec(
    {1: Probe, 2: Listing, 3: Hello, 4: Proof, 5: Share, 6: Confirmation, 7: Decline}
)
G = TypeVar("G", bound=Greeting)


class OtherVersion(Problem):
    """The other side speaks another version of the protocol."""


class Declined(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why


FAILURES = (OSError, Malformed, Declined, OtherVersion)
"""How any exchange can end badly. A timeout is an `OSError`."""


def version_frame(version: int = PROTOCOL) -> bytes:
    return MAGIC + version.to_bytes(2)


async def exchange_versions(connection: Connection, *first: Greeting) -> None:
    """The one exchange that no later version may change, except by adding bytes at the end."""
    await connection.secured()
    connection.send([version_frame(PROTOCOL), *map(GREETINGS.encode, first)])
    frame = await connection.receive()
    if not frame.startswith(MAGIC) or len(frame) < len(MAGIC) + 2:
        raise Malformed("not Lanplay")
    theirs = int.from_bytes(frame[len(MAGIC) :][:2])
    if theirs > PROTOCOL:
        raise OtherVersion(
            "The table at {host} runs a newer version of Lanplay (protocol {theirs}, yours is"
            " {ours}); upgrade yours to join it.",
            host=connection.host,
            theirs=theirs,
            ours=PROTOCOL,
        )
    if theirs < PROTOCOL:
        raise OtherVersion(
            "The table at {host} runs an older version of Lanplay (protocol {theirs}, yours is"
            " {ours}); ask its players to upgrade.",
            host=connection.host,
            theirs=theirs,
            ours=PROTOCOL,
        )


def say(connection: Connection, *greetings: Greeting) -> None:
    connection.send(map(GREETINGS.encode, greetings))


async def hear(connection: Connection) -> Greeting:
    greeting = GREETINGS.decode(await connection.receive())
    if isinstance(greeting, Decline):
        raise Declined(Why(greeting.why))
    return greeting


async def expect(connection: Connection, kind: type[G]) -> G:
    greeting = await hear(connection)
    if not isinstance(greeting, kind):
        raise Malformed(f"expected {kind.__name__}")
    return greeting
