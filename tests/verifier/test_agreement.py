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
from tests.verifier.records import GAMES, record_of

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
    (tmp_path / "game").write_bytes(record_of("a leaver"))
    done = run(shutil.copytree(VERIFIER, tmp_path / "verifier"), tmp_path / "game")
    assert (done.returncode, done.stderr) == (0, "")
    assert " bob (left)\n" in done.stdout and " (won)\n" in done.stdout
    assert done.stdout.endswith(f"Digest: {verify(record_of('a leaver')).summary.digest}\n")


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


@pytest.mark.parametrize("game", GAMES)
def test_both_come_to_the_same_verdict(game, tmp_path, capfd):
    (tmp_path / "game").write_bytes(record_of(game))
    assert main(["verify", str(tmp_path / "game"), "--json"]) == 0
    theirs, verdict = json.loads(capfd.readouterr().out), verify(record_of(game))
    summary = verdict.summary
    ours = {
        "digest": summary.digest,
        "players": list(summary.players),
        "winners": list(summary.winners),
        "scores": dict(zip(summary.players, summary.points, strict=False)),
        "left": list(summary.left),
        "false_seeds": list(verdict.false_seeds),
        "missing_seeds": list(verdict.missing_seeds),
    }
    assert ours == {key: theirs[key] for key in ours}
    assert (
        summary.cheat == (theirs["cheat"] or {}).get("player", "") == "fox" * (game in fates.PROVEN)
    )
    assert bool(summary.left) == (
        "leave" in game or "gone" in game or game in (*fates.DROPPED, *fates.GONE)
    )


def test_both_score_every_throw_alike():
    for dice in combinations_with_replacement(range(1, 7), 5):
        assert points(list(dice)) == {box.value: boxes.points(box, dice) for box in boxes.Box}
