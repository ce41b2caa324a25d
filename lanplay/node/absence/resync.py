"""After a restart, hear from the others before signing anything: they may hold more than we do."""

import math

from lanplay.log.state import State
from lanplay.node.context import Context
from lanplay.wire.messages import Status

SETTLE_S = 0.7
"""With some peers out of reach, so long without news counts as having heard it all."""


class Resync:
    """Decides when a restarted peer knows enough to sign again."""

    def __init__(self, context: Context, state: State, me: int) -> None:
        self.deadline_s = math.inf
        self._context, self._state, self._me = context, state, me
        self._position: tuple[int, int] | None = None

    def is_done(self) -> bool:
        state, now_s = self._state, self._context.now_s
        heard = {n.peer: n.status for n in self._context.links if n.seated and n.status}
        position = state.membership.epoch, state.log.step
        if heard and position != self._position:
            self._position, self.deadline_s = position, now_s + SETTLE_S
        others = state.voters - {self._me}
        level = others <= heard.keys() and not any(map(self._is_ahead, heard.values()))
        return level or now_s >= self.deadline_s or state.is_over

    def _is_ahead(self, status: Status) -> bool:
        log = self._state.log
        if status.epoch > self._state.membership.epoch or status.step > log.step:
            return True
        return status.step == log.step and not set(status.spoken) <= log.pages[-1].parts.keys()
