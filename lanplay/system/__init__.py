"""Everything that differs between Linux, macOS and Windows."""

from __future__ import annotations

import errno
import locale
import os
import signal
import stat
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from socket import socket

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

STDIN_CHUNK_BYTES = 16 * 1024
# Windows keeps readers out of a locked range, so the lock is on a byte that no file reaches.
_LOCKED_BYTE = 2**31 - 2
_IPPROTO_IP, _IP_MULTICAST_ALL = 0, 49  # Linux's; Python does not name the second


def data_folder() -> Path:
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = Path(os.environ.get("XDG_DATA_HOME", ""))
        if not base.is_absolute():
            base = Path.home() / ".local" / "share"
    return base / "lanplay"


def open_private(path: Path, flags: int) -> int:
    """A new file is its owner's alone: by its mode, or on Windows by its folder's access list."""
    if sys.platform == "win32":
        flags |= os.O_BINARY
    else:
        flags |= os.O_NONBLOCK  # a named pipe in a file's place would never open
    return os.open(path, flags, 0o600)


def keep_private(path: Path) -> None:
    """Take back what a copy or a backup has let other users do."""
    if sys.platform != "win32":
        with suppress(OSError):
            if path.stat().st_mode & 0o077:
                path.chmod(0o600)


def try_lock(descriptor: int) -> bool:
    """Take a file's exclusive lock. It ends when the file is closed or the process dies."""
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


def sync_file(descriptor: int) -> None:
    """Return once what was written would survive a power cut."""
    if sys.platform == "linux":
        os.fdatasync(descriptor)
    elif sys.platform == "darwin":
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # fsync stops at the drive's own cache
        except OSError:
            os.fsync(descriptor)  # network and FAT volumes offer no more
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows cannot open a folder, and some file systems refuse."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _means(error: OSError, *names: str) -> bool:
    """Windows sockets have numbers of their own, under names that begin with WSA."""
    numbers = {getattr(errno, prefix + name, -1) for name in names for prefix in ("", "WSA")}
    return error.errno in numbers or getattr(error, "winerror", None) in numbers


def is_disk_full(error: OSError) -> bool:
    return _means(error, "ENOSPC", "EDQUOT", "EFBIG")


def is_port_in_use(error: OSError) -> bool:
    return _means(error, "EADDRINUSE")


def is_foreign_address(error: OSError) -> bool:
    """No interface of this machine has the address."""
    return _means(error, "EADDRNOTAVAIL")


def is_unreachable(error: OSError) -> bool:
    """There is no route."""
    return _means(error, "EHOSTUNREACH", "ENETUNREACH")


def is_local_network_denied(error: Exception | None) -> bool:
    """macOS reports a missing permission as a missing route, even to a multicast group."""
    on_macos = sys.platform == "darwin"
    return on_macos and isinstance(error, OSError) and is_unreachable(error)


def hear_only_joined_groups(ear: socket) -> None:
    """Linux otherwise gives a socket what any other socket has joined, on any interface."""
    if sys.platform == "linux":
        with suppress(OSError):
            ear.setsockopt(_IPPROTO_IP, _IP_MULTICAST_ALL, 0)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, ConnectionError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL
    )


def on_stop(
    loop: AbstractEventLoop,
    stop: Callable[[], object],
    interrupt: Callable[[], object] | None = None,
) -> None:
    """Call `stop` in the loop on termination, a closed window, or Ctrl-C without `interrupt`."""
    on_ctrl_c = interrupt or stop
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_frame: loop.call_soon_threadsafe(on_ctrl_c))
        for number in (signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_frame: loop.call_soon_threadsafe(stop))
    else:
        loop.add_signal_handler(signal.SIGINT, on_ctrl_c)
        loop.add_signal_handler(signal.SIGTERM, stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            loop.add_signal_handler(signal.SIGHUP, stop)


def interrupt_on_stop() -> None:
    """Outside an event loop: make the other stop signals unwind the stack as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)


class Stdin:
    """Hands each chunk of standard input to `deliver` in the loop, and b"" at its end.

    On Unix the loop itself watches a pipe or a terminal, which spares each move a change of
    thread. Windows can only watch sockets, so there a thread reads.
    """

    def __init__(self, loop: AbstractEventLoop, deliver: Callable[[bytes], None]) -> None:
        self._loop = loop
        self._deliver = deliver
        self._wanted = self._watched = self._reading = self._ended = False
        self._mode = 0
        # Python leaves this None if descriptor 0 was closed, and by now 0 may be another file.
        if sys.__stdin__ is not None:
            with suppress(OSError):
                self._mode = os.fstat(0).st_mode
        self._watchable = sys.platform != "win32" and (
            stat.S_ISFIFO(self._mode)
            or stat.S_ISSOCK(self._mode)
            or (stat.S_ISCHR(self._mode) and os.isatty(0))
        )

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self._mode)

    def resume(self) -> None:
        self._wanted = True
        if self._ended or self._watched or self._reading:
            return
        if self._watchable:
            self._watched = True
            self._loop.add_reader(0, self._on_readable)
        else:
            self._reading = True
            # A daemon: a read that never returns must not keep the process alive.
            threading.Thread(target=self._read_on_thread, daemon=True).start()

    def pause(self) -> None:
        """A chunk that is being read may still be delivered."""
        self._wanted = False
        if self._watched:
            self._watched = False
            self._loop.remove_reader(0)

    def _read(self) -> bytes | None:
        try:
            return os.read(0, STDIN_CHUNK_BYTES) if self._mode else b""
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def _on_readable(self) -> None:
        self._hand_over(self._read())

    def _read_on_thread(self) -> None:
        chunk = self._read()
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._hand_over, chunk)

    def _hand_over(self, chunk: bytes | None) -> None:
        self._reading = False
        if chunk == b"":
            self._ended = True
            self.pause()
        if chunk is not None:
            self._deliver(chunk)
        if self._wanted:
            self.resume()


def login_name() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""


def languages() -> list[str]:
    """The user's languages in order of preference, as codes like `fr`."""
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    chosen = next(filter(None, map(os.environ.get, variables)), "")
    tags = [*os.environ.get("LANGUAGE", "").split(":"), chosen or _desktop_language()]
    return [tag.replace("-", "_").split("_")[0].split(".")[0].lower() for tag in tags if tag]


def _desktop_language() -> str:
    """macOS terminals put the language in LANG. Windows has no such variable."""
    tag = ""
    if sys.platform == "win32":
        import ctypes

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return tag
