"""One stay at one table: its session, and what has come of its news."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from lanplay.engine import Game, guard
from lanplay.engine.setup import title_of
from lanplay.node import news
from lanplay.node.commands import Leave
from lanplay.node.views import RoomView, TableView
from lanplay.store.acquaintances import has_new_key, remember
from lanplay.text import Problem, _
from lanplay.text.names import harmless
from lanplay.tui.draw.feed import Entry
from lanplay.tui.evening import Evening

if TYPE_CHECKING:
    from lanplay.net.session import Session

MOST_ENTRIES = 200


def _looks(view: RoomView | TableView | None) -> object:
    """The board is live, and changes only with the step, which `fairness` counts."""
    return replace(view, board=None, events=()) if isinstance(view, TableView) else view


class Sitting:
    def __init__(
        self, evening: Evening, rules: type[Game], session: Session, *, alone: bool = False
    ) -> None:
        self.evening = evening
        self.rules = rules
        self.session = session
        self.alone = alone
        self.view: RoomView | TableView | None = session.view()
        self.entries: list[Entry] = []
        self.new_keys: set[str] = set()
        """Those whose name has played here before, under another key."""
        self.last_word: news.Ended | news.Cheated | news.Failed | None = None
        self.over = asyncio.Event()
        self._seated: set[str] | None = None
        self._closed = False
        session.listen(self._hear)

    @property
    def failure(self) -> Problem | None:
        return self.last_word.problem if isinstance(self.last_word, news.Failed) else None

    def heard(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.speaker not in self.evening.muted]

    async def leave(self) -> None:
        """For good. Returns when the node has had its last word."""
        if self.last_word is None:
            with suppress(Problem):
                self.session.command(Leave())
                await self.over.wait()

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await self.session.close()

    def _hear(self, batch: Sequence[news.News]) -> None:
        before, self.view = self.view, self.session.view() or self.view
        if not batch and _looks(before) == _looks(self.view):
            return  # a heartbeat: an idle table costs no drawing
        for item in batch:
            self._note(item)
        del self.entries[:-MOST_ENTRIES]
        self.evening.stage.changed_soon()

    def _note(self, item: news.News) -> None:
        match item:
            case news.RoomChanged(room):
                self._greet(room)
            case news.Started(players=players):
                self.entries[:] = [entry for entry in self.entries if entry.speaker]
                self._remember_players()
                self._announce(_("The game begins: {players}.", players=", ".join(players)))
            case news.Happened(event):
                if sentence := guard.narrate(self.rules, event):
                    self._log(Entry(sentence, event=event))
            case news.Said(player, text) if player not in self.evening.muted:
                # A taunt travels in English, so that everyone reads it in their own language.
                text = _(text) if text in guard.all_taunts(self.rules) else text
                self._log(Entry(text, "", player))
            case news.Away(player) if self.last_word is None:
                self._log(Entry(_("{player} is away.", player=player), "bad"))
            case news.Back(player) if self.last_word is None:
                self._log(Entry(_("{player} is back.", player=player), "good"))
            case news.Gone(player):
                self._log(Entry(_("{player} is no longer at the table.", player=player), "bad"))
            case news.Notice(message):
                self._log(Entry(str(message), "accent"))
            case news.Invited(invitation):
                same = invitation.game == self.rules.name
                game = title_of(self.rules) if same else harmless(invitation.game).capitalize()
                words = _("{player} wants a rematch: {game}.", player=invitation.player, game=game)
                self._log(Entry(words, "accent"))
            case news.Ended() | news.Cheated() | news.Failed():
                self.last_word = item
                self.over.set()

    def _greet(self, room: RoomView) -> None:
        seated, before = {player.name for player in room.players}, self._seated
        self._seated = seated
        self.new_keys &= seated
        for player in room.players:
            if player.name in (before or ()) or player.name == room.you or self.alone:
                continue
            if before is not None:
                self._log(Entry(_("{player} sits down.", player=player.name)))
            if not player.bot and has_new_key(self.evening.home, player.name, player.identity):
                self.new_keys.add(player.name)
                warning = _(
                    "{player} played here before from another computer or account. "
                    "Ask if it is really them.",
                    player=player.name,
                )
                self._log(Entry(warning, "bad"))
        for name in sorted((before or seated) - seated):
            self._log(Entry(_("{player} has left the room.", player=name)))

    def _remember_players(self) -> None:
        for player in self.view.players if self.view else ():
            if self.view and not player.bot and player.name != self.view.you:
                remember(self.evening.home, player.name, player.identity)

    def _log(self, entry: Entry) -> None:
        self.entries.append(entry)
        said = _("{player} says: {text}", player=entry.speaker, text=entry.text)
        self._announce(said if entry.speaker else entry.text)

    def _announce(self, sentence: str) -> None:
        self.evening.stage.front.announce(sentence)
