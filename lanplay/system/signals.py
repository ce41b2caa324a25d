"""Ends the program when it is asked to, even while it is stuck on output that nobody reads."""

from __future__ import annotations

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from lanplay.system.streams import UNREAD_S, drop_unread_output

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

STUCK_S = 3.0
"""On Windows, how long the program may take to notice Ctrl-C before it is ended outright."""

_noticed = threading.Event()


def on_stop(
    loop: AbstractEventLoop,
    stop: Callable[[], object],
    interrupt: Callable[[], object] | None = None,
) -> None:
    """Call `stop` in the loop on termination, a closed window, or Ctrl-C without `interrupt`."""
    actions = dict.fromkeys(_stop_signals(), stop) | {signal.SIGINT: interrupt or stop}

    # The loop cannot act while it is inside a write, but Python runs this in the middle of one.
    def notice(number: int, _frame: object) -> None:
        action = actions[signal.Signals(number)]
        if sys.platform == "win32":
            _noticed.set()
            if not loop.is_closed():
                loop.call_soon_threadsafe(action)
        elif action is stop:
            _keep_output_moving()
        elif drop_unread_output():  # nobody would see the question that `interrupt` asks
            loop.call_soon_threadsafe(stop)

    for number, action in actions.items():
        if sys.platform != "win32":
            loop.add_signal_handler(number, action)  # the loop hears of it through a socket
        signal.signal(number, notice)
    _exit_if_stuck()


def interrupt_on_stop() -> None:
    """Outside an event loop, make the other stop signals unwind the stack as Ctrl-C does."""

    def unwind(_number: int, _frame: object) -> None:
        _noticed.set()
        _keep_output_moving()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, *_stop_signals()):
        signal.signal(number, unwind)
    _exit_if_stuck()


def _stop_signals() -> list[signal.Signals]:
    """Termination and a closed window. Under nohup, the second is to be ignored."""
    if sys.platform == "win32":
        return [signal.SIGTERM, signal.SIGBREAK]
    elif signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:  # noqa: RET505
        return [signal.SIGTERM]
    else:
        return [signal.SIGTERM, signal.SIGHUP]


def _keep_output_moving() -> None:
    """From now until the end, interrupt any write now and then, to see if it still has a reader."""
    if sys.platform != "win32":

        def look(_number: int, _frame: object) -> None:
            drop_unread_output()
            signal.setitimer(signal.ITIMER_REAL, UNREAD_S)

        signal.signal(signal.SIGALRM, look)
        signal.setitimer(signal.ITIMER_REAL, UNREAD_S)
        atexit.register(signal.setitimer, signal.ITIMER_REAL, 0)


@cache
def _exit_if_stuck() -> None:
    """On Windows no signal interrupts a write, so the console's own thread keeps watch.

    Ending outright loses nothing, since a journal is written to survive a crash.
    """
    if sys.platform == "win32":
        import ctypes

        def exit_unless_noticed() -> None:
            if not _noticed.wait(STUCK_S):
                os._exit(1)

        def on_console_event(_event: int) -> bool:
            _noticed.clear()
            threading.Thread(target=exit_unless_noticed, daemon=True).start()
            return False  # so that Python's handler is called next

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        atexit.register(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
