"""A seat's memory: what its node stored, in order, in a file that one process holds.

After the heading come four random bytes, the marker. Each entry is the marker, a length, a CRC-32
of the length and the payload, and the payload. A crash can only tear the end of the file, so a bad
entry with another behind it is damage; the marker finds that one without trusting any length.
"""

import os
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lanplay import system
from lanplay.store import files
from lanplay.store.home import Home, await_lock, cannot_write
from lanplay.text import Problem
from lanplay.wire import limits

KIND, VERSION = "journal", 1
SUFFIX = ".journal"
MARKER_BYTES = 4
MOST_BYTES = 2 * limits.RECORD_BYTES
HEAD_ENTRIES = 3
HEAD_BYTES = 64 * 1024
LOCK_WAIT_S = 0.3
"""Listing the journals holds each lock for a moment, and so does a process that is dying."""

_ENTRY = struct.Struct(">4sII")
_EMPTY_BYTES = len(files.heading(KIND, VERSION)) + MARKER_BYTES


class Journal:
    def __init__(self, path: Path, descriptor: int, marker: bytes, size_bytes: int) -> None:
        self.path = path
        self._descriptor: int | None = descriptor
        self._marker = marker
        self._size_bytes = size_bytes

    @classmethod
    def create(cls, home: Home) -> "Journal":
        path = home.journals / (files.fresh_name() + SUFFIX)
        marker = os.urandom(MARKER_BYTES)
        with home.writing(home.journals):
            flags = os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_EXCL
            descriptor = system.open_private(path, flags)
            journal = cls(path, descriptor, marker, _EMPTY_BYTES)
            try:
                if not await_lock(descriptor, LOCK_WAIT_S):
                    raise _in_use()
                files.write_all(descriptor, files.heading(KIND, VERSION) + marker)
            except (OSError, Problem):
                journal.close()
                raise
            system.sync_folder(home.journals)
        return journal

    @classmethod
    def reopen(cls, path: Path) -> tuple["Journal", list[bytes]]:
        """Take a seat's journal back, with every whole entry in it."""
        descriptor = _take(path)
        try:
            parsed = _parse(path, files.read_whole(path, MOST_BYTES))
            if parsed is not None:
                marker, entries, size_bytes = parsed
                os.ftruncate(descriptor, size_bytes)
                # The last process may have died between writing a choice and syncing it.
                system.sync_file(descriptor)
                return cls(path, descriptor, marker, size_bytes), entries
        except (OSError, Problem) as error:
            os.close(descriptor)
            if isinstance(error, OSError):
                raise cannot_write(path.parent, error) from error
            raise
        os.close(descriptor)
        raise Problem(
            "The journal of this game is damaged, so the seat is lost; the file is kept as {path}.",
            path=_set_aside(path, ".damaged"),
        )

    def append(self, entries: Sequence[bytes], durable: bool) -> None:
        """All of the entries or none. If they are durable, so is every earlier one."""
        if self._descriptor is None:
            raise ValueError("the journal is closed")
        marker = self._marker
        block = b"".join([_ENTRY.pack(marker, len(e), _checksum(e)) + e for e in entries])
        if self._size_bytes + len(block) > MOST_BYTES:
            raise Problem(
                "This game has outgrown the {limit} MiB that a journal may hold.",
                limit=MOST_BYTES // 2**20,
            )
        try:
            files.write_all(self._descriptor, block)
            if durable:
                system.sync_file(self._descriptor)
        except OSError as error:
            with suppress(OSError):
                os.ftruncate(self._descriptor, self._size_bytes)
            raise cannot_write(self.path.parent, error) from error
        self._size_bytes += len(block)

    def close(self) -> None:
        """Let go of the seat, to be resumed. A journal without entries leaves no file."""
        if self._descriptor is not None:
            with suppress(OSError):
                os.close(self._descriptor)
            self._descriptor = None
            if self._size_bytes == _EMPTY_BYTES:
                self._remove()

    def finish(self, kept: bool) -> None:
        """It will not be resumed. Unless a record of the game was `kept`, the file stays."""
        self.close()  # first, since Windows cannot move an open file
        if kept:
            self._remove()
        else:
            _set_aside(self.path, ".ended")

    def _remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()


@dataclass(frozen=True)
class JournalFile:
    path: Path
    head: list[bytes]
    """The first entries: fewer, or none, if the file is damaged or a newer Lanplay's."""
    modified_s: float
    in_use: bool


def journals(home: Home) -> list[JournalFile]:
    """Every journal that has something in it, the latest first."""
    found = []
    with suppress(OSError):
        for path in home.journals.glob("*" + SUFFIX):
            with suppress(OSError):
                status = path.stat()
                if path.is_file() and status.st_size not in (0, _EMPTY_BYTES):
                    found.append(_glance(path, status.st_mtime))
    return sorted(found, key=lambda file: (file.modified_s, file.path), reverse=True)


def _glance(path: Path, modified_s: float) -> JournalFile:
    descriptor = system.open_private(path, os.O_RDONLY)
    try:
        start = os.read(descriptor, HEAD_BYTES)
        in_use = not await_lock(descriptor, 0.01)  # another listing may have it just now
    finally:
        os.close(descriptor)
    head: list[bytes] = []
    with suppress(Problem):
        head = list(islice(_entries(files.after_heading(path, start, KIND, VERSION)), HEAD_ENTRIES))
    return JournalFile(path, head, modified_s, in_use)


def _take(path: Path) -> int:
    try:
        descriptor = system.open_private(path, os.O_RDWR | os.O_APPEND)
    except OSError as error:
        raise files.cannot_read(path, error) from error
    try:
        if await_lock(descriptor, LOCK_WAIT_S):
            return descriptor
    except OSError as error:
        os.close(descriptor)
        raise cannot_write(path.parent, error) from error
    os.close(descriptor)
    raise _in_use()


def _in_use() -> Problem:
    return Problem("Another Lanplay process is playing this seat: use that one, or end it first.")


def _parse(path: Path, content: bytes) -> tuple[bytes, list[bytes], int] | None:
    """The marker, the whole entries and where they end; or None if the journal is damaged."""
    body = files.after_heading(path, content, KIND, VERSION)
    entries = list(_entries(body))
    if body is None or not entries:
        return None
    marker = body[:MARKER_BYTES]
    end = MARKER_BYTES + sum(_ENTRY.size + len(entry) for entry in entries)
    if body.find(marker, end + 1) >= 0:
        return None
    return marker, entries, len(content) - len(body) + end


def _entries(body: bytes | None) -> Iterator[bytes]:
    """Up to the first that is not whole."""
    at = MARKER_BYTES
    while body is not None and at + _ENTRY.size <= len(body):
        marker, length, checksum = _ENTRY.unpack_from(body, at)
        entry = body[at + _ENTRY.size : at + _ENTRY.size + length]
        if marker != body[:MARKER_BYTES] or len(entry) != length or checksum != _checksum(entry):
            return
        yield entry
        at += _ENTRY.size + length


def _checksum(entry: bytes) -> int:
    return zlib.crc32(entry, zlib.crc32(len(entry).to_bytes(4)))


def _set_aside(path: Path, suffix: str) -> Path:
    """Where the file now is. Nothing that was set aside earlier is replaced."""
    aside = path.with_suffix(suffix)
    if os.path.exists(aside):
        aside = path.with_name(files.fresh_name() + suffix)
    try:
        return path.rename(aside)
    except OSError:
        return path
