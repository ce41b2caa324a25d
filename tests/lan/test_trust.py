"""A peer that rests stops no game, and a bad network at the start or the end strands nobody."""

import time

import pytest

from tests.lan.party import (
    GAMES,
    SHORT_PATIENCE_S,
    answer,
    finish,
    pending_ask,
    sleep,
    to_move,
    wake,
)
from tests.support.peers import assert_one_ending, lanplay, objects

ROUNDS = 15


def verdict_on(end):
    [verdict] = objects(lanplay("verify", end["record"], "--json"))
    return verdict


def up_to_the_last_box(table):
    """Each turn is one throw and a box. Returns the peer that is asked for the very last."""
    for _move in range(2 * ROUNDS * len(table) - 1):
        answer(to_move(table), choose=lambda moves: moves[-1])
    return to_move(table)


def fill_last_box(mover):
    answer(mover, choose=lambda moves: moves[-1])


@pytest.mark.parametrize("game", GAMES)
def test_the_others_play_on_without_a_stopped_rester_until_the_turn_before_its_own(peers, game):
    table = peers.table(game, 4, auto=None)
    by_name = {peer.name: peer for peer in table}
    *awake, rester = [by_name[name] for name in table[0].wait("start")["players"]]
    first, second, before = awake
    assert to_move(table) is first
    rester.send({"lanplay": "rest"})
    rester.wait("notice")
    sleep(rester)

    def choose(moves):
        """No card goes to the rester, and each is refused."""
        kind = [m for m in moves if m.get("to") != rester.name]
        return [m for m in kind if m.get("answer", "refuse") == "refuse"][-1]

    # A turn of either game is two moves. It takes a throw before the second, or a draw after it.
    for _move in range(5 if game == "chouffe" else 6):
        answer(to_move(awake), choose)
    for peer in awake:
        assert peer.wait("away", player=rester.name)["resting"]
    paid = {"chouffe": "throw", "rougaille": "draw"}[game]
    played = first.events[first.events.index(first.wait("ask")) :]
    assert [e["player"] for e in played if e["event"] == paid] == [first.name, second.name]
    assert before.all("ask") and not any(map(pending_ask, awake))

    wake(rester)
    verdict = verdict_on(finish(table))
    assert (verdict["rested"], verdict["checked"]["votes"]) == ([rester.name], 0)


def test_a_cut_of_8_s_as_the_last_box_is_filled_leaves_both_with_the_result(party_of):
    party = party_of(2)
    table = party.seat("chouffe", party.lan.hosts, SHORT_PATIENCE_S)
    mover = up_to_the_last_box(table)
    party.lan.cut([1], [2])
    fill_last_box(mover)
    time.sleep(8)
    assert not any(peer.all("end") for peer in table)
    party.lan.heal()
    assert len(verdict_on(assert_one_ending(table))["signed_by"]) == 2


def test_a_seat_whose_table_has_gone_says_so_and_is_finished_from_a_record(party_of):
    party = party_of(3)
    table = party.seat("chouffe", party.lan.hosts, SHORT_PATIENCE_S)
    mover = up_to_the_last_box(table)
    absent, *stayers = sorted(table, key=lambda peer: peer is mover)
    absent.kill()
    fill_last_box(mover)
    end, _same = [peer.wait("end") for peer in stayers]
    for peer in stayers:
        peer.kill()

    back = party.resume(absent)
    assert "lanplay resume --from FILE" in back.wait("notice")["message"]
    back.kill()
    words = ["resume", "--from", end["record"]]
    own = party.start(absent.host, *words, name=absent.name, home=absent.home).end()
    assert (own["digest"], own["winners"]) == (end["digest"], end["winners"])
    assert own["record"] != end["record"] and verdict_on(own)["valid"]


def test_a_guest_that_is_cut_off_for_12_s_as_the_opener_starts_takes_its_seat(party_of):
    party = party_of(2)
    opener = party.host(1, "chouffe")
    guest = party.join(2)
    for peer in (opener, guest):
        peer.wait("lobby", players=[opener.name, guest.name])
    party.lan.cut([1], [2])
    opener.send({"start": True})
    time.sleep(12)
    assert opener.all("away", player=guest.name) and not guest.all("start")
    party.lan.heal()
    guest.wait("start")
    finish([opener, guest])


def test_with_a_fifth_of_the_packets_lost_at_the_end_no_seed_is_missing(party_of):
    party = party_of(4)
    table = party.seat("chouffe", party.lan.hosts)
    mover = up_to_the_last_box(table)
    party.lan.lose(percent=20)
    fill_last_box(mover)
    assert_one_ending(table)
    assert [peer.end()["missing_seeds"] for peer in table] == [[]] * len(table)
