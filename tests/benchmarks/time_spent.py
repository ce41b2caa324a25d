"""Where four peers' time goes in Chouffe, by sampling their stacks. It needs `py-spy`.

    python -m tests.benchmarks.time_spent

Only samples under the event loop count, but not its waiting. Each goes to its innermost frame
that a row names.
"""

import subprocess
import sys
from collections import Counter, defaultdict

from tests.benchmarks.driver import Bench, enter_own_network, play_turn

GAMES, TURNS, RATE = 6, 58, 500
PARTS = {
    "checking and making signatures": ("nacl/",),
    "TLS and sockets": ("lanplay/net/", "ssl.py"),
    "the event loop": ("asyncio/",),
    "the journal": ("lanplay/store/",),
    "standard input and output, as JSON": ("lanplay/cli/", "lanplay/system/streams", "json/"),
    "packing and parsing messages": ("lanplay/wire/", "msgpack/"),
    "the log and the dice": ("lanplay/log/", "lanplay/fair/"),
    "the rules": ("lanplay/games/", "lanplay/engine/"),
    "the node and the app": ("lanplay/node/", "lanplay/app/"),
}


def part_of(stack):
    for frame in reversed(stack.split(";")):
        for part, places in PARTS.items():
            if any(place in frame for place in places):
                return part
    return None


def sample_a_game(tally):
    with Bench() as bench:
        table, path = bench.table("chouffe", 4), bench.folder / "samples"
        play_turn(table, defaultdict(list), 0)
        words = f"record -f raw -r {RATE} --nonblocking --full-filenames -p {table[1].pid} -o"
        spy = subprocess.Popen(["py-spy", *words.split(), path], stdout=subprocess.PIPE)
        spy.stdout.readline()
        for _turn in range(TURNS):
            play_turn(table, defaultdict(list), 0.002)
        table[1].popen.kill()
        spy.communicate()
        for line in path.read_text().splitlines():
            stack, _space, count = line.rpartition(" ")
            if "_run_once" in stack and "selectors.py" not in stack.rpartition(";")[2]:
                tally[part_of(stack)] += int(count)


def main():
    enter_own_network()
    tally = Counter()
    for _game in range(GAMES):
        sample_a_game(tally)
    for part, count in tally.most_common():
        print(f"{count / tally.total():5.0%}  {part}")
    print(f"{tally.total()} samples of one peer, under Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
