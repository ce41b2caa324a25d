"""Cheats with questions about hidden cards, and with blanks. All are tried in parlour.py."""

from collections.abc import Sequence

from lanplay.fair import cards, one_of
from lanplay.fair.cards import CardKey, Cipher
from lanplay.log.dealer import claims
from lanplay.log.dealer.steps import Act
from lanplay.wire.packing import pack
from lanplay.wire.statements import Play, Statement

from .crook import Crook, Prover


class Parlourist(Crook):
    game = "cheats/parlour.py"

    def is_asked_for(self, field: str) -> bool:
        return bool(self.moves) and field in self.moves[0]

    def has_told(self, kind: str) -> bool:
        return any(getattr(told, "public", {}).get("event") == kind for told in self.log.story)

    def swap_a_card(self) -> bytes | None:
        """This step's hand-over, of the deck's first face instead of the card that it holds."""

        def swap(prove: Prover, _held: Sequence[Cipher], key: CardKey, *rest: object) -> bytes:
            return prove([key.encrypt(cards.face_up(0).body, key.public, 7)], key, *rest)

        return self.speak_with(cards, "hand_over", swap)


class FalseAnswer(Parlourist):
    """Is asked which of its cards are red, and says that none is."""

    name = "false-answer"

    def lie(self, truth: Play) -> bytes | None:
        return self.speak_with(claims, "true_answers", lambda _true, hand: bytes(len(hand)))


class Revoke(Parlourist):
    """Does not follow suit, and then makes up a proof that it could not."""

    name = "revoke"

    def say(self, truth: Statement) -> None:
        if not isinstance(truth, Play):
            super().say(truth)
        elif not truth.body and not self.struck:
            body = self.speak_with(claims, "true_answers", lambda _true, hand: bytes(len(hand)))
            self.send([self.sign(Play(truth.step, truth.digest, body or b"", truth.epoch))])
        elif truth.body:
            super().say(self.off_suit(truth) if self.is_asked_for("play") else truth)

    def off_suit(self, truth: Play) -> Play:
        assert self.log.table is not None
        face = self.log.table.view(self.board, self.seat).face
        blues = [move for move in self.moves if str(face(move["play"])).endswith("B")]
        return self.log.speak(self.me, blues[:1], truth.epoch) if blues else truth

    def holds_back(self) -> bool:
        return self.struck


class FalsePeek(Parlourist):
    """Must let a neighbour look at a card, and shows one of its own making."""

    name = "false-peek"

    def lie(self, truth: Play) -> bytes | None:
        return self.swap_a_card()


class SpoiltBallot(Parlourist):
    """Casts a secret vote that is neither yes nor no, so that the count could not be read."""

    name = "spoilt-ballot"

    def lie(self, truth: Play) -> bytes | None:
        if not self.is_asked_for("choose"):
            return None
        return one_of.choose([0, 2], 2, CardKey.from_seed(self.seed), self.context + bytes(4))


class ChangedVote(Parlourist):
    """Puts another vote into the pool than the one that it cast."""

    name = "changed-vote"

    def lie(self, truth: Play) -> bytes | None:
        return self.swap_a_card() if self.is_at(Act.CARDS) and self.has_told("words") else None


class Overbid(Parlourist):
    """Bids more than the blank in its move allows."""

    name = "overbid"

    def lie(self, truth: Play) -> bytes | None:
        return pack({"bid": 101}) if self.is_asked_for("bid") else None


class EscapeCodes(Parlourist):
    """Seals a word with escape codes in it, to wipe the others' screens when it is opened."""

    name = "escape-codes"

    def say(self, truth: Statement) -> None:
        if isinstance(truth, Play) and self.is_asked_for("word"):
            truth = self.log.speak(self.me, [{"word": "\x1b[2J"}], truth.epoch)
        elif isinstance(truth, Play) and self.is_at(Act.MOVE) and not self.moves:
            self.send([self.sign(truth)])
            return
        super().say(truth)

    def holds_back(self) -> bool:
        return self.struck
