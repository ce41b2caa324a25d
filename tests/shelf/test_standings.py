"""`stats` follows a game's own places."""

from lanplay.games.catalogue import find_game
from lanplay.log.playback import verify
from lanplay.log.record import read_record
from lanplay.store.home import Home
from lanplay.store.records import save_record
from lanplay.store.standings import read_archive, standings
from tests.node.tables import one_ending, table
from tests.simulator.stand_ins import stand_ins


def test_in_hearts_fewer_points_are_better():
    rules, scores = find_game("hearts"), []
    with stand_ins():
        for seed in range(2):
            world, laptops = table(4, rules, seed=seed, options={"hands": 1})
            scores.append(one_ending(world, laptops).outcome.scores)
            assert verify(read_record(laptops[0].record), rules).outcome
            save_record(Home.find(), laptops[0].record, "hearts")
        rows = standings(read_archive(Home.find()).results)
    for row in rows:
        assert row.best == min(game[row.player] for game in scores)
        for other in rows:
            beaten = sum(game[row.player] < game[other.player] for game in scores)
            assert row.ahead_of.get(other.player, 0) == beaten
