"""One member of a party: links, frames and time go in, and an outbox comes out.

To the network it looks like a table's `Node`, so it is found, dialled and let in the same way.
"""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from lanplay.fair.hashing import hash_parts
from lanplay.node.outbox import Link, Outbox, Post
from lanplay.node.peers.links import Links, Neighbour
from lanplay.node.peers.talk_rate import heard_rate, own_rate, too_much_talk
from lanplay.node.rate_limit import RateLimit
from lanplay.party.calling import Calling
from lanplay.party.exchange import Delivery, Exchange
from lanplay.party.gossip import Gossip
from lanplay.party.memory import PartyCard
from lanplay.party.results import TableResult
from lanplay.party.roll import Roll
from lanplay.party.rounds import Rounds, id_of, pledge_for
from lanplay.party.standings import Scoreboard
from lanplay.text import Problem
from lanplay.text.names import harmless, talk_line
from lanplay.wire import Malformed, Skippable
from lanplay.wire import limits as table_limits
from lanplay.wire import party as limits
from lanplay.wire.charter import Setup
from lanplay.wire.keys import Signer, is_signed
from lanplay.wire.messages import Listing, Ping, Reason, Refusal, Stage
from lanplay.wire.packing import NO_HASH
from lanplay.wire.party import (
    PARTY_MESSAGES,
    SAYINGS,
    Attendance,
    PartyNote,
    PartyTalk,
    Saying,
    Tournament,
)

BEAT_S = 2.0
SLACK_S = 3.0
"""A party's link may be silent for so much longer than a table's."""
BUSY_S = 0.1
"""How often the node looks again while a rate holds something back."""
ROUND_S = 0.5
"""And while a tournament is on."""
ATTENDANCE_S = 0.2
"""Changes to this member's attendance that come within this time share a note."""
NEWCOMER_S = 1.0
"""A newcomer dials nobody for so long, while it learns who is within reach. Otherwise a room that
joins at once would link everybody to everybody."""
SPARE_LINK_S = 10.0
SHUNNED_S = 300.0
TALK_LINES = 200
PING = PARTY_MESSAGES.encode(Ping())


@dataclass(frozen=True)
class Doing:
    """What the app tells the party about its player."""

    table: Listing | None = None
    call: bytes = NO_HASH
    wants_a_seat: bool = True


class PartyNode:
    """Call `drain` after each input. `changes` grows whenever a screen may have to change."""

    watching = False

    def __init__(
        self,
        card: PartyCard,
        signer: Signer,
        own: Attendance | None,
        now_s: float,
        knock_at: Sequence[str] | None = None,
    ) -> None:
        """Without an attendance it only looks on. `knock_at` is for one that is new to the party.

        The attendance's serial must be above any that this member has used.
        """
        self.card, self.signer, self.room, self.code = card, signer, card.id, card.code or None
        self.doing = Doing()
        self.changes = 0
        self.lasting_changes = 0
        """It grows whenever there is something new that is worth storing."""
        self.failure: Problem | None = None
        self.is_admitted = knock_at is None
        self._talk: deque[tuple[bytes, str]] = deque(maxlen=TALK_LINES)
        self.scoreboard, self.roll = Scoreboard(), Roll(signer.key)
        self.rounds = Rounds(self.scoreboard)
        self.calling = Calling(self.roll, self.rounds)
        self._post = Post()
        self.exchange = Exchange(self._post, self.scoreboard)
        self._gossip, self._links = Gossip(self._post), Links(signer.key, self._post)
        self._own, self._serial = own, own.serial if own else 0
        self._knock_at = tuple(knock_at or ())
        self._settled_s = now_s if self.is_admitted else math.inf
        self._now_s = self._beat_s = self._attend_s = now_s
        self._is_stale = True
        self._shunned: dict[bytes, float] = {}
        self._talkers: dict[bytes, tuple[int, RateLimit]] = {}
        self._own_talk = own_rate()

    # What the network asks

    @property
    def is_announced(self) -> bool:
        return not self.is_admitted or (self._own is not None and self.roll.is_herald)

    @property
    def is_searching(self) -> bool:
        return not self._links.by_link

    def knows(self, key: bytes) -> bool:
        return key in self.roll.members

    def would_dial(self, key: bytes, is_seated: bool) -> bool:
        """Whoever announces this party out of reach may lead a part of it that began by itself."""
        is_stranger = key not in self.roll.present and not self._shuns(key)
        return is_stranger and self.is_announced and self._now_s >= self._settled_s

    def wanted(self) -> dict[bytes | None, tuple[str, ...]]:
        dials = self._own is not None and self._now_s >= self._settled_s
        keys = [*self.roll.neighbours(), *self.roll.missing(self._now_s)] if dials else []
        wanted: dict[bytes | None, tuple[str, ...]] = {
            key: self.roll.members[key].addresses
            for key in keys
            if not (self._links.to(key) or self._shuns(key))
        }
        return wanted | {None: self._knock_at} if self.is_searching else wanted

    def listing(self) -> Listing | None:
        """It says that it is over, so that a Lanplay without parties does not offer a seat."""
        setup = Setup(self.card.name, "", NO_HASH, (), 0, 0, 0, False, self.code is not None, 0)
        listing = Listing(self.room, setup, (), 0, int(Stage.OVER), "", (), is_party=True)
        return listing if self.is_admitted else None

    def remember_port(self, port: int) -> None:
        """The card keeps it, so that a member who returns listens where it did before."""
        self.card = replace(self.card, port=port)

    def listen_at(self, addresses: Sequence[str], now: float) -> None:
        if self._own:
            self._own = replace(self._own, addresses=tuple(addresses[: table_limits.ADDRESSES]))
            self._is_stale = True

    def link_up(
        self, link: Link, key: bytes, host: str, dialled: bool, now: float, protocol: int = 2
    ) -> None:
        self._awake(now)
        if protocol < 2 or self._shuns(key) or len(self._links.by_link) >= limits.LINKS:
            self._post.hang_up(link)
        elif self._links.take(Neighbour(link, key, host, dialled, now, now, protocol, seated=True)):
            self.is_admitted, self._settled_s = True, min(self._settled_s, now + NEWCOMER_S)
        self._note_links()

    def link_down(self, link: Link, now: float) -> None:
        self._awake(now)
        self._links.lose(link)
        self._note_links()

    def receive(self, link: Link, frame: bytes, now: float) -> None:
        self._awake(now)
        if neighbour := self._links.by_link.get(link):
            self._links.note_frame(neighbour, now)
            try:
                self._hear(neighbour, frame)
            except Malformed:
                self._shun(link)

    # What the app asks

    @property
    def deadline(self) -> float:
        step, is_settling = self.calling.step, self._now_s < self._settled_s
        if self._is_stale or is_settling or self._gossip.is_behind or self.exchange.is_busy:
            return self._now_s + BUSY_S
        return min(self._beat_s, self._now_s + (ROUND_S if step and not step.is_end else BEAT_S))

    def notes(self) -> list[bytes]:
        """The frames from which `restore` brings a member back."""
        return list(self._gossip.kept.values())

    def restore(self, notes: Iterable[PartyNote], results: Iterable[TableResult]) -> None:
        """Raises `Malformed`."""
        for result in results:
            self.scoreboard.add(result)
        for note in notes:
            self._hear_note(note, PARTY_MESSAGES.encode(note), None)
        self.calling.review(self._now_s)

    def do(self, doing: Doing) -> None:
        self._is_stale |= doing != self.doing
        self.doing = doing

    def say(self, typed: str, now: float) -> None:
        text = talk_line(typed)
        self._awake(now)
        if not self._own_talk.take(now):
            raise too_much_talk()
        self._serial += 1
        self._sign(PartyTalk(self._serial, text))

    def take_talk(self) -> list[tuple[bytes, str]]:
        """The lines heard since the last call, each after its author's key."""
        lines = list(self._talk)
        self._talk.clear()
        return lines

    def open(self, tournament: Tournament) -> None:
        """It takes the place of one that has not started."""
        step = self.calling.step
        if step and step.number >= 0 and not step.is_end:
            raise Problem("A tournament is under way: you are seated in its next round.")
        if len(self.rounds.openings) >= limits.TOURNAMENTS:
            raise Problem(
                "A party has at most {limit} tournaments: open another party.",
                limit=limits.TOURNAMENTS,
            )
        number = max((each.tournament.number for each in self.rounds.openings), default=0) + 1
        self._sign(replace(tournament, number=min(number, 2**53)))

    def count(self, result: TableResult) -> None:
        """Take a record that the app has checked and stored."""
        if self.exchange.add(result):
            self._is_stale = True
            self.lasting_changes += 1

    def checked(self, fetch: Delivery, *, was_honest: bool) -> None:
        """An honest member offers only what it has checked itself."""
        self.exchange.release(fetch)
        if not was_honest:
            self._shun(fetch.link)

    def go(self) -> None:
        """Say goodbye, so that nobody waits for this member."""
        if self._own:
            self._own, self._attend_s = replace(self._own, has_gone=True), self._now_s
            self._is_stale = True

    def tick(self, now: float) -> None:
        self._awake(now)
        if now >= self._beat_s:
            self._beat_s = now + BEAT_S
            self._links.sweep(now, lambda peer: SLACK_S)
            for link in (*self.exchange.stalled(now), *self._spare_links()):
                if neighbour := self._links.by_link.get(link):
                    self._links.hang_up(neighbour)
            self._links.spread(PING)
            self._note_links()
        self._settle()

    def drain(self) -> Outbox:
        """Frames are passed on at once. What follows from them is worked out at the next tick."""
        self.exchange.advance(self._now_s)
        self._gossip.send(self._now_s)
        return self._post.drain()

    # Inside

    def _awake(self, now_s: float) -> None:
        if now_s - self._now_s > 2 * BEAT_S:  # This process has slept, or was not given a core.
            self._links.wake(now_s - SLACK_S)
        self._now_s = now_s

    def _hear(self, neighbour: Neighbour, frame: bytes) -> None:
        try:
            message = PARTY_MESSAGES.decode(frame)
        except Skippable:
            message = Ping()
        match message:
            case PartyNote() | Ping() | Refusal():
                if not self._gossip.allows(neighbour.link, self._now_s):
                    raise Malformed("too many notes")
                if isinstance(message, PartyNote):
                    self._hear_note(message, frame, neighbour)
                elif isinstance(message, Refusal) and len(self.roll.members) >= limits.MEMBERS:
                    self.failure = Problem(
                        "That party has all the {limit} members that it can take: open another.",
                        limit=limits.MEMBERS,
                    )
            case _:
                self.exchange.hear(neighbour.link, message, self._now_s)

    def _hear_note(self, note: PartyNote, frame: bytes, sender: Neighbour | None) -> None:
        if self._gossip.kept.get(note.author) == frame:  # as most are, from a second neighbour
            return
        author, saying = note.author, SAYINGS.decode(note.payload)
        if not self._is_news(author, saying):
            return
        if not is_signed(author, "party", self.room + note.payload, note.signature):
            raise Malformed("a note has a false signature")
        if subject := self._take(author, saying):
            link = sender.link if sender else None
            is_kept = not isinstance(saying, PartyTalk)
            self._gossip.spread(subject, frame, link, keep=is_kept)
            self.lasting_changes += is_kept
        elif isinstance(saying, Attendance) and sender and sender.key == author:
            self._links.refuse(sender, Reason.CROWDED)
            self._note_links()

    def _is_news(self, author: bytes, saying: Saying) -> bool:
        match saying:
            case Attendance():
                return self.roll.is_news(author, saying)
            case PartyTalk(serial):
                return author in self.roll.members and serial > self._talkers.get(author, (0,))[0]
        return author not in self.rounds.authors.get(id_of(saying), ())

    def _take(self, author: bytes, saying: Saying) -> Hashable:
        """Returns the note's subject, or None if it is past a limit."""
        match saying:
            case Attendance():
                if not saying.name or harmless(saying.name) != saying.name:
                    raise Malformed("a name is empty or has control characters")
                known = set(self.roll.members)
                if not self.roll.make_room(author):
                    return None
                for forgotten in known - self.roll.members.keys():
                    self._gossip.forget(forgotten)
                    self._talkers.pop(forgotten, None)
                self.roll.note(author, saying)
                if author == self.signer.key:
                    self._serial = max(self._serial, saying.serial)
                self._is_stale = True
                return author
            case PartyTalk(serial, text):
                rate = self._talkers.get(author, (0, heard_rate()))[1]
                self._talkers[author] = serial, rate
                if not (harmless(text) and rate.take(self._now_s)):
                    return None
                self._talk.append((author, harmless(text)))
                self._is_stale = True
                return author, serial
        is_taken = self.rounds.hear(author, saying)
        self._is_stale |= is_taken
        return (author, id_of(saying)) if is_taken else None

    def _sign(self, saying: Saying) -> None:
        payload = SAYINGS.encode(saying)
        note = PartyNote(self.signer.key, payload, self.signer.sign("party", self.room + payload))
        self._hear_note(note, PARTY_MESSAGES.encode(note), None)

    def _settle(self) -> None:
        """Work out who is here and which round is on, and sign whatever is due."""
        before, was_stale, self._is_stale = self.calling.step, self._is_stale, False
        if was_stale:
            self.roll.review((each.key for each in self._links), self._now_s)
        self.calling.review(self._now_s)
        self._attend()
        if self._own and (call := self.calling.due_call()):
            self._sign(call)
            self.calling.review(self._now_s)
        self.changes += was_stale or self._is_stale or self.calling.step is not before

    def _attend(self) -> None:
        if self._own is None:
            return
        signed, own = self.roll.members.get(self.signer.key), self._attendance(self._own)
        if signed and replace(own, serial=signed.serial) == signed:
            return
        self._is_stale = True
        if self._now_s >= self._attend_s:
            self._attend_s, self._serial = self._now_s + ATTENDANCE_S, self._serial + 1
            self._sign(replace(own, serial=self._serial))

    def _attendance(self, own: Attendance) -> Attendance:
        step, doing, me = self.calling.step, self.doing, self.signer.key
        own = replace(
            own,
            links=b"".join(sorted(each.key for each in self._links)),
            tables=(doing.table,) if doing.table else (),
            call=doing.call,
        )
        if step is None or not (doing.wants_a_seat or step.is_end):
            return own
        chance = hash_parts("party.chance", self.signer.secret, self.room, step.tournament_id)
        return replace(
            own,
            tournament=step.tournament_id,
            pledge=pledge_for(step.tournament_id, me, chance),
            chance=chance if step.number >= 0 else NO_HASH,
            has_final_standings=step.is_end,
        )

    def _spare_links(self) -> list[Link]:
        """Those that this member dialled and no longer needs, once it has all that it does need."""
        needed = self.roll.neighbours()
        if not (self._own and needed and all(map(self._links.to, needed))) or self._own.in_browser:
            return []
        members = self.roll.members
        return [
            each.link
            for each in self._links
            if each.dialled
            and not self.roll.is_beside(each.key)
            and each.key in members
            and self._now_s > each.since_s + SPARE_LINK_S
        ]

    def _note_links(self) -> None:
        links = self._links.by_link.keys()
        self._is_stale |= self._gossip.keep_to(links)
        self.exchange.keep_to(links)

    def _shuns(self, key: bytes) -> bool:
        return self._now_s < self._shunned.get(key, self._now_s)

    def _shun(self, link: Link) -> None:
        if neighbour := self._links.by_link.get(link):
            if len(self._shunned) >= limits.MEMBERS:
                del self._shunned[next(iter(self._shunned))]
            self._shunned[neighbour.key] = self._now_s + SHUNNED_S
            self._links.hang_up(neighbour)
            self._note_links()
