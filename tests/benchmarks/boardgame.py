"""Lanplay beside boardgame.io: one dice game, four players in separate processes, one driver.

    python -m tests.benchmarks.boardgame [--games N] [--lean]

The tables sit side by side and play one turn each in rotation, so all meet the same machine. A
time runs from a move on one stdin to its event on all four stdouts. Bytes are what the kernel
says that the table's TCP sockets sent (the server's included), heartbeats and TLS too.
boardgame.io stores nothing, so the ratios are for homes on a RAM disk. The bare peers are
`bare_peer.py`: what is left of a move without the rules and the checks.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.driver import (
    CACHE,
    RAM_DISK,
    Bench,
    enter_own_network,
    expect,
    p99,
    play_turn,
    traffic,
)

VERSION = "0.50.2"
SCRIPTS = Path(__file__).with_name("boardgame_io")
MODULES = CACHE / f"boardgame.io-{VERSION}" / "node_modules"
PLAYERS, TURNS, MOVES_A_TURN = 4, 60, 4
HEADER_BYTES = 52
"""IPv4, and TCP with timestamps."""
OURS, ON_DISK, THEIRS, FLOOR = "Lanplay", "real disk", "boardgame.io", "bare peers"


def install():
    missing = [tool for tool in ("node", "npm", "ss") if not shutil.which(tool)]
    if missing:
        sys.exit(f"This benchmark needs {' and '.join(missing)}.")
    if not (MODULES / ".package-lock.json").exists():
        MODULES.parent.mkdir(parents=True, exist_ok=True)
        quiet = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        command = ["npm", "install", *quiet, "--prefix", MODULES.parent, f"boardgame.io@{VERSION}"]
        subprocess.run(command, check=True)


def node(bench, lean, script, *words):
    env = {"NODE_PATH": str(MODULES), "NODE_ENV": "production", "LEAN": "1" if lean else ""}
    return bench.start(["node", SCRIPTS / script, *words], **env)


def bare_table(bench):
    table, ports = [], []
    for seat in range(PLAYERS):
        words = [seat, bench.folder / f"bare{seat}", *ports]
        table.append(bench.start([sys.executable, "-m", "tests.benchmarks.bare_peer", *words]))
        ports.append(expect(table[-1:], "lobby")[0][1]["port"])
    expect(table, "start")
    return table


def play_game(args, server, port, match, samples):
    with Bench(RAM_DISK) as ram, Bench(args.disk) as disk:
        clients = []
        for seat in range(PLAYERS):
            clients.append(node(ram, args.lean, "client.js", port, match, seat))
            expect(clients[-1:], "start")
        tables = {
            OURS: ram.table("chouffe", PLAYERS),
            THEIRS: clients,
            ON_DISK: disk.table("chouffe", PLAYERS),
            FLOOR: bare_table(ram),
        }
        everyone = {**tables, THEIRS: [*clients, server]}
        play_turns(tables, PLAYERS, defaultdict(new_samples), args)
        before = {side: traffic(processes) for side, processes in everyone.items()}
        turns = TURNS - PLAYERS - 1  # at the end our peers exit, and their counters with them
        play_turns(tables, turns, samples, args)
        for side, table in tables.items():
            payload, segments = (
                (after - earlier) / (turns * MOVES_A_TURN)
                for after, earlier in zip(traffic(everyone[side]), before[side], strict=True)
            )
            samples[side]["payload"].append(payload)
            samples[side]["wire"].append(payload + segments * HEADER_BYTES)
            samples[side]["memory"] += [process.memory_mib() for process in table]
        play_turns(tables, 1, defaultdict(new_samples), args)
        ends = {side: [end for _s, end in expect(table, "end")] for side, table in tables.items()}
        assert all(end["scores"] == same[0]["scores"] for same in ends.values() for end in same)


def play_turns(tables, count, samples, args):
    sides = list(tables)
    for turn in range(count):
        for side in sides if turn % 2 else reversed(sides):
            play_turn(tables[side], samples[side], args.gap_ms / 1000)


def new_samples():
    return defaultdict(list)


def report(samples):
    rows = [
        ("score, median (ms)", lambda s: median(s["score"])),
        ("throw, median (ms)", lambda s: median(s["throw"])),
        ("score, 99th percentile (ms)", lambda s: p99(s["score"])),
        ("throw, 99th percentile (ms)", lambda s: p99(s["throw"])),
        ("TCP payload a move (bytes)", lambda s: median(s["payload"])),
        ("with TCP/IP headers (bytes)", lambda s: median(s["wire"])),
        ("peak memory of a player (MiB)", lambda s: median(s["memory"])),
    ]
    print(f"{'':30}{OURS:>9}{THEIRS:>14}{'ratio':>8}{ON_DISK:>12}{FLOOR:>12}{'ratio':>7}")
    for label, figure in rows:
        ours, theirs, on_disk, floor = (figure(samples[s]) for s in (OURS, THEIRS, ON_DISK, FLOOR))
        print(
            f"{label:30}{ours:9.2f}{theirs:14.2f}{ours / theirs:8.2f}"
            f"{on_disk:12.2f}{floor:12.2f}{floor / theirs:7.2f}"
        )
    scores, throws = (len(samples[OURS][kind]) for kind in ("score", "throw"))
    print(f"{scores} scores and {throws} throws a table, on {os.cpu_count()} cores.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=8, help="after one that warms the server up")
    parser.add_argument("--gap-ms", type=float, default=2, help="rest before each move")
    parser.add_argument("--disk", type=Path, default=CACHE, help="a folder on a real disk")
    parser.add_argument(
        "--lean", action="store_true", help="turn on boardgame.io's disableUndo and deltaState"
    )
    args = parser.parse_args()
    install()
    enter_own_network()
    samples = defaultdict(new_samples)
    with Bench() as bench:
        server = node(bench, args.lean, "server.js")
        [(_at_s, lobby)] = expect([server], "lobby")
        for game in range(args.games + 1):
            kept = samples if game else defaultdict(new_samples)
            play_game(args, server, lobby["port"], f"game{game}", kept)
        report(samples)
        print(f"boardgame.io {VERSION} also needs its server: {server.memory_mib():.0f} MiB.")


if __name__ == "__main__":
    main()
