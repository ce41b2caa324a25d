"""Every signed statement that anyone has sent in one game."""

from collections import defaultdict

from lanplay.log.roster import Sworn
from lanplay.wire.messages import MESSAGES
from lanplay.wire.statements import STATEMENTS, Signed

SIGNED_KIND = next(number for number, kind in MESSAGES.kinds.items() if kind is Signed)
"""A frame's second byte. Looking at it saves decoding every status."""


class Archive:
    """The referee judges by it, and the liars get it too: they hear all that is ever sent."""

    def __init__(self):
        self.said = defaultdict(list)
        """The statements of each kind, in the order that they were first sent."""
        self.listeners = []
        """Each is called with every new statement."""
        self._read, self._filed = {}, set()

    def peek(self, frame):
        """The statement in a frame, or None."""
        if frame not in self._read:
            sworn = None
            if frame[1] == SIGNED_KIND:
                signed = MESSAGES.decode(frame)
                sworn = Sworn(signed.author, STATEMENTS.decode(signed.payload), signed, frame)
            self._read[frame] = sworn
        return self._read[frame]

    def read(self, frame):
        """File the statement in a frame that is being sent, if it is new."""
        if frame[1] == SIGNED_KIND and frame not in self._filed:
            self._filed.add(frame)
            sworn = self.peek(frame)
            self.said[type(sworn.statement)].append(sworn)
            for listener in self.listeners:
                listener(sworn)

    def by(self, peer):
        return [each.statement for row in self.said.values() for each in row if each.author == peer]
