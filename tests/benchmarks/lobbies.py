"""How noisy a room of idle lobbies is, and how soon they see a table come and go.

    python -m tests.benchmarks.lobbies [--rival FOLDER]

It needs what tests/support/lan.py needs. Every lobby is a process on a host of its own, with both
versions of IP, and the switch counts every frame that any host sends. `--rival` names a folder with
another version of Lanplay, which is then measured in the same run.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.lan.party import Party
from tests.support.lan import Lan
from tests.support.peers import ROOT, Peers

LOBBIES = 29
SETTLE_S = 10
COUNT_S = 30
TRIES = 7

LOBBY = """
import sys
sys.path.insert(0, sys.argv[1])
import asyncio, json, time
from lanplay.net.%s import Finder
def tell(event, **fields):
    print(json.dumps(dict(event=event, at_s=time.monotonic(), **fields)), flush=True)
async def main():
    counts = [0]
    def show():
        if len(finder.tables) != counts[-1]:
            counts.append(len(finder.tables))
            tell("tables", listed=counts[-1])
    finder = Finder(None, show)
    tell("ready")
    await finder.start()
    await asyncio.Future()
asyncio.run(main())
"""
TABLE = """
import runpy, sys
sys.path.insert(0, sys.argv[1])
sys.argv[1:] = "host chouffe --json --name kiwi".split()
print('{"event": "ready"}', flush=True)
runpy.run_module("lanplay", run_name="__main__")
"""


def measure(folder):
    """Yields what was measured, its value and its unit."""
    source = LOBBY % (
        "finder" if (folder / "lanplay/net/finder.py").exists() else "discovery.finder"
    )
    hosts = range(1, LOBBIES + 3)
    with Lan(len(hosts), ipv6=hosts) as lan, TemporaryDirectory() as homes, Peers(homes) as peers:
        yield from _in_a_room(Party(lan, peers), source, folder)


def _in_a_room(party, source, folder):
    # Linux shares the processor out by session, and these stand for separate laptops.
    start = partial(party.script, start_new_session=True)
    table_host, newcomer_host, *hosts = party.lan.hosts
    lobbies = [start(host, source, folder) for host in hosts]
    frames = party.lan.count_frames()
    table = start(table_host, TABLE, folder)
    table.wait("lobby")
    opened_s = time.monotonic()
    listed_s = max(lobby.wait("tables", listed=1)["at_s"] for lobby in lobbies)
    yield "from opening a table until the last lobby lists it", listed_s - opened_s, "s"

    time.sleep(SETTLE_S)
    before = frames()
    time.sleep(COUNT_S)
    yield f"{LOBBIES} idle lobbies and a table", (frames() - before) / COUNT_S, "packets/s"

    times = []
    for _try in range(TRIES):
        newcomer = start(newcomer_host, source, folder)
        times.append(newcomer.wait("tables", listed=1)["at_s"] - newcomer.wait("ready")["at_s"])
        newcomer.kill()
    yield "from opening one more lobby until it lists the table, median", median(times), "s"
    yield "the same, slowest", max(times), "s"

    emptied = [len(lobby.all("tables", listed=0)) for lobby in lobbies]
    yield "times that a lobby lost sight of the table", sum(emptied), "times"
    party.lan.cut([table_host], hosts)
    cut_s = time.monotonic()
    gone_s = max(
        lobby.wait("tables", count + 1, listed=0)["at_s"]
        for lobby, count in zip(lobbies, emptied, strict=True)
    )
    yield "from a power cut until the last lobby drops the table", gone_s - cut_s, "s"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rival", type=Path, metavar="FOLDER")
    rival = parser.parse_args().rival
    for folder in filter(None, (ROOT, rival)):
        print("This version" if folder is ROOT else "The rival")
        for what, value, unit in measure(folder.resolve()):
            print(f"  {what}: {value:.2f} {unit}", flush=True)


if __name__ == "__main__":
    main()
