"""Real processes whose reader stalls, or whose laptop sleeps."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from lanplay import system
from tests.support.peers import LANPLAY, ROOT, TIMEOUT_S, assert_one_ending, lanplay, objects
from tests.system import odd_laptop

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it takes signals and /proc")


def wait_until_stuck(process):
    """A process that has work to do, and yet sleeps at every look, is waiting for its reader."""
    deadline_s, looks = time.monotonic() + TIMEOUT_S, 0
    while looks < 15:
        assert process.poll() is None and time.monotonic() < deadline_s
        state = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0]
        looks = looks + 1 if state == "S" else 0
        time.sleep(0.02)


@linux_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize(
    "words", ["solo chouffe --json", "solo chouffe --plain --name kiwi", "games --json"]
)
def test_a_signal_ends_a_process_whose_output_nobody_reads(words, stop):
    unread, output = os.pipe()
    os.set_blocking(output, False)
    with suppress(BlockingIOError):
        while True:
            os.write(output, bytes(4096))
    os.set_blocking(output, True)
    process = subprocess.Popen(
        [*LANPLAY, *words.split()],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until_stuck(process)
        process.send_signal(getattr(signal, stop))
        assert process.wait(TIMEOUT_S) in (0, 1, -signal.SIGTERM)
    finally:
        process.kill()
        process.communicate()
        os.close(unread)
        os.close(output)
    if "solo chouffe --json" in words:
        assert len(objects(lanplay("resume", "--list", "--json"))) == 1


@linux_only
def test_a_laptop_whose_clock_stood_still_in_its_sleep_comes_back(peers):
    opener = peers.host("chouffe", "--players", 2, "--auto", "plain")
    sleeper = peers.join(opener, program=odd_laptop.command(odd_laptop.stop_the_clock_in_sleep))
    sleeper.wait("ask")
    sleeper.process.send_signal(signal.SIGSTOP)
    opener.wait("away")
    sleeper.process.send_signal(signal.SIGCONT)
    opener.wait("back")
    sleeper.send({"bot": "plain"})
    assert_one_ending([opener, sleeper])


def test_windows_takes_an_invalid_argument_for_a_closed_pipe_only_where_it_can_be_one(monkeypatch):
    bare, about_a_file = OSError(errno.EINVAL, "x"), OSError(errno.EINVAL, "x", "a:b")
    ends = os.pipe()
    pipe, file = os.fstat(ends[1]), os.stat(__file__)
    for end in ends:
        os.close(end)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "fstat", lambda _stdout: pipe)
        assert system.is_closed_pipe(bare) and not system.is_closed_pipe(about_a_file)
        assert not system.is_closed_pipe(ConnectionRefusedError())
        patch.setattr(os, "fstat", lambda _stdout: file)
        assert not system.is_closed_pipe(bare)
