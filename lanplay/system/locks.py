"""Gives a file to one process at a time, even on a share whose server has no locks.

The system's own lock is the best, since it ends when its process dies. Where the volume refuses it,
two things take its place. A stand-in file in this computer's temporary folder is locked, which
keeps this computer's other processes out. A note beside the file names this computer, which keeps
other computers out. Only the holder of the stand-in touches the note, so a note with this
computer's name was left by a process that died.
"""

import os
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from lanplay.system.disk import open_private
from lanplay.text import Problem
from lanplay.text.names import harmless

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

NOTE_SUFFIX = ".held"
NOTE_BYTES = 4096
# Windows keeps readers out of a locked range, so the lock is on a byte that no file reaches.
_LOCKED_BYTE = 2**31 - 2


class HeldElsewhere(Problem):
    """Another computer has left its note beside the file. It may have crashed since."""


class LockedFile:
    """An open file that no other Lanplay process holds, until it is closed."""

    def __init__(self, descriptor: int, release: ExitStack) -> None:
        self.descriptor = descriptor
        self._release = release

    def close(self) -> None:
        with suppress(OSError):
            self._release.close()


def open_locked(path: Path, flags: int, wait_s: float) -> LockedFile | None:
    """Open and lock a file, or return None if another process here keeps it for so long.

    The flags must allow writing, or NFS refuses the lock. Raises `OSError` or `HeldElsewhere`.
    """
    deadline_s = time.monotonic() + wait_s
    with ExitStack() as release:
        descriptor = open_private(path, flags)
        release.callback(os.close, descriptor)
        while True:
            is_late = time.monotonic() > deadline_s
            try:
                if _try_any_lock(descriptor, path, release):
                    return LockedFile(descriptor, release.pop_all())
            except HeldElsewhere:
                if is_late:
                    raise
            if is_late:
                return None
            time.sleep(0.005)


def is_locked(path: Path, wait_s: float) -> bool:
    """Whether a running process is known to hold the file for so long."""
    try:
        file = open_locked(path, os.O_RDWR, wait_s)
    except (OSError, HeldElsewhere):
        return False  # whoever goes on to open it is told what is in the way
    if file is not None:
        file.close()
    return file is None


def _try_any_lock(descriptor: int, path: Path, release: ExitStack) -> bool:
    with suppress(OSError):
        return _try_system_lock(descriptor)
    with ExitStack() as attempt:
        stand_in = _stand_in_for(path)
        local = open_private(stand_in, os.O_RDWR | os.O_CREAT)
        attempt.callback(os.close, local)
        if not _try_system_lock(local):
            return False
        attempt.callback(_leave_note(path, stand_in).unlink)
        release.push(attempt.pop_all())
    return True


def _try_system_lock(descriptor: int) -> bool:
    """Take the exclusive lock if it is free. Raises `OSError` where the volume has no locks."""
    try:
        if sys.platform == "win32":
            position = os.lseek(descriptor, 0, os.SEEK_CUR)
            os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(descriptor, position, os.SEEK_SET)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _stand_in_for(path: Path) -> Path:
    import hashlib
    import tempfile

    folder = Path(tempfile.gettempdir(), "lanplay-locks")
    if sys.platform != "win32":  # where users share the temporary folder
        folder = folder.with_name(f"{folder.name}-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    return folder / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]


def _leave_note(path: Path, stand_in: Path) -> Path:
    """Write the note, or adopt this computer's own. It names the stand-in that guards it."""
    import socket

    note = path.with_name(path.name + NOTE_SUFFIX)
    ours = os.fsencode(f"{socket.gethostname()}\n{stand_in}\n")
    try:
        with open(open_private(note, os.O_WRONLY | os.O_CREAT | os.O_EXCL), "wb") as file:
            file.write(ours)
    except FileExistsError:
        found = b""
        with suppress(FileNotFoundError), open(open_private(note, os.O_RDONLY), "rb") as file:
            found = file.read(NOTE_BYTES)
        if found != ours:
            raise HeldElsewhere(
                "Lanplay on {computer} took {path}: end it there. If it no longer runs, delete "
                "{note}.",
                computer=harmless(found.partition(b"\n")[0].decode(errors="replace"))[:60] or "?",
                path=path,
                note=note,
            ) from None
    return note
