"""Table talk. It is signed for the room, so it works before the charter, and is in no digest."""

from collections.abc import Mapping

from lanplay.node.commands import Say
from lanplay.node.context import Context
from lanplay.node.news import Said
from lanplay.node.peers.audience import Audience
from lanplay.node.peers.signed_lines import SignedLines
from lanplay.text import Problem
from lanplay.text.names import harmless, talk_line
from lanplay.wire.messages import MESSAGES, Talk


class Chatter:
    """Sends this player's talk, and tells them everyone else's."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.audience = Audience(context)
        self._lines = SignedLines(context, "talk")

    def say(self, line: Say, names: Mapping[bytes, str]) -> None:
        context, key = self._context, self._context.signer.key
        if context.watching:
            self.audience.say(line.text, line.name)
            return
        if key not in names:
            raise Problem("Only seated players can talk.")
        text = talk_line(line.text)
        self._lines.require_turn()
        context.post.tell(Said(names[key], text))
        serial, signature = self._lines.sign(text.encode())
        context.links.spread(MESSAGES.encode(Talk(key, serial, text, signature)))

    def hear(self, talk: Talk, names: Mapping[bytes, str]) -> bool:
        """Whether the line is new, and should be passed on."""
        text = harmless(talk.text)
        if not (self._lines.admit(talk, talk.text.encode(), names.keys()) and text):
            return False
        self._context.post.tell(Said(names[talk.key], text))
        return True
