"""Every example, between real processes on loopback."""

import json
import sys

import pytest

from lanplay import replay
from lanplay.games.catalogue import find_game
from tests.support.games import EXAMPLES, example_file
from tests.support.peers import assert_one_ending, lanplay, objects

GOOFSPIEL = "plugin/lanplay_goofspiel.py"
SHORT = {
    "pig.py": ["--option", "goal=20"],
    "liars_dice.py": ["--option", "dice=2"],
    "crazy_eights.py": ["--option", "reshuffles=1"],
    GOOFSPIEL: ["--option", "prizes=5"],
    "coffee.py": [],
}


def seat(peers, example, *flags):
    """A peer for each list of flags. The first opens the table."""
    file = example_file(example)
    opener = peers.host(file, "--players", len(flags), *SHORT[example], *flags[0])
    return [opener, *(peers.join(opener, "--game", file, *own) for own in flags[1:])]


def assert_verifies(end, example):
    (verdict,) = objects(
        lanplay("verify", end["record"], "--game", example_file(example), "--json")
    )
    assert verdict["valid"] and verdict["digest"] == end["digest"], verdict
    return verdict


PLAIN, RANDOM = ["--auto", "plain"], ["--auto", "random"]


@pytest.mark.parametrize("example", SHORT)
def test_three_peers_agree_and_their_record_verifies_and_replays(peers, example):
    table = seat(peers, example, PLAIN, RANDOM, PLAIN)
    end = assert_one_ending(table)
    assert end["winners"]
    assert_verifies(end, example)

    again = replay(end["record"], find_game(str(example_file(example))))
    kinds = {event["event"] for event in again.events}
    for peer in table:
        seen = [event for event in peer.events if event["event"] in kinds]
        for event, laid_open in zip(seen, again.events, strict=True):
            assert event.items() <= laid_open.items()
    assert (list(again.outcome.winners), again.outcome.scores) == (end["winners"], end["scores"])


@pytest.mark.parametrize("example", [name for name in SHORT if name != "coffee.py"])
def test_the_others_finish_when_the_opener_leaves_at_its_turn(peers, example):
    leaver, *stayers = seat(peers, example, [], PLAIN, PLAIN)
    if leaver.next("ask", "end")["event"] == "end":
        pytest.skip("a lucky first turn ended the game")
    leaver.send({"leave": True})
    end = assert_one_ending(stayers)
    assert leaver.name not in end["winners"]
    assert assert_verifies(end, example)["left"] == [leaver.name]


def test_a_cup_of_dice_is_seen_only_by_its_owner_even_after_a_crash(peers):
    table = seat(peers, "liars_dice.py", [], PLAIN)
    table[0].wait("ask")
    cup = table[0].wait("peek", player=table[0].name)["dice"]
    table[0].kill()
    table[0] = peers.resume(table[0], "--game", example_file("liars_dice.py"), *PLAIN)
    assert_one_ending(table)
    assert table[0].wait("peek", player=table[0].name)["dice"] == cup
    for peer in table:
        assert all(("dice" in e) == (e["player"] == peer.name) for e in peer.all("peek"))


def test_the_discard_pile_comes_back_through_a_real_reshuffle(peers):
    """Two cards are played, and then both players draw the stock dry, twice."""
    table = seat(peers, "crazy_eights.py", [], [])
    order = table[0].wait("start")["players"]
    table.sort(key=lambda peer: order.index(peer.name))
    played, turn = 0, 0
    while (event := table[turn].next("ask", "end"))["event"] == "ask":
        move = event["moves"][0 if played < 2 else -1]
        played += "play" in move
        table[turn].send(move)
        turn = turn if move.get("play", "").startswith("8") else 1 - turn
    assert_verifies(assert_one_ending(table), "crazy_eights.py")
    assert table[0].wait("reshuffle")["cards"] == 2
    own = [e for peer in table for e in peer.all("deal") + peer.all("draw") if "cards" in e]
    dealt = [card for event in own for card in event["cards"]]
    first, covered = table[0].wait("turn_up")["card"], table[0].wait("play")["card"]
    assert len(set(dealt)) == 52 and first in dealt and dealt.count(covered) == 2


def test_the_json_bot_finishes_a_game_against_another_peer(peers):
    opener = peers.host("chouffe", "--players", 2, *PLAIN)
    bot = peers.join(opener, program=[sys.executable, EXAMPLES / "json_bot.py"])
    assert bot.end()["digest"] == assert_one_ending([opener])["digest"]
    assert [event["event"] for event in bot.events] == ["end"]
    assert json.loads(lanplay("verify", bot.end()["record"], "--json").out)["valid"]
