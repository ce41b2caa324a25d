"""The waiting room, from the side of a joiner or a spectator."""

from collections.abc import Sequence
from dataclasses import replace

from lanplay.engine.setup import fingerprint
from lanplay.log.roster import Roster, check_seating
from lanplay.log.setup import check_rules
from lanplay.node.commands import Command, Leave
from lanplay.node.context import Context
from lanplay.node.news import Departed, Refused
from lanplay.node.peers.addresses import as_seen_from
from lanplay.node.peers.links import SILENCE_S, Neighbour
from lanplay.node.room.waiting import PING, WaitingRoom
from lanplay.text import Problem
from lanplay.wire import Malformed, limits, messages
from lanplay.wire.charter import Member, Setup
from lanplay.wire.messages import Chartered, Knock, Reason, Refusal, Room, Watch

FIRST_LINK_S = 12.0
"""Long enough for an opener behind a firewall to find this peer and dial it."""


class Guest(WaitingRoom):
    def __init__(self, context: Context, addresses: Sequence[str], member: Member | None) -> None:
        super().__init__(context)
        self._addresses, self._member = tuple(addresses), member
        self._give_up_s = context.now_s + FIRST_LINK_S

    def wanted(self) -> dict[bytes | None, tuple[str, ...]]:
        if any(neighbour.seated for neighbour in self.context.links):
            return {}
        return {self.context.room if self._member else None: self._addresses}

    def greet(self, neighbour: Neighbour) -> None:
        context = self.context
        if self._member is None:
            if any(each.seated for each in context.links):
                context.links.hang_up(neighbour)
                return
            neighbour.seated = True
            context.links.send(neighbour, Watch())
        elif neighbour.key == context.room:
            neighbour.seated = True
            knock = Knock(
                self._member,
                fingerprint(context.rules),
                context.addresses,
                context.profile.protocols,
            )
            context.links.send(neighbour, knock)

    def hear(self, neighbour: Neighbour, message: messages.Message, frame: bytes) -> None:
        match message:
            case Chartered():
                self._hear_charter(message)
            case Room() if neighbour.seated:
                self._hear_room(neighbour, message)
                self.context.links.tell_all(message, but=neighbour)
            case Refusal(reason) if neighbour.seated:
                self.context.fail(_refusal(Reason(reason)))
            case _:
                super().hear(neighbour, message, frame)

    def command(self, command: Command) -> None:
        if isinstance(command, Leave):
            for neighbour in self.context.links:
                self.context.links.hang_up(neighbour)
            self.context.fail(Departed("You have left the waiting room."))
        else:
            super().command(command)

    def wake(self) -> None:
        self._give_up_s = self.context.now_s + FIRST_LINK_S

    def beat(self) -> None:
        context = self.context
        context.links.spread(PING)
        if self.room and any(neighbour.seated for neighbour in context.links):
            self._give_up_s = context.now_s + SILENCE_S
        elif context.now_s >= self._give_up_s:
            context.fail(
                Problem("The table's opener has gone: join another table, or open one.")
                if self.room
                else Problem(
                    "The table does not answer. Its opener's firewall may be blocking it: "
                    "let someone else open the table, or run `lanplay doctor`."
                )
            )

    def _hear_room(self, neighbour: Neighbour, room: Room) -> None:
        check_seating(room.setup, room.members, room.chairs)
        if room.members[0].key != self.context.room or len(room.addresses) != len(room.members):
            raise Malformed("another room")
        if self._member and self._member not in room.members:
            raise Malformed("a room without this peer")
        if self._suits(room.setup, max(len(room.chairs), self.context.rules.players[0])):
            opener = room.addresses[0]
            if neighbour.key == self.context.room:
                opener = as_seen_from(neighbour.host, opener)
            self._addresses = tuple(dict.fromkeys((*opener, *self._addresses)))[: limits.ADDRESSES]
            self._give_up_s = self.context.now_s + SILENCE_S
            book = (opener, *room.addresses[1:])
            self.show(replace(room, addresses=book))

    def _hear_charter(self, chartered: Chartered) -> None:
        charter = Roster(chartered, self.context.room).charter
        if self._member and self._member not in charter.members:
            self.context.fail(_refusal(Reason.STARTED))
        elif self._suits(charter.setup, len(charter.chairs)):
            self.chartered = chartered

    def _suits(self, setup: Setup, seats: int) -> bool:
        try:
            check_rules(self.context.rules, setup, seats)
            if self.room and setup != self.room.setup:
                raise Problem("The opener changed the table after you sat down: join another.")
        except Problem as problem:
            self.context.fail(problem)
        return not self.context.stopped


def _refusal(reason: Reason) -> Problem:
    match reason:
        case Reason.FULL:
            return Refused("That table is full: watch it with `lanplay watch`, or open another.")
        case Reason.STARTED:
            return Refused("That game has started: watch it with `lanplay watch`, or open another.")
        case Reason.OTHER_RULES:
            return Problem("That table has other rules: all need the same version of the game.")
        case Reason.REMOVED:
            return Problem("The opener has taken you off this table: join another, or open one.")
        case Reason.CLOSED:
            return Problem("The opener has closed the table: join another, or open one.")
        case Reason.CROWDED:
            return Problem("That table has all the spectators that it can take: try again later.")
