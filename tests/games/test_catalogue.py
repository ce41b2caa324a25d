import codecs
import hashlib
import importlib
import os
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from lanplay import Problem, play
from lanplay.engine.fingerprint import fingerprint
from lanplay.games import catalogue
from lanplay.games.catalogue import broken_games, find_game, game_for, installed_games
from lanplay.games.files import FILE_BYTES
from tests.support.games import EXAMPLES, PIG, plug_in, write


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    catalogue._load.cache_clear()
    for name in [name for name in sys.modules if name.startswith("plugin_")]:
        del sys.modules[name]


def refusal(typed):
    with pytest.raises(Problem) as raised:
        find_game(typed)
    return raised.value


def test_our_games_are_entry_points_like_any_other():
    project = tomllib.loads((EXAMPLES.parent / "pyproject.toml").read_text())["project"]
    assert project["entry-points"][catalogue.GROUP] == catalogue.OURS
    for name in catalogue.OURS:
        assert entry_points(group=catalogue.GROUP)[name].load() is find_game(name)


def test_starting_one_of_ours_reads_no_metadata_and_imports_no_other_game():
    code = (
        "import sys; from lanplay.games.catalogue import find_game; find_game('Chouffe');"
        "print({'importlib.metadata', 'lanplay.games.rougaille', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" CHOUFFE\r", "chouffe"), ("Chouffee", "chouffe"), ("rougaille-dodo", "rougaille")],
)
def test_a_game_is_found_by_name_alias_or_title_as_typed(typed, name):
    assert find_game(typed).name == name


def test_an_unknown_game_is_refused_with_the_known_ones():
    assert "called [2Jchess here; choose from chouffe, rougaille" in str(refusal("\x1b[2Jchess"))


SAVED = {
    "with a BOM": codecs.BOM_UTF8 + PIG.encode(),
    "with CRLF": PIG.replace("\n", "\r\n"),
    "with CR": PIG.replace("\n", "\r"),
    "as UTF-16": PIG.replace("\n", "\r\n").encode("utf-16"),
    "with spaces at the ends": PIG.replace("\n", " \n") + "\n\n",
    "without a last newline": PIG.rstrip(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_has_the_same_rules_however_it_is_saved_or_named(how, tmp_path):
    game = find_game(write(tmp_path, SAVED[how], "Mön Jeu (1).PY"))
    assert fingerprint(game) == fingerprint(find_game(str(EXAMPLES / "pig.py")))
    assert play(game, {"a": "random", "b": "random"}).outcome.winners


def test_a_fingerprint_is_made_of_text_alone(tmp_path):
    source = "import lanplay\nclass G(lanplay.Game):\n name = 'é'\n async def play(s, t): pass"
    expected = hashlib.sha256(f"é/{source}".encode()).digest()
    assert fingerprint(find_game(write(tmp_path, source))) == expected


def test_a_changed_rule_is_noticed_and_an_edit_after_loading_is_not(tmp_path):
    before = find_game(write(tmp_path, PIG))
    after = find_game(write(tmp_path, PIG.replace("die == 1", "die == 2")))
    assert fingerprint(after) != fingerprint(before)
    assert fingerprint(before) == fingerprint(find_game(str(EXAMPLES / "pig.py")))


def test_a_revision_stands_for_the_source_but_not_for_a_subclass(tmp_path):
    def print_of(source):
        return fingerprint(find_game(write(tmp_path, source)))

    promised = PIG.replace('name = "pig"', 'name = "pig"\n    revision = 1')
    assert print_of(promised) == print_of(promised + "# a remark\n")
    assert print_of(promised) != print_of(promised.replace("revision = 1", "revision = 2"))
    house = "from lanplay.games.chouffe import Chouffe\nclass House(Chouffe):\n    pass\n"
    assert print_of(house) != fingerprint(find_game("chouffe"))


def test_a_rule_changed_in_any_file_of_a_package_is_noticed(site):
    def print_of(package, goal):
        write(site, "", f"{package}/__init__.py")
        write(site, f"GOAL = {goal}\n", f"{package}/deep/numbers.py")
        write(site, PIG, f"{package}/rules.py")
        importlib.invalidate_caches()
        return fingerprint(importlib.import_module(f"{package}.rules").Pig)

    assert print_of("plugin_a", 50) == print_of("plugin_b", 50) != print_of("plugin_c", 60)


def test_a_game_without_source_needs_a_revision():
    scope = {"__name__": "typed_in"}
    exec(PIG.replace("@dataclass", ""), scope)
    with pytest.raises(Problem, match="give it a revision"):
        fingerprint(scope["Pig"])


def test_a_file_may_have_any_name_and_postponed_annotations(tmp_path, monkeypatch, capsys):
    source = "from __future__ import annotations\nimport random\nprint(random.Random)\n" + PIG
    write(tmp_path, source, "random.py")
    monkeypatch.chdir(tmp_path)
    assert find_game("random.py")().scores == {}
    assert capsys.readouterr().out == "" and os.listdir() == ["random.py"]


def test_one_of_several_games_in_a_file_must_be_named(tmp_path):
    path = write(tmp_path, PIG + "\nclass Hog(Pig):\n    name = 'big-hog'\n")
    assert f"holds pig, big-hog: name one, as in {path}:pig" in str(refusal(path))
    assert find_game(f"{path}:Big Hog").name == "big-hog"
    assert "name one" in str(refusal(f"{path}:sow"))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "holds no game"),
        ("from lanplay.games.chouffe import Chouffe", "holds no game"),
        (PIG.replace('name = "pig"', ""), "Pig needs a name"),
        (b"\x89PNG\r\n\x00", "save it as UTF-8"),
        (("\n\n# é\n" + PIG).encode("cp1252"), "save it as UTF-8"),
        ("#" * (FILE_BYTES + 1), "the limit is 1 MiB"),
        ("import sys; sys.exit(3)", "SystemExit"),
        ("x = " + "(" * 5000, "fault in its own code"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_game_is_refused_with_the_cause(source, words, tmp_path):
    assert words in str(refusal(write(tmp_path, source)))


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for typed in (str(tmp_path), str(tmp_path / "none.py"), "a\0.py", "x" * 5000 + ".py"):
        assert "There is no file" in str(refusal(typed))


@pytest.mark.parametrize("line", ["def broken(:", "import no_such_module", "1 / 0"])
def test_a_file_that_fails_has_a_traceback_of_its_own_lines_only(line, tmp_path):
    path = write(tmp_path, f"\n{line}\n")
    trace = refusal(path).trace
    assert f'{Path(path).resolve()}", line 2' in trace and line in trace
    assert trace.count("File ") == 1


def test_broken_plug_ins_are_named_and_the_others_work(site):
    plug_in(site, "pig", "print('hello')\n" + PIG)
    plug_in(site, "crash", "import no_such_module")
    plug_in(site, "quit", "raise SystemExit")
    plug_in(site, "absent", PIG, "Sow")
    plug_in(site, "number", "Pig = 3")
    plug_in(site, "misnamed", PIG)
    usurper = plug_in(site, "chouffe", PIG.replace('"pig"', '"chouffe"'))

    assert [game.name for game in installed_games()] == [
        "chouffe",
        "rougaille",
        *catalogue.SHELF,
        "pig",
    ]
    assert find_game("PIG").name == "pig" and find_game("chouffe").title == "Chouffe"
    broken = broken_games()
    assert set(broken) == {"crash", "quit", "absent", "number", "misnamed", f"{usurper}:Pig"}
    assert "import no_such_module" in broken["crash"].trace
    assert "catalogue.py" not in broken["crash"].trace
    assert "no attribute 'Sow'" in str(broken["absent"])
    assert "3 is not a subclass of lanplay.Game" in str(broken["number"])
    assert "holds a game called pig" in str(broken["misnamed"])
    assert "The game crash has a fault" in str(refusal("crash"))


def test_a_plug_in_keeps_a_name_from_the_shelf_and_the_fingerprint_chooses_at_a_table(site):
    ours = find_game("hearts")
    plug_in(site, "hearts", PIG.replace('"pig"', '"hearts"'))
    theirs = find_game("hearts")
    assert theirs is not ours and find_game("Lanplay:Hearts") is ours
    assert installed_games()[2] is theirs and ours not in installed_games() and not broken_games()
    for game in (ours, theirs):
        assert game_for("hearts", fingerprint(game)) is game
        assert game_for("hearts", fingerprint(game), theirs) is game


def test_only_the_plug_in_that_is_wanted_is_imported(site):
    other = plug_in(site, "hog", PIG.replace('"pig"', '"hog"'))
    plug_in(site, "pig", PIG)
    assert find_game("pig").name == "pig" and other not in sys.modules


def test_a_joiner_is_told_whether_the_game_is_lacking_or_differs(tmp_path):
    pig, chouffe = find_game(write(tmp_path, PIG)), find_game("chouffe")
    assert game_for("chouffe", fingerprint(chouffe), None) is chouffe
    assert game_for("pig", fingerprint(pig), pig) is pig
    for name, given, words in (
        ("pig", None, "pig is not installed here.*--game FILE"),
        ("chouffe", pig, "is chouffe, not pig"),
        ("pig", pig, r"Your rules of pig \(\w{8}\) are not that table's \(00000000\)"),
        ("chouffe", None, "Your rules of chouffe"),
    ):
        with pytest.raises(Problem, match=words):
            game_for(name, bytes(32), given)


def test_a_peers_text_is_never_a_path(tmp_path, monkeypatch):
    write(tmp_path, "open('ran', 'w').close()\n" + PIG, "pig.py")
    monkeypatch.chdir(tmp_path)
    for name in ("pig.py", "./pig.py", str(tmp_path / "pig.py"), "pig"):
        with pytest.raises(Problem, match="not installed"):
            game_for(name, bytes(32), None)
    assert not (tmp_path / "ran").exists()
