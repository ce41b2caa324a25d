"""A peer's life cycle: every state that it can be in, and every way from one to the next.

    WAITING ──charter──▶ PLAYING ──result or cheat──▶ CLOSING ──record──▶ SERVING ──▶ RELEASED
                            ▲
    (resume) ──▶ RESYNCING ─┘            Any state before SERVING can end in STOPPED.

CLOSING goes back to PLAYING if a decree overtakes the halt that began it.

Two things are not states here, because they follow from what has been signed and so outlast a
restart: being stopped for a vote (`State.frozen`), and being out of the game by its rules.
"""

from enum import Enum, auto


class Life(Enum):
    """Where a peer is in its life."""

    WAITING = auto()
    """In the waiting room."""
    RESYNCING = auto()
    """Restarted from its journal. It signs no play until it has heard what the others hold."""
    PLAYING = auto()
    CLOSING = auto()
    """It has the result, or the proof that ended the game, and gathers the others' last words."""
    SERVING = auto()
    """Its record is written. It stays for whoever still lacks the ending."""
    RELEASED = auto()
    """Nobody needs it any more. It still carries talk and invitations to a rematch."""
    STOPPED = auto()
    """Refused, dropped, left or broken. It does nothing more."""

    def leads_to(self, other: "Life") -> bool:
        return other in _NEXT[self]


_NEXT: dict[Life, set[Life]] = {
    Life.WAITING: {Life.PLAYING, Life.STOPPED},
    Life.RESYNCING: {Life.PLAYING, Life.CLOSING, Life.STOPPED},
    Life.PLAYING: {Life.CLOSING, Life.STOPPED},
    Life.CLOSING: {Life.PLAYING, Life.SERVING, Life.STOPPED},
    Life.SERVING: {Life.RELEASED},
    Life.RELEASED: set(),
    Life.STOPPED: set(),
}

WITH_RECORD = (Life.SERVING, Life.RELEASED)
