"""Run many games through faults and lies: python -m tests.simulator --liars --games 10000"""

import argparse
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from tests.simulator import unmended
from tests.simulator.storm import attempt, complaints

PROGRESS_EVERY = 250


def search(take_out, seeds):
    with take_out():
        for seed in seeds:
            if re.search(unmended.HARMS[take_out], said := complaints(seed, protocol=1)):
                print(f"seed {seed}:\n{said}")
                return 0
    print("No liar did that harm: try more games.")
    return 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--real", type=int, default=0, help="how many use the real cryptography")
    parser.add_argument("--liars", action="store_true", help="up to half of each table lies")
    parser.add_argument("--jobs", type=int, default=None, help="processes (default: all cores)")
    parser.add_argument(
        "--unmended",
        choices=[take_out.__name__ for take_out in unmended.HARMS],
        help="play version 1 without this mend, until the liars do its harm",
    )
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.games)
    if args.unmended:
        return search(getattr(unmended, args.unmended), seeds)
    real = [index < args.real for index in range(args.games)]
    total = Counter()
    with ProcessPoolExecutor(args.jobs) as pool:
        results = pool.map(attempt, seeds, real, repeat(args.liars), chunksize=5)
        for done, (tally, failure) in enumerate(results, start=1):
            total += tally
            if failure:
                print(failure, flush=True)
            if done % PROGRESS_EVERY == 0:
                print(f"{done} games so far, {total['violations']} violations", flush=True)
    print(f"{args.games} games, {sum(real)} with the real cryptography")
    for what, count in sorted(total.items()):
        print(f"{count:8}  {what}")
    print(f"{total['violations']} violations")
    return 1 if total["violations"] else 0


if __name__ == "__main__":
    sys.exit(main())
