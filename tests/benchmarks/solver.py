"""How long the Chouffe solver, a hint and a bot's move take, and how much memory a solve needs.

    python -m tests.benchmarks.solver [--rival PYTHON]

PYTHON is an interpreter that has the PyPI package yatzy-solver; by default this one is tried.
Each solve runs in a fresh process and includes its imports. It exits 1 if a target is missed.
"""

import argparse
import gc
import json
import subprocess
import sys
import time
from statistics import median

from lanplay.engine.seeded import play
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille

MOST_MIB = 300
HINT_MS = 5
MOVE_MS = 50

OURS = """
from lanplay.games.chouffe import Box
from lanplay.games.chouffe.solutions import solution_for
optimum = solution_for(50).to_come_from(list(Box), 0)
"""
RIVAL = """
import yatzy_solver
solver = yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian"))
optimum = solver.state_value("upper 0 | filled -")
"""
MEASURED = """
import json, sys, time
began = time.perf_counter()
{solve}
wall, mib = time.perf_counter() - began, None
if sys.platform != "win32":
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps(dict(wall=wall, cpu=time.process_time(), mib=mib, optimum=optimum)))
"""


def solve(name, python, program):
    command = [python, "-c", MEASURED.format(solve=program)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(f"{name}: not measured ({done.stderr.strip().splitlines()[-1]})")
        return None
    run = json.loads(done.stdout)
    memory = f"{run['mib']:.0f} MiB" if run["mib"] else "memory unknown"
    print(
        f"{name}: {run['wall']:.2f} s, {run['cpu']:.2f} s of CPU, {memory}, "
        f"optimum {run['optimum']:.4f}"
    )
    return run


def slowest_ms(game, seats, games):
    """The slowest hint and the slowest move of `best`, in CPU time."""
    hints, moves_made = [], []

    def timed(times, work, *arguments):
        gc.disable()  # a full collection can fall on any call, and is no part of its work
        began = time.thread_time()
        result = work(*arguments)
        times.append(1000 * (time.thread_time() - began))
        gc.enable()
        return result

    def bot(view, moves, rng):
        return timed(moves_made, game.bots["best"], view, moves, rng)

    def learner(view, moves, rng):
        return timed(hints, view.game.hints, view, moves)[0].move

    players = {"learner": learner, **{f"bot{seat}": bot for seat in range(1, seats)}}
    play(game, players)  # loads the solution
    hints.clear(), moves_made.clear()
    for seed in range(1, games + 1):
        play(game, players, seed=seed)
    for name, times in (("hint", hints), ("move", moves_made)):
        print(
            f"{game.name}, {seats} seats, {len(times)} {name}s: "
            f"median {median(times):.2f} ms, slowest {max(times):.1f} ms"
        )
    return max(hints), max(moves_made)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rival", default=sys.executable, metavar="PYTHON")
    ours = solve("lanplay", sys.executable, OURS)
    rival = solve("yatzy-solver", parser.parse_args().rival, RIVAL)
    met = bool(ours) and (ours["mib"] or 0) <= MOST_MIB
    if ours and rival:
        print(f"lanplay takes {ours['wall'] / rival['wall']:.0%} of yatzy-solver's time")
        met &= ours["wall"] <= rival["wall"]
    for game, seats, games in (
        (Chouffe, 2, 50),
        (Chouffe, 8, 10),
        (Rougaille, 4, 30),
        (Rougaille, 8, 10),
    ):
        hint_ms, move_ms = slowest_ms(game, seats, games)
        met &= move_ms <= MOVE_MS and hint_ms <= HINT_MS
    print("every target that was measured is met" if met else "a target is missed")
    return not met


if __name__ == "__main__":
    sys.exit(main())
