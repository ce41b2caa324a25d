"""A record's bytes: the public part of a game, under its writer's seal."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from lanplay.log.notes import LASTING
from lanplay.log.roster import check_seating, table_id
from lanplay.log.state import State
from lanplay.text import Problem
from lanplay.text.names import harmless
from lanplay.wire import Malformed, limits
from lanplay.wire.charter import CHARTERS, Charter, Setup
from lanplay.wire.frames import HEADER_BYTES, framed
from lanplay.wire.keys import Signer, is_signed
from lanplay.wire.messages import Chartered
from lanplay.wire.stored import ENTRIES, Summary

RECORD_MAGIC = b"lanplay record\n"
RECORD_VERSION = 1
VERSION_END = len(RECORD_MAGIC) + 2
HEAD_BYTES = VERSION_END + 4
SEAL_BYTES = 32 + 64


class BadRecord(Problem):
    pass


class Incomplete(BadRecord):
    pass


@dataclass(frozen=True)
class Record:
    """Sealed, and no more than that until it is verified."""

    summary: Summary
    chartered: Chartered
    charter: Charter
    sealed_by: bytes
    body: memoryview

    @property
    def setup(self) -> Setup:
        return self.charter.setup

    @property
    def table(self) -> bytes:
        return table_id(self.chartered)

    @property
    def writer(self) -> str | None:
        """None for a spectator."""
        people = (chair for chair in self.charter.chairs if not chair.bot)
        keys = [member.key for member in self.charter.members]
        return next((chair.name for chair in people if keys[chair.peer] == self.sealed_by), None)

    def entries(self) -> Iterator[bytes]:
        """Those after the summary and the charter."""
        entries = _split(self.body)
        next(entries), next(entries)
        return entries


def summarise(state: State) -> Summary:
    log, roster = state.log, state.roster
    players = log.table.seats if log.table else tuple(roster.chairs)
    outcome = None if state.foul else log.outcome
    left = roster.seats_of(log.circle.departed)
    return Summary(
        players,
        tuple(outcome.winners) if outcome else (),
        tuple(outcome.scores[seat] for seat in players) if outcome else (),
        log.digest.hex(),
        tuple(seat for seat in players if seat in left),
        state.cheat.player if state.cheat else "",
    )


def write_record(state: State, signer: Signer) -> bytes:
    entries = [ENTRIES.encode(summarise(state)), state.roster.frame]
    entries += state.membership.decrees
    entries += [sworn.frame for sworn in state.log.plays()]
    entries += state.foul.evidence[-1:] if state.foul else state.notes.frames(LASTING)
    return seal(entries, signer)


def seal(entries: list[bytes], signer: Signer) -> bytes:
    body = b"".join(map(framed, entries))
    size = HEAD_BYTES + len(body) + SEAL_BYTES
    sealed = RECORD_MAGIC + RECORD_VERSION.to_bytes(2) + size.to_bytes(4) + body + signer.key
    return sealed + signer.sign("record", sha256(sealed).digest())


def read_record(data: bytes) -> Record:
    _check_head(data)
    whole = memoryview(data)
    key, signature = data[-SEAL_BYTES:-64], data[-64:]
    if not is_signed(key, "record", sha256(whole[:-64]).digest(), signature):
        raise BadRecord("This record has been changed or damaged: ask another player for theirs.")
    body = whole[HEAD_BYTES:-SEAL_BYTES]
    try:
        entries = _split(body)
        summary, chartered = ENTRIES.decode(next(entries, b"")), ENTRIES.decode(next(entries, b""))
        if not (isinstance(summary, Summary) and isinstance(chartered, Chartered)):
            raise Malformed("it does not begin with a summary and a charter")
        charter = CHARTERS.decode(chartered.charter)
        check_seating(charter.setup, charter.members, charter.chairs)
        _check_summary(summary, charter)
    except Malformed as error:
        raise forged(str(error)) from error
    return Record(summary, chartered, charter, key, body)


def forged(flaw: str) -> BadRecord:
    return BadRecord("This is not the record of a real game: {flaw}.", flaw=harmless(flaw))


def _check_head(data: bytes) -> None:
    if not data:
        raise BadRecord("This file is empty, so it is not a record.")
    if not data.startswith(RECORD_MAGIC[: len(data)]):
        raise BadRecord("This file is not a Lanplay record.")
    version = int.from_bytes(data[len(RECORD_MAGIC) : VERSION_END])
    if len(data) >= VERSION_END and version > RECORD_VERSION:
        raise BadRecord("This record is from a newer Lanplay: upgrade to read it.")
    size = int.from_bytes(data[VERSION_END:HEAD_BYTES])
    if max(size, len(data)) > limits.RECORD_BYTES:
        raise BadRecord("A record has at most {limit} MiB.", limit=limits.RECORD_BYTES >> 20)
    if len(data) < max(size, HEAD_BYTES + SEAL_BYTES):
        raise Incomplete("This record is incomplete, its end is cut off: copy it again.")
    if len(data) > size or version != RECORD_VERSION:
        raise BadRecord("This record has been changed or damaged: ask another player for theirs.")


def _check_summary(summary: Summary, charter: Charter) -> None:
    names = sorted(chair.name for chair in charter.chairs)
    named = {*summary.winners, *summary.left, summary.cheat} - {""}
    if sorted(summary.players) != names or not named <= set(names):
        raise Malformed("its summary has other players than its charter")
    if len(summary.points) not in (0, len(names)) or not summary.digest.isalnum():
        raise Malformed("its summary is not whole")


def _split(body: memoryview) -> Iterator[bytes]:
    at = 0
    while at < len(body):
        size = int.from_bytes(body[at : at + HEADER_BYTES])
        at += HEADER_BYTES + size
        if size > limits.FRAME_BYTES or at > len(body):
            raise Malformed("an entry runs past its limit")
        yield bytes(body[at - size : at])
