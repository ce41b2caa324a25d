"""Recorded games: the same dice, cards and moves must give the same choices, events and result.

If a change of rules is meant, raise the game's `revision`, since peers trust it, and record anew
with `python -m tests.games.test_playthroughs`.
"""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import pytest

from lanplay.engine.seeded import Script
from lanplay.games.catalogue import find_game
from tests.games.lines import NAMES, Narrator

RECORDED = Path(__file__).with_name("playthroughs.jsonl")
TABLES = [
    ("chouffe", ["plain"], {"bonus": 50}, {}),
    ("chouffe", ["random", "plain", "random"], {}, {"cy": 40}),
    ("rougaille", ["random", "plain"], {}, {}),
    ("rougaille", ["random"] * 4, {}, {"bob": 9}),
    ("rougaille", ["random"] * 4, {"ingredients": 5, "copies": 3}, {}),
    ("rougaille", ["plain", "random"] * 4, {"ingredients": 7, "copies": 5}, {"di": 20}),
]


class Recorder(Narrator):
    def _choose(self, question):
        self.offered.update(repr((question.seat, question.moves)).encode())
        return super()._choose(question)

    async def mix(self, seat, old, new):
        """In a fixed order, so that a recording does not depend on Python's generator."""
        self._notice_leavers()
        return self._note(new, sorted(self.faces[card] for card in old))


def playthrough(name, bots, options, script):
    rules = find_game(name)
    game = Recorder(rules, dict(zip(NAMES, bots, strict=False)), 1, options, script)
    game.offered = hashlib.sha256()
    game.played = game.run()
    record = {
        "game": name,
        "revision": rules.revision,
        "bots": bots,
        "options": options,
        "script": asdict(game.played.script),
        "offered": game.offered.hexdigest(),
        "events": [" ".join(map(str, line.values())) for line in game.lines(laid_open=True)],
    }
    return json.loads(json.dumps(record))


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_a_recorded_game_plays_the_same(number):
    recorded = json.loads(RECORDED.read_text("utf-8").splitlines()[number])
    script = Script(**recorded["script"])
    assert playthrough(recorded["game"], recorded["bots"], recorded["options"], script) == recorded


if __name__ == "__main__":
    games = [playthrough(*table, Script(leaves=leaves)) for *table, leaves in TABLES]
    RECORDED.write_text("".join(json.dumps(game) + "\n" for game in games), "utf-8")
