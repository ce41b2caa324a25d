"""Measures of a busy network: many tables, and many spectators at one."""

import asyncio
import os
import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.driver import Bench, expect, play_turn
from tests.benchmarks.starting import time_to_list

TABLES = SPECTATORS = 20
REST_S = 0.03
"""Long enough for the spectators to finish with one move before the next."""


def tables():
    with Bench() as bench:
        rooms = [bench.room("chouffe", 2, "--auto", "plain", table=f"T{n}") for n in range(TABLES)]
        time.sleep(1.5)
        yield f"all of {TABLES} tables listed", asyncio.run(time_to_list(TABLES)), "s"
        began_s = min([room[0].send({"start": True}) for room in rooms])
        ends = expect([peer for room in rooms for peer in room], "end")
        digests = [end["digest"] for _at_s, end in ends]
        assert digests[::2] == digests[1::2] and len(set(digests)) == TABLES
    took_s = max(at_s for at_s, _end in ends) - began_s
    yield f"all {TABLES} played at once to an agreed end, two peers each", took_s, "s"


def spectators():
    """Spectators run at the lowest priority, since in life they have processors of their own."""
    with Bench() as bench:
        watched, quiet = bench.table("chouffe", 4), bench.table("chouffe", 4)
        crowd = []
        for _spectator in range(SPECTATORS):
            crowd.append(bench.lanplay("watch", watched[0].address))
            expect(crowd[-1:], "start")
            os.sched_setscheduler(crowd[-1].pid, os.SCHED_IDLE, os.sched_param(0))
        with_crowd, without = defaultdict(list), defaultdict(list)
        for _turn in range(60):
            play_turn(watched, with_crowd, REST_S)
            play_turn(quiet, without, REST_S)
        assert len({end["digest"] for _at_s, end in expect([*watched, *crowd], "end")}) == 1
    for kind in ("score", "throw"):
        yield f"a {kind} with no spectator, median", median(without[kind]), "ms"
        yield f"a {kind} with {SPECTATORS} spectators, median", median(with_crowd[kind]), "ms"
