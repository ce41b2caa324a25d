"""Real `lanplay --json` processes, and conditions to wait on.

    with Peers(tmp_path) as peers:
        opener = peers.host("chouffe", "--players", 2, "--auto", "plain")
        guest = peers.join(opener, "--auto", "plain")
        assert_one_ending([opener, guest])

On a `Lan`, give each peer `prefix=` (the words that run a command on a host) and `interface=None`.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from tests.support import chouffe_reader, rougaille_reader

LANPLAY = [sys.executable, "-m", "lanplay"]
ROOT = Path(__file__).parents[2]
LOOPBACK = "127.0.0.1"
TIMEOUT_S = 90
"""Only ever reached by a failing test, so it allows for a very busy machine."""
READERS = {"chouffe": chouffe_reader, "rougaille": rougaille_reader}


def lanplay(*words, home=None, env=None, stdin=b"", prefix=()):
    """Run one command to its end. No command may ever show a traceback of ours."""
    done = subprocess.run(
        [*prefix, *LANPLAY, *map(str, words)],
        input=stdin,
        capture_output=True,
        env=environment(home, env),
        cwd=ROOT,
        timeout=TIMEOUT_S,
    )
    done.out, done.err = (
        text.decode(errors="replace").replace(os.linesep, "\n")
        for text in (done.stdout, done.stderr)
    )
    assert "dispatch.py" not in done.err, done.err
    return done


def objects(done):
    return [json.loads(line) for line in done.stdout.decode().splitlines()]


def environment(home=None, extra=None):
    return os.environ | ({"LANPLAY_HOME": str(home)} if home else {}) | (extra or {})


class Peer:
    """One process. `events` is all that it has printed so far."""

    def __init__(self, command, *, name, home, env=None, **popen):
        self.name, self.home = name, home
        self.events = []
        self._cursor = 0
        self._silent = False
        self._changed = threading.Condition()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=environment(home, env),
            cwd=ROOT,
            **{"stdin": subprocess.PIPE, **popen},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        try:
            for line in self.process.stdout:
                if line.endswith(b"\n"):  # a kill may cut the last one short
                    with self._changed:
                        self.events.append(json.loads(line))
                        self._changed.notify_all()
        finally:
            with self._changed:
                self._silent = True
                self._changed.notify_all()

    def until(self, condition, what="a condition", timeout_s=TIMEOUT_S):
        """Wait until `condition()` gives something true, and return that."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._silent, timeout_s)
            result = condition()
        assert result, f"waited in vain for {what}\n{self.story()}"
        return result

    def all(self, kind, **fields):
        return [e for e in self.events if e["event"] == kind and fields.items() <= e.items()]

    def wait(self, kind, count=1, **fields):
        """The `count`th event of this kind with these fields, whenever it came."""
        what = f"{kind} {fields} number {count}"
        return self.until(lambda: self.all(kind, **fields)[count - 1 :], what)[0]

    def next(self, *kinds):
        """The next event, or the next of these kinds, after the one that this last returned."""

        def ahead():
            rest = enumerate(self.events[self._cursor :], self._cursor + 1)
            return next(((at, e) for at, e in rest if not kinds or e["event"] in kinds), None)

        self._cursor, event = self.until(ahead, f"the next of {kinds}")
        return event

    def send(self, line):
        """An object, or the very bytes to write."""
        self.process.stdin.write(
            line if isinstance(line, bytes) else json.dumps(line).encode() + b"\n"
        )
        self.process.stdin.flush()

    def play(self, choose=lambda moves: moves[-1]):
        """Answer every `ask` until the end, and return that."""
        while (event := self.next("ask", "end"))["event"] == "ask":
            self.send(choose(event["moves"]))
        return event

    @property
    def address(self):
        return f"{LOOPBACK}:{self.wait('lobby')['port']}"

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def status(self):
        """Wait for the process to exit."""
        try:
            status = self.process.wait(TIMEOUT_S)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"still running\n{self.story()}") from None
        self._reader.join(TIMEOUT_S)
        return status

    def end(self):
        """Wait for a clean finish, and return the `end` event."""
        assert self.status() == 0, self.story()
        assert self.events[-1]["event"] == "end" and not self.stderr, self.story()
        return self.events[-1]

    def failure(self):
        """Wait for exit status 1, and return the message of the `error` that came last."""
        assert self.status() == 1, self.story()
        assert self.events[-1]["event"] == "error", self.story()
        assert "Traceback" not in self.stderr, self.story()
        return self.events[-1]["message"]

    def kill(self):
        self.process.kill()
        self.status()

    def close(self):
        self.kill()
        for stream in filter(None, (self.process.stdin, self.process.stdout, self._stderr)):
            with suppress(OSError):
                stream.close()

    def story(self):
        last = "\n".join(str(event)[:300] for event in self.events[-8:])
        return f"{self.name} (status {self.process.poll()}) last printed:\n{last}\n{self.stderr}"


class Peers:
    """Starts peers, each in a home of its own unless told otherwise, and ends them all."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.started = []

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        for peer in self.started:
            peer.close()

    def start(
        self, *words, name=None, home=None, interface=LOOPBACK, prefix=(), program=LANPLAY, **more
    ):
        number = len(self.started) + 1
        name, home = name or f"p{number}", home or self.folder / f"home{number}"
        flags = ["--json", "--name", name, *(["--interface", interface] if interface else [])]
        self.started.append(Peer([*prefix, *program, *words, *flags], name=name, home=home, **more))
        return self.started[-1]

    def host(self, game, *words, **how):
        opener = self.start("host", game, *words, **how)
        opener.wait("lobby")
        return opener

    def join(self, opener, *words, **how):
        return self.start("join", opener.address, "--wait", TIMEOUT_S, *words, **how)

    def watch(self, opener, *words, **how):
        return self.start("watch", opener.address, "--wait", TIMEOUT_S, *words, **how)

    def resume(self, peer, *words, **how):
        return self.start("resume", *words, name=peer.name, home=peer.home, **how)

    def table(self, game, count, *words, auto="plain", **how):
        """So many peers on loopback, the opener first, once play has begun. `words` are its."""
        seat = ["--auto", auto] if auto else []
        opener = self.host(game, "--players", count, *words, *seat, **how)
        table = [opener, *(self.join(opener, *seat, **how) for _guest in range(count - 1))]
        for peer in table:
            peer.wait("start")
        return table


def assert_one_ending(table):
    """All finish cleanly with one result, in a game that a second reading of the rules accepts."""
    ends = [peer.end() for peer in table]
    for peer, end in zip(table, ends, strict=True):
        for field in ("digest", "winners", "scores"):
            assert end[field] == ends[0][field], (end, ends[0])
        if reader := READERS.get(peer.wait("start")["game"]):
            reader.check(peer.events)
    return ends[0]
