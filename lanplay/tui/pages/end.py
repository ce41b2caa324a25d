"""The end of a game: the result, the final board, the race and the review, and what next."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from lanplay.engine import Game, View
from lanplay.engine.coach import Review
from lanplay.engine.setup import title_of
from lanplay.node import news
from lanplay.node.views import Invitation, Presence, TableView
from lanplay.text import _
from lanplay.tui.boards.pane import BoardPane, still_pane
from lanplay.tui.draw import result
from lanplay.tui.draw.feed import feed
from lanplay.tui.draw.frame import progress_bar, tabs
from lanplay.tui.draw.lines import Line, Lines, Size, centre, line, stack, tall, text_of, wrap
from lanplay.tui.draw.plot import plot
from lanplay.tui.hindsight import Hindsight, has_review
from lanplay.tui.pages.dialogs import Menu, Reader, Scroll
from lanplay.tui.pages.page import Choice, Key, Reading
from lanplay.tui.pages.seated import Seated
from lanplay.tui.sitting import Sitting


class Tab(Enum):
    RESULT = auto()
    BOARD = auto()
    RACE = auto()
    REVIEW = auto()


class Then(Enum):
    REPLAY = auto()
    DONE = auto()


@dataclass(frozen=True)
class Rematch:
    rules: type[Game]


class EndPage(Seated[Then | Rematch | Invitation]):
    def __init__(self, sitting: Sitting, hindsight: Hindsight, games: list[type[Game]]) -> None:
        super().__init__(sitting)
        self.hindsight = hindsight
        self.others = [game for game in games if game.name != sitting.rules.name]
        self.tab = Tab.RESULT
        self.scroll = Scroll()

    @property
    def view(self) -> TableView:
        assert isinstance(self.sitting.view, TableView)
        return self.sitting.view

    def progress(self) -> str:
        return _("game over")

    def body(self, size: Size) -> Lines:
        names = self._tabs()
        bar = tabs([(name, f"tab:{tab.name}") for tab, name in names.items()], names[self.tab])
        talk = self._talk_rows(size)
        room = Size(size.width, size.height - 1 - len(talk))
        return [bar, *tall(self.scroll.window(self._tab(room), room), room.height), *talk]

    def status(self, width: int) -> Lines:
        rematch = self.view.rematch
        if rematch is not None:
            words = _("{player} has opened a rematch. Join it!", player=rematch.player)
            return [line("▸ " + words, "accent strong")]
        if self.sitting.last_word is None:
            return [line(_("Signing the result"))]
        if self.sitting.failure is not None:
            return wrap(str(self.sitting.failure), width, "bad")
        return [self._record(width)]

    def bindings(self) -> list[Key]:
        keys = [
            *self._rematch_keys(),
            Key("right", partial(self._turn, 1), _("pages"), "←→"),
            Key("left", partial(self._turn, -1)),
            *(Key(f"tab:{tab.name}", partial(self._open, tab)) for tab in self._tabs()),
            *self.scroll.bindings(),
        ]
        if self.sitting.session.record is not None:
            keys.append(Key("p", partial(self.finish, Then.REPLAY), _("replay"), minor=True))
            keys.append(Key("f", self._proof, _("record"), minor=True))
        done = partial(self.finish, Then.DONE)
        return [*keys, *self.talk_keys(minor=True), Key("q", done, _("leave")), Key("escape", done)]

    def reading(self) -> Reading:
        if self.sitting.last_word is None:
            return Reading(awaits=False)
        lines = [text_of(row).strip() for row in self._standing(Size(200, 0))]
        lines.append(self._record_sentence())
        choices = self.choices("r", "o", "p")
        if has_review(self.view.rules):
            choices.append(Choice(_("Review"), self._read_review))
        return Reading([text for text in lines if text], choices + self.choices("q"))

    def summary(self) -> list[str]:
        board = self.view.board
        return list(self._pane(board).board.summary) if board else []

    def _pane(self, view: View[Any]) -> BoardPane:
        return still_pane(view, self.view.events)

    def _tabs(self) -> dict[Tab, str]:
        names = {Tab.RESULT: _("Result"), Tab.BOARD: _("Board")}
        if self.hindsight.review is not None:
            names |= {Tab.RACE: _("Race"), Tab.REVIEW: _("Review")}
        return names

    def _tab(self, size: Size) -> Lines:
        review, board = self.hindsight.review, self.view.board
        if self.tab is Tab.BOARD and board is not None:
            laid_open = self.hindsight.last_board or board
            return self._pane(laid_open).whole(size.width)
        if self.tab is Tab.RACE and review is not None:
            return self._race(review, size)
        if self.tab is Tab.REVIEW and review is not None:
            page = result.review_page(review, self.names(), self.view.you, size.width)
            return tall([], size.height >= 12) + page
        rows = self._standing(size)
        if board is not None and self.view.outcome is not None and size.height >= 12:
            rows += self._pane(board).finale(size.width)
        if review is not None and size.height >= 12:
            remarks = wrap(" ".join(map(str, review.remarks)), size.width, "tip")
            rows += [centre(row, size.width) for row in remarks]
        room = size.height - len(rows) - 1
        if review is not None and room >= 8 + len(review.race) // 3:
            return [*rows, [], *self._race(review, Size(size.width, min(room, 30)))]
        if review is None and self.hindsight.progress.share is not None and room >= 2:
            rows += [[], line(self.hindsight.progress.sentence, "faint")]
            rows.append(progress_bar(self.hindsight.progress.share, min(size.width, 40)))
        return rows

    def _standing(self, size: Size) -> Lines:
        view, word = self.view, self.sitting.last_word
        if view.cheat is not None or view.outcome is None:
            return result.cheat(view.cheat, size.width) if view.cheat else []
        verdict = result.verdict(view.outcome, view.you)
        head = result.trophy(verdict, size.width) if size.height >= 12 else []
        assert view.board is not None
        board = self._pane(view.board).board
        fates = dict(board.fates)
        fates |= {p.name: _("has left") for p in view.players if p.presence is Presence.LEFT}
        wins = self.evening.wins
        ranking = result.ranking(view.outcome, board.scores, self.names(), fates, wins, size)
        gone = [p.name for p in view.players if p.presence in (Presence.LEFT, Presence.OUT)]
        seeds = result.seed_warnings(word, gone, size.width) if isinstance(word, news.Ended) else []
        return stack([head or [line(verdict, "accent strong")], ranking, seeds], 0)

    def _race(self, review: Review, size: Size) -> Lines:
        race = {str(seat): series for seat, series in review.race.items()}
        drawn = plot(race, self.names(), Size(size.width, size.height - 1))
        return [line(str(review.race_title), "faint"), *drawn]

    def _talk_rows(self, size: Size) -> Lines:
        entries = self.sitting.heard()
        last_event = max((n for n, entry in enumerate(entries) if entry.event), default=-1)
        room = Size(size.width, min(size.height // 7, 4))
        return feed(entries[last_event + 1 :], self.names(), room)

    def _record_sentence(self) -> str:
        path = self.sitting.session.record
        return _("The record is in {path}", path=path) if path else ""

    def _record(self, width: int) -> Line:
        path = self.sitting.session.record
        return result.record_line(_near_home(path), width) if path else []

    def _rematch_keys(self) -> list[Key]:
        view = self.view
        if view.rematch is not None:
            join = partial(self.finish, view.rematch)
            return [Key("r", join, _("join the rematch") if view.you else _("sit down"))]
        if view.you is None:
            return []
        label = _("again") if self.sitting.alone else _("rematch")
        if view.cheat is not None:
            label = _("rematch without the cheat")
        keys = [Key("r", partial(self.finish, Rematch(view.rules)), label)]
        if len(self.others) == 1:
            other = partial(self.finish, Rematch(self.others[0]))
            keys.append(Key("o", other, _("play {game}", game=title_of(self.others[0]))))
        elif self.others:
            keys.append(Key("o", self._other_game, _("another game")))
        return keys

    async def _other_game(self) -> None:
        games = [(title_of(game), game) for game in self.others]
        if (rules := await self.stage.ask(Menu(_("Which game?"), games))) is not None:
            self.finish(self.view.rematch or Rematch(rules))

    async def _proof(self) -> None:
        word = self.sitting.last_word
        paragraphs = [
            self._record_sentence(),
            _("Anyone can check it, on any computer, with lanplay verify and that file."),
        ]
        if isinstance(word, news.Ended):
            paragraphs.append(
                _("Every player's record has the digest {digest}", digest=word.digest)
            )
        await self.stage.ask(Reader(_("The record"), paragraphs))

    async def _read_review(self) -> None:
        review = await self.hindsight.reviewed()
        await self.stage.ask(Reader(_("Review"), result.review_sentences(review)))

    def _turn(self, step: int) -> None:
        order = list(self._tabs())
        self._open(order[(order.index(self.tab) + step) % len(order)])

    def _open(self, tab: Tab) -> None:
        self.tab, self.scroll = tab, Scroll()


def _near_home(path: Path) -> str:
    try:
        return str("~" / path.relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)
