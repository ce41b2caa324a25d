"""People with an app each, on one network in memory, who see nothing but JSON."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress
from typing import ClassVar

from lanplay import Game, Left, Outcome
from lanplay.app.app import App
from lanplay.app.plans import Host, Person, Search
from lanplay.app.ports import Ports
from lanplay.app.snapshot import as_json
from lanplay.engine.coach import Hint
from lanplay.node import make_setup
from lanplay.text import Message
from tests.support.memory import MemoryNetwork, MemoryStorage, run_at_once


class HighCard(Game):
    """Each names a number and throws a die. The highest number wins, the first seat a tie."""

    name = "high"
    revision = 1
    players = range(1, 5)
    numbers = (1, 2, 3)
    bots: ClassVar = {
        "plain": lambda view, moves, rng: moves[0],
        "best": lambda view, moves, rng: moves[-1],
    }

    async def play(self, table):
        scores = dict.fromkeys(table.seats, 0)
        for seat in table.seats:
            with suppress(Left):
                scores[seat] = (await table.ask(seat, [{"n": n} for n in self.numbers]))["n"]
            table.tell("named", player=seat, n=scores[seat], dice=list(await table.roll(1)))
        return Outcome([max(scores, key=scores.get)], scores)

    def hints(self, view, moves):
        return [Hint(move, 3 - move["n"], Message("")) for move in reversed(moves)]


class Guest:
    def __init__(self, room, name, storage):
        self.name, self.room, self.storage = name, room, storage
        self.app = App(Ports(storage, room.network, run_at_once))
        self._changed = asyncio.Event()

    async def sit(self, plan):
        self.visit = await self.app.sit(plan, Person(self.name))
        self.room.closing.push_async_callback(self.visit.close)
        self.visit.subscribe(lambda _news: self._changed.set())
        return self

    async def host(self, rules=HighCard, auto=None, **setup):
        return await self.sit(Host(rules, make_setup(rules, table="Lunch", **setup), auto=auto))

    async def join(self, rules=HighCard, **search):
        return await self.sit(await self.app.find(Search("Lunch", rules=rules, **search), print))

    @property
    def sees(self):
        return json.loads(json.dumps(as_json(self.visit.snapshot()), allow_nan=False))

    async def until(self, holds):
        while not holds(seen := self.sees):
            self._changed.clear()
            await self._changed.wait()
        return seen

    async def can(self, action):
        return await self.until(lambda seen: action in seen["can"])

    async def finished(self):
        return await self.until(lambda seen: seen["is_finished"])

    async def do(self, what, **fields):
        await self.visit.act(json.loads(json.dumps({"do": what, **fields})))

    async def name_a(self, number):
        await self.can("move")
        await self.do("move", move={"n": number})


class Room:
    def __init__(self):
        self.network, self.closing = MemoryNetwork(), AsyncExitStack()

    def guest(self, name, storage=None):
        return Guest(self, name, storage or MemoryStorage())

    async def pair(self, storage=None, **setup):
        """Kiwi and dodo, in play."""
        kiwi = await self.guest("kiwi", storage).host(seats=2, **setup)
        dodo = await self.guest("dodo").join()
        for guest in (kiwi, dodo):
            await guest.until(lambda seen: seen["board"])
        return kiwi, dodo

    async def finished_pair(self):
        """Kiwi has won."""
        kiwi, dodo = await self.pair()
        await asyncio.gather(kiwi.name_a(3), dodo.name_a(1), kiwi.finished(), dodo.finished())
        return kiwi, dodo


def names(seen):
    return [player["name"] for player in seen["players"]]


def texts(seen):
    return [entry["text"] for entry in seen["feed"]]
