"""Starting, a player's memory and the work of a move, beside the first release."""

import compileall
from collections import defaultdict
from statistics import median

from tests.benchmarks.driver import Bench, Process, expect, play_turn
from tests.benchmarks.starting import time_to_lobby
from tests.support.peers import LANPLAY, LOOPBACK, ROOT
from tests.support.released import unpack_release

TRIES = 81
"""With 11, the ratio of two start-up times varies by a fifth from run to run."""
GAMES, TURNS = 3, 56


def beside_the_first_release():
    """Both are compiled, as an installer would. They take turns, after one try to warm up."""
    with Bench() as bench:
        old = unpack_release(bench.folder / "release")
        for source in (ROOT, old):
            compileall.compile_dir(source / "lanplay", quiet=1)
        samples = defaultdict(list)
        for _try in range(1 + TRIES):
            for source in (ROOT, old):
                home = bench.folder / f"home of {source.name}"
                samples["to the lobby on screen", "s", source].append(time_to_lobby(home, source))
                took_s, memory_mib = _open_a_table(home, source)
                samples["to an open table", "s", source].append(took_s)
                samples["peak memory at a first move", "MiB", source].append(memory_mib)
    for label, unit in dict.fromkeys(key[:2] for key in samples):
        ours, theirs = (median(samples[label, unit, source][1:]) for source in (ROOT, old))
        yield f"{label}, median", ours, unit
        yield "that, over the first release's", ours / theirs, "times"


def work_beside_the_first_release():
    """Four peers' processor time for three throws and a score. The two tables take turns."""
    work_ms = defaultdict(list)
    with Bench() as bench:
        old = unpack_release(bench.folder / "release")
        for _game in range(GAMES):
            with Bench() as ours, Bench(source=old) as theirs:
                tables = {ROOT: ours.table("chouffe", 4), old: theirs.table("chouffe", 4)}
                for _turn in range(TURNS):
                    for source, table in tables.items():
                        before_s = sum(peer.cpu_s() for peer in table)
                        play_turn(table, defaultdict(list), 0.002)
                        work_ms[source].append(1000 * (sum(p.cpu_s() for p in table) - before_s))
    yield "four peers' work for a turn of Chouffe, median", median(work_ms[ROOT]), "ms"
    yield "that, over the first release's", median(work_ms[ROOT]) / median(work_ms[old]), "times"


def _open_a_table(home, source):
    words = f"host rougaille --bots 1 --json --name kiwi --interface {LOOPBACK}".split()
    peer = Process([*LANPLAY, *words], {"LANPLAY_HOME": str(home)}, source)
    try:
        [(opened_s, _lobby)] = expect([peer], "lobby")
        peer.send({"start": True})
        expect([peer], "ask")
        return opened_s - peer.began_s, peer.memory_mib()
    finally:
        peer.stop()
