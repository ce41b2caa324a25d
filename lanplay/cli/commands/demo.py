"""`lanplay demo`: three real peer processes play a game on this machine, and agree on it."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, redirect_stderr
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

import lanplay
from lanplay import system
from lanplay.app.plans import Search
from lanplay.cli import flags, output
from lanplay.cli.usage import as_usage
from lanplay.engine import Event, Game, guard
from lanplay.engine.board import presenter_of
from lanplay.engine.setup import check_seats, settle_options, title_of
from lanplay.games import OURS
from lanplay.games.files import names_a_file
from lanplay.store.home import Home
from lanplay.store.settings import Settings, load_settings, save_settings
from lanplay.text import Problem, _

NAMES = ("kiwi", "dodo", "gnome")
LOOPBACK = "127.0.0.1"
PACE = 0.7
"""Of a bot's usual pause: there is only watching to do."""
SILENCE_S = 60
DIGEST_CHARS = 32
"""As many as a terminal shows, so that no row wraps."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    first = next(iter(OURS))
    parser.add_argument(
        "game", nargs="?", default=first, metavar="GAME", help=_("which game ({game})", game=first)
    )
    flags.add_plain(parser)


def run(args: argparse.Namespace) -> int:
    rules = flags.named_game(args.game)
    with as_usage():
        check_seats(rules, settle_options(rules, {}), len(NAMES))
    on_screen = output.has_terminal() and not (args.json or args.plain)
    system.interrupt_on_stop()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lanplay-demo-")))
        pause_s = presenter_of(rules).bot_pause_s * PACE if on_screen else 0
        peers, address = _seat(stack, folder, args.game, pause_s)
        if on_screen:
            if not _watch(peers, address, rules, Home(folder / "spectator")):
                print(_("You left before the end. `lanplay` opens a table of your own."))
                return 0
        elif args.json:
            for event in peers[0].game():
                output.emit([event])
        else:
            _narrate(peers, rules)
        _conclude(peers, as_json=args.json)
    return 0


class _Peer:
    """A `lanplay --json` process with a home of its own."""

    def __init__(self, name: str, words: Sequence[str], folder: Path) -> None:
        self.name = name
        self.end: Event | None = None
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        own = ["--json", "--name", name, "--auto", "plain", "--interface", LOOPBACK]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lanplay", *words, *own],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(lanplay.__file__).parents[1],  # so that `-m` finds this very Lanplay
            env=os.environ | {"LANPLAY_HOME": str(folder / name), "LANPLAY_CODE": ""},
        )
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        """At once, since a peer whose output is not read comes to a halt."""
        assert self.process.stdout is not None
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def next(self) -> Event:
        try:
            event: Event = json.loads(self._lines.get(timeout=SILENCE_S))
        except (Empty, ValueError):
            raise Problem("The demo's peer {name} stopped: try again.", name=self.name) from None
        if event["event"] == "error":
            raise Problem(
                "The demo's peer {name} stopped: {cause}", name=self.name, cause=event["message"]
            )
        if event["event"] == "end":
            self.end = event
        return event

    def game(self) -> Iterator[Event]:
        """The events that are still to come before `end`."""
        while self.end is None and (event := self.next())["event"] != "end":
            yield event

    def result(self) -> Event:
        while self.end is None:
            self.next()
        return self.end

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def _seat(stack: ExitStack, folder: Path, game: str, pause_s: float) -> tuple[list[_Peer], str]:
    """Guests come by address, so the demo needs no multicast."""

    def start(name: str, *words: str) -> _Peer:
        peer = _Peer(name, [*words, "--bot-pause", str(pause_s)], folder)
        stack.callback(peer.stop)
        return peer

    if names_a_file(game):
        game = os.path.abspath(os.path.expanduser(game))
    table = _("Demo: three processes, no server")
    opener = start(NAMES[0], "host", game, "--players", str(len(NAMES)), "--table", table)
    address = f"{LOOPBACK}:{opener.next()['port']}"
    return [opener, *(start(n, "join", address, "--game", game) for n in NAMES[1:])], address


def _watch(peers: Sequence[_Peer], address: str, rules: type[Game], home: Home) -> bool:
    """Whether the game had ended when the screen was closed."""
    from lanplay.tui.launch import launch

    print(_("Seating three peers..."))
    mine = load_settings(Home.find())[0]
    save_settings(home, Settings(ascii=mine.ascii, bell=False, guided=(rules.name,)))
    while peers[0].next()["event"] != "start":
        pass
    plan = Search(address, watching=True, rules=rules)
    with redirect_stderr(io.StringIO()):  # its last word names a record that is about to go
        launch(plan, home, name=_("spectator"), interface=LOOPBACK, plain=False)
    try:
        peers[0].process.wait(timeout=1)
    except subprocess.TimeoutExpired:
        return False
    return True


def _narrate(peers: Sequence[_Peer], rules: type[Game]) -> None:
    print(
        _(
            "Three processes play {game} on {address}, with no server. This is what {name} sees.",
            game=title_of(rules),
            address=LOOPBACK,
            name=peers[0].name,
        )
    )
    for event in peers[0].game():
        if event["event"] == "start":
            print(_("The seats were drawn: {names}.", names=", ".join(event["players"])))
        elif event["event"] not in ("lobby", "notice", "away", "back") and (
            sentence := guard.narrate(rules, event)
        ):
            print(sentence, flush=True)


def _conclude(peers: Sequence[_Peer], *, as_json: bool) -> None:
    digests = {peer.name: peer.result()["digest"] for peer in peers}
    end = peers[0].result()
    if as_json:
        output.emit([end | {"record": None, "digests": digests}])
    else:
        rows = [
            [
                peer.name,
                str(end["scores"][peer.name]),
                _("won") if peer.name in end["winners"] else "",
                digests[peer.name][: DIGEST_CHARS if output.has_terminal() else None],
            ]
            for peer in peers
        ]
        heading = [_("peer"), _("score"), "", _("digest")]
        print("", *output.columns([heading, *rows], right=[1]), sep="\n")
    if len(set(digests.values())) > 1:
        raise Problem("The peers do not agree on the game: that is a fault in Lanplay.")
    if not as_json:
        print(_("All three checked every move and came to the same digest."))
