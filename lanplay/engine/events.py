"""What the rules announce, sorted into what all may know and what one player may."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lanplay.engine.cards import Ledger, Seat
from lanplay.engine.plain_data import Event, plain_face, with_faces

# The command line uses these for events of its own.
RESERVED_EVENTS = frozenset(
    ("lobby", "start", "ask", "error", "away", "back", "left", "cheat", "end", "say", "notice")
)


@dataclass(frozen=True, slots=True)
class Told:
    """An event: what all may know of it, and what only its `player` may."""

    public: Event
    private: Event

    def seen_by(self, seat: Seat | None, *, laid_open: bool = False) -> Event:
        if self.private and (laid_open or (seat and seat == self.public.get("player"))):
            return self.public | self.private
        return self.public


def sort_event(name: str, fields: Mapping[str, Any], ledger: Ledger) -> Told:
    """A field with a hidden card is private, or dropped if the player has not seen it either."""
    if not isinstance(name, str):
        raise TypeError('an event starts with its name, as in tell("throw", die=4)')
    if name in RESERVED_EVENTS:
        raise ValueError(f"the name {name!r} is reserved for Lanplay's own event")
    if "event" in fields:
        raise ValueError("the field 'event' is reserved for the event's name")
    told = Told({"event": plain_face(name)}, {})
    player = fields.get("player")
    for key, value in fields.items():
        shown, hidden = with_faces(value, ledger.face_up)
        if not hidden:
            told.public[key] = shown
            continue
        shown, hidden = with_faces(value, lambda card: ledger.face_for(player, card))
        if not hidden:
            told.private[key] = shown
    return told
