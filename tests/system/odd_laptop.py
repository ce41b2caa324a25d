"""Lanplay on a computer with a peculiarity: `python -m tests.system.odd_laptop ODDITY WORD...`."""

import errno
import os
import sys
import time

from lanplay.cli import main


def refuse_locks(patch=setattr, number=errno.ENOLCK):
    """The home is on a share whose server has no locks. Other folders keep theirs."""
    import fcntl

    flock = fcntl.flock

    def on_a_share(descriptor, how):
        status = os.fstat(descriptor)
        for folder, _folders, names in os.walk(os.environ["LANPLAY_HOME"]):
            if status.st_ino in (entry.inode() for entry in os.scandir(folder) if names):
                raise OSError(number, os.strerror(number))
        flock(descriptor, how)

    patch(fcntl, "flock", on_a_share)


def stop_the_clock_in_sleep():
    """As on macOS and Linux. A process at a table looks at the clock at least once a second."""
    monotonic = time.monotonic
    last_s, slept_s = monotonic(), 0

    def awake_time():
        nonlocal last_s, slept_s
        now_s = monotonic()
        if now_s - last_s > 3:
            slept_s += now_s - last_s
        last_s = now_s
        return now_s - slept_s

    time.monotonic = awake_time


def command(oddity):
    return [sys.executable, "-m", "tests.system.odd_laptop", oddity.__name__]


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
