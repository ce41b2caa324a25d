"""Stopping, leaving and coming back, and what can happen to a journal in between."""

import sys

import pytest

from tests.support.peers import assert_one_ending, lanplay, objects

AUTO = ("--auto", "plain")


def asked(peers, *words, **how):
    """A solo game of Chouffe, at its second ask."""
    peer = peers.start("solo", "chouffe", *words, **how)
    peer.wait("ask")
    peer.send({"keep": []})
    peer.wait("ask", 2)
    return peer


def journal_of(peer):
    [path] = (peer.home / "journals").iterdir()
    return path


def story(peer):
    return [e for e in peer.events if e["event"] not in ("lobby", "ask", "away", "back", "notice")]


@pytest.mark.parametrize("game", ["chouffe", "rougaille"])
def test_a_killed_peer_gets_the_game_so_far_and_only_the_ask_that_is_open(peers, game):
    opener = peers.host(game, "--players", 2, *AUTO)
    guest = peers.join(opener)
    guest.send(guest.next("ask")["moves"][0])
    open_ask = guest.next("ask")
    guest.kill()
    returned = peers.resume(guest)
    assert returned.wait("ask") == open_ask
    assert story(returned) == story(guest)
    returned.play()
    assert_one_ending([opener, returned])
    assert "no unfinished game" in peers.resume(guest).failure()


def test_if_everybody_stops_the_game_resumes_even_from_one_home(peers, tmp_path):
    table = peers.table("chouffe", 2, auto=None, home=tmp_path / "shared")
    for peer in table:
        peer.kill()
    assert_one_ending([peers.resume(peer, *AUTO) for peer in table])


def test_a_seat_that_is_being_played_cannot_be_resumed(peers):
    peer = asked(peers)
    assert "Another Lanplay process is playing this seat" in peers.resume(peer).failure()
    peer.send({"bot": "plain"})
    assert_one_ending([peer])


def test_of_several_games_the_latest_free_one_is_resumed_unless_another_is_named(peers, tmp_path):
    home = tmp_path / "shared"
    for name in ("kiwi", "dodo", "gnome"):
        latest = asked(peers, "--table", f"The {name} table", name=name, home=home)
        if name != "gnome":
            latest.kill()

    def resumed(*words):
        events = objects(lanplay("resume", "--json", *words, home=home))
        return events[0].get("you") or events[0]["message"]

    listed = objects(lanplay("resume", "--list", "--json", home=home))
    assert [(game["you"], game["in_use"]) for game in listed] == [
        ("gnome", True),
        ("dodo", False),
        ("kiwi", False),
    ]
    assert "being played" in lanplay("resume", "--list", home=home).out.splitlines()[1]
    assert resumed() == "dodo"
    assert resumed("3") == "kiwi"
    assert resumed("--name", "DODO") == "dodo"
    assert resumed("the", "kiwi", "table") == "kiwi"
    assert "--list" in resumed("rougaille")


def test_a_torn_tail_is_made_good_by_the_other_peers(peers):
    opener = peers.host("chouffe", "--players", 2, *AUTO)
    guest = peers.join(opener)
    guest.wait("ask")
    guest.send({"keep": []})
    guest.wait("ask", 2)
    guest.kill()
    journal_of(guest).write_bytes(journal_of(guest).read_bytes()[:-5])
    assert_one_ending([opener, peers.resume(guest, *AUTO)])


@pytest.mark.parametrize("at", [0, 30, -300])
def test_a_damaged_journal_is_set_aside_and_the_seat_is_said_to_be_lost(peers, at):
    peer = asked(peers)
    peer.kill()
    content = bytearray(journal_of(peer).read_bytes())
    content[at] ^= 1
    journal_of(peer).write_bytes(content)
    message = peers.resume(peer).failure()
    assert "the seat is lost" in message and str(journal_of(peer)) in message
    assert journal_of(peer).read_bytes() == content


def test_a_newer_journal_asks_for_an_upgrade(peers):
    peer = asked(peers)
    peer.kill()
    journal_of(peer).write_bytes(journal_of(peer).read_bytes().replace(b"journal 2", b"journal 9"))
    assert "upgrade" in peers.resume(peer).failure()


@pytest.mark.skipif(sys.platform != "linux", reason="fills the disk with a limit on file size")
def test_on_a_full_disk_a_move_is_not_sent_and_the_game_resumes_once_there_is_room(peers):
    import resource

    opener = peers.host("chouffe", "--players", 2, *AUTO)
    guest = peers.join(opener)
    guest.wait("ask")
    room = journal_of(guest).stat().st_size + 10
    resource.prlimit(guest.process.pid, resource.RLIMIT_FSIZE, (room, room))
    guest.send({"keep": []})
    assert "is full" in guest.failure()
    returned = peers.resume(guest)
    assert returned.wait("ask")["moves"] == [{"keep": []}]
    assert not opener.all("throw", player=guest.name)
    returned.play()
    assert_one_ending([opener, returned])


@pytest.mark.parametrize("game", ["chouffe", "rougaille"])
def test_the_opener_leaves_for_good_and_the_others_finish(peers, game):
    opener = peers.host(game, "--players", 3)
    guests = [peers.join(opener, *AUTO) for _guest in range(2)]
    opener.wait("ask")
    opener.send({"leave": True})
    assert "left" in opener.failure()
    assert opener.name not in assert_one_ending(guests)["winners"]
    assert all(guest.all("left", player=opener.name) for guest in guests)
    assert "no unfinished game" in peers.resume(opener).failure()


def test_a_vanished_peer_is_dropped_without_anyone_being_asked(peers):
    opener = peers.host("chouffe", "--players", 3, "--patience", 1)
    guests = [peers.join(opener, *AUTO) for _guest in range(2)]
    opener.wait("ask")
    opener.kill()
    assert_one_ending(guests)
    assert all(guest.all("left", player=opener.name) for guest in guests)
