"""One whole game through bad weather, drawn from a seed."""

import traceback
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from lanplay.engine import Left, Outcome
from lanplay.games.catalogue import find_game
from lanplay.games.chouffe import Chouffe, Sheet
from lanplay.node import Profile
from lanplay.node.commands import Leave
from lanplay.node.news import Failed, Released, Started
from lanplay.node.views import Act
from lanplay.wire.statements import Accept, Report
from tests.simulator.promises import Referee, require
from tests.simulator.stand_ins import stand_ins
from tests.simulator.world import Weather, World

EXAMPLES = Path(__file__).parents[2] / "examples"
CALM_S = 400
"""How long a table has to finish once the faults have stopped."""


@dataclass
class ShortChouffe(Chouffe):
    """Two rounds, so that faults often meet the start and the end."""

    revision = 1

    async def play(self, table):
        self.sheets = {seat: Sheet(0) for seat in table.seats}
        for seat in table.seats * 2:
            with suppress(Left):
                await self.take_turn(table, seat)
        return Outcome.highest({s: sheet.total for s, sheet in self.sheets.items()}, table.playing)


@cache
def games():
    """Each with its weight."""
    examples = ["liars_dice.py", "crazy_eights.py", "plugin/lanplay_goofspiel.py"]
    return {find_game("rougaille"): 50, ShortChouffe: 38, Chouffe: 3} | {
        find_game(str(EXAMPLES / name)): 3 for name in examples
    }


class Storm:
    def __init__(self, seed):
        self.rng = rng = Random(f"storm/{seed}")
        [rules] = rng.choices(list(games()), list(games().values()))
        weather = Weather(
            rng.choice([0.002, 0.02, 0.15]), rng.choice([0, 0, 0.05]), rng.choice([0, 0, 0.05])
        )
        self.world = World(rules, seed, Weather(), protocol=1 if seed % 5 == 4 else 2)
        self.referee = Referee(self.world)
        self.tally = Counter([rules.__name__])
        count = min(rng.choices(range(2, 9), [10, 30, 30, 20, 5, 2, 1])[0], rules.players[-1])
        bots = ["random"] * (count < rules.players[-1] and rng.random() < 0.2)
        pause_s = rng.choice([0, 0.05, 0.3])
        self.peers = self.world.seat(
            count, bots=bots, profile=lambda name: Profile(name, "random", pause_s)
        )
        self.world.weather = weather
        self.world.on_crash = self._after_crash
        self.traps = []
        self.exits = rng.random() < 0.3
        """Whether a process ends with its game, as under --json."""

    def run(self):
        world, rng = self.world, self.rng
        if self.exits:
            world.observers.append(self._exit_when_done)
        for _fault in range(rng.randint(1, 7)):
            self._wait_for_a_bad_moment()
            if not self._alive():
                break
            [fault] = rng.choices(list(FAULTS), list(FAULTS.values()))
            self.tally[fault.__name__.strip("_")] += 1
            fault(self)
        world.run_for(rng.uniform(0, 25), self._all_done)
        world.heal()
        self.traps.clear()
        for laptop in world.laptops:
            laptop.doom, laptop.firewalled = None, False
        world.run_for(15, lambda: all(laptop.finished for laptop in world.laptops))
        world.run_for(CALM_S, lambda: self._all_done() or self._is_hopeless())
        self.referee.judge()
        require(self._all_done() or self._is_hopeless(), f"it hangs:\n{world.describe()}")
        self._count()
        return self.tally

    def _wait_for_a_bad_moment(self):
        world, rng, laptop = self.world, self.rng, self.rng.choice(self.peers)

        def step():
            return laptop.state.log.step if laptop.state else 0

        def rebuilding():
            awaited = laptop.state and laptop.state.log.awaited
            return awaited and awaited.act is Act.REBUILD

        def voting():
            return laptop.state and laptop.state.notes.of(kind)

        def ending():
            return laptop.state and laptop.state.log.outcome

        kind, goal = rng.choice([Report, Accept]), step() + rng.randint(0, 25)
        moment = rng.choice([lambda: step() >= goal] * 3 + [lambda: False])
        if world.cuts or len(self._alive()) < len(self.peers):
            moment = rng.choice([moment, voting, voting, rebuilding, ending])
        elif self.tally.total() > 1:
            moment = rng.choice([moment] * 5 + [ending])
        world.run_for(rng.uniform(0, 14), moment)

    def _alive(self):
        return [laptop for laptop in self.peers if laptop.node and not laptop.last_word]

    def _all_done(self):
        return all(laptop.last_word or not laptop.node for laptop in self.world.laptops)

    def _is_hopeless(self):
        """Whether no majority is left, by all that the running peers know between them."""
        running = [
            each for each in self.peers if each.state and not each.node.phase.context.stopped
        ]
        if not any(laptop.finished for laptop in running) and running:
            latest = max((each.state for each in running), key=lambda m: m.membership.epoch)
            voters = set.intersection(
                *(
                    e.state.voters
                    for e in running
                    if e.state.membership.epoch == latest.membership.epoch
                )
            )
            return 2 * len(voters & {each.state.me for each in running}) <= len(voters)
        return not running

    def _count(self):
        self.tally["finished" if self.referee.ends else "without a majority"] += 1
        for _laptop, _end, state in self.referee.ends[:1]:
            self.tally["departures"] += len(state.log.circle.departed)
            self.tally["votes"] += state.membership.epoch
        self.tally["restarts seen"] += sum(len(e.heard(Started)) > 1 for e in self.world.laptops)

    def _exit_when_done(self, laptop, box):
        if any(isinstance(news, Released | Failed) for news in box.news):
            self.world.later(0, self.world.crash, laptop)

    def _after_crash(self, laptop):
        if laptop in self.peers and not laptop.finished and self.rng.random() < 0.7:
            self.world.later(self.rng.choice([0.1, 2, 7, 13]), self._come_back, laptop)

    def _come_back(self, laptop):
        if laptop.node is None and not laptop.finished:
            self.world.resume(laptop)

    def _crash(self):
        self.world.crash(self.rng.choice(self._alive()), power_cut=self.rng.random() < 0.5)

    def _crash_while_writing(self):
        wanted = self.rng.choice(["entries", "durable", "durable", "frames"])
        self.rng.choice(self._alive()).doom = lambda box: bool(getattr(box, wanted))

    def _blackout(self):
        for laptop in self._alive():
            self.world.crash(laptop, power_cut=True)
            self.world.later(self.rng.uniform(0, 9), self._come_back, laptop)

    def _leave(self):
        laptop = self.rng.choice(self._alive())
        if self.world.now_s >= laptop.asleep_until_s:
            self.world.command(laptop, Leave())

    def _sleep(self):
        self.world.sleep(self.rng.choice(self._alive()), self.rng.uniform(1, 12))

    def _cut_a_pair(self):
        one, other = self.rng.sample(self.peers, 2)
        self.world.cut([one], [other])

    def _partition(self):
        side = self.rng.sample(self.peers, self.rng.randint(1, len(self.peers) - 1))
        if self.rng.random() < 0.5:
            self.world.heal()
        self.world.cut(side, [laptop for laptop in self.world.laptops if laptop not in side])

    def _cut_off_the_first_to_finish(self):
        def strike(laptop, _box):
            if strike in self.traps and laptop.state and laptop.state.log.outcome:
                self.traps.remove(strike)
                self.world.cut([laptop], self.world.laptops)

        self.traps.append(strike)
        self.world.observers.append(strike)
        self.world.run_for(60, lambda: strike not in self.traps)

    def _heal(self):
        self.world.heal()

    def _firewall(self):
        self.rng.choice(self.peers).firewalled = True

    def _spectator(self):
        self.world.watch(f"spectator-{len(self.world.laptops)}")


FAULTS = {
    Storm._crash: 4,
    Storm._crash_while_writing: 5,
    Storm._blackout: 1,
    Storm._leave: 2,
    Storm._sleep: 2,
    Storm._cut_a_pair: 2,
    Storm._partition: 4,
    Storm._cut_off_the_first_to_finish: 1,
    Storm._heal: 2,
    Storm._firewall: 1,
    Storm._spectator: 1,
}


def storm(seed, *, real=False):
    """Raises, with the seed, if a promise is broken. Else returns a count of what happened."""
    try:
        with nullcontext() if real else stand_ins():
            return Storm(seed).run()
    except Exception as error:
        flag = " --real 1" if real else ""
        error.add_note(f"seed {seed}: python -m tests.simulator --first {seed} --games 1{flag}")
        raise


def attempt(seed, real):
    try:
        return storm(seed, real=real), None
    except Exception:
        return Counter(["violations"]), traceback.format_exc(limit=-6)
