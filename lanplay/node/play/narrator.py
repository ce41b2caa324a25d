"""The log's story, told once, as one seat may know it."""

from lanplay.engine import Event, Seat
from lanplay.log.chain import Departure
from lanplay.log.state import State
from lanplay.log.verdict import parting_of
from lanplay.node.context import Context
from lanplay.node.news import Gone, Happened, Started


class Narrator:
    """Turns what the log has come to into news for the player."""

    def __init__(self, context: Context, state: State, you: Seat | None) -> None:
        self.events: list[Event] = []
        self._context, self._state, self._you = context, state, you
        self._story: object = None
        self._told = 0

    def follow(self) -> None:
        tell, log, roster = self._context.post.tell, self._state.log, self._state.roster
        if log.table is None:
            return
        if log.story is not self._story:
            self._story, self._told, self.events = log.story, 0, []
            game, seats = self._context.rules.name, log.table.seats
            tell(Started(game, seats, self._you, log.table.options, roster.protocol))
        for item in log.story[self._told :]:
            if isinstance(item, Departure):
                parting = parting_of(self._state, roster.chairs[item.seat].peer)
                assert parting is not None
                tell(Gone(item.seat, parting.cause, parting.reason))
            else:
                self.events.append(item.seen_by(self._you))
                tell(Happened(self.events[-1]))
        self._told = len(log.story)
