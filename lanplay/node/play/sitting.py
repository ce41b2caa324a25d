"""A peer at a chartered table. It hands what comes in to the parts beside it, each with one job.

`State` judges what is signed and `Speaker` signs; `Relay` carries frames; `Heartbeat` and
`Patience` watch the others; `Narrator` tells the player; `Ending` writes the record.
"""

import math
from typing import cast

from lanplay.log.notes import LASTING
from lanplay.log.roster import Sworn
from lanplay.log.state import State
from lanplay.node import commands
from lanplay.node.absence.heartbeat import Heartbeat
from lanplay.node.absence.patience import Patience
from lanplay.node.absence.paxos import find_decree
from lanplay.node.context import Context
from lanplay.node.news import Departed, Invited
from lanplay.node.peers.addresses import KnownAddresses
from lanplay.node.peers.links import SILENCE_S, Neighbour
from lanplay.node.peers.relay import Relay
from lanplay.node.peers.talk import Chatter
from lanplay.node.play.ending import Ending
from lanplay.node.play.narrator import Narrator
from lanplay.node.play.speaker import Speaker
from lanplay.node.rate_limit import RateLimit
from lanplay.text import Problem
from lanplay.wire import limits, messages
from lanplay.wire.messages import MESSAGES, Decree, Reason
from lanplay.wire.statements import (
    Accept,
    Farewell,
    Play,
    Promise,
    Pulse,
    Rematch,
    Signed,
    Statement,
)


class Sitting:
    def __init__(
        self, context: Context, state: State, book: KnownAddresses, chatter: Chatter
    ) -> None:
        self.context, self.state, self.book, self.chatter = context, state, book, chatter
        self.roster, self.me = state.roster, state.me
        self.relay = Relay(context, state)
        self.patience = patience = Patience(context, state)
        self.heartbeat = Heartbeat(context, state, self.relay, patience, book)
        self.ending = Ending(context, state, self.relay, patience)
        self.speaker = None if self.me is None else Speaker(context, state, patience, self.me)
        self.narrator = Narrator(context, self.speaker.seats.you if self.speaker else None)
        self._names = dict(zip(self.roster.keys, self.roster.names, strict=True))
        self._ballot_notes = [
            RateLimit(limits.BALLOT_NOTE_BURST, limits.BALLOT_NOTES_PER_S) for _ in self._names
        ]
        self._stirred = True
        """Something has happened that may bear on a vote. Most moves need not look."""
        self._linked_s = context.now_s
        state.on_taken = self._keep_and_pass_on

    @property
    def deadline_s(self) -> float:
        is_playing = not (self.state.foul or self.ending.sealed)
        own_s = self.speaker.deadline_s if self.speaker and is_playing else math.inf
        return min(self.relay.deadline_s, self.ending.deadline_s, own_s)

    def knows(self, key: bytes) -> bool:
        return key in self._names

    def wanted(self) -> dict[bytes | None, tuple[str, ...]]:
        linked = {neighbour.peer for neighbour in self.context.links} - {None}
        if self.ending.sealed or (self.me is None and linked):
            return {}
        peers = [p for p in sorted(self.state.membership.members - linked) if p != self.me]
        return {self.roster.keys[peer]: self.book.addresses[peer] for peer in peers}

    def greet(self, neighbour: Neighbour) -> None:
        links = self.context.links
        neighbour.peer = self.roster.peer_with(neighbour.key)
        neighbour.seated = neighbour.peer is not None
        if self.me is None:
            # One peer is enough for a spectator, and spares the others.
            if not neighbour.seated or any(n.seated and n is not neighbour for n in links):
                links.hang_up(neighbour)
                return
            links.send(neighbour, messages.Watch())
        if neighbour.seated or neighbour.watching:
            self.context.post.send(neighbour.link, self.roster.frame)
            self.heartbeat.send(neighbour)
            if not self.relay.review_links():
                links.send(neighbour, self.relay.status())

    def review_links(self) -> None:
        self.relay.review_links()

    def hear(self, neighbour: Neighbour, message: messages.Message, frame: bytes) -> None:
        links = self.context.links
        match message:
            case Signed() if neighbour.seated:
                self._hear_signed(self.roster.read(message, frame))
            case messages.Status() if neighbour.seated or neighbour.watching:
                self.relay.hear_status(neighbour, message)
            case messages.Served() if neighbour.seated:
                self.relay.hear_served(neighbour)
            case Decree() if neighbour.seated:
                self._enact(message, frame)
            case messages.Talk() if neighbour.seated and self.chatter.hear(message, self._names):
                author = self.roster.keys.index(message.key)
                self.relay.pass_on(author, frame, own=False, to_watchers=True)
            case messages.Chartered() if not self.ending.sealed:
                self.state.hear_charter(message, frame)
            case messages.Watch() if links.admit_watcher(neighbour):
                self.greet(neighbour)
            case messages.Knock() if not neighbour.seated:
                links.refuse(neighbour, Reason.STARTED)

    def command(self, command: commands.Command) -> None:
        if isinstance(command, commands.Leave):
            self._leave()
        elif self.speaker is None:
            raise Problem("You are only watching this game.")
        else:
            self._obey(self.speaker, command)

    def wake(self) -> None:
        self._linked_s = self.context.now_s
        self.patience.wake()
        if self.speaker:
            self.speaker.seats.wake()

    def beat(self) -> None:
        context = self.context
        self.patience.review()
        self._send_wish()
        self.relay.beat()
        if self.speaker or self.ending.sealed or context.links.by_link:
            self._linked_s = context.now_s
        elif context.now_s - self._linked_s > max(self.roster.setup.patience_s, 2 * SILENCE_S):
            context.fail(Problem("The table is out of reach: none of its players answers."))

    def tick(self) -> None:
        self._stirred = True
        if self.speaker and not self.state.foul:
            self.speaker.seats.move_bots()

    def settle(self) -> None:
        """Say all that can be said now, then tell the player."""
        context, state, speaker = self.context, self.state, self.speaker
        while not (context.stopped or self.ending.sealed or state.foul):
            vote, self._stirred = self._stirred, False
            if not (vote and self._mind_members()) and not (speaker and speaker.speak(vote=vote)):
                break
            self._stirred |= vote
        self.narrator.follow(state.log)
        self.patience.follow()
        self.relay.settle()
        if state.log.fault:
            raise state.log.fault
        if not context.stopped:
            if speaker and not state.foul:
                speaker.seats.ask()
            self.ending.advance()

    def _obey(self, speaker: Speaker, command: commands.Command) -> None:
        match command:
            case commands.Answer(move):
                if not speaker.seats.moves:
                    self._catch_up_with_player(speaker)
                speaker.seats.answer(move)
            case commands.Say(text):
                self.context.links.spread(self.chatter.say(text, self._names))
            case commands.Autopilot(bot):
                speaker.seats.hand_to(bot)
            case commands.Hurry():
                self.patience.hurry_all()
                self._send_wish()
            case commands.Drop():
                self.patience.approve()
                self._send_wish()
            case commands.KeepWaiting():
                self.patience.renew()
                self._send_wish()
            case commands.Invite(room, game, addresses):
                if self.me not in self.state.notes.of(Rematch):
                    speaker.say(Rematch(room, game, tuple(addresses)))
            case _:
                raise Problem("The game has started: that is only for the waiting room.")

    def _catch_up_with_player(self, speaker: Speaker) -> None:
        """An answer that comes before its question need not wait for this peer's own bots."""
        self.settle()
        while not self.state.foul and speaker.seats.move_bots(but_for=speaker.seats.you):
            self.settle()

    def _leave(self) -> None:
        if not (self.state.final or self.state.foul):
            if self.speaker:
                self.speaker.leave()
            self.context.fail(Departed("You have left the game."))

    def _send_wish(self) -> None:
        is_unattended = bool(self.speaker and self.speaker.seats.autopilot)
        self.patience.make_wish(unasked=self.context.profile.votes_alone or is_unattended)
        self.heartbeat.send()
        self._stirred = True

    def _hear_signed(self, sworn: Sworn[Statement]) -> None:
        if isinstance(sworn.statement, Pulse):
            self.heartbeat.hear(cast("Sworn[Pulse]", sworn))
            self._stirred = True
        elif self.state.wants(sworn) and (
            not self.ending.sealed or isinstance(sworn.statement, Rematch)
        ):
            self.roster.check(sworn.signed)
            # The only notes that an author can renew. One that is dropped here is asked for again.
            is_ballot = isinstance(sworn.statement, Promise | Accept)
            if not is_ballot or self._ballot_notes[sworn.author].take(self.context.now_s):
                self.state.hear(sworn)

    def _keep_and_pass_on(self, sworn: Sworn[Statement]) -> None:
        statement, own = sworn.statement, sworn.author == self.me
        is_play = isinstance(statement, Play)
        if is_play or isinstance(statement, LASTING):
            self.context.keep(sworn.frame)
        elif not isinstance(statement, Rematch):
            if own:
                self.context.keep(sworn.frame)
        elif invitation := self.state.invitation:
            self.context.post.tell(Invited(invitation))
        self._stirred |= not is_play
        self.relay.pass_on(sworn.author, sworn.frame, own=own, to_watchers=not is_play)

    def _mind_members(self) -> bool:
        """Whether a vote has been decided, or this peer has nothing left to wait for."""
        state = self.state
        farewell = None if self.me is None else state.notes.of(Farewell).get(self.me)
        if self.me is not None and self.me not in state.membership.members:
            self.context.fail(
                Problem("You were dropped: the others waited, then played on without you.")
            )
        elif farewell and farewell.leaving:
            self.context.fail(Departed("You have left the game."))
        elif state.split:
            self.context.fail(
                Problem("The others voted to take back moves that were played: the game is void.")
            )
        elif not state.voters:
            self.context.fail(Problem("Every player has left, so the game is abandoned."))
        elif decree := find_decree(state.membership, state.notes):
            return self._enact(decree, MESSAGES.encode(decree))
        return self.context.stopped

    def _enact(self, decree: Decree, frame: bytes) -> bool:
        ruling = self.state.enact(decree, frame)
        if ruling is None:
            return False
        self.context.keep(frame)
        self.patience.follow()
        if self.speaker:
            self.context.links.spread(frame)
            self.speaker.vote.turn_epoch(ruling)
        self._send_wish()
        self.state.release()
        self.relay.announce()
        return True
