"""Each game between real processes, with a crash, a resume and a leaver. It takes a minute or so,
so it runs only when it is named: `python -m pytest tests/shelf/real_links.py`.
"""

import pytest

from tests.support.peers import assert_one_ending, lanplay, objects

PLAIN = ["--auto", "plain"]


@pytest.mark.parametrize(
    ("game", "option"), [("hearts", "hands=1"), ("holdem", "hands=3"), ("liars-dice", "dice=2")]
)
def test_three_finish_after_one_has_crashed_and_another_has_left(peers, game, option):
    leaver = peers.host(game, "--players", 4, "--option", option)
    crasher, *others = (peers.join(leaver, *flags) for flags in ([], PLAIN, PLAIN))
    crasher.wait("deal" if game != "liars-dice" else "peek")
    crasher.kill()
    crasher = peers.resume(crasher, *PLAIN)
    crasher.wait("start")
    leaver.wait("ask")
    leaver.send({"leave": True})
    end = assert_one_ending([crasher, *others])
    [verdict] = objects(lanplay("verify", end["record"], "--json"))
    assert verdict["valid"] and verdict["left"] == [leaver.name]
    assert end["winners"] and leaver.name not in end["winners"]


def test_all_peers_draw_the_same_order(peers):
    table = peers.table("draw", 3, "--option", "order=1")
    assert not assert_one_ending(table)["winners"]
    [order] = {tuple(peer.wait("order")["players"]) for peer in table}
    assert sorted(order) == [peer.name for peer in table]
