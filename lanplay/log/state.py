"""All that has been signed at a table, and what follows from it.

A live peer, a peer that reads its journal again and a verifier all feed the same state.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lanplay.engine import Game
from lanplay.fair.seed import Seed
from lanplay.log.chain import Fate, Foul, Log
from lanplay.log.membership import Membership, Ruling
from lanplay.log.notes import Notes
from lanplay.log.roster import Roster, Sworn
from lanplay.text import Message
from lanplay.text.names import harmless
from lanplay.wire import Malformed, limits
from lanplay.wire.messages import Chartered, Decree
from lanplay.wire.statements import Close, Farewell, Opening, Play, Rematch, Report, Statement

OPENER = 0


@dataclass(frozen=True)
class Cheat:
    player: str
    reason: Message
    identity: bytes


@dataclass(frozen=True)
class Invitation:
    player: str
    room: bytes
    game: str
    addresses: Sequence[str]


class State:
    def __init__(
        self, roster: Roster, rules: type[Game], seeds: Mapping[int, Seed], me: int | None = None
    ) -> None:
        self.roster, self.me = roster, me
        self.membership = Membership(roster)
        self.notes = Notes(self.membership)
        self.log = Log(roster, rules, seeds, self.membership.cuts)
        self.foul: Foul | None = None
        self.split = False
        """A decree would take back steps that this peer has played, which only lies can lead to."""
        self.doubtful = False
        """Somebody has played on another log than ours."""
        self.on_taken: Callable[[Sworn[Statement]], None] = lambda sworn: None
        self._rules, self._seeds = rules, seeds
        self._held: dict[tuple[int, int], Sworn[Play]] = {}
        self._held_bytes = dict.fromkeys(roster.peers, 0)

    @property
    def voters(self) -> set[int]:
        return self.membership.voters(self.notes.of(Farewell))

    @property
    def frozen(self) -> bool:
        """This peer has reported its step, and a departure may yet be put there."""
        return self.me in self.notes.of(Report) and not self._final_digests()

    @property
    def final(self) -> bool:
        return self.log.outcome is not None and self.log.digest in self._final_digests()

    @property
    def cheat(self) -> Cheat | None:
        if self.foul is None:
            return None
        member = self.roster.charter.members[self.foul.peer]
        return Cheat(self.roster.names[self.foul.peer], self.foul.reason, member.identity)

    @property
    def invitation(self) -> Invitation | None:
        for peer, rematch in sorted(self.notes.of(Rematch).items()):
            if not (self.foul and self.foul.peer == peer):
                name = self.roster.names[peer]
                return Invitation(name, rematch.room, harmless(rematch.game), rematch.addresses)
        return None

    def unopened(self) -> tuple[list[str], list[str]]:
        """Who has opened a false seed at this end, and who none."""
        false, missing = [], []
        for peer, name in enumerate(self.roster.names):
            opening = self.notes.of(Opening).get(peer)
            if opening is None or opening.digest != self.log.digest:
                missing.append(name)
            elif not self._is_true(peer, Seed(opening.seed)):
                false.append(name)
        return false, missing

    def wants(self, sworn: Sworn[Statement]) -> bool:
        """Whether it is worth checking the signature."""
        play = sworn.statement
        if isinstance(play, Rematch) and not (self.final or self.foul):
            return False
        if not isinstance(play, Play):
            return self.notes.wants(sworn)
        if self.foul or play.step >= self.log.step + limits.HELD_STEPS:
            return False
        if self.final and not self._is_disputed(but_by=sworn.author):
            return False  # a loser cannot undo the result by confessing to something
        held = self._held.get((play.step, sworn.author))
        return not (held and held.statement == play) and not self.log.holds(sworn.author, play)

    def hear(self, sworn: Sworn[Any]) -> None:
        """Take in a statement that is wanted, and truly signed."""
        if isinstance(sworn.statement, Play):
            self._offer(sworn)
        else:
            self.notes.add(sworn)
            self.on_taken(sworn)
        if self._held:
            self.release()

    def hear_charter(self, chartered: Chartered, frame: bytes) -> None:
        if chartered.charter == self.roster.chartered.charter or self.foul or self.final:
            return
        if not self.roster.is_chartered(chartered):
            raise Malformed("a charter of another room")
        reason = Message("showed different tables to different players")
        self.foul = Foul(OPENER, reason, self.roster.frame, frame)

    def enact(self, decree: Decree, frame: bytes) -> Ruling | None:
        ruling = None if self.foul or self.final else self.membership.enact(decree, frame)
        if ruling is None:
            return None
        self.notes.turn_epoch()
        if any(cut < self.log.step for cut in ruling.cuts.values()):
            if self.me is not None and self.me not in self.notes.of(Farewell):
                # To play those steps anew would let the others keep only the dice that they like.
                self.split = self.me in self.membership.members
                return ruling
            self._rewind()
        self.log.settle()
        return ruling

    def release(self) -> None:
        """Offer the plays whose step has come."""
        while not self.frozen and (due := [k for k in self._held if k[0] <= self.log.step]):
            for slot in due:
                self._offer(self._unhold(slot))

    def _offer(self, sworn: Sworn[Play]) -> None:
        if self.foul or self.split:
            return
        try:
            fate = self.log.offer(sworn, take=not self.frozen)
        except Foul as foul:
            self.foul = foul
            return
        if fate is Fate.TAKEN:
            self.on_taken(sworn)
        elif fate is Fate.EARLY:
            self._hold(sworn)
        elif fate is Fate.FOREIGN:
            self.doubtful = True

    def _hold(self, sworn: Sworn[Play]) -> None:
        """What does not fit is not lost: it is asked for again with the next status."""
        slot = sworn.statement.step, sworn.author
        if slot in self._held:
            self._unhold(slot)
        if self._held_bytes[sworn.author] + len(sworn.frame) <= limits.HELD_BYTES:
            self._held[slot] = sworn
            self._held_bytes[sworn.author] += len(sworn.frame)

    def _unhold(self, slot: tuple[int, int]) -> Sworn[Play]:
        sworn = self._held.pop(slot)
        self._held_bytes[sworn.author] -= len(sworn.frame)
        return sworn

    def _rewind(self) -> None:
        """Only a peer without a vote, which never had to stop, can be past a cut."""
        plays = self.log.plays()
        self.log = Log(self.roster, self._rules, self._seeds, self.membership.cuts)
        for sworn in plays:
            self.log.offer(sworn)

    def _final_digests(self) -> set[bytes]:
        closes = self.notes.of(Close)
        return self.membership.final_digests(closes, self.notes.of(Farewell)) if closes else set()

    def _is_disputed(self, but_by: int) -> bool:
        closes = self.notes.of(Close).items()
        return any(peer != but_by and close.digest != self.log.digest for peer, close in closes)

    def _is_true(self, peer: int, seed: Seed) -> bool:
        dealer = self.log.dealer
        committed = seed.commitment == self.roster.charter.members[peer].seed_commitment
        return committed and (not dealer.has_cards or dealer.decks.is_keyed_by(peer, seed))
