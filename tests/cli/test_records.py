"""`verify`, `replay` and `stats`, on the records of real games."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from lanplay.cli import main
from lanplay.store.home import Home
from lanplay.wire import limits
from tests.support.peers import READERS, ROOT, Peers, assert_one_ending, lanplay

AUTO = ("--auto", "plain")
SCORES_WITHOUT_THROWING = """
import sys
from lanplay.cli import main
from lanplay.games.chouffe import Chouffe
legal = Chouffe.legal_moves
Chouffe.legal_moves = lambda game, sheet: [{"score": "chance"}, *legal(game, sheet)]
from lanplay.app import seating
seating.PROTOCOL = 1
sys.exit(main())
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """The peers of four games, by what each game is an example of."""
    with Peers(tmp_path_factory.mktemp("games")) as peers:
        cards = peers.table("rougaille", 2)
        solo = peers.start("solo", "chouffe", *AUTO, name="骰子 é")
        stayer = peers.host("chouffe", "--players", 2, *AUTO, name="p1")
        leaver = peers.join(stayer, name="leaver")
        leaver.wait("ask")
        leaver.send({"leave": True})
        honest = peers.host("chouffe", "--players", 2, *AUTO, name="p1")
        cheat = peers.join(
            honest, name="cheat", program=[sys.executable, "-c", SCORES_WITHOUT_THROWING]
        )
        cheat.send(cheat.wait("ask")["moves"][0])
        for table in (cards, [solo], [stayer]):
            assert_one_ending(table)
        assert "cheat cheated" in honest.failure()
        return {"cards": cards[0], "other": cards[1], "solo": solo, "left": stayer, "cheat": honest}


def record_of(peer):
    return next(event["record"] for event in peer.events if "record" in event)


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        out, err = capsys.readouterr()
        if "--json" in words:
            return [json.loads(line) for line in out.splitlines()]
        return " ".join((out + err).split())

    return run


@pytest.mark.parametrize("which", ["cards", "other", "solo", "left"])
def test_a_record_verifies_to_the_result_that_its_player_saw(games, run, which):
    end = games[which].events[-1]
    [verdict] = run("verify", end["record"], "--json")
    assert verdict["valid"] is True and verdict["cheat"] is None
    assert all(verdict[field] == end[field] for field in ("winners", "scores", "digest"))
    assert verdict["left"] == (["leaver"] if which == "left" else [])


def test_a_cheats_record_is_valid_as_what_it_is(games, run):
    told = games["cheat"].wait("cheat")
    [verdict] = run("verify", told["record"], "--json")
    assert verdict["valid"] and verdict["winners"] == []
    assert verdict["cheat"] == {"player": "cheat", "reason": told["reason"]}
    assert run("replay", told["record"], "--json")[-1] == told


@pytest.mark.parametrize(
    ("which", "said", "unsaid"),
    [
        ("cards", "Nobody could stack the deck", "luck was real"),
        ("solo", "luck was real: one computer held every seat", "Nobody could"),
        ("left", "that was checked: leaver", "the deck"),
        ("cheat", "It proves that cheat cheated", " won "),
    ],
)
def test_verify_says_what_a_record_shows_and_no_more(games, run, which, said, unsaid):
    account = run("verify", record_of(games[which]))
    assert said in account and unsaid not in account and "no outside audit" in account


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda good: b"", "empty"),
        (lambda good: b"%PDF-1.7\n" * 50, "not a Lanplay record"),
        (lambda good: good[: len(good) // 2], "incomplete"),
        (lambda good: good + b"\n", "changed or damaged"),
        (lambda good: good[:999] + bytes([good[999] ^ 1]) + good[1000:], "changed or damaged"),
        (lambda good: good[:16] + b"\3" + good[17:], "newer Lanplay"),
        (lambda good: bytes(limits.RECORD_BYTES + 1), "too large"),
    ],
)
def test_a_bad_file_gets_one_sentence_and_status_1(games, run, tmp_path, spoil, reason):
    path = tmp_path / "bad"
    path.write_bytes(spoil(Path(record_of(games["cards"])).read_bytes()))
    [verdict] = run("verify", path, "--json", status=1)
    assert verdict["valid"] is False and reason in verdict["reason"]
    assert run("verify", path, status=1) == verdict["reason"]
    assert run("replay", path, "--json", status=1) == [
        {"event": "error", "message": verdict["reason"]}
    ]


@pytest.mark.parametrize("which", ["cards", "left"])
def test_a_replay_tells_the_same_game_with_every_card_laid_open(games, run, which):
    peer = games[which]
    live = [e for e in peer.events if e["event"] not in ("lobby", "notice", "away", "back")]
    start, *story = run("replay", record_of(peer), "--json")
    assert start == live[0] | {"you": None}
    assert all(a.items() <= b.items() for a, b in zip(live[1:], story, strict=True))
    assert all("card" in event for event in story if event["event"] in ("draw", "offer", "pass"))
    assert [event["event"] for event in story[-1:]] == ["end"] and start["game"] in READERS


def test_a_replay_without_a_terminal_points_to_json(games, run):
    assert "--json" in run("replay", record_of(games["solo"]), status=2)


def test_the_record_of_a_game_from_a_file_needs_that_file(peers, run):
    rules = ROOT / "examples" / "pig.py"
    record = peers.start("solo", rules, "--bots", 1, *AUTO).end()["record"]
    assert "--game FILE" in run("verify", record, status=1)
    assert run("verify", record, "--game", rules, "--json")[0]["valid"]


@pytest.fixture
def archive(games):
    folder = Home.find().records
    folder.mkdir()
    for peer in games.values():
        shutil.copy(record_of(peer), folder)
    (folder / "damaged.lanplay").write_bytes(Path(record_of(games["solo"])).read_bytes()[:-1])
    return folder


def test_stats_count_each_game_once_and_pass_over_a_damaged_record(games, archive, run):
    [stats] = run("stats", "--json")
    assert [(game["game"], game["played"]) for game in stats["games"]] == [
        ("chouffe", 2),
        ("rougaille", 1),
    ]
    assert (stats["cheated"], stats["unreadable"]) == (1, [str(archive / "damaged.lanplay")])
    score = games["left"].events[-1]["scores"]["p1"]
    assert stats["games"][0]["players"][0] == {
        "player": "p1",
        "games": 1,
        "wins": 1,
        "best_score": score,
        "mean_score": score,
        "ahead_of": {"leaver": 1},
    }
    page = run("stats")
    assert "1-0" in page and "█" in page and "1 record could not be read" in page


def test_stats_of_an_empty_home_say_so(run):
    assert "No finished games" in run("stats")


@pytest.mark.parametrize(("encoding", "name"), [("ascii", b"?? e"), ("cp1252", b"?? \xe9")])
def test_a_narrow_console_gets_the_nearest_characters(games, archive, encoding, name):
    for words in (["stats"], ["verify", record_of(games["solo"])]):
        done = lanplay(*words, env={"PYTHONIOENCODING": encoding})
        assert done.returncode == 0 and name in done.stdout
