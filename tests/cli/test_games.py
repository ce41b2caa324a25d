from lanplay.games import SHELF
from tests.support.games import PIG, plug_in
from tests.support.peers import lanplay, objects


def test_our_games_are_listed_with_their_options_and_bots():
    done = lanplay("games")
    assert done.returncode == 0 and not done.err
    for words in (
        "chouffe: Chouffe, 1 to 8 players",
        "--option bonus=25  0 to 1000",
        "Bots: random, plain",
    ):
        assert words in done.out


def test_the_json_lines_are_the_same_in_any_language():
    chouffe, rougaille, *shelf = objects(lanplay("games", "--json"))
    assert objects(lanplay("games", "--json", "--lang", "fr")) == [chouffe, rougaille, *shelf]
    assert (chouffe["game"], chouffe["players"]) == ("chouffe", {"least": 1, "most": 8})
    assert [option["name"] for option in rougaille["options"]] == ["ingredients", "copies"]
    assert {"random", "plain", "best"} <= set(rougaille["bots"])


def test_a_broken_plug_in_is_named_with_its_traceback_and_the_others_work(tmp_path):
    plug_in(tmp_path, "pig", "print('imported')\n" + PIG)
    module = plug_in(tmp_path, "crash", "import no_such_module")
    env = {"PYTHONPATH": str(tmp_path)}

    listed = lanplay("games", "--json", env=env)
    assert listed.returncode == 0
    assert [(line["event"], line["game"]) for line in objects(listed)][2 + len(SHELF) :] == [
        ("game", "pig"),
        ("broken", "crash"),
    ]
    assert f'{module}.py", line 1' in listed.err

    wanted = lanplay("solo", "crash", "--json", env=env)
    assert wanted.returncode == 1 and f'{module}.py", line 1' in wanted.err
    assert "The game crash has a fault" in objects(wanted)[-1]["message"]
    for game in ("pig", "Chouffee"):
        played = lanplay("solo", game, "--json", "--auto", "plain", env=env)
        assert objects(played)[-1]["event"] == "end" and "crash" not in played.err
