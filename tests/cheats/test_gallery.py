"""Cheats as real processes, seated with honest ones on loopback: one of each kind.

test_simulated.py has them all, and so has `python examples/cheats all`.
"""

import subprocess
import sys

import pytest

from examples.cheats.account import fate_in
from examples.cheats.crook import CROOK
from examples.cheats.gallery import CHEATS, EXAMPLES
from examples.cheats.trial import HONEST, hold_trial
from tests.cheats import fates


def tried(name, folder):
    trial = hold_trial(CHEATS[name], folder)
    assert trial.struck
    assert [witness.name for witness in trial.honest] == list(HONEST[:2])
    for witness in trial.honest:
        assert "Traceback" not in witness.stderr
        assert witness.verdict["valid"]
    assert fate_in(trial) is CHEATS[name].fate
    return trial


def check_finished(trial, left=(), false_seeds=(), cheat=None):
    for witness in trial.honest:
        [end], verdict = witness.all("end"), witness.verdict
        assert witness.status == 0
        assert witness.all("cheat") == [] and verdict["cheat"] == cheat
        assert [event["player"] for event in witness.all("left")] == verdict["left"] == list(left)
        assert end["false_seeds"] == verdict["false_seeds"] == list(false_seeds)
        assert end["digest"] == verdict["digest"] == trial.honest[0].verdict["digest"]
        assert end["winners"] == verdict["winners"] != []


def gallery(*words):
    command = [sys.executable, str(EXAMPLES / "cheats"), *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("name", ["loaded-dice", "stacked-deck"])
def test_whoever_signs_a_falsehood_is_expelled_and_the_others_finish(name, tmp_path):
    cheat = {"player": CROOK, "reason": fates.EXPELLED[name]}
    trial = tried(name, tmp_path)
    check_finished(trial, left=[CROOK], cheat=cheat)
    for witness in trial.honest:
        assert witness.all("left") == [{"event": "left", "why": "expelled", **cheat}]
        assert witness.verdict["expelled"] == [CROOK]


def test_two_stories_that_split_the_table_are_named_by_all_and_by_every_record(tmp_path):
    for witness in tried("two-stories", tmp_path).honest:
        named = [(event["player"], event["reason"]) for event in witness.all("cheat")]
        assert named == [(CROOK, fates.TWO_STORIES)]
        assert witness.verdict["cheat"] == {"player": CROOK, "reason": fates.TWO_STORIES}
        assert (witness.status, witness.all("end"), witness.verdict["winners"]) == (1, [], [])


def test_whoever_only_stalls_is_dropped_and_not_called_a_cheat(tmp_path):
    trial = tried("withheld-reveal", tmp_path)
    check_finished(trial, left=[CROOK])
    assert CROOK not in trial.honest[0].verdict["winners"]


def test_a_forgery_costs_its_link_and_harms_nobody(tmp_path):
    trial = tried("forged-sender", tmp_path)
    check_finished(trial)
    assert all(map(trial.hung_up, trial.honest))


def test_a_false_seed_is_reported_by_all_and_the_result_stands(tmp_path):
    check_finished(tried("false-seed", tmp_path), false_seeds=[CROOK])


def test_a_record_that_frames_an_honest_player_is_refused(tmp_path):
    trial = tried("forged-record", tmp_path)
    check_finished(trial)
    assert not trial.crook.verdict["valid"]
    assert "a signature is false" in trial.crook.verdict["reason"]


def test_one_command_seats_a_cheat_tells_what_came_of_it_and_keeps_the_records(tmp_path):
    done = gallery("False", "Reveal", "--keep", tmp_path / "kept")
    told = " ".join(done.stdout.split())
    assert (done.returncode, done.stderr) == (0, "")
    for name in HONEST[:2]:
        assert f"{name} voted to expel fox, who {fates.FALSE_REVEAL}, then finished" in told
    assert told.count(f"won; it proves that fox {fates.FALSE_REVEAL}.") == 2
    kept = {path.name for path in (tmp_path / "kept").iterdir()}
    assert kept == {f"false-reveal-{name}.lanplay" for name in HONEST[:2]}


def test_without_a_name_the_command_lists_the_cheats():
    listed = [line.split()[0] for line in gallery().stdout.splitlines() if line[:1].isalpha()]
    assert listed == list(CHEATS)


def test_an_unknown_cheat_is_wrong_usage():
    done = gallery("marked-cards")
    assert done.returncode == 2
    assert "there is no cheat called 'marked-cards'" in done.stderr


def test_a_folder_that_cannot_be_made_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    done = gallery("replay", "--keep", tmp_path / "file")
    assert done.returncode == 1
    assert "cannot be written" in done.stderr and done.stderr.count("\n") == 1


def test_a_reader_that_goes_away_gets_no_traceback():
    command = [sys.executable, str(EXAMPLES / "cheats")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
