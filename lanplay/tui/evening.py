"""What lasts from one table to the next: who you are, what you like, and who has won."""

from __future__ import annotations

import asyncio
import threading
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from lanplay import system
from lanplay.games.catalogue import OURS
from lanplay.store.home import Home
from lanplay.store.settings import Settings, save_settings
from lanplay.text import Problem, _, use_language
from lanplay.text.messages import LANGUAGES
from lanplay.tui.pages.dialogs import Wait
from lanplay.tui.pages.page import Cancelled
from lanplay.tui.screen_stack import ScreenStack

if TYPE_CHECKING:
    from lanplay.engine import Game
    from lanplay.engine.coach import Progress

T = TypeVar("T")

GUIDED_GAMES = tuple(OURS)
PACES = {"relaxed": 1.0, "brisk": 0.4, "instant": 0.0}
BLINK_S = 0.15
"""Work that is done sooner than this gets no dialog."""


@dataclass
class Evening:
    stage: ScreenStack
    home: Home
    settings: Settings
    name: str
    interface: str | None = None
    wins: Counter[str] = field(default_factory=Counter)
    muted: set[str] = field(default_factory=set)
    banned: set[bytes] = field(default_factory=set)
    """The identities of proven cheats."""
    quitting: bool = False
    """Ctrl-C was the way out of the last table, so the lobby is not wanted either."""
    farewell: str = ""
    """Printed once the screen is gone."""

    @property
    def pace(self) -> float:
        """What every pause and animation is multiplied by."""
        return PACES[self.settings.pace]

    @property
    def knows_our_games(self) -> bool:
        return set(GUIDED_GAMES) <= set(self.settings.guided)

    def guide(self, wanted: bool) -> None:
        self.prefer(guided=() if wanted else GUIDED_GAMES)

    def mark_guided(self, game: str) -> None:
        if game not in self.settings.guided:
            self.prefer(guided=(*self.settings.guided, game))

    def prefer(self, **changes: Any) -> None:
        """A change that cannot be saved still holds for this evening."""
        self.settings = replace(self.settings, **changes)
        self.name = changes.get("name", self.name)
        if "language" in changes:
            spoken = [self.settings.language, *system.languages(), "en"]
            use_language(next(language for language in spoken if language in LANGUAGES))
        try:
            save_settings(self.home, self.settings)
        except Problem as problem:
            self.stage.tell(problem)

    def ring(self) -> None:
        if self.settings.bell:
            self.stage.front.ring()

    async def wait(self, dialog: Wait, work: Awaitable[T]) -> T:
        """The work's result, behind a dialog that can call it off. Raises `Cancelled`."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _task: dialog.finish(None))
        try:
            with self.stage.holding_keys():
                await asyncio.wait([task], timeout=BLINK_S)
            if not task.done():
                await self.stage.ask(dialog)
            if not task.done():
                raise Cancelled
            return task.result()
        finally:
            task.cancel()

    async def prepare(self, rules: type[Game], options: Mapping[str, int]) -> None:
        """Do the slow work behind hints and the best bots, under a progress bar."""
        from lanplay.store.cache import is_prepared, prepare

        if not is_prepared(rules, options):
            dialog = Wait(_("Working out the best play. This is done only once."))
            work = self.aside(lambda progress: prepare(rules, options, progress), dialog)
            await self.wait(dialog, work)

    async def prepare_bots(
        self, rules: type[Game], options: Mapping[str, int], kinds: Iterable[str | None]
    ) -> None:
        if set(kinds) - {None, "plain", "random"}:
            await self.prepare(rules, options)

    async def aside(self, work: Callable[[Progress], T], dialog: Wait | None = None) -> T:
        """Run it on a thread, which never keeps the process from ending."""
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()

        def report(share: float) -> None:
            if result.done():
                raise Cancelled
            if dialog is not None:
                dialog.share = share
            loop.call_soon_threadsafe(self.stage.front.redraw)

        def settle(outcome: Callable[[Any], None], value: object) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(lambda: None if result.done() else outcome(value))

        def run() -> None:
            try:
                settle(result.set_result, work(report))
            except Exception as fault:
                settle(result.set_exception, fault)

        threading.Thread(target=run, daemon=True).start()
        return await result
