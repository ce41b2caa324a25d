"""The log's story, told once, as one seat may know it."""

from lanplay.engine import Event, Seat
from lanplay.log.chain import Departure, Log
from lanplay.node.context import Context
from lanplay.node.news import Gone, Happened, Started


class Narrator:
    def __init__(self, context: Context, you: Seat | None) -> None:
        self.events: list[Event] = []
        self._context, self._you = context, you
        self._log: Log | None = None
        self._told = 0

    def follow(self, log: Log) -> None:
        tell = self._context.post.tell
        if log.table is None:
            return
        if log is not self._log:
            self._log, self._told, self.events = log, 0, []
            tell(Started(self._context.rules.name, log.table.seats, self._you, log.table.options))
        for item in log.story[self._told :]:
            if isinstance(item, Departure):
                tell(Gone(item.seat))
            else:
                self.events.append(item.seen_by(self._you))
                tell(Happened(self.events[-1]))
        self._told = len(log.story)
