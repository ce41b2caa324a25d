"""A browser is a true peer: it plays, rests, returns and moves, without a tap."""

import base64

import pytest

from tests.support.peers import lanplay, objects

AUTO = ("--auto", "plain")


def sit(hall, host, server, name):
    return hall.phone(host, f"{server.url}#name={name}&auto=plain")


def verdict_of(phone, folder):
    saved = phone.act("export")
    (path := folder / saved["name"]).write_bytes(base64.b64decode(saved["base64"]))
    return objects(lanplay("verify", path, "--json"))[0]


@pytest.mark.parametrize("game", ["chouffe", "rougaille"])
def test_two_browsers_and_a_terminal_reach_one_digest(hall, tmp_path, game):
    server = hall.serve(1)
    opener = hall.terminal(2, "host", game, "--players", 3, *AUTO)
    phones = [sit(hall, 3, server, name) for name in ("kiwi", "dodo")]
    digests = [phone.digest() for phone in phones]
    assert digests == [opener.end()["digest"]] * 2
    verdict = verdict_of(phones[0], tmp_path)
    assert (verdict["valid"], verdict["protocol"], verdict["digest"]) == (True, 2, digests[0])
