"""Measures of reading records: one in full, and a thousand for the standings."""

from dataclasses import replace
from pathlib import Path
from statistics import median

from lanplay.games.catalogue import find_game
from lanplay.log import playback
from lanplay.log.record import read_record, seal
from lanplay.store.home import Home
from lanplay.store.records import save_record
from lanplay.wire.charter import CHARTERS
from lanplay.wire.keys import Signer
from lanplay.wire.stored import ENTRIES
from tests.benchmarks.driver import Bench, expect, now
from tests.support.peers import lanplay, objects

RECORDS = 1000


def _played(game):
    with Bench() as bench:
        ends = expect(bench.table(game, 4, "--auto", "plain"), "end")
        return Path(ends[0][1]["record"]).read_bytes()


def verify():
    for game in ("chouffe", "rougaille"):
        rules, times = find_game(game), []
        for content in (_played(game) for _game in range(5)):
            began_s = now()
            assert playback.verify(read_record(content), rules).outcome
            times.append(now() - began_s)
        yield f"{game}: verify a record of four peers, median of five", median(times), "s"


def stats():
    """Two real records, each sealed again under many dates: `stats` takes a writer's word."""
    with Bench() as bench:
        home, signer = Home(bench.folder), Signer(bytes(32))
        for game in ("chouffe", "rougaille"):
            record = read_record(_played(game))
            entries = list(record.entries())
            for day in range(RECORDS // 2):
                charter = replace(record.charter, setup=replace(record.setup, opened_at_s=day))
                chartered = replace(record.chartered, charter=CHARTERS.encode(charter))
                head = [ENTRIES.encode(record.summary), ENTRIES.encode(chartered)]
                save_record(home, seal(head + entries, signer), game)
        [counted] = objects(lanplay("stats", "--json", home=home.path))
        assert sum(game["played"] for game in counted["games"]) == RECORDS
        times = []
        for _try in range(5):
            began_s = now()
            assert lanplay("stats", home=home.path).returncode == 0
            times.append(now() - began_s)
    yield f"`lanplay stats` over {RECORDS} records, start-up included", median(times), "s"
