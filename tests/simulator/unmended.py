"""Version 1 as Lanplay first released it: each function takes one mend against liars out again."""

from contextlib import contextmanager, nullcontext
from unittest.mock import patch

from lanplay.log.chain import Fate, Log
from lanplay.log.notes import Notes
from lanplay.log.roster import Roster
from lanplay.log.state import State
from lanplay.node.absence.debts import Debts
from lanplay.node.absence.paxos import Paxos
from lanplay.node.room.guest import Guest
from lanplay.wire.statements import Close, Farewell, Play, Promise


def minority():
    """Its mend is version 2 itself."""
    return nullcontext()


def eject():
    """Each peer keeps the first farewell that it hears, and takes none from a closer."""
    rank, wants = Notes._rank, Notes.wants

    def first_wins(self, sworn):
        note = sworn.statement
        return (not note.leaving,) if isinstance(note, Farewell) else rank(self, sworn)

    def none_after_a_close(self, sworn):
        is_late = isinstance(sworn.statement, Farewell) and sworn.author in self.of(Close)
        return not is_late and wants(self, sworn)

    return patch.multiple(Notes, _rank=first_wins, wants=none_after_a_close)


def proof_ignored():
    """A play out of turn is excused if its author is out now, whenever it was for."""
    offer = Log.offer

    def lenient(self, sworn, *, take=True):
        step, author = sworn.statement.step, sworn.author
        if self.passes(step, sworn.statement.digest) and author in self.circle.retired:
            speakers = self.pages[step].speakers or ()
            if author not in speakers:
                return Fate.STALE
        return offer(self, sworn, take=take)

    return patch.object(Log, "offer", lenient)


@contextmanager
def after_end():
    """A peer that has opened its seed still hears proofs, if anyone has closed elsewhere."""
    wants, rank = State.wants, Notes._rank

    def first_close_wins(self, sworn):
        return () if isinstance(sworn.statement, Close) else rank(self, sworn)

    def still_listening(self, sworn):
        if self.concluded and isinstance(sworn.statement, Play):
            return self.membership.heeds_plays_of(sworn.author)
        return wants(self, sworn)

    foul = property(lambda self: self.membership.fatal_foul)
    with (
        patch.multiple(State, wants=still_listening, foul=foul),
        patch.object(Notes, "_rank", first_close_wins),
    ):
        yield


@contextmanager
def block():
    """Any owner can call a ballot at any time, and a vote excuses only those who stopped for it."""
    next_word = Paxos.next_word

    def follow_any_call(self, passed_over, may_give_up, now_s):
        calls = [p.ballot for peer, p in self._notes.of(Promise).items() if p.ballot % 8 == peer]
        if max(calls, default=0) > self.promised:
            return self._promise(max(calls))
        return next_word(self, passed_over, may_give_up, now_s)

    with (
        patch.object(Paxos, "next_word", follow_any_call),
        patch.object(Debts, "_is_held_up_by_a_vote", lambda self: self._state.frozen),
    ):
        yield


def charter_swap():
    """A guest looks only for its own entry in the charter."""

    def trusting(self, chartered):
        if self._member in Roster(chartered, self.context.room).charter.members:
            self.chartered = chartered

    return patch.object(Guest, "_hear_charter", trusting)


HARMS = {
    minority: "3: a forged record is valid, though a few liars decided a departure",
    eject: r"4: \w+ was dropped, though honest and connected",
    proof_ignored: r"5: \w+ ignored the proof that stopped",
    after_end: r"3: the result of \w+ was undone",
}
"""Those that the simulator must find by itself, each with what the referee says of it."""
