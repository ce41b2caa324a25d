"""From the last step, or a proven cheat, to the record."""

import math

from lanplay.fair.seed import Seed
from lanplay.log.record import write_record
from lanplay.log.state import State
from lanplay.node.absence.patience import Patience
from lanplay.node.context import Context
from lanplay.node.news import Cheated, Ended
from lanplay.node.peers.relay import Relay
from lanplay.wire.statements import Close, Farewell, Opening, Report

LINGER_S = 3.0
"""How long the record waits for the others' seeds, or for them to have seen the proof."""
WATCHER_LINGER_S = 0.5


def closing_word(state: State, seed: Seed) -> Close | Opening | None:
    """First that this peer has seen the end; its seed only when no vote can undo that end."""
    notes, me = state.notes, state.me
    if state.log.outcome is None:
        return None
    if all(me not in notes.of(kind) for kind in (Close, Farewell, Report)):
        return Close(state.membership.epoch, state.log.digest)
    if state.final and me not in notes.of(Opening):
        return Opening(state.log.digest, seed.secret)
    return None


class Ending:
    def __init__(self, context: Context, state: State, relay: Relay, patience: Patience) -> None:
        self.sealed = False
        self.deadline_s = math.inf
        self._context, self._state, self._relay = context, state, relay
        self._patience = patience
        self._since_s: float | None = None
        self._proof_sent = False

    def advance(self) -> None:
        context, state = self._context, self._state
        if self.sealed or not (state.foul or state.final):
            return
        if state.foul and not self._proof_sent:
            self._proof_sent, self._since_s = True, None
            context.keep(state.foul.evidence[-1])
            for neighbour in context.links:
                context.post.send(neighbour.link, *state.foul.evidence)
        if self._since_s is None:
            self._since_s = context.now_s
            self._relay.serve(at_once=True)
            self._relay.announce()
        self.deadline_s = self._since_s + self._linger_s()
        if context.now_s >= self.deadline_s:
            self._seal()

    def _linger_s(self) -> float:
        state, links = self._state, list(self._context.links)
        behind = [each for each in links if not (each.status and each.status.done)]
        if state.foul:
            awaited = any(each.seated and each.peer != state.foul.peer for each in behind)
        else:
            opened = state.notes.of(Opening)
            awaited = any(
                self._relay.reaches(peer) or (peer in state.voters and bool(links))
                for peer in state.membership.members - self._patience.away
                if peer not in opened or opened[peer].digest != state.log.digest
            )
        if awaited:
            return LINGER_S
        return WATCHER_LINGER_S if any(each.watching for each in behind) else 0

    def _seal(self) -> None:
        state, post = self._state, self._context.post
        self.sealed, self.deadline_s = True, math.inf
        self._relay.serve(at_once=True)
        post.box.record = write_record(state, self._context.signer)
        self._context.finish()
        if state.cheat:
            post.tell(Cheated(state.cheat))
        elif state.log.outcome:
            false, missing = state.unopened()
            post.tell(Ended(state.log.outcome, state.log.digest.hex(), false, missing))
