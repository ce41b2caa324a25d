"""Everything that a seated peer signs for the state, and the order in which it does so."""

from lanplay.engine import Move, RulesError
from lanplay.log.state import State
from lanplay.node.absence.patience import Patience
from lanplay.node.absence.resync import Resync
from lanplay.node.absence.vote import Vote
from lanplay.node.context import Context
from lanplay.node.play.ending import closing_word
from lanplay.node.play.seats import LocalSeats, blaming
from lanplay.wire.statements import Close, Farewell, Statement


class Speaker:
    def __init__(self, context: Context, state: State, patience: Patience, me: int) -> None:
        self.resync = Resync(context, state, me)
        self.seats = LocalSeats(context, state.roster, me)
        self.vote = Vote(context, state, patience, me)
        self._context, self._state, self._me = context, state, me

    @property
    def deadline_s(self) -> float:
        if not self.resync.open:
            return self.resync.deadline_s
        return min(self.seats.deadline_s, self.vote.paxos.deadline_s)

    def speak(self, *, vote: bool) -> bool:
        """Say the next thing that is due, if any. Raises `RulesError`."""
        state, log, me = self._state, self._state.log, self._me
        if not self.resync.is_passed():
            return False
        self.seats.follow(log)
        is_parting = log.outcome is not None or me in log.circle.retired
        parting = is_parting and (self._farewell() or closing_word(state, self._context.seed))
        if word := parting or (self.vote.next_word() if vote else None):
            self.say(word)
            return True
        if log.awaited is None or me not in log.missing or state.frozen:
            return False
        moves = self.seats.take_moves() if log.awaited.questions else []
        if moves is not None:
            self._play(moves)
        return moves is not None

    def say(self, statement: Statement) -> None:
        # Even a reveal, which could be derived again: a power cut must not lose the move that it
        # answers, or that move could be made anew by someone who has seen the dice.
        self._context.post.box.durable = True
        self._state.hear(self._state.roster.swear(self._context.signer, self._me, statement))

    def leave(self) -> None:
        state = self._state
        if self._me in state.log.circle.active and self._me not in state.notes.of(Close):
            farewell = state.notes.of(Farewell).get(self._me)
            if not (farewell and farewell.leaving):
                self.say(self.vote.farewell(leaving=True))

    def _farewell(self) -> Farewell | None:
        """A peer that is out gives up its vote, so that the table does not need it for one."""
        state, me = self._state, self._me
        if me not in state.log.circle.retired or not state.voters - {me}:
            return None
        if me in state.notes.of(Farewell) or me in state.notes.of(Close):
            return None
        return self.vote.farewell(leaving=False)

    def _play(self, moves: list[Move]) -> None:
        state = self._state
        with blaming(self._context.rules):
            play = state.log.speak(self._me, moves)
        self.say(play)
        if state.foul and state.foul.peer == self._me:
            # Our own check refused it, so it was neither stored nor sent.
            foul, state.foul = state.foul, None
            raise RulesError(self._context.rules.name, foul)
