"""One peer's logic: links, frames, commands and the time go in, and an outbox comes out."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Self

from lanplay.engine import Game, RulesError
from lanplay.engine.setup import find_bot
from lanplay.fair.hashing import hash_parts
from lanplay.fair.seed import Seed
from lanplay.log.roster import Roster, enrol
from lanplay.log.setup import check_rules
from lanplay.log.state import State
from lanplay.node.commands import Command
from lanplay.node.context import Context
from lanplay.node.journal import note_boot, note_secrets, read_again, read_head
from lanplay.node.life import Life
from lanplay.node.outbox import Link, Outbox
from lanplay.node.peers.addresses import KnownAddresses
from lanplay.node.peers.links import BEAT_S, Neighbour
from lanplay.node.peers.talk import Chatter
from lanplay.node.play.sitting import Sitting
from lanplay.node.play.tableview import table_listing, table_view
from lanplay.node.profile import Profile, make_setup
from lanplay.node.room.guest import Guest
from lanplay.node.room.opener import Opener
from lanplay.node.room.waiting import WaitingRoom
from lanplay.node.views import RoomView, TableView
from lanplay.text import Problem
from lanplay.text.names import player_name
from lanplay.wire import Malformed, Skippable, limits
from lanplay.wire.charter import Member, Setup, Term
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES, Listing
from lanplay.wire.stored import ENTRIES, Knocked

SLEEP_S = 3.0
"""A node is woken every second. A longer gap means that its machine slept."""


class Node:
    """One peer: in a waiting room, then at a table. Call `drain` after each input."""

    is_announced = True

    def __init__(self, context: Context, phase: WaitingRoom | Sitting) -> None:
        self._context, self.phase = context, phase
        self._beat_s = context.now_s + BEAT_S

    @classmethod
    def open(
        cls,
        rules: type[Game],
        setup: Setup,
        profile: Profile,
        identity: Signer,
        entropy: bytes,
        now: float,
        bots: Sequence[str] = (),
        banned: Collection[bytes] = (),
    ) -> Self:
        context = _new_context(rules, None, profile, entropy, now)
        return cls(context, Opener(context, setup, _enrol(context, identity), bots, banned))

    @classmethod
    def join(
        cls,
        rules: type[Game],
        room: bytes,
        addresses: Sequence[str],
        profile: Profile,
        identity: Signer,
        entropy: bytes,
        now: float,
        setup: Setup | None = None,
    ) -> Self:
        """`setup` is the table's as it was listed. It only names the game among the unfinished."""
        context = _new_context(rules, room, profile, entropy, now)
        member = _enrol(context, identity)
        setup = setup or make_setup(rules, table=rules.name)
        note_secrets(context)
        knocked = Knocked(room, setup, member, tuple(addresses[: limits.ADDRESSES]))
        context.keep(ENTRIES.encode(knocked), durable=True)
        return cls(context, Guest(context, addresses, member))

    @classmethod
    def watch(
        cls,
        rules: type[Game],
        room: bytes,
        addresses: Sequence[str],
        profile: Profile,
        entropy: bytes,
        now: float,
    ) -> Self:
        context = replace(_new_context(rules, room, profile, entropy, now), watching=True)
        return cls(context, Guest(context, addresses, None))

    @classmethod
    def resume(
        cls, rules: type[Game], entries: Sequence[bytes], profile: Profile, now: float
    ) -> Self:
        try:
            head = read_head(entries)
            game = head.game
            if profile.auto:
                find_bot(rules, profile.auto)
            profile = replace(profile, name=game.you, code=head.secrets.code or None)
            signer, seed = Signer(head.secrets.signing), Seed(head.secrets.seed)
            context = Context(rules, profile, game.room, signer, seed, now)
            if head.roster is None:
                assert head.knocked is not None
                return cls(
                    context,
                    Guest(context, head.knocked.addresses, head.knocked.member, has_knocked=True),
                )
            check_rules(rules, game.setup, len(game.players))
            me = head.roster.keys.index(signer.key)
            state, whereabouts = State(head.roster, rules, {me: seed}, me), KnownAddresses(context)
            context.restart(boots=read_again(entries, state, whereabouts))
        except Malformed as error:
            raise Problem("This is not a journal that this version can resume.") from error
        note_boot(context)
        sitting = Sitting(context, state, whereabouts, Chatter(context))
        state.release()
        return cls(context, sitting)

    @property
    def room(self) -> bytes:
        return self._context.room

    @property
    def signer(self) -> Signer:
        return self._context.signer

    @property
    def code(self) -> str | None:
        return self._context.profile.code

    @property
    def watching(self) -> bool:
        return self._context.watching

    @property
    def deadline(self) -> float:
        if self._context.stopped:
            return self._beat_s
        return min(self._beat_s, self.phase.deadline_s)

    @property
    def terms(self) -> Sequence[Term]:
        phase = self.phase
        table = phase.roster.charter if isinstance(phase, Sitting) else phase.room
        return table.terms if table else ()

    @property
    def is_searching(self) -> bool:
        return bool(self.wanted())

    def would_dial(self, key: bytes, is_seated: bool) -> bool:
        """An opener dials newcomers who have not got through."""
        return self.signer.key == self.room and not is_seated

    def knows(self, key: bytes) -> bool:
        return self.phase.knows(key)

    def wanted(self) -> dict[bytes | None, tuple[str, ...]]:
        return {} if self._context.stopped else self.phase.wanted()

    def listing(self) -> Listing | None:
        """It never says who starts, since whoever asks may speak only version 1."""
        phase = self.phase
        listing = table_listing(phase) if isinstance(phase, Sitting) else phase.listing()
        return listing and replace(listing, setup=replace(listing.setup, first=""))

    def view(self) -> RoomView | TableView | None:
        return table_view(self.phase) if isinstance(self.phase, Sitting) else self.phase.view()

    def listen_at(self, addresses: Sequence[str], now: float) -> None:
        self._awake(now)
        self._context.listen_at(addresses)

    def link_up(
        self, link: Link, key: bytes, host: str, dialled: bool, now: float, protocol: int = 1
    ) -> None:
        if not self._awake(now):
            self._context.post.hang_up(link)
            return
        neighbour = Neighbour(link, key, host, dialled, now, now, protocol)
        if self._context.links.take(neighbour):
            self.phase.greet(neighbour)

    def link_down(self, link: Link, now: float) -> None:
        if self._context.links.lose(link) and self._awake(now):
            self.phase.note_hang_up()

    def receive(self, link: Link, frame: bytes, now: float) -> None:
        neighbour = self._context.links.by_link.get(link)
        if neighbour is None or not self._awake(now):
            return
        self._context.links.note_frame(neighbour, now)
        try:
            self.phase.hear(neighbour, MESSAGES.decode(frame, neighbour.protocol), frame)
        except Skippable:
            return
        except Malformed:
            self._context.links.hang_up(neighbour)
            self.phase.review_links()
        if isinstance(self.phase, WaitingRoom):
            self._settle_room(self.phase)

    def command(self, command: Command, now: float) -> None:
        if not self._awake(now):
            raise Problem("This game is over for you.")
        if isinstance(self.phase, WaitingRoom):
            self._settle_room(self.phase)
        try:
            self.phase.command(command)
        except RulesError as fault:
            self._break_down(fault)

    def tick(self, now: float) -> None:
        is_running = self._awake(now)
        if now >= self._beat_s:
            self._context.lag.note(now - self._beat_s, now)
            self._beat_s = now + BEAT_S
            if is_running:
                self._context.links.sweep(now, self.phase.slack_s)
                self.phase.review_links()
                self.phase.beat()
                self.phase.chatter.audience.beat()
        if is_running:
            try:
                self.phase.tick()
            except RulesError as fault:
                self._break_down(fault)

    def drain(self) -> Outbox:
        if isinstance(self.phase, WaitingRoom):
            self._settle_room(self.phase)
        if isinstance(self.phase, Sitting) and not self._context.stopped:
            try:
                self.phase.settle()
            except RulesError as fault:
                self._break_down(fault)
        return self._context.post.drain()

    def _break_down(self, fault: RulesError) -> None:
        """A fault that the others will not meet, such as our bot's, must not keep them waiting."""
        phase = self.phase
        if isinstance(phase, Sitting) and phase.speaker and not phase.state.log.fault:
            phase.speaker.leave()
        self._context.fail(fault)

    def _awake(self, now: float) -> bool:
        context = self._context
        if context.advance(now) > SLEEP_S:
            context.links.wake(now)
            self.phase.wake()
        return not context.stopped

    def _settle_room(self, waiting: WaitingRoom) -> None:
        if not self._context.stopped:
            waiting.settle()
        if waiting.chartered and not self._context.stopped:
            self._sit_down(waiting, Roster(waiting.chartered))

    def _sit_down(self, waiting: WaitingRoom, roster: Roster) -> None:
        context = self._context
        me = None if context.watching else roster.peer_with(context.signer.key)
        state = State(roster, context.rules, {} if me is None else {me: context.seed}, me)
        whereabouts = KnownAddresses(context)
        if isinstance(waiting, Opener):
            note_secrets(context)
        context.keep(roster.frame)
        note_boot(context)
        context.become(Life.PLAYING)
        if waiting.room:
            for member, addresses in zip(waiting.room.members, waiting.room.addresses, strict=True):
                if (peer := roster.peer_with(member.key)) is not None:
                    whereabouts.note(peer, addresses)
        self.phase = Sitting(context, state, whereabouts, waiting.chatter)
        for neighbour in context.links:
            self.phase.greet(neighbour)


def _new_context(
    rules: type[Game], room: bytes | None, profile: Profile, entropy: bytes, now: float
) -> Context:
    if profile.auto:
        find_bot(rules, profile.auto)
    signer = Signer(hash_parts("node.signing", entropy))
    seed = Seed(hash_parts("node.seed", entropy))
    return Context(rules, profile, room or signer.key, signer, seed, now)


def _enrol(context: Context, identity: Signer) -> Member:
    name = player_name(context.profile.name)
    return enrol(context.room, name, identity, context.signer.key, context.seed)
