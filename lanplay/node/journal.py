"""A seat's journal, as entries: how it begins, and how it is read again."""

from collections.abc import Sequence
from dataclasses import dataclass

from lanplay.log.roster import Roster
from lanplay.log.state import State
from lanplay.node.context import Context
from lanplay.node.peers.addresses import KnownAddresses
from lanplay.wire import Malformed
from lanplay.wire.charter import Setup
from lanplay.wire.keys import Signer
from lanplay.wire.messages import Chartered, Decree
from lanplay.wire.statements import Signed
from lanplay.wire.stored import ENTRIES, Boot, Secrets, Whereabouts


@dataclass(frozen=True)
class Unfinished:
    room: bytes
    setup: Setup
    players: Sequence[str]
    you: str
    peers: int
    port: int


def begin_journal(context: Context, roster: Roster) -> None:
    secrets = Secrets(context.signer.secret, context.seed.secret, context.profile.code or "")
    context.post.store(ENTRIES.encode(secrets))
    context.post.store(roster.frame)
    note_boot(context)


def note_boot(context: Context) -> None:
    context.post.store(ENTRIES.encode(Boot(context.port)), durable=True)


def read_head(entries: Sequence[bytes]) -> tuple[Secrets, Roster, Boot, int]:
    match [ENTRIES.decode(entry) for entry in entries[:3]]:
        case [Secrets() as secrets, Chartered() as chartered, Boot() as boot]:
            roster = Roster(chartered)
            me = roster.peer_with(Signer(secrets.signing).key)
            if me is not None:
                return secrets, roster, boot, me
    raise Malformed("not the start of a journal")


def peek_journal(entries: Sequence[bytes]) -> Unfinished:
    """From the first three entries alone. Raises `Malformed`."""
    _secrets, roster, boot, me = read_head(entries)
    players = list(roster.chairs)
    return Unfinished(
        roster.room, roster.setup, players, roster.names[me], len(roster.peers), boot.port
    )


def read_again(
    entries: Sequence[bytes], context: Context, state: State, book: KnownAddresses
) -> None:
    """Signatures were checked before they were stored, and the file has its own checksums."""
    for raw in entries[1:]:
        match ENTRIES.decode(raw):
            case Signed() as signed:
                sworn = state.roster.read(signed, raw)
                if state.wants(sworn):
                    state.hear(sworn)
            case Decree() as decree:
                state.enact(decree, raw)
            case Chartered() as chartered:
                state.hear_charter(chartered, raw)
            case Whereabouts(peer, addresses):
                book.addresses[peer] = addresses
            case Boot():
                context.boots += 1
