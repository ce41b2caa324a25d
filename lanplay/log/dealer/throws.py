"""Dice by commit and reveal. Each reveal carries the next commitment: a throw is one step."""

from collections.abc import Sequence
from dataclasses import dataclass

from lanplay.engine import Card
from lanplay.engine.dealer import Held
from lanplay.fair import dice
from lanplay.log.dealer.steps import Act, Circle, Illegal, Step, Voice, hashes
from lanplay.text import Message


@dataclass(frozen=True, slots=True)
class Pledge:
    """A commitment, and the context that it was made in."""

    context: bytes
    commitment: bytes

    def is_kept_by(self, value: bytes) -> bool:
        return dice.commit(self.context, value) == self.commitment


@dataclass(frozen=True, slots=True)
class HiddenDie:
    """Its face is drawn from a joint throw and a secret that its holder pledged beforehand."""

    pledge: Pledge
    source: bytes
    sides: int

    def face(self, secret: bytes) -> int:
        return dice.faces(dice.pool([self.source, secret]), 1, self.sides)[0]


class Throws:
    def __init__(self, circle: Circle) -> None:
        self.hidden: dict[Card, HiddenDie] = {}
        self._circle = circle
        self._pledges: dict[int, Pledge] = {}
        self._departures = -1

    async def source(self) -> bytes:
        """32 bytes that no peer chose, and none knew before this step."""
        circle = self._circle
        if self._departures != len(circle.departed):
            # Values may have been revealed for a throw that the departure cut short.
            self._pledges = await Step(Act.DICE, tuple(circle.active), self._pledge, _check_pledge)
            self._departures = len(circle.departed)
        reveals = await Step(Act.DICE, tuple(circle.active), self._reveal, self._check_reveal)
        self._pledges = {peer: pledge for peer, (_value, pledge) in reveals.items()}
        return dice.pool([value for value, _pledge in reveals.values()])

    async def hide(self, held: Sequence[Held], sides: int) -> list[int | None]:
        cups = self._circle.sort_by_peer(held)

        def contexts(voice: Voice) -> list[bytes]:
            return [voice.context + index.to_bytes(4) for index in range(len(cups[voice.peer]))]

        def speak(voice: Voice) -> bytes:
            return b"".join(self._pledge(Voice(voice.peer, each)) for each in contexts(voice))

        def check(voice: Voice, body: bytes) -> list[Pledge]:
            return list(map(Pledge, contexts(voice), hashes(body, len(cups[voice.peer]))))

        pledges = await Step(Act.DICE, tuple(cups), speak, check)
        source = await self.source()
        faces: dict[Card, int] = {}
        for peer, cup in cups.items():
            for die, pledge in zip(cup, pledges[peer], strict=True):
                self.hidden[die] = HiddenDie(pledge, source, sides)
                secret = peer in self._circle.seeds and self._value(peer, pledge.context)
                if secret and pledge.is_kept_by(secret):
                    faces[die] = self.hidden[die].face(secret)
        return [faces.get(die) for die, _seat in held]

    def uncover(self, peer: int, cup: Sequence[Card]) -> bytes:
        return b"".join(self._value(peer, self.hidden[die].pledge.context) for die in cup)

    def check_uncovered(self, cup: Sequence[Card], body: bytes) -> dict[Card, int]:
        secrets = dict(zip(cup, hashes(body, len(cup)), strict=True))
        if not all(self.hidden[die].pledge.is_kept_by(secrets[die]) for die in cup):
            raise Illegal(Message("showed another die than the one under the cup"))
        return {die: self.hidden[die].face(secrets[die]) for die in cup}

    def _value(self, peer: int, context: bytes) -> bytes:
        return self._circle.seeds[peer].derive("dice", context)

    def _pledge(self, voice: Voice) -> bytes:
        return dice.commit(voice.context, self._value(voice.peer, voice.context))

    def _reveal(self, voice: Voice) -> bytes:
        return self._value(voice.peer, self._pledges[voice.peer].context) + self._pledge(voice)

    def _check_reveal(self, voice: Voice, body: bytes) -> tuple[bytes, Pledge]:
        value, commitment = hashes(body, 2)
        if not self._pledges[voice.peer].is_kept_by(value):
            raise Illegal(Message("revealed another dice value than the one committed to"))
        return value, Pledge(voice.context, commitment)


def _check_pledge(voice: Voice, body: bytes) -> Pledge:
    return Pledge(voice.context, hashes(body, 1)[0])
