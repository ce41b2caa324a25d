"""protocol/dice.md, and the section "Dice" of protocol/deck-proofs.md."""

import itertools
import struct
from contextlib import suppress
from dataclasses import dataclass

from .log import Departure
from .messages import H

LINKS_AHEAD, MOST_SHARES = 6, 64


@dataclass(frozen=True)
class Chain:
    context: bytes
    commitment: bytes
    last: bytes

    def next_link(self, link, within):
        """The link after the last, if this one is at most so many further."""
        for _hash in range(within):
            earlier = H("dice.link", self.context, link)
            if earlier == self.last:
                return link
            link = earlier
        return None


class ChainCup:
    """The throws of version 2. It holds every peer's chains, under None for the common one.

    No chain runs out in Chouffe, where a seat has at most 45 throws.
    """

    def __init__(self, log):
        self.log = log
        self.chains, self.committed = {}, None

    def throw(self, mover=None, seats=()):
        """The source of the throw after this seat's move. `seats` are in playing order."""
        while True:
            playing = [seat for seat in seats if seat.peer in self.log.active]
            seat = mover if mover in playing else None
            with suppress(Departure):
                if self.committed != self.log.active:
                    self._commit()
                return self._reveal(seat, _keepers(seat, playing))

    def _commit(self):
        active, seats = self.log.active, [None, *self.log.table.chairs]
        contexts = {peer: self.log.context(peer) for peer in active}
        bodies = self.log.speak(active, lambda _peer, body: len(body) == 32 * len(seats))
        for index, seat in enumerate(seats):
            firsts = {peer: body[32 * index :][:32] for peer, body in bodies.items()}
            self.chains[seat] = {
                peer: Chain(contexts[peer] + struct.pack(">I", index), first, first)
                for peer, first in firsts.items()
            }
        self.committed = active

    def _reveal(self, seat, keepers):
        chains = self.chains[seat]

        def accepts(peer, body):
            return len(body) == 32 and chains[peer].next_link(body, 1) is not None

        def pays(peer, rest):
            link = _links_in(rest.body).get(chains[peer].commitment)
            is_open = keepers and peer not in keepers
            return chains[peer].next_link(link, LINKS_AHEAD) if link and is_open else None

        links = self.log.speak(self.log.active, accepts, pays)
        self.chains[seat] = {p: Chain(c.context, c.commitment, links[p]) for p, c in chains.items()}
        return H("dice.pool", *links.values())


def _keepers(seat, playing):
    peers = [each.peer for each in playing]
    if seat is None or len(set(peers)) < 3:
        return ()
    at = playing.index(seat)
    return seat.peer, next(peer for peer in peers[at:] + peers[:at] if peer != seat.peer)


def _links_in(body):
    """Each link of a rest, under the commitment of its chain."""
    end = 1 + 64 * int.from_bytes(body[:1])
    if len(body) - end not in range(0, 128 * MOST_SHARES + 1, 128):
        return {}
    return {body[at : at + 32]: body[at + 32 : at + 64] for at in range(1, end, 64)}


class OldCup:
    """The throws of version 1. It holds each peer's last commitment, with its context."""

    def __init__(self, log):
        self.log = log
        self.commitments = {}

    def throw(self, mover=None, seats=()):
        """The source of the next throw, whoever has moved."""
        while True:
            with suppress(Departure):
                if list(self.commitments) != self.log.active:
                    self._step(lambda _peer, body: len(body) == 32)
                bodies = self._step(self._opens)
                return H("dice.pool", *(body[:32] for body in bodies.values()))

    def _step(self, accepts):
        contexts = {peer: self.log.context(peer) for peer in self.log.active}
        bodies = self.log.speak(self.log.active, accepts)
        self.commitments = {peer: (contexts[peer], body[-32:]) for peer, body in bodies.items()}
        return bodies

    def _opens(self, peer, body):
        context, commitment = self.commitments[peer]
        return len(body) == 64 and H("dice.commit", context, body[:32]) == commitment


def faces(source, count):
    words = _words("dice.faces", source)
    return [1 + _below(words, 6) for _die in range(count)]


def order(source, count):
    words, items = _words("dice.order", source), list(range(count))
    for i in range(count - 1, 0, -1):
        j = _below(words, i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def _words(label, source):
    for block in itertools.count():
        yield from struct.unpack(">8I", H(label, source, struct.pack(">I", block)))


def _below(words, n):
    return next(word for word in words if word < 2**32 - 2**32 % n) % n
