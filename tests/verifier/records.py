"""Records of Chouffe from simulated tables, and the means to spoil them."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from examples.cheats.crook import Fate
from examples.cheats.gallery import CHEATS
from examples.verifier.messages import Invalid
from examples.verifier.record import verify as verify_apart
from lanplay.games.chouffe import Chouffe
from lanplay.log.playback import verify
from lanplay.log.record import BadRecord, read_record, seal
from lanplay.node.commands import Leave
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES
from lanplay.wire.stored import ENTRIES
from tests.cheats import simulated
from tests.simulator.world import World

FORGER = Signer(b"f" * 32)
CHOUFFE_CHEATS = [
    name
    for name, cheat in CHEATS.items()
    if cheat.game == "chouffe" and cheat.fate is not Fate.SHUNNED
]


def _played(peers, going=None, at_step=0, **setup):
    world = World(Chouffe, protocol=1)
    seated = world.seat(peers, **setup)
    if going:
        world.run(lambda: seated[0].state.log.step >= at_step)
        going(world, seated.pop(1))
    world.finish(seated)
    return seated[-1].record


def _leave(world, laptop):
    world.command(laptop, Leave())


def _watched():
    world = World(Chouffe, protocol=1)
    world.seat(2)
    owl = world.watch("owl")
    world.finish()
    return owl.record


def _two_gone():
    world = World(Chouffe, protocol=1)
    ann, bob, cat, dan = world.seat(4)
    world.run(lambda: ann.state.log.step >= 20)
    _leave(world, bob)
    world.run(lambda: ann.state.log.step >= 41)
    world.crash(cat)
    world.finish([ann, dan])
    return dan.record


def _cheated(name):
    return simulated.play(CHEATS[name], protocol=1).honest[0].record


GAMES = {
    "plain": lambda: _played(2),
    "solo": lambda: _played(1),
    "bots and a bonus": lambda: _played(2, bots=["plain", "plain"], options={"bonus": 100}),
    "a spectator's": _watched,
    "a leaver": lambda: _played(3, _leave, 30),
    "a leaver in the draw for seats": lambda: _played(3, World.crash),
    "one of two leaves": lambda: _played(2, _leave, 30),
    "two gone": _two_gone,
} | {name: partial(_cheated, name) for name in CHOUFFE_CHEATS}


@cache
def record_of(game):
    return GAMES[game]()


def entries_of(data):
    record = read_record(data)
    return [ENTRIES.encode(record.summary), MESSAGES.encode(record.chartered), *record.entries()]


def resealed(entries):
    """Anyone may write a record, so the seal alone stops no forger."""
    return seal(entries, FORGER, version=1)


def claiming(data, **claims):
    summary = replace(read_record(data).summary, **claims)
    return resealed([ENTRIES.encode(summary), *entries_of(data)[1:]])


def accepted_by(data):
    """Which of the two verifiers call it valid."""
    verifiers = []
    with suppress(BadRecord):
        verify(read_record(data), Chouffe)
        verifiers.append("lanplay")
    with suppress(Invalid):
        verify_apart(data)
        verifiers.append("example")
    return verifiers
