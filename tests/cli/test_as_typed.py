"""Command lines and JSON lines, as people type and save them."""

import json
import shlex

import pytest

from lanplay.cli import main
from lanplay.cli.jsonl.orders import LINE_BYTES
from lanplay.text.decoding import LineReader


@pytest.mark.parametrize(
    "words",
    [
        "rougaille dodo --name Jean Pierre --table Soirée dodo --option ingrédients=4",
        "--table x «Rougaille Dodo» --name=Jean Pierre --option 'ingredients = ４'",
    ],
)
def test_a_value_of_several_words_needs_no_quotes(words, capfd):
    command = ["solo", *shlex.split(words), "--turn-seconds", "1", "minute", "--auto", "'Plain'"]
    assert main([*command, "--json"]) == 0
    events = map(json.loads, capfd.readouterr().out.splitlines())
    start = next(event for event in events if event["event"] == "start")
    assert (start["game"], start["you"]) == ("rougaille", "Jean Pierre")
    assert start["options"]["ingredients"] == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("stats everything", "unrecognized arguments: everything"),
        ("host chouffe --hints yes", "unrecognized arguments: yes"),
        ("host chouffe --players 3 4", "3 4 is not a whole number"),
    ],
)
def test_a_word_that_belongs_to_no_value_is_refused(words, cause, capsys):
    assert main([*words.split(), "--json"]) == 2
    assert cause in capsys.readouterr().err


def test_advise_takes_boxes_by_their_everyday_names(capsys):
    command = ["advise", "--dice", "66661", "--throws-left", "0", "--json", "--open"]
    assert main([*command, "carre,", "paire,", "Full"]) == 0
    assert {"score": "four_kind"} in json.loads(capsys.readouterr().out).values()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_json_lines_are_read_however_windows_saved_them(encoding, ending):
    content = f'{{"say":"Zoé 🎲"}}{ending}{{}}'.encode(encoding)
    reader = LineReader(LINE_BYTES)
    chunks = [*(bytes([byte]) for byte in content), b""]
    lines = [json.loads(line) for chunk in chunks for line in reader.feed(chunk)]
    assert lines == [{"say": "Zoé 🎲"}, {}]


def test_a_move_forgives_accents_but_not_two_values_for_one_key(peers):
    peer = peers.start("solo", "chouffe", interface=None)
    peer.send(b'{"keep":[]}\n{"score":"ones","score":"chance"}\n')
    assert "gives score two values" in peer.wait("error")["message"]
    peer.send({"score": "«Chóuffe!»"})
    assert peer.wait("score")["box"] == "chouffe"
