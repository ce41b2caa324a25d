"""Cheats with cards. Each runs the real prover, on something that is not true."""

from collections.abc import Sequence
from dataclasses import replace

from lanplay.fair import cards, group, shuffle
from lanplay.fair.cards import CardKey, Cipher
from lanplay.fair.group import Point
from lanplay.fair.seed import Seed
from lanplay.node.views import Act
from lanplay.wire.statements import Opening, Play, Statement

from .crook import Crook, Fate, Prover

OTHER_SEED = Seed(bytes(32))


class CardSharp(Crook):
    game = "rougaille"

    @property
    def key(self) -> CardKey:
        return CardKey.from_seed(self.seed)


class RogueKey(CardSharp):
    """Waits for the others' card keys, then announces one that cancels them and leaves its own."""

    name = "rogue-key"

    def holds_back(self) -> bool:
        return self.is_at(Act.KEYS) and not (self.struck or self.is_last())

    def lie(self, truth: Play) -> bytes | None:
        if not self.is_at(Act.KEYS):
            return None
        others = cards.joint_key(Point(body[:32]) for body in self.bodies().values())
        rogue = replace(self.key, public=group.subtract(self.key.public, others))
        return cards.announce_key(rogue, self.context)


class StackedDeck(CardSharp):
    """Throws away the deck that it was given to shuffle, for one whose order it knows."""

    name = "stacked-deck"

    def lie(self, truth: Play) -> bytes | None:
        def stack(prove: Prover, pile: list[Cipher], *rest: object) -> bytes:
            return prove([cards.face_up(number) for number in range(len(pile))], *rest)

        return self.speak_with(shuffle, "shuffle", stack)


class DuplicatedCard(CardSharp):
    """Shuffles one card in twice, and leaves another out."""

    name = "duplicated-card"

    def lie(self, truth: Play) -> bytes | None:
        def double(prove: Prover, pile: list[Cipher], *rest: object) -> bytes:
            return prove([pile[0], *pile[:-1]], *rest)

        return self.speak_with(shuffle, "shuffle", double)


class TwoDecks(CardSharp):
    """Shuffles twice, each time with a true proof, and gives one peer the other deck."""

    name = "two-decks"
    fate = Fate.NAMED
    two_faced = True

    def lie(self, truth: Play) -> bytes | None:
        def again(prove: Prover, pile: list[Cipher], to: Point, key: CardKey, ctx: bytes) -> bytes:
            return prove(pile, to, replace(key, seed=OTHER_SEED), ctx)

        return self.speak_with(shuffle, "shuffle", again)


class EarlyShare(CardSharp):
    """Shuffles first, then starts to deal its top card before the others have shuffled."""

    name = "early-share"
    opens = True

    def say(self, truth: Statement) -> None:
        was_shuffling = self.is_at(Act.SHUFFLE)
        super().say(truth)
        if was_shuffling and isinstance(truth, Play) and not self.struck:
            top = Cipher(Point(truth.body[:32]), Point(truth.body[32:64]))
            share = cards.share([top], self.key, self.context)
            self.send([self.sign(Play(self.log.step, self.log.digest, share))])


class SwappedCard(CardSharp):
    """Hands a player who passes a card of its own making, instead of the one on offer."""

    name = "swapped-card"

    def lie(self, truth: Play) -> bytes | None:
        def swap(prove: Prover, _held: Sequence[Cipher], key: CardKey, *rest: object) -> bytes:
            return prove([key.encrypt(cards.face_up(0).body, key.public, 7)], key, *rest)

        return self.speak_with(cards, "hand_over", swap)


class WrongShare(CardSharp):
    """Helps to deal with another key than its own, so that the cards would come out wrong."""

    name = "wrong-share"

    def lie(self, truth: Play) -> bytes | None:
        def miss(prove: Prover, pile: list[Cipher], key: CardKey, ctx: bytes) -> bytes:
            return prove(pile, replace(key, secret=key.secret + 1), ctx)

        return self.speak_with(cards, "share", miss)


class FalseSeed(CardSharp):
    """Plays fairly, then opens a false seed so that the replay will not show its bluffs."""

    name = "false-seed"
    fate = Fate.REPORTED

    def say(self, truth: Statement) -> None:
        if isinstance(truth, Opening):
            self.swap(self.sign(truth), self.sign(replace(truth, seed=OTHER_SEED.secret)))
        super().say(truth)
