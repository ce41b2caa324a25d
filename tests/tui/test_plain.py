"""`--plain`, through pipes."""

import os
import subprocess
import sys

import pytest

from lanplay.games.chouffe import Box
from tests.support.terminal import LOOPBACK, ROOT, TIMEOUT_S, make_home


@pytest.fixture
def plain(tmp_path):
    """What `lanplay WORDS --plain` prints, when it is sent these lines."""
    env = os.environ | {"LANPLAY_HOME": str(make_home(tmp_path)), "TERM": "dumb"}

    def run(*words, lines, ending="\r\n", **more):
        done = subprocess.run(
            [sys.executable, "-m", "lanplay", *map(str, words), "--plain"],
            input="".join(line + ending for line in lines).encode(),
            capture_output=True,
            env=env | more,
            cwd=ROOT,
            timeout=2 * TIMEOUT_S,
        )
        assert (done.returncode, done.stderr) == (0, b""), done.stdout
        assert b"\x1b" not in done.stdout
        return done.stdout.decode()

    return run


def test_a_whole_game_of_chouffe_is_played_in_words(plain):
    turns = [line for _box in Box for line in ("1", "k", "K", "1")]
    told = plain(
        "solo", "chouffe", "--bots", 0, lines=["help", "99", "1", "CHANCE", *turns[4:], "q"]
    )
    assert "l: look at the board" in told and "No choice has that number." in told
    assert told.count("kiwi scored") == len(Box)
    assert "Final score:" in told and "The record is in" in told


def test_a_whole_game_of_rougaille_is_played_by_numbers_and_replayed(plain, tmp_path):
    told = plain("solo", "rougaille", "--bots", 1, lines=["1"] * 80)
    assert "which card do you offer?" in told and ("You win!" in told or "bot wins!" in told)
    record = min((tmp_path / "records").iterdir())
    replayed = plain("replay", record, lines=["", "l", "4", "q"])
    assert "kiwi shows" in replayed and " wins!" in replayed


def test_the_lobby_is_read_out_in_the_language_of_the_system(plain):
    told = plain(*LOOPBACK, lines=["aide", "q"], LANGUAGE="fr_BE")
    assert "1. Ouvrir une nouvelle table" in told and "s: jouer en solo" in told


def test_the_log_and_the_other_commands_are_reached_by_their_names(plain):
    told = plain("solo", "chouffe", "--bots", 0, lines=["1", "chance", "help", "LOG", "rules"])
    assert told.count("\nl: ") == 1 and "log: what has happened" in told
    assert told.count("kiwi scored") == 2 and "Fill your fifteen boxes" in told


@pytest.mark.parametrize("ending", ["\n", "\r"])
def test_a_script_is_read_whatever_ends_its_lines(plain, ending):
    told = plain("solo", "chouffe", "--bots", 0, lines=["1", "", "chance"], ending=ending)
    assert told.count("kiwi scored") == 1 and told.count("Your dice:") == 2
