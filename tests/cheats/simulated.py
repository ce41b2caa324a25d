"""A crook from the gallery at a simulated table, where one seed decides all."""

from dataclasses import dataclass
from unittest.mock import patch

from examples.cheats.gallery import game_of
from examples.cheats.trial import CROOK, GAMES
from lanplay.games.catalogue import find_game
from lanplay.log.playback import verify
from lanplay.log.record import read_record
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

    def verdicts(self):
        return [verify(read_record(each.record), self.world.rules) for each in self.honest]


def seat(cheat, seed=0, weather=None, place=None, protocol=None, **setup):
    """`place` is its turn to sit down, and so to shuffle. Without it, the seed chooses."""
    world = World(find_game(game_of(cheat)), seed, weather)
    world.protocol = protocol or 1
    cheat = type(cheat.__name__, (cheat,), {"protocols": (world.protocol,)})
    scribe, names = Scribe(world), list(HONEST)
    if place is None:
        place = 0 if cheat.opens else seed % (len(names) + 1)
    names.insert(place, CROOK)
    for name in names:
        with patch.object(simulator, "Node", cheat if name == CROOK else simulator.Node):
            laptop = (
                world.join(name) if world.laptops else world.open(name, seats=len(names), **setup)
            )
        world.run(laptop.node.view)
    honest = list(world.laptops)
    return Table(world, honest.pop(place), honest, scribe, place)


def play(cheat, seed=0, weather=None, place=None):
    """The first game in which it gets its chance, played until every honest peer is done."""
    for attempt in range(GAMES):
        table = seat(cheat, seed + 100 * attempt, weather, place)
        table.world.finish(table.honest)
        if table.crook.node.struck:
            return table
    raise AssertionError(f"{cheat.__name__} never struck")
