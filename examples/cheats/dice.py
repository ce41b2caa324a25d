"""Cheats with dice. A reveal is a 32-byte value, and in version 1 also the next commitment."""

from collections.abc import Iterator, Sequence
from itertools import count

from lanplay.fair import dice
from lanplay.log.dealer.early import Early, read_early
from lanplay.node.views import Act
from lanplay.wire.statements import Play, Rest

from .crook import Crook, Fate

VALUE_BYTES = 32


def every_value() -> Iterator[bytes]:
    return (number.to_bytes(VALUE_BYTES) for number in count())


class LastToReveal(Crook):
    """It lets the others reveal first, and so knows what any value of its own would throw."""

    def holds_back(self) -> bool:
        return self.is_opening_throw() and self.me in self.log.missing and not self.is_last()

    def is_opening_throw(self) -> bool:
        return self.is_at(Act.DICE) and self.board is not None and not self.board.throws

    def is_own_turn(self) -> bool:
        return bool(self.board.turn == self.seat)

    def foresee(self, own: bytes) -> tuple[int, ...]:
        bodies = self.bodies() | {self.me: own}
        values = [bodies[peer][:VALUE_BYTES] for peer in sorted(bodies)]
        return dice.faces(dice.pool(values), 5, 6)


class LoadedDice(LastToReveal):
    """Waits for the others' dice values, then reveals one of its own that throws five alike."""

    name = "loaded-dice"

    def lie(self, truth: Play) -> bytes | None:
        if not (self.is_opening_throw() and self.is_own_turn()):
            return None
        loaded = next(value for value in every_value() if len(set(self.foresee(value))) == 1)
        return loaded + truth.body[VALUE_BYTES:]


class FalseReveal(Crook):
    """Changes one bit of the value that it committed to, in the draw for seats."""

    name = "false-reveal"

    def lie(self, truth: Play) -> bytes | None:
        is_reveal = self.is_at(Act.DICE) and truth.step == 1
        return bytes([truth.body[0] ^ 1]) + truth.body[1:] if is_reveal else None


class WithheldReveal(LastToReveal):
    """Sees that a rival is about to throw well, and stays connected but never reveals."""

    name = "withheld-reveal"
    fate = Fate.DROPPED

    def holds_back(self) -> bool:
        is_deciding = self.is_opening_throw() and self.is_last() and not self.is_own_turn()
        if is_deciding and len(set(self.foresee(self.log.speak(self.me).body))) <= 3:
            self.strike()
        return self.struck or super().holds_back()


class FalseRest(Crook):
    """Rests on dice values that it never committed to, and lets the table play on with those."""

    name = "false-rest"
    fate = Fate.DROPPED

    def meddle(self) -> Sequence[bytes]:
        if not (self.moves and self.board.turn in self.log.circle.seats_open_to(self.me)):
            return ()
        chains = read_early(self.log.dealer.advance(self.me)).links
        return [self.sign(Rest(1, Early(dict(zip(chains, every_value(), strict=False))).encode()))]

    def holds_back(self) -> bool:
        return self.struck


class SwappedDie(Crook):
    """Lifts its cup in Liar's Dice, and shows another face than the one that it threw."""

    name = "swapped-die"
    game = "liars-dice"

    def lie(self, truth: Play) -> bytes | None:
        if not (self.is_at(Act.CARDS) and self.log.table):
            return None
        cup = self.log.table.hand(self.seat)
        die, secret = self.log.dealer.throws.hidden[cup[0]], truth.body[:VALUE_BYTES]
        other = next(value for value in every_value() if die.face(value) != die.face(secret))
        return other + truth.body[VALUE_BYTES:]
