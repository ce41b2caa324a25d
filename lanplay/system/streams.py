"""Standard input and output: reading without blocking, and outliving whoever reads."""

from __future__ import annotations

import codecs
import errno
import os
import select
import stat
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

STDIN_CHUNK_BYTES = 16 * 1024
UNREAD_S = 1.0
"""Once asked to stop, how long to wait for a reader to make room for more output."""
_ERROR_OPERATION_ABORTED = 995


class Stdin:
    """Hands each chunk of standard input to `deliver` in the loop, and b"" at its end.

    On Unix the loop itself watches a pipe or a terminal, which spares each move a change of
    thread. Windows can only watch sockets, so there a thread reads. What is typed at
    a Windows console is handed over in UTF-8, as `sys.stdin.encoding` says.
    """

    def __init__(self, loop: AbstractEventLoop, deliver: Callable[[bytes], None]) -> None:
        self._loop = loop
        self._deliver = deliver
        self._wanted = self._watched = self._reading = self._ended = False
        self._mode = 0
        self._console = codecs.getincrementaldecoder("utf-16-le")("replace")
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
        """Stop reading. A chunk that is being read may still be delivered."""
        self._wanted = False
        if self._watched:
            self._watched = False
            self._loop.remove_reader(0)

    def _read(self) -> bytes | None:
        """A chunk, b"" at the end, or None if there is nothing yet."""
        if sys.platform == "win32" and stat.S_ISCHR(self._mode):
            return _read_console(self._console)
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


def _read_console(decoder: codecs.IncrementalDecoder) -> bytes | None:
    """A line from a Windows console. `os.read` would give it in a code page of 256 characters."""
    if sys.platform != "win32":
        raise OSError("only Windows has such consoles")
    import ctypes
    import msvcrt
    from ctypes import wintypes

    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    units, count = ctypes.create_string_buffer(STDIN_CHUNK_BYTES), wintypes.DWORD()
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(0))
    ctypes.set_last_error(0)
    kernel.ReadConsoleW(handle, units, len(units) // 2, ctypes.byref(count), None)
    if not count.value:  # Ctrl-C ends the read, but not the input
        return None if ctypes.get_last_error() == _ERROR_OPERATION_ABORTED else b""
    text = decoder.decode(units.raw[: 2 * count.value])
    return b"" if text.startswith("\x1a") else text.encode() or None  # Ctrl-Z is the end


def is_closed_pipe(error: OSError) -> bool:
    """Whether this error says no more than that the reader of standard output has gone."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        # That is what the C library makes of a closed pipe, but also of a bad file name and more.
        with suppress(OSError):
            is_bare = error.filename is None and getattr(error, "winerror", None) is None
            return is_bare and stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError | ConnectionResetError)


def drop_unread_output() -> bool:
    """Discard from now on any output that nobody reads, and say whether there was such.

    A write that was waiting for the reader, and that a signal interrupted, then returns at once.
    Windows cannot tell whether a write would wait.
    """
    dropped = False
    if sys.platform != "win32":
        for descriptor in (1, 2):
            with suppress(OSError):
                if not select.select([], [descriptor], [], UNREAD_S)[1]:
                    with open(os.devnull, "wb") as nowhere:
                        os.dup2(nowhere.fileno(), descriptor)
                    dropped = True
    return dropped
