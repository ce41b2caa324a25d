"""examples/verifier knows only protocol/, and comes to the same verdicts as `lanplay verify`."""

import ast
import json
import shutil
import subprocess
import sys
from itertools import combinations_with_replacement

import pytest

from examples.verifier.chouffe import points
from examples.verifier.record import verify
from lanplay.cli import main
from lanplay.games.chouffe import boxes
from tests.cheats import fates
from tests.support.games import EXAMPLES
from tests.verifier.records import GAMES, record_of, verdict_apart

VERIFIER = EXAMPLES / "verifier"
WITHOUT_LANPLAY = (
    "import runpy, sys; sys.modules['lanplay'] = None; "
    "runpy.run_path(sys.argv.pop(1), run_name='__main__')"
)


def run(folder, file):
    command = [sys.executable, "-c", WITHOUT_LANPLAY, str(folder), str(file)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_it_imports_only_the_standard_library_msgpack_and_nacl():
    imported = set()
    for path in VERIFIER.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or "").split(".")[0])
    assert imported - sys.stdlib_module_names == {"msgpack", "nacl", "verifier"}


def test_a_copy_of_it_checks_a_record_where_lanplay_cannot_be_imported(tmp_path):
    (tmp_path / "game").write_bytes(record_of("a leaver", 2))
    done = run(shutil.copytree(VERIFIER, tmp_path / "verifier"), tmp_path / "game")
    assert (done.returncode, done.stderr) == (0, "")
    assert " bob (left)\n" in done.stdout and " (won)\n" in done.stdout
    assert done.stdout.endswith(f"Digest: {verify(record_of('a leaver', 2)).summary.digest}\n")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(None, "is not a file."), (b"", "it does not begin like one."), (b"lanplay", "incomplete.")],
)
def test_what_is_no_record_gets_one_sentence_and_exit_1(content, complaint, tmp_path):
    if content is not None:
        (tmp_path / "game").write_bytes(content)
    done = run(VERIFIER, tmp_path / "game")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.endswith(f"{complaint}\n")


def test_an_unfinished_record_is_told_and_gets_exit_1(tmp_path):
    (tmp_path / "game").write_bytes(record_of("unfinished: false-reveal", 2))
    done = run(VERIFIER, tmp_path / "game")
    assert done.returncode == 1 and done.stderr.endswith("it is unfinished, so nobody has won.\n")
    assert done.stdout.startswith("It proves that fox made a play against the rules.")


@pytest.mark.parametrize(("game", "protocol"), GAMES)
def test_both_come_to_the_same_verdict(game, protocol, tmp_path, capfd):
    data, (is_unfinished, _, name) = record_of(game, protocol), game.rpartition(": ")
    (tmp_path / "game").write_bytes(data)
    assert main(["verify", str(tmp_path / "game"), "--json"]) == bool(is_unfinished)
    theirs, verdict = json.loads(capfd.readouterr().out), verdict_apart(data)
    summary = verdict.summary
    ours = {
        "valid": not summary.unfinished,
        "protocol": verdict.version,
        "digest": summary.digest,
        "players": list(summary.players),
        "winners": list(summary.winners),
        "left": list(summary.left),
        "expelled": list(summary.expelled),
        "signed_by": list(verdict.signed_by),
        "rested": list(verdict.rested),
        "false_seeds": list(verdict.false_seeds),
        "missing_seeds": list(verdict.missing_seeds),
    }
    assert ours == {key: theirs[key] for key in ours}
    if not is_unfinished:
        assert dict(zip(summary.players, summary.points, strict=False)) == theirs["scores"]
    assert summary.cheat == (theirs["cheat"] or {}).get("player", "")
    assert len(verdict.doubts) == len(theirs["doubts"])

    # Each record has in it what it was made for.
    is_expelled = protocol == 2 and name in fates.EXPELLED
    has_left = "leave" in name or "gone" in name or name in (*fates.DROPPED, *fates.GONE)
    assert verdict.version == protocol
    assert summary.cheat == ("fox" if name in (*fates.PROVEN, "accused") else "")
    assert (bool(summary.left), bool(summary.expelled)) == (has_left or is_expelled, is_expelled)
    assert bool(verdict.rested) == ("rests" in name)
    is_doubtful = "thin" in name or (name, protocol) == ("two-lobbies", 2)
    assert bool(verdict.doubts) == is_doubtful


def test_both_score_every_throw_alike():
    for dice in combinations_with_replacement(range(1, 7), 5):
        assert points(list(dice)) == {box.value: boxes.points(box, dice) for box in boxes.Box}
