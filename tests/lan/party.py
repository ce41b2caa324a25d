"""Real peers on a `Lan`, played by hand so that a fault strikes at a known point of the game."""

import itertools
import signal
import sys
import time
from contextlib import contextmanager

from tests.support.peers import TIMEOUT_S, Peer, assert_one_ending, lanplay, objects

GAMES = ["chouffe", "rougaille"]
OPENING_MOVES = {"chouffe": 9, "rougaille": 1}
"""Well into the game, yet too few for anyone to have been put out by its rules."""
SHORT_PATIENCE_S = 5


def eventually(condition, what):
    """For a condition on several processes at once."""
    deadline_s = time.monotonic() + TIMEOUT_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, f"waited in vain for {what()}"
        time.sleep(0.01)
    return result


@contextmanager
def outlasting_patience():
    """No event says that nobody is being dropped, so this lasts until somebody would have been."""
    end_s = time.monotonic() + SHORT_PATIENCE_S + 2
    yield
    time.sleep(max(0, end_s - time.monotonic()))


def pending_ask(peer):
    asks = peer.all("ask")
    return asks[-1] if len(asks) > getattr(peer, "answered", 0) else None


def to_move(table):
    return eventually(
        lambda: next(filter(pending_ask, table), None),
        lambda: "an ask\n" + "\n".join(peer.story() for peer in table),
    )


def answer(peer, choose=lambda moves: moves[0]):
    move = choose(pending_ask(peer)["moves"])
    peer.answered = len(peer.all("ask"))
    peer.send(move)


def play(table, moves):
    """Returns once the move after these is asked for."""
    for _ in range(moves):
        answer(to_move(table))
    return to_move(table)


def hand_to_bots(table):
    for peer in table:
        peer.send({"bot": "plain"})


def finish(table, left=(), alongside=()):
    """Bots play on, as they already do `alongside`. All end alike, having lost only these."""
    hand_to_bots(table)
    table = [*table, *alongside]
    end = assert_one_ending(table)
    for peer in table:
        assert {event["player"] for event in peer.all("left")} == {each.name for each in left}
    return end


def sleep(peer):
    peer.process.send_signal(signal.SIGSTOP)


def wake(peer):
    peer.process.send_signal(signal.SIGCONT)


class Party:
    """Nobody is told an address unless a test says so: they find each other by mDNS."""

    def __init__(self, lan, peers):
        self.lan, self.peers = lan, peers

    def start(self, host, *words, **how):
        peer = self.peers.start(*words, **{"interface": None, "prefix": self.lan.on(host), **how})
        peer.host = host
        return peer

    def host(self, host, game, *words, **how):
        opener = self.start(host, "host", game, *words, **how)
        opener.wait("lobby")
        return opener

    def join(self, host, *words, **how):
        return self.start(host, "join", "--wait", TIMEOUT_S, *words, **how)

    def resume(self, peer, host=None):
        return self.start(host or peer.host, "resume", name=peer.name, home=peer.home)

    def address(self, peer):
        return f"{self.lan.address(peer.host)}:{peer.wait('lobby')['port']}"

    def seat(self, game, hosts, patience_s=600):
        """A peer on each of these hosts, the opener first, once play has begun."""
        words = ["--players", len(hosts), "--patience", patience_s]
        table = [self.host(hosts[0], game, *words), *map(self.join, hosts[1:])]
        for peer in table:
            peer.wait("start")
        return table

    def mid_game(self, game, patience_s=600):
        table = self.seat(game, self.lan.hosts, patience_s)
        play(table, OPENING_MOVES[game])
        return table

    def run(self, host, *words):
        return lanplay(*words, prefix=self.lan.on(host))

    def listed(self, host, count=None):
        """The tables that a host sees, once there are so many. A busy machine gets longer looks."""
        seen, waits = [], itertools.count(1)

        def look():
            seen[:] = objects(self.run(host, "list", "--json", "--wait", next(waits)))
            return count is None or len(seen) == count

        eventually(look, lambda: f"{count} tables, not {seen}")
        return seen

    def doctor_says(self, host, phrase, *words, troubles=None):
        """The finding with this phrase. On a busy machine the doctor may need a second look."""
        findings = []

        def look():
            lines = objects(self.run(host, "doctor", "--json", "--wait", 2, *words))
            findings[:] = [line for line in lines if line["event"] == "finding"]
            count = sum(each["status"] != "ok" for each in findings)
            said = [each for each in findings if phrase in each["message"]]
            return troubles in (None, count) and said

        return eventually(look, lambda: f"{phrase!r} among {findings}")[0]

    def script(self, host, source, *words, **popen):
        """A Python program, once it has printed the event `ready`."""
        command = [*self.lan.on(host), sys.executable, "-c", source, *words]
        program = Peer(command, name="script", home=self.peers.folder / "script", **popen)
        self.peers.started.append(program)
        program.wait("ready")
        return program
