"""Cheats with moves: its own, and those that it makes for others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from lanplay.engine import Game
from lanplay.log.dealer.choices import SALT_BYTES
from lanplay.node import Node
from lanplay.node.views import Act
from lanplay.wire.charter import Setup
from lanplay.wire.frames import HEADER_BYTES, framed
from lanplay.wire.packing import pack
from lanplay.wire.statements import Play

from .crook import Crook, Fate


class OutOfTurn(Crook):
    """Throws the dice while it is another player's turn."""

    name = "out-of-turn"

    def meddle(self) -> Sequence[bytes]:
        is_rivals_turn = self.moves and self.me not in self.log.missing
        return [self.sign(self.play({"keep": []}))] if is_rivals_turn else ()


class IllegalMove(Crook):
    """Takes a fourth throw."""

    name = "illegal-move"

    def lie(self, truth: Play) -> bytes | None:
        return pack({"keep": []}) if self.moves and self.board.throws == 3 else None


class BoxTwice(Crook):
    """Scores a box that it has filled already."""

    name = "box-twice"

    def lie(self, truth: Play) -> bytes | None:
        if not (self.moves and self.board.dice):
            return None
        filled = self.board.sheets[self.board.turn].filled
        return next((pack({"score": box.value}) for box in filled), None)


class TwoStories(Crook):
    """Tells one peer of one legal move, and the rest of another."""

    name = "two-stories"
    fate = Fate.NAMED
    two_faced = True

    def lie(self, truth: Play) -> bytes | None:
        return next((body for body in map(pack, self.moves) if body != truth.body), None)


class ChangedBid(Crook):
    """Waits until the others have opened their sealed bids in Goofspiel, then opens another."""

    name = "changed-bid"
    game = "plugin/lanplay_goofspiel.py"

    def holds_back(self) -> bool:
        return self.is_unsealing() and not self.is_last()

    def lie(self, truth: Play) -> bytes | None:
        salt = truth.body[HEADER_BYTES:][:SALT_BYTES]
        return framed(salt + pack({"bid": self.board.prize})) if self.is_unsealing() else None

    def is_unsealing(self) -> bool:
        return self.is_at(Act.MOVE) and not self.moves


class ForgedSender(Crook):
    """Sends an illegal move in a rival's name, to have that rival called a cheat."""

    name = "forged-sender"
    fate = Fate.CUT_OFF

    def meddle(self) -> Sequence[bytes]:
        is_victims_turn = self.moves and self.log.missing == [self.victim]
        return [self.sign(self.play({"keep": [7]}), self.victim)] if is_victims_turn else ()


class Replay(Crook):
    """Plays at another table with the very same key, and sends what it signed there."""

    name = "replay"
    fate = Fate.CUT_OFF
    opens = True
    elsewhere: Node

    @classmethod
    def open(cls, rules: type[Game], setup: Setup, *secrets: Any) -> Self:
        crook = super().open(rules, setup, *secrets)
        crook.elsewhere = Node.open(rules, replace(setup, seats=1), *secrets)
        return crook

    def meddle(self) -> Sequence[bytes]:
        return self.elsewhere.drain().entries[-1:] if self.moves else ()
