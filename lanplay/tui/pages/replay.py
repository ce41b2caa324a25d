"""A finished game on its own board, forward and back, with the hidden cards laid open."""

import asyncio
from collections.abc import Sequence
from functools import partial

from lanplay.engine import guard
from lanplay.engine.board import presenter_of
from lanplay.engine.coach import Review
from lanplay.engine.live_board import LiveBoard
from lanplay.engine.setup import title_of
from lanplay.log.playback import Playback
from lanplay.text import _
from lanplay.tui.boards.pane import BoardPane
from lanplay.tui.draw import result
from lanplay.tui.draw.feed import Entry, feed
from lanplay.tui.draw.frame import heading, progress_bar
from lanplay.tui.draw.lines import Line, Lines, Size, apart, line
from lanplay.tui.draw.plot import plot
from lanplay.tui.evening import Evening
from lanplay.tui.hindsight import Hindsight, has_review
from lanplay.tui.pages.dialogs import Reader
from lanplay.tui.pages.page import Choice, Key, Page, Reading
from lanplay.tui.pages.seated import rules_page

STEP_S = 0.8
LEAP = 10


class ReviewPage(Reader):
    """Figures and a plot on a screen; read out, the same in sentences."""

    def __init__(self, review: Review, seats: Sequence[str]) -> None:
        super().__init__(_("Review"), result.review_sentences(review))
        self.review = review
        self.seats = seats

    def body(self, size: Size) -> Lines:
        race = {str(seat): series for seat, series in self.review.race.items()}
        rows = result.review_page(self.review, self.seats, None, size.width)
        rows += [[], line(str(self.review.race_title), "faint")]
        return self.scroll.window(rows + plot(race, self.seats, Size(size.width, 12)), size)


class ReplayPage(Page[None]):
    def __init__(self, evening: Evening, playback: Playback, hindsight: Hindsight) -> None:
        self.evening = evening
        self.playback = playback
        self.hindsight = hindsight
        self.rules = playback.rules
        self.live = LiveBoard(playback.scenes[0].board)
        self.pane = BoardPane(self.live.view.seats, None, presenter_of(self.rules).art)
        self.at = 0
        self._timer: asyncio.TimerHandle | None = None
        self._go(0)

    @property
    def last(self) -> int:
        return len(self.playback.scenes) - 1

    def heading(self, width: int) -> Line:
        corner = line(_("hidden cards laid open"), "faint") if self._has_cards() else []
        progress = guard.progress(self.live.view.game)
        return heading(title_of(self.rules), _("replay"), progress, corner, width)

    def body(self, size: Size) -> Lines:
        return self.pane.draw(self._aside, size)

    def status(self, width: int) -> Lines:
        place = _("Step {step} of {steps}", step=self.at + 1, steps=self.last + 1)
        text = line(self._ending(), "accent strong") if self.at == self.last else line(place)
        return [apart(text, progress_bar(self.at / max(self.last, 1), width // 4), width)]

    def bindings(self) -> list[Key]:
        steps = {"left": -1, "enter": 1, "up": -LEAP, "pageup": -LEAP, "pagedown": LEAP}
        keys = [
            Key("right", partial(self._step, 1), _("step"), "←→"),
            Key("down", partial(self._step, LEAP), _("leap"), "↑↓", minor=True),
            *(Key(name, partial(self._step, step)) for name, step in steps.items()),
            Key(" ", self._toggle, _("pause") if self._timer else _("run")),
            Key("home", partial(self._step, -self.last), _("beginning"), minor=True),
            Key("end", partial(self._step, self.last), _("ending"), minor=True),
            *self.pane.bindings(),
        ]
        if self._moments():
            keys.append(Key("n", self._next_moment, _("next key moment")))
        if has_review(self.rules):
            keys.append(Key("v", self._review, _("review")))
        rules = Key("?", lambda: self.evening.stage.ask(rules_page(self.rules)), _("rules"))
        return [*keys, rules, Key("q", self._close, _("leave")), Key("escape", self._close)]

    def reading(self) -> Reading:
        since = self.playback.scenes[self.at - 1].events if self.at else 0
        lines = [entry.text for entry in self._entries(since)]
        lines += [self._ending()] * (self.at == self.last)
        choices = [
            Choice(_("next step"), partial(self._step, 1)),
            Choice(_("step back"), partial(self._step, -1)),
            Choice(_("beginning"), partial(self._step, -self.last)),
            Choice(_("ending"), partial(self._step, self.last)),
        ]
        return Reading(lines, choices, repeats_choices=False)

    def summary(self) -> list[str]:
        return list(self.live.board.summary)

    def _has_cards(self) -> bool:
        view = self.live.view
        return any(view.face(card) is not None for seat in view.seats for card in view.hand(seat))

    def _ending(self) -> str:
        verdict = self.playback.verdict
        if verdict.cheat is not None:
            return _("{player} was caught cheating", player=verdict.cheat.player)
        return result.verdict(verdict.outcome, None) if verdict.outcome else _("The game is over")

    def _moments(self) -> dict[int, str]:
        review = self.hindsight.review
        return {each.event: str(each.sentence) for each in review.highlights} if review else {}

    def _entries(self, since: int) -> list[Entry]:
        scenes, moments, entries = self.playback.scenes, self._moments(), []
        latest = scenes[self.at - 1].events if self.at else 0
        for index in range(max(since, 0), scenes[self.at].events):
            for after, player in self.playback.departures:
                if after == index:
                    entries.append(Entry(_("{player} has left the game.", player=player), "bad"))
            event = self.playback.events[index]
            if sentence := guard.narrate(self.rules, event):
                entries.append(Entry(sentence, "" if index >= latest else "faint", event=event))
            if index in moments:
                entries.append(Entry(moments[index], "tip"))
        return entries

    def _aside(self, size: Size) -> Lines:
        entries = self._entries(self.playback.scenes[self.at].events - size.height)
        return feed(entries, self.live.view.seats, size)

    def _go(self, at: int) -> None:
        self.at = max(0, min(at, self.last))
        scene = self.playback.scenes[self.at]
        self.live.follow(scene.board, self.playback.events[: scene.events], ())
        self.pane.show(self.live.board)

    def _step(self, step: int) -> None:
        self._pause()
        self._go(self.at + step)

    def _next_moment(self) -> None:
        moments, scenes = sorted(self._moments()), self.playback.scenes
        event = next((index for index in moments if index >= scenes[self.at].events), moments[0])
        at = next((n for n, scene in enumerate(scenes) if scene.events > event), self.last)
        self._step(at - self.at)

    def _toggle(self) -> None:
        if self._timer:
            self._pause()
        else:
            self._go(-1 if self.at == self.last else self.at)
            self._run()

    def _run(self) -> None:
        self._go(self.at + 1)
        delay = STEP_S * max(self.evening.pace, 0.25)
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(delay, self._run) if self.at < self.last else None
        self.evening.stage.changed_soon()

    def _pause(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _close(self) -> None:
        self._pause()
        self.finish(None)

    async def _review(self) -> None:
        review = await self.hindsight.reviewed()
        await self.evening.stage.ask(ReviewPage(review, self.live.view.seats))
