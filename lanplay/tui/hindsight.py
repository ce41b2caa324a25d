"""A finished game's record, checked, laid open and reviewed, all off the screen's thread."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lanplay.engine import Game, RulesError, View
from lanplay.engine.coach import Progress, Review
from lanplay.games.catalogue import game_for
from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from lanplay.store.cache import prepare
from lanplay.store.records import load_record_bytes
from lanplay.text import Problem, _
from lanplay.tui.evening import Evening
from lanplay.tui.pages.dialogs import Wait


def load_playback(path: Path, rules: type[Game] | None = None) -> Playback:
    record = read_record(load_record_bytes(path))
    return Playback(record, rules or game_for(record.setup.game, record.setup.fingerprint))


def has_review(rules: type[Game]) -> bool:
    return any("review" in vars(kind) for kind in rules.__mro__ if kind is not Game)


def review_of(playback: Playback, board: View[Any]) -> Review | None:
    """It is told who left and when, and its highlights still point into the game's own events."""
    story = playback.story()
    review = playback.rules.review([event for _at, event in story], board.seats, board.options)
    if review is None:
        return None
    highlights = [replace(each, event=story[each.event][0]) for each in review.highlights]
    return replace(review, highlights=highlights)


class Hindsight:
    def __init__(self, evening: Evening, source: Callable[[], Awaitable[Playback]]) -> None:
        self.evening = evening
        self.review: Review | None = None
        self.last_board: View[Any] | None = None
        """With the hands laid open."""
        self.progress = Wait(_("Working out the best play. This is done only once."))
        self._playback = asyncio.ensure_future(source())
        self._reviewing = asyncio.ensure_future(self._review())
        # Its fault, if it has one, is shown to whoever asks for the review.
        self._reviewing.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def playback(self) -> Playback:
        wait = Wait(_("Checking the record"))
        return await self.evening.wait(wait, asyncio.shield(self._playback))

    async def reviewed(self) -> Review:
        await self.playback()
        await self.evening.wait(self.progress, asyncio.shield(self._reviewing))
        if self.review is None:
            raise Problem("This game has no review.")
        return self.review

    def close(self) -> None:
        self._reviewing.cancel()
        self._playback.cancel()

    async def _review(self) -> None:
        playback = await self._playback
        if not playback.scenes:
            return
        board = self.last_board = playback.scenes[-1].board
        rules = playback.rules

        def work(progress: Progress) -> Review | None:
            prepare(rules, board.options, progress)
            try:
                return review_of(playback, board)
            except Exception as fault:
                raise RulesError(rules.name, fault) from fault

        try:
            if has_review(rules):
                self.review = await self.evening.aside(work, self.progress)
        finally:
            self.progress.share = None
            self.evening.stage.changed_soon()
