"""Spectators: how many there are, and what they say.

A spectator has no key that the table knows. So the peer that it watches through signs its lines,
and answers for how many there are. Peers of version 1 are sent none of this.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from lanplay.node.context import Context
from lanplay.node.news import Said
from lanplay.node.outbox import Link
from lanplay.node.peers.links import Neighbour
from lanplay.node.peers.signed_lines import SignedLines
from lanplay.text import Problem
from lanplay.text.names import harmless, player_name, talk_line, unique_name
from lanplay.wire import limits
from lanplay.wire.messages import Headcount, Remark, SignedRemark

AudienceMessage = Remark | SignedRemark | Headcount


@dataclass(slots=True)
class _Contact:
    """What has passed between this peer and one neighbour."""

    name: str = ""
    """A spectator's, once it has talked."""
    heard_count: int = 0
    told_count: int = 0


class Audience:
    """Carries spectators' talk and their number. `names` are the seated peers', by key."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lines = SignedLines(context, "remark")
        """A player's one ration covers all the spectators that it signs for."""
        self._contacts: dict[Link, _Contact] = defaultdict(_Contact)

    @property
    def count(self) -> int:
        """At the whole table, as far as this peer's neighbours have told it."""
        links = self._context.links
        told = [self._contacts[each.link].heard_count for each in links if each.seated]
        if self._context.watching:
            return max([1, *told])
        return links.watchers + sum(min(count, limits.WATCHERS) for count in told)

    def beat(self) -> None:
        """Tell players of this peer's own spectators, and those of everyone's, on a change."""
        links = self._context.links
        for link in self._contacts.keys() - links.by_link.keys():
            del self._contacts[link]
        if self._context.watching:
            return
        own, count = links.watchers, self.count
        for each in links:
            due = count if each.watching else own if each.seated else 0
            if each.protocol > 1 and due != self._contacts[each.link].told_count:
                self._contacts[each.link].told_count = due
                links.send(each, Headcount(due))

    def say(self, typed: str, name: str) -> None:
        """A spectator's own line. It is shown when it comes back signed."""
        context = self._context
        remark = Remark(player_name(name or context.profile.name), talk_line(typed))
        peer = next((each for each in context.links if each.seated), None)
        if peer is None:
            raise Problem("The table is out of reach: say it again in a moment.")
        if peer.protocol == 1:
            raise Problem("You are watching through an older Lanplay, where only players talk.")
        self._lines.require_turn()
        context.links.send(peer, remark)

    def hear(
        self, neighbour: Neighbour, message: AudienceMessage, names: Mapping[bytes, str]
    ) -> None:
        match message:
            case Headcount(watchers) if neighbour.seated:
                self._contacts[neighbour.link].heard_count = watchers
            case Remark() if neighbour.watching and self._context.signer.key in names:
                self._sign(neighbour, message, names)
            case SignedRemark(name=name, text=text) if neighbour.seated:
                if self._lines.admit(message, _body(name, text), names.keys()):
                    self._pass_on(message, names, but=neighbour)

    def _sign(self, spectator: Neighbour, remark: Remark, names: Mapping[bytes, str]) -> None:
        contact, text = self._contacts[spectator.link], harmless(remark.text)
        if not (text and harmless(remark.name) and self._lines.take_turn()):
            return
        if not contact.name:  # it keeps its first name, so that muting it holds
            taken = [*names.values(), *(self._contacts[n.link].name for n in self._context.links)]
            contact.name = unique_name(harmless(remark.name), taken)
        serial, signature = self._lines.sign(_body(contact.name, text))
        signed = SignedRemark(self._context.signer.key, serial, contact.name, text, signature)
        self._pass_on(signed, names)

    def _pass_on(
        self, remark: SignedRemark, names: Mapping[bytes, str], but: Neighbour | None = None
    ) -> None:
        name, text, links = harmless(remark.name), harmless(remark.text), self._context.links
        if not (name and text):
            return
        self._context.post.tell(Said(unique_name(name, names.values()), text, watching=True))
        for each in links:
            if each.protocol > 1 and (each.seated or each.watching) and each is not but:
                links.send(each, remark)


def _body(name: str, text: str) -> bytes:
    spelt = name.encode()
    return bytes([len(spelt)]) + spelt + text.encode()
