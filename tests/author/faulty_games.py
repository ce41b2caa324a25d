"""Games with one planted fault each. `# here` marks the line that `check` must name."""

import asyncio
import datetime
import itertools
import random
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar

from lanplay import Board, Game, Item, Left, Number, Option, Outcome, Presenter, Text, Toggle, Zone

GO = [{"go": 1}, {"go": 2}]
PLANTED = {}


def planted(kind, words):
    def register(game):
        game = dataclass(game)
        PLANTED[game.__name__] = game, kind, words
        return game

    return register


@dataclass
class Sound(Game):
    """Everyone has two cards and one turn."""

    name = "planted"
    note: object = None

    async def play(self, table):
        await table.deal_all(await table.shuffle(range(20)), 2)
        for seat in table.seats:
            with suppress(Left):
                await table.ask(seat, GO)
                await self.turn(table, seat)
        return self.result(table)

    async def turn(self, table, seat):
        table.tell("went", player=seat)

    def result(self, table):
        return Outcome(table.playing)


def peek(table, seat):
    return table._ledger.places[table.hand(seat)[0]].face


@planted("nondeterminism", "chance of its own")
class UsesRandom(Sound):
    async def turn(self, table, seat):
        self.note = random.randint(1, 6)  # here


@planted("nondeterminism", "chance of its own")
class UsesSecrets(Sound):
    async def turn(self, table, seat):
        self.note = secrets.randbelow(6)  # here


@planted("nondeterminism", "same dice and moves")
class UsesAGenerator(Sound):
    async def turn(self, table, seat):
        table.tell("luck", n=random.Random().random())  # here


@planted("nondeterminism", "clock")
class UsesTime(Sound):
    async def turn(self, table, seat):
        self.note = time.time() > 0  # here


@planted("nondeterminism", "clock")
class UsesTheDate(Sound):
    async def turn(self, table, seat):
        self.note = datetime.date.today().year  # here


@planted("nondeterminism", "another process")
class UsesSetOrder(Sound):
    async def turn(self, table, seat):
        table.tell("suits", suits=list({"clubs", "hearts", "spades", "diamonds"}))  # here


@planted("nondeterminism", "another process")
class PicksFromASet(Sound):
    async def turn(self, table, seat):
        await table.shuffle({"clubs", "hearts", "spades", "diamonds"})  # here


@planted("nondeterminism", "keeps history on its class")
class KeepsStateOnTheClass(Sound):
    history: ClassVar = []

    async def turn(self, table, seat):
        self.history.append(seat)


SERIALS = itertools.count()


@planted("nondeterminism", "same dice and moves")
class KeepsStateInTheModule(Sound):
    async def turn(self, table, seat):
        table.tell("turn", number=next(SERIALS))  # here


@planted("leak", "table._ledger")
class ReachesIntoTheTable(Sound):
    async def turn(self, table, seat):
        len(table._ledger.places)  # here


@planted("leak", "table.view")
class BorrowsAView(Sound):
    async def turn(self, table, seat):
        table.view(self, seat)  # here


@planted("leak", "this event depends on a face")
class TellsAFace(Sound):
    async def turn(self, table, seat):
        table.tell("holds", player=seat, face=peek(table, seat))  # here


@planted("leak", "field note depends on a face")
class StoresAFace(Sound):
    async def turn(self, table, seat):
        self.note = peek(table, seat)
        table.tell("noted")  # here


@planted("leak", "legal moves depends on a face")
class OffersByFace(Sound):
    async def turn(self, table, seat):
        await table.ask(seat, lambda: GO[: 1 + bool(peek(table, seat))])  # here


@planted("leak", "outcome depends on a face")
class ScoresByFace(Sound):
    def result(self, table):
        return Outcome([], {seat: peek(table, seat) or 0 for seat in table.playing})


@planted("leak", "withheld from all")
class TellsAnotherPlayersCard(Sound):
    async def turn(self, table, seat):
        table.tell("holds", card=table.hand(seat)[0])  # here


@planted("leak", "holds the table")
class KeepsTheTable(Sound):
    async def turn(self, table, seat):
        self.note = table


@planted("leak", "table.mix")
class ForgetsToMix(Sound):
    async def turn(self, table, seat):
        other = table.after(seat)
        await table.show(table.hand(seat)[0], other)
        await self.tidy(table, other)
        await table.ask(other, [{"hide": card} for card in table.hand(other)])  # here

    async def tidy(self, table, seat):
        pass


class RemembersToMix(ForgetsToMix):
    async def tidy(self, table, seat):
        await table.mix(seat)


@planted("crash", "flip it first")
class ReadsAHiddenFace(Sound):
    async def turn(self, table, seat):
        self.note = table.face(table.hand(seat)[0])  # here


@planted("crash", "ZeroDivisionError")
class FailsAtOneExtreme(Sound):
    options = (Option("share", 2, 0, 9),)

    async def turn(self, table, seat):
        self.note = len(table.seats) == 7 and 1 / table.options["share"]  # here


@planted("crash", "unless it is awaited")
class ForgetsToAwait(Sound):
    async def turn(self, table, seat):
        table.mix(seat)  # here


@planted("crash", "not the table")
class AwaitsSomethingElse(Sound):
    async def turn(self, table, seat):
        await asyncio.sleep(0)  # here


@planted("endless", "has not ended")
class NeverEnds(Sound):
    async def turn(self, table, seat):
        while True:
            await table.roll()  # here


@planted("endless", "without awaiting")
class NeverAwaits(Sound):
    async def turn(self, table, seat):
        self.note = sum(number for number in itertools.count())  # here


@planted("leaver", "catch Left")
class IgnoresLeavers(Sound):
    async def play(self, table):
        for seat in table.seats:
            await table.ask(seat, GO)  # here
        return Outcome([])


@planted("leaver", "has not ended")
class WaitsForALeaver(Sound):
    async def turn(self, table, seat):
        while True:
            with suppress(BaseException):
                return await table.ask(seat, GO)  # here


@planted("leaver", "KeyError")
class ExpectsEverySealedMove(Sound):
    async def play(self, table):
        moves = await table.ask_all(dict.fromkeys(table.seats, GO))
        return Outcome([], {seat: moves[seat]["go"] for seat in table.seats})  # here


def offers(name, words, move):
    class Offers(Sound):
        async def turn(self, table, seat):
            await table.ask(seat, [*GO, move])

    Offers.__name__ = name
    planted("data", words)(Offers)


offers("OffersASet", "not plain data", {"keep": {1, 2}})
offers("OffersNoDict", "is a dict", "pass")
offers("OffersNoNumber", "not plain data", {"bid": float("nan")})
offers("OffersAHugeNumber", "not plain data", {"bid": 2**64})
offers("OffersAnEssay", "past the limits", {"essay": "x" * 1020})
offers("OffersManyLists", "past the limits", {"grid": [[]] * 300})
offers("OffersToLeave", "an order to Lanplay", {"leave": True})


def returns(name, words, result):
    class Returns(Sound):
        def result(self, table):
            return result(table.seats[0])

    Returns.__name__ = name
    planted("data", words)(Returns)


returns("ReturnsNothing", "must return an Outcome", lambda seat: None)
returns("NamesAStranger", "not a seat", lambda seat: Outcome(["nobody"]))
returns("ScoresAStranger", "not a seat", lambda seat: Outcome([], {"team": 1}))
returns("NamesOneWinner", "list of winners", lambda seat: Outcome(seat))
returns("ScoresHalves", "whole number", lambda seat: Outcome([], {seat: 0.5}))


@planted("data", "not plain data")
class TellsAnObject(Sound):
    async def turn(self, table, seat):
        table.tell("thing", thing=object())  # here


@planted("data", "reserved")
class TellsTheEnd(Sound):
    async def turn(self, table, seat):
        table.tell("end")  # here


@planted("data", "must be a seat")
class TellsOfAStranger(Sound):
    async def turn(self, table, seat):
        table.tell("went", player=0)  # here


@planted("data", "cannot be copied")
class HoldsALock(Sound):
    lock: object = field(default_factory=threading.Lock)


@planted("bot", "not on offer")
class BotMakesUpAMove(Sound):
    bots: ClassVar = {"plain": lambda view, moves, rng: {"go": 3}}  # here


@planted("bot", "IndexError")
class BotRaises(Sound):
    bots: ClassVar = {"clever": lambda view, moves, rng: moves[2]}  # here


@planted("bot", "changes the state's field note")
class BotChangesTheState(Sound):
    def meddle(view, moves, rng):  # here
        view.game.note = view.face(view.hand(view.you)[0])
        return moves[0]

    bots: ClassVar = {"plain": meddle}


@planted("bot", "changes the moves")
class BotSortsTheMoves(Sound):
    bots: ClassVar = {"plain": lambda view, moves, rng: moves.reverse() or moves[0]}  # here


@planted("board", "draw fails with IndexError")
class BoardRaisesBeforeTheDeal(Sound):
    def draw(self, view):
        return [str(view.hand(seat)[0]) for seat in view.seats if seat not in view.left]  # here


@planted("board", "list of strings")
class BoardIsOneString(Sound):
    def draw(self, view):  # here
        return "board"


@planted("board", "no kind of zone")
class BoardIsNonsense(Sound):
    @Presenter  # here
    def board(self, view, events, draft):
        return Board([Zone("hexagons")])


@planted("board", "The board fails with ZeroDivisionError")
class BoardRaisesAfterAPress(Sound):
    async def turn(self, table, seat):
        await table.ask(seat, [{"lay": [1]}])

    @Presenter
    def board(self, view, events, draft):
        label = str(1 / (1 - len(draft.toggled)))  # here
        return Board([Zone("cards", [Item(label, action=Toggle("lay", 1))])])


@planted("board", "draw changes the state")
class BoardChangesTheState(Sound):
    def draw(self, view):  # here
        self.note = view.you


@planted("board", "narrate fails with KeyError")
class NarratesAPrivateField(Sound):
    async def turn(self, table, seat):
        table.tell("holds", player=seat, card=table.hand(seat)[0])

    @classmethod
    def narrate(cls, event):
        return f"{event['card']}"  # here


@planted("board", "prints")
class Prints(Sound):
    async def turn(self, table, seat):
        print(seat)  # here


@planted("crash", "AssertionError")
class TrustsItsOwnMenu(Sound):
    def allows(self, view, move):
        return move == GO[0]

    async def turn(self, table, seat):
        for _attempt in range(5):
            assert await table.ask(seat, GO) == GO[0]  # here


@planted("crash", "ZeroDivisionError")
class FailsAtABound(Sound):
    async def turn(self, table, seat):
        move = await table.ask(seat, [{"bid": Number(1, 10**9)}])
        self.note = 1 // (10**9 - move["bid"])  # here


@planted("data", "past the limits")
class HasTooMuchText(Sound):
    async def turn(self, table, seat):
        await table.ask(seat, [{"first": Text(200), "last": Text(200)}])  # here


@planted("leak", "the move is public")
class GivesARoleAway(Sound):
    async def turn(self, table, seat):
        await table.ask(seat, [{"sleep": True}, {"bite": True}])  # here

    def allows(self, view, move):
        return "bite" not in move or view.face(view.hand(view.you)[0]) < 10


@planted("leak", "depends on a face")
class ReadsWhatWasChosen(Sound):
    async def turn(self, table, seat):
        for card in (await table.choose({seat: ["yes", "no"]})).values():
            self.note = vars(table)["_WatchedTable__table"]._ledger.places[card].face
