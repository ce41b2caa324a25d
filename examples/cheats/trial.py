"""One cheat at a table of real processes, on this machine's loopback alone."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from .crook import CROOK, FRIEND, HUNG_UP, STRUCK, Crook, Fate, Gang
from .gallery import EXAMPLES, game_of

HONEST = ("kiwi", "dodo", "tangue")
LOOPBACK = "127.0.0.1"
LANPLAY = (sys.executable, "-m", "lanplay")
PATIENCE_S = 5
SILENCE_S = 90
GAMES = 20
"""A cheat may need luck to get its chance, such as a player who passes."""

Event = dict[str, Any]


class Mistrial(Exception):
    """The trial could not be held, which says nothing of the cheat."""


@dataclass(frozen=True)
class Witness:
    name: str
    events: Sequence[Event]
    status: int
    stderr: str
    record: Path | None
    verdict: Event | None
    """What `lanplay verify --json` says of its record, if it wrote one."""

    def all(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]


@dataclass(frozen=True)
class Trial:
    honest: Sequence[Witness]
    crook: Witness

    @property
    def struck(self) -> bool:
        return self._boasts(STRUCK)

    def hung_up(self, witness: Witness) -> bool:
        """Only the crook can tell: an honest peer does not trouble its player with it."""
        return self._boasts(HUNG_UP.format(player=witness.name))

    def _boasts(self, message: str) -> bool:
        return any(notice["message"] == message for notice in self.crook.all("notice"))


def players_of(cheat: type[Crook]) -> tuple[Sequence[str], Sequence[str]]:
    """The honest players and the crooks, who are outnumbered by one."""
    return (HONEST, (CROOK, FRIEND)) if issubclass(cheat, Gang) else (HONEST[:2], (CROOK,))


def hold_trial(cheat: type[Crook], folder: Path) -> Trial:
    """The first game in which the cheat gets its chance. Every home is made under `folder`."""
    for number in range(1, GAMES + 1):
        trial = _play(cheat, folder.resolve() / f"game-{number}")
        if trial.struck:
            return trial
        for witness in trial.honest:
            if witness.status:
                raise Mistrial(f"{witness.name} stopped too soon ({_last_line(witness.stderr)})")
    raise Mistrial(f"{CROOK} got no chance to cheat in {GAMES} games")


def _play(cheat: type[Crook], folder: Path) -> Trial:
    game = game_of(cheat)
    honest, crooks = players_of(cheat)
    opener, *guests = (*crooks, *honest) if cheat.opens else (*honest, *crooks)
    patience = ["--patience", str(PATIENCE_S)] if cheat.fate is Fate.DROPPED else []
    with ExitStack() as stack:
        peers: dict[str, _Peer] = {}

        def seat(name: str, *words: str) -> Event:
            program = (sys.executable, "-m", "cheats.peer", cheat.name)
            peers[name] = _Peer(name, [*(program if name in crooks else LANPLAY), *words], folder)
            stack.callback(peers[name].stop)
            return peers[name].waiting()

        port = seat(opener, "host", game, "--players", str(1 + len(guests)), *patience)["port"]
        for guest in guests:
            seat(guest, "join", f"{LOOPBACK}:{port}", "--game", game, "--wait", str(SILENCE_S))
        for name in honest:
            peers[name].finish()
        if cheat.fate is Fate.REFUSED:
            peers[CROOK].finish()
    with ThreadPoolExecutor() as pool:
        witnesses = list(pool.map(lambda name: peers[name].testify(game), honest))
    return Trial(witnesses, peers[CROOK].testify(game, with_record=cheat.fate is Fate.REFUSED))


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2] or "it gave no reason"


class _Peer:
    def __init__(self, name: str, command: Sequence[str], folder: Path) -> None:
        self._name = name
        self._events: list[Event] = []
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._environment = os.environ | {
            "LANPLAY_HOME": str(folder / name),
            "LANPLAY_CODE": "",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(EXAMPLES), os.getenv("PYTHONPATH")])),
        }
        folder.mkdir(parents=True, exist_ok=True)
        self._stderr = folder / f"{name}.stderr"
        with self._stderr.open("wb") as stderr:
            self._process = subprocess.Popen(
                [*command, "--json", "--name", name, "--auto", "random", "--interface", LOOPBACK],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                env=self._environment,
            )
        Thread(target=self._read, daemon=True).start()

    def waiting(self) -> Event:
        while event := self._next():
            if event["event"] == "lobby":
                return event
        self.finish()
        raise Mistrial(f"{self._name} found no seat ({_last_line(self._complaints())})")

    def finish(self) -> None:
        while self._next():
            pass
        self._process.wait()

    def stop(self) -> None:
        self._process.kill()
        self.finish()

    def testify(self, game: str, *, with_record: bool = True) -> Witness:
        record = next((event["record"] for event in self._events if event.get("record")), None)
        verdict = None
        if record and with_record:
            command = [*LANPLAY, "verify", record, "--game", game, "--json"]
            done = subprocess.run(command, capture_output=True, env=self._environment)
            verdict = json.loads(done.stdout)
        path = Path(record) if record else None
        status = self._process.returncode
        return Witness(self._name, self._events, status, self._complaints(), path, verdict)

    def _complaints(self) -> str:
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    def _read(self) -> None:
        """At once, since a peer whose output is not read comes to a halt."""
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def _next(self) -> Event | None:
        try:
            line = self._lines.get(timeout=SILENCE_S)
        except Empty:
            raise Mistrial(f"{self._name} has said nothing for {SILENCE_S} seconds") from None
        if not line.endswith(b"\n"):
            self._lines.put(b"")
            return None
        self._events.append(json.loads(line))
        return self._events[-1]
