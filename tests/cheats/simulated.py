"""A crook from the gallery at a simulated table, where one seed decides all."""

from dataclasses import dataclass
from unittest.mock import patch

from examples.cheats.crook import CROOK, FRIEND, Fate, Gang
from examples.cheats.gallery import game_of
from examples.cheats.trial import GAMES
from lanplay.games.catalogue import find_game
from lanplay.log.playback import verify
from lanplay.log.record import read_record
from lanplay.node.news import Failed
from tests.secrecy.scribe import Scribe
from tests.simulator import world as simulator
from tests.simulator.world import Laptop, World

HONEST = ("ann", "bob", "cat")


@dataclass
class Table:
    world: World
    crook: Laptop
    honest: list[Laptop]
    scribe: Scribe
    place: int

    def finish(self, until=lambda laptop: False):
        """Until every honest peer has had its last word, and a forger has written its record."""
        forgers = [self.crook] if self.crook.node.fate is Fate.REFUSED else []
        laptops = [*self.honest, *forgers]
        self.world.run(lambda: all(is_done(laptop) or until(laptop) for laptop in laptops))

    def verdicts(self):
        return [verify(read_record(each.record), self.world.rules) for each in self.honest]


def is_done(laptop):
    return laptop.finished or (laptop.news and isinstance(laptop.news[-1], Failed))


def seat(cheat, seed=0, weather=None, place=None, protocol=2, **setup):
    """`place` is its turn to sit down, and so to shuffle. Without it, the seed chooses."""
    world = World(find_game(game_of(cheat)), seed, weather, protocol)
    scribe, names = Scribe(world), list(HONEST)
    if place is None:
        place = 0 if cheat.opens else seed % (len(names) + 1)
    names.insert(place, CROOK)
    names += [FRIEND] if issubclass(cheat, Gang) else []
    for name in names:
        with patch.object(simulator, "Node", simulator.Node if name in HONEST else cheat):
            if world.laptops:
                world.join(name)
            else:
                world.open(name, seats=len(names), **setup)
        world.run(lambda: world.laptops[-1].news)
    honest = [laptop for laptop in world.laptops if laptop.name in HONEST]
    return Table(world, world.laptops[place], honest, scribe, place)


def play(cheat, seed=0, weather=None, place=None, protocol=2, until=lambda laptop: False):
    """The first game in which it gets its chance, until every honest peer is done or so far."""
    for attempt in range(GAMES):
        table = seat(cheat, seed + 100 * attempt, weather, place, protocol)
        table.finish(until)
        if table.crook.node.struck:
            return table
    raise AssertionError(f"{cheat.__name__} never struck")
