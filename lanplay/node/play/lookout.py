"""Watching for the reasons why this peer's game cannot go on, and telling the player of them."""

from lanplay.log.state import State
from lanplay.node.context import Context
from lanplay.node.news import Departed, Notice
from lanplay.node.peers.links import SILENCE_S
from lanplay.node.play.ending import Ending
from lanplay.text import Message, Problem
from lanplay.wire import limits
from lanplay.wire.messages import Decree
from lanplay.wire.statements import Farewell

ALONE_S = 10.0
"""With no link to any player for so long, or for the table's patience, the player is told."""
WARNING_SHARE, STOPPING_SHARE = 0.75, 0.9
"""Of the size that a record may have. The rest is room for the last moves and notes."""


class Lookout:
    """Notices that this peer is out, that it is alone, or that its game has grown too large."""

    def __init__(self, context: Context, state: State, ending: Ending) -> None:
        self._context, self._state, self._ending = context, state, ending
        self._linked_s = context.now_s
        self._told_alone = self._told_of_size = False

    def wake(self) -> None:
        self._linked_s = self._context.now_s

    def beat(self) -> None:
        if not self._state.is_over:
            self._mind_company()

    def stops_this_peer(self) -> bool:
        """Stop the node if the table has no more place for it. Returns whether it has stopped."""
        if problem := self._why_out():
            self._context.fail(problem)
        return self._context.stopped

    def mind_unproven_expulsion(self, decree: Decree, sender: int | None) -> None:
        """For a decree that this peer could not enact."""
        state, me = self._state, self._state.me
        if me is None or state.is_over or me in state.fouls.against:
            return
        if state.membership.claims_to_expel(decree, me, sender):
            self._ending.give_up(
                Problem(
                    "You were expelled: the others say that your computer broke the rules, though"
                    " it finds no fault itself. Its Lanplay or its game may have been altered."
                )
            )

    def _why_out(self) -> Problem | None:
        state, me = self._state, self._state.me
        ruling = None if me is None else state.membership.ruling_on(me)
        if state.is_over and not ruling:
            return None
        for foul in ruling.fouls if ruling else state.fouls.against.values():
            if foul.peer == me:
                return Problem("You were expelled: your computer {reason}.", reason=foul.reason)
        if me is not None and (farewell := state.notes.of(Farewell).get(me)) and farewell.leaving:
            return Departed("You have left the game.")
        if ruling:
            return Problem("You were dropped: the others waited, then played on without you.")
        if state.split:
            return Problem(
                "The others voted to take back moves that were played: the game is void."
            )
        if not state.voters:
            return Problem("Every player has left, so the game is abandoned.")
        return None

    def _mind_company(self) -> None:
        context, state = self._context, self._state
        patience_s = state.roster.setup.patience_s
        if any(each.seated for each in context.links) or state.voters <= {state.me}:
            self._linked_s, self._told_alone = context.now_s, False
        alone_s = context.now_s - self._linked_s
        if state.me is None:
            if alone_s > max(patience_s, 2 * SILENCE_S):
                context.fail(Problem("The table is out of reach: none of its players answers."))
        elif alone_s >= min(max(patience_s, SILENCE_S) - 1.5, ALONE_S) and not self._told_alone:
            self._told_alone = True
            advice = Message(
                "Nobody at this table answers: it may have gone. You can wait, leave with an"
                " unfinished record, or take the result from another player's record with"
                " `lanplay resume --from FILE`."
            )
            context.post.tell(Notice(advice))

    def mind_size(self) -> None:
        """Stop a game before it has more than a record can hold."""
        state, limit = self._state, limits.RECORD_BYTES >> 20
        share = (state.log.size_bytes + state.membership.size_bytes) / limits.RECORD_BYTES
        if share < WARNING_SHARE or state.is_over:
            return
        if share >= STOPPING_SHARE:
            self._ending.give_up(
                Problem(
                    "This game has outgrown the {limit} MiB that a record may hold, so it stops"
                    " here. Its unfinished record has every move.",
                    limit=limit,
                )
            )
        elif not self._told_of_size:
            self._told_of_size = True
            warning = Message(
                "This game is nearing the {limit} MiB that a record may hold: end it soon.",
                limit=limit,
            )
            self._context.post.tell(Notice(warning))
