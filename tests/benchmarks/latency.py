"""Measures of play: from a move on one stdin to its event on every stdout."""

from collections import defaultdict
from statistics import median

from tests.benchmarks.driver import CACHE, RAM_DISK, Bench, next_ask, play_turn, timed_move

GAP_S = 0.002
CARD_GAP_S = 0.02
CARD_SAMPLES = 60


def dice():
    for where, disk in (("RAM disk", RAM_DISK), ("real disk", CACHE)):
        times = defaultdict(list)
        for _game in range(3):
            with Bench(disk) as bench:
                table = bench.table("chouffe", 4)
                for _turn in range(60):
                    play_turn(table, times, GAP_S)
        for kind in ("score", "throw"):
            yield f"a {kind} at four peers, {where}, median", median(times[kind]), "ms"


def cards():
    """Every card is passed while it can be, and then accepted."""
    times = defaultdict(list)
    while min(len(times["pass"]), len(times["flip"])) < CARD_SAMPLES:
        with Bench() as bench:
            table = bench.table("rougaille", 4)
            while ask := next_ask(table):
                mover, moves = ask
                if {"answer": "pass"} in moves:
                    move, kind = {"answer": "pass"}, "pass"
                elif {"answer": "accept"} in moves:
                    move, kind = {"answer": "accept"}, "flip"
                else:
                    move, kind = moves[0], "offer"
                times[kind].append(timed_move(table, mover, move, kind, CARD_GAP_S))
    for kind in ("pass", "flip"):
        yield f"a {kind} at four peers, median", median(times[kind]), "ms"


def growth():
    """Processor time, which the number of cores does not distort. Scores are charged to throws."""
    work_ms = {}
    for count in (2, 4, 6, 8):
        with Bench() as bench:
            table, times = bench.table("chouffe", count), defaultdict(list)
            play_turn(table, defaultdict(list), GAP_S)
            before_s = sum(peer.cpu_s() for peer in table)
            for _turn in range(15 * count - 2):
                play_turn(table, times, GAP_S)
            spent_s = sum(peer.cpu_s() for peer in table) - before_s
        work_ms[count] = 1000 * spent_s / count / len(times["throw"])
        yield f"one peer's work for a throw, of {count} players", work_ms[count], "ms"
    yield "that work at 8 players, over that at 2", work_ms[8] / work_ms[2], "times"
