"""Measures of getting going: the first screen, finding a table, the first hand, coming back."""

import asyncio
import os
import pty
import select
import subprocess
import termios
import time
from collections import defaultdict
from statistics import median

from lanplay.net.discovery.finder import Finder
from tests.benchmarks.driver import SILENCE_S, Bench, expect, next_ask, now, play_turn
from tests.support.peers import LANPLAY, LOOPBACK, ROOT

TRIES = 7
IDLE_S = 10


def first_screen():
    with Bench() as bench:
        times = [time_to_lobby(bench.folder) for _try in range(TRIES)]
    yield "from the command to the lobby on screen, median", median(times), "s"


def time_to_lobby(home, source=ROOT):
    terminal, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    began_s, shown = now(), b""
    process = subprocess.Popen(
        [*LANPLAY, "--name", "kiwi", "--lang", "en", "--interface", LOOPBACK],
        cwd=source,
        stdin=device,
        stdout=device,
        env=os.environ | {"LANPLAY_HOME": str(home), "TERM": "xterm-256color"},
    )
    os.close(device)
    try:
        while b"network" not in shown:
            assert select.select([terminal], [], [], SILENCE_S)[0], shown
            shown += os.read(terminal, 1 << 16)
        return now() - began_s
    finally:
        process.kill()
        process.wait()
        os.close(terminal)


def listed():
    with Bench() as bench:
        bench.room("chouffe", 1)
        times = []
        for _try in range(TRIES):
            time.sleep(1.5)  # mDNS answers one question at most once a second
            times.append(asyncio.run(time_to_list(1)))
    yield "from looking to a table listed, median", median(times), "s"
    yield "from looking to a table listed, slowest", max(times), "s"


async def time_to_list(count):
    began_s, changed = now(), asyncio.Event()
    finder = Finder(LOOPBACK, changed.set)
    await finder.start()
    try:
        while len(finder.tables) < count:
            await asyncio.wait_for(changed.wait(), SILENCE_S)
            changed.clear()
        return now() - began_s
    finally:
        await finder.close()


def idle():
    for game in ("chouffe", "rougaille"):
        with Bench() as bench:
            table = bench.table(game, 4)
            next_ask(table)
            time.sleep(2)
            before = [peer.cpu_s() for peer in table]
            time.sleep(IDLE_S)
            spent_s = max(peer.cpu_s() - cpu_s for peer, cpu_s in zip(table, before, strict=True))
            memory_mib = max(peer.memory_mib() for peer in table)
        yield f"{game}: an idle peer of four, share of a core", 100 * spent_s / IDLE_S, "%"
        yield f"{game}: its peak memory", memory_mib, "MiB"


def first_hand():
    for count in (4, 8):
        times = []
        for _try in range(3):
            with Bench() as bench:
                table = bench.room("rougaille", count)
                time.sleep(1)  # people take longer than that to sit down
                began_s = table[0].send({"start": True})
                for _card in range(2 * count):
                    dealt = expect(table, "draw")
                times.append(max(at_s for at_s, _event in dealt) - began_s)
        yield f"from the start to every hand, {count} peers, median", median(times), "s"


def resume():
    """The player to move is killed. The clock stops when its move has reached everyone."""
    for game in ("chouffe", "rougaille"):
        times = []
        for _try in range(3):
            with Bench() as bench:
                table = bench.table(game, 4)
                mover = _play_a_while(table, game)
                mover.stop()
                returned = table[table.index(mover)] = bench.lanplay("resume", home=mover.home)
                [(_at_s, ask)] = expect([returned], "ask")
                returned.send(ask["moves"][0])
                heard = expect(table, "throw", "offer")
                times.append(max(at_s for at_s, _event in heard) - returned.began_s)
        yield f"{game}: from `resume` to playing again, median", median(times), "s"


def _play_a_while(table, game):
    """Until some way into the game, and return who is to begin a turn."""
    if game == "chouffe":
        for _turn in range(30):
            play_turn(table, defaultdict(list), 0)
    else:
        for kind in ("offer", "flip") * 3:  # too few cards to win with
            mover, moves = next_ask(table)
            mover.send(moves[-1] if kind == "offer" else {"answer": "refuse"})
            expect(table, kind)
    return next_ask(table)[0]
