"""protocol/record.md: the file, and the checks of "Verifying"."""

import hashlib
import struct
from dataclasses import dataclass

from .charter import Table
from .chouffe import Chouffe
from .log import Log, OutOfPlays
from .messages import (
    ENTRIES,
    FRAME_BYTES,
    VERSION,
    Chartered,
    Close,
    Farewell,
    H,
    Halt,
    Invalid,
    Opening,
    Rest,
    Signed,
    Summary,
    decode,
    is_signed,
    require,
)
from .version1 import OldVotes
from .version2 import NewVotes

MAGIC = b"lanplay record\n"
HEADER = struct.Struct(f">{len(MAGIC)}sHI")
SEAL_BYTES = 32 + 64
RECORD_BYTES = 134_217_728
LAST_NOTES = (Farewell, Close, Opening, Halt, Rest)


@dataclass(frozen=True)
class Verdict:
    summary: Summary
    version: int
    offence: str
    signed_by: tuple[str, ...]
    rested: tuple[str, ...]
    doubts: tuple[str, ...]
    missing_seeds: tuple[str, ...]
    false_seeds: tuple[str, ...]


class Unfinished(Invalid):
    """A true record of a game without a result. Its `verdict` says how far the game got."""

    def __init__(self, verdict):
        super().__init__("it is unfinished, so nobody has won")
        self.verdict = verdict


def verify(data):
    """Raises Invalid, or returns what the record comes to."""
    frames = _frames(data)
    claim = _next(frames, Summary)
    table = Table(_next(frames, Chartered))
    entries = [_read(table, frame) for frame in frames]
    if table.version == 1:
        votes = OldVotes(table, entries.pop() if claim.cheat and entries else None)
    else:
        votes = NewVotes(table)
    game = Chouffe(log := Log(table, entries, votes))
    has_returned = _play_out(game)
    notes = _last_notes(log)
    ending = votes.ending(log, notes)
    verdict = _verdict(game, notes, ending, is_played_out=has_returned and not ending.is_halted)
    require(claim.unfinished or not verdict.summary.unfinished, "it is incomplete")
    require(verdict.summary == claim, "its summary is not what its game comes to")
    if claim.unfinished:
        require(not notes[Halt], "it is unfinished, and yet has a halt")
        raise Unfinished(verdict)
    return verdict


def _frames(data):
    require(data and MAGIC.startswith(data[: len(MAGIC)]), "it does not begin like one")
    require(len(data) >= HEADER.size, "it is incomplete")
    _magic, version, size = HEADER.unpack_from(data)
    require(1 <= version <= VERSION, f"it is of version {version}, which this verifier lacks")
    require(max(size, len(data)) <= RECORD_BYTES, "it is too large")
    require(len(data) >= size, "it is incomplete")
    require(HEADER.size + SEAL_BYTES <= len(data) == size, "its size is wrong")
    writer, sealed = data[-SEAL_BYTES:-64], hashlib.sha256(data[:-64]).digest()
    require(is_signed(writer, "record", sealed, data[-64:]), "it changed after it was written")
    at, end = HEADER.size, size - SEAL_BYTES
    while at < end:
        length = int.from_bytes(data[at : at + 4])
        require(length <= FRAME_BYTES and at + 4 + length <= end, "an entry is too long")
        at += 4 + length
        yield data[at - length : at]


def _next(frames, kind):
    frame = next(frames, None)
    entry = None if frame is None else decode(frame, ENTRIES)
    require(type(entry) is kind, f"it lacks its {kind.__name__} entry")
    return entry


def _read(table, frame):
    entry = decode(frame, ENTRIES, table.version)
    return (entry.author, table.read(entry)) if type(entry) is Signed else (None, entry)


def _play_out(game):
    """Whether the record's plays take the game to its end."""
    try:
        game.play()
    except OutOfPlays:
        return False
    game.log.votes.attend(game.log)
    return True


def _last_notes(log):
    """Of each kind, by author."""
    require(all(type(said) in LAST_NOTES for _, said in log.entries), "an entry is out of order")
    places = [(LAST_NOTES.index(type(said)), peer) for peer, said in log.entries]
    require(places == sorted(set(places)), "an entry is repeated or out of order")
    require(dict(log.entries).keys() <= log.votes.members, "a dropped peer speaks at its end")
    notes = {
        kind: {peer: said for peer, said in log.entries if type(said) is kind}
        for kind in LAST_NOTES
    }
    require(not notes[Rest].items() & log.rests.items(), "a rest is repeated")
    return notes


def _verdict(game, notes, ending, is_played_out):
    log, table = game.log, game.log.table
    has_result = is_played_out and ending.is_final
    cheat, offence = ending.cheat or (None, "")
    expelled = set(map(table.name, log.votes.expelled))
    summary = Summary(
        players=tuple(seat.name for seat in game.seats),
        winners=tuple(seat.name for seat in game.winners()) if has_result else (),
        points=tuple(map(game.score, game.seats)) if is_played_out else (),
        digest=log.digest.hex(),
        left=tuple(seat.name for seat in game.seats if game.has_left(seat)),
        cheat=table.name(cheat) if offence else "",
        expelled=tuple(seat.name for seat in game.seats if seat.name in expelled),
        unfinished=not (has_result or ending.is_halted),
    )
    closers = log.votes.closers(log, notes[Close]) if is_played_out else ()
    rested = log.rests.keys() | notes[Rest].keys()
    missing, false = _unopened(log, notes[Opening]) if has_result else ((), ())

    def names(peers):
        return tuple(map(table.name, sorted(peers)))

    return Verdict(
        summary,
        table.version,
        offence,
        names(closers),
        names(rested),
        ending.doubts,
        names(missing),
        names(false),
    )


def _unopened(log, openings):
    """Who has opened no seed at this end, and who a false one."""
    members = log.table.members
    seeds = {peer: said.seed for peer, said in openings.items() if said.digest == log.digest}
    missing = [peer for peer in range(len(members)) if peer not in seeds]
    return missing, [p for p in seeds if H("seed.commit", seeds[p]) != members[p].seed_commitment]
