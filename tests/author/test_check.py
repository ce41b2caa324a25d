import inspect
import itertools
import json
import linecache
import threading
import time
from dataclasses import dataclass, field

import pytest

from lanplay import Game, Option, Outcome, Problem, check
from lanplay.author import hooks, rehearsal, twins, watchdog
from lanplay.author.trials import trial_for
from lanplay.cli.jsonl.orders import read_order
from lanplay.games.catalogue import find_game
from lanplay.node import commands
from tests.author.faulty_games import PLANTED, NeverAwaits, RemembersToMix, Sound

PATIENT = 600  # seconds: these tests are bounded by their number of games


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    monkeypatch.setenv("LANPLAY_HOME", str(tmp_path))
    monkeypatch.setattr(rehearsal, "MOST_AWAITS", 3000)
    monkeypatch.setattr(watchdog, "STALL_S", PATIENT)


def line_at(place):
    file, _colon, line = place.rpartition(":")
    return linecache.getline(file, int(line))


@pytest.mark.filterwarnings("ignore:.*WaitsForALeaver")  # it swallows even its own closing
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_with_its_line_and_a_seed_that_repeats_it(name, monkeypatch):
    game, kind, words = PLANTED[name]
    monkeypatch.setattr(twins, "HASH_SEEDS", (1, 2, 3) if "process" in words else ())
    if game is NeverAwaits:
        monkeypatch.setattr(watchdog, "STALL_CPU_S", 0.5)

    report = check(game, seconds=PATIENT, games=30)

    assert not report.sound and not report
    found = [fault for fault in report.faults if fault.kind == kind and words in fault.message]
    assert found, str(report)
    assert {fault.kind for fault in report.faults} == {kind}, str(report)
    assert "faulty_games.py:" in found[0].place
    if "<locals>" not in game.__qualname__ and "# here" in inspect.getsource(game):
        assert "# here" in line_at(found[0].place), str(report)
    again = check(game, seconds=PATIENT, games=1, seed=found[0].seed)
    assert (kind, found[0].place) in [(fault.kind, fault.place) for fault in again.faults]


@pytest.mark.parametrize("game", [Sound, RemembersToMix])
def test_the_games_that_the_faults_were_planted_in_are_sound(game):
    report = check(game, seconds=PATIENT, games=40)
    assert (report.games, report.faults, report.skipped) == (40, [], [])


@pytest.mark.parametrize("name", ["chouffe", "rougaille"])
def test_our_games_are_sound(name):
    report = check(find_game(name), seconds=PATIENT, games=4)
    assert report.sound and not report.skipped, str(report)


def test_a_loop_that_never_awaits_is_stopped(monkeypatch):
    monkeypatch.setattr(watchdog, "STALL_CPU_S", 0.2)
    before = set(threading.enumerate())
    check(NeverAwaits, seconds=PATIENT)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_every_table_size_meets_every_extreme_of_each_option():
    class Wide(Sound):
        options = (Option("a", 1, 0, 2), Option("b", 5, 4, 6))

    trials = [trial_for(Wide, seed) for seed in range(7 * 8)]
    seen = {(len(trial.seats), trial.options["a"], trial.options["b"]) for trial in trials}
    ends = [(1, 5), (0, 4), (2, 6), (0, 5), (2, 5), (1, 4), (1, 6)]
    assert seen >= {(size, *end) for size, end in itertools.product(range(2, 9), ends)}


def test_what_could_not_be_tried_is_said():
    class Local(Sound):
        pass

    report = check(Local, seconds=PATIENT, games=2)
    assert report.sound and "Not compared across processes" in str(report)


def test_no_game_played_is_not_sound():
    report = check(Sound, seconds=0)
    assert not report.sound and not report.faults and "cut off" in str(report)


def test_harmless_habits_are_no_faults(monkeypatch):
    """A set in the state, a cycle, a walk through the leavers, and a bot that reads the clock."""
    monkeypatch.setattr(twins, "HASH_SEEDS", (1, 2))
    report = check(Harmless, seconds=PATIENT, games=12)
    assert report.sound and not report.skipped, str(report)


def hasty(view, moves, rng):
    return moves[time.time_ns() % len(moves)]


@dataclass
class Harmless(Sound):
    bots = {"plain": hasty}  # noqa: RUF012
    seen: set = field(default_factory=set)

    async def turn(self, table, seat):
        self.seen.add(seat)
        self.note = [self]
        table.tell("gone", seats=list(table.left))


def test_a_definition_that_cannot_work_is_a_problem():
    class Nameless(Game):
        async def play(self, table):
            return Outcome([])

    with pytest.raises(Problem, match="needs a name"):
        check(Nameless)


def test_a_state_that_cannot_be_made_is_a_problem_with_a_traceback():
    @dataclass
    class Stillborn(Sound):
        note: object = field(default_factory=lambda: 1 / 0)

    with pytest.raises(Problem, match="ZeroDivisionError") as raised:
        check(Stillborn)
    assert "1 / 0" in raised.value.trace


def test_the_moves_that_it_refuses_are_those_that_the_json_lines_take_for_orders():
    keys = ("say", "bot", "Leave", "start", "hurry", "play")
    moves = [{key: value} for key in keys for value in (True, 1, None, "x")]
    for move in (*moves, {"leave": True, "with": 3}):
        order = read_order(json.dumps(move).encode())
        assert hooks.is_an_order(move) != isinstance(order, commands.Answer), move
