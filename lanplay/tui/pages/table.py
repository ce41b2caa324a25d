"""A game in play: the game's own board, and around it what every table has."""

import asyncio
import time
from enum import Enum, auto
from functools import partial

from lanplay.engine import Move, guard
from lanplay.engine.board import presenter_of
from lanplay.engine.live_board import LiveBoard
from lanplay.engine.setup import bots_of
from lanplay.node.commands import Answer, Autopilot, Drop, Hurry, KeepWaiting
from lanplay.node.views import Act, TableView
from lanplay.text import Problem, _
from lanplay.tui.boards.pane import FRAME_S, BoardPane, Controls
from lanplay.tui.draw import table as panels
from lanplay.tui.draw.feed import feed
from lanplay.tui.draw.lines import Lines, Size, line, tall, wrap
from lanplay.tui.pages.dialogs import Menu, Reader
from lanplay.tui.pages.page import Action, Key, Reading
from lanplay.tui.pages.seated import Seated
from lanplay.tui.sitting import Sitting

LINGER_S = 2.0
"""How long the last move stays on the board before the result covers it."""
HINTS = 4


class Parting(Enum):
    OVER = auto()
    LATER = auto()
    FOR_GOOD = auto()


class TablePage(Seated[Parting]):
    guards_typing = True

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.live: LiveBoard | None = None
        self.pane: BoardPane | None = None
        self.taunts = tuple(presenter_of(sitting.rules).taunts)
        self._followed: TableView | None = None
        self._was_wanted = self._was_overdue = self._is_lingering = False

    @property
    def view(self) -> TableView:
        assert isinstance(self.sitting.view, TableView)
        return self.sitting.view

    @property
    def is_over(self) -> bool:
        return self.view.outcome is not None or self.sitting.last_word is not None

    @property
    def moves(self) -> list[Move]:
        return [] if self.is_over or self.view.board is None else list(self.view.moves)

    def refresh(self) -> None:
        view = self.view
        if view.board is not None:
            live = self.live = self.live or LiveBoard(view.board)
            if view is not self._followed or self.moves != live.draft.legal:
                self._followed = view
                live.follow(view.board, view.events, self.moves)
            if self.pane is None:
                controls = Controls(self._press, live.back, self._read)
                art, pace = presenter_of(view.rules).art, self.evening.pace
                self.pane = BoardPane(view.board.seats, view.you, art, controls, pace)
            self.pane.show(live.board, live.question, can_go_back=bool(live.draft.picked))
        self._ring_if_needed()
        if self.is_over and not (view.outcome and self.evening.pace):
            self.finish(Parting.OVER)
        elif self.is_over and not self._is_lingering:
            self._is_lingering = True
            delay = LINGER_S * self.evening.pace
            asyncio.get_running_loop().call_later(delay, self.finish, Parting.OVER)

    def progress(self) -> str:
        return guard.progress(self.live.view.game) if self.live else ""

    def notes(self) -> list[str]:
        return list(self.live.board.notes) if self.live else []

    def title(self) -> str:
        return (_("Your move!") + " " if self.moves else "") + super().title()

    def body(self, size: Size) -> Lines:
        return self.pane.draw(self._aside, size) if self.pane else self._aside(size)

    def status(self, width: int) -> Lines:
        if self.is_over:
            return [line(_("The game is over"), "strong")]
        now_s = time.monotonic()
        asked = self.live.board.prompt if self.live else ""
        return [
            *panels.banner(self.view, now_s, width),
            panels.status(self.view, asked, now_s, width),
        ]

    @property
    def takes_text(self) -> bool:
        return self.pane is not None and self.pane.takes_text

    def bindings(self) -> list[Key]:
        if self.is_over:
            return [Key("enter", partial(self.finish, Parting.OVER), _("result"))]
        keys = self._absence_keys()
        if not self.moves and not self.view.autopilot and not (keys and self._is_held_up()):
            keys.append(Key("enter", self.refresh))  # one press too many must not open a menu
        if self.pane is not None:
            keys += self.pane.bindings()
            if self.takes_text:
                return [key for key in keys if len(key.name) > 1]
        if self.moves and guard.has(self.view.rules, "hints") and self._may_hint():
            keys.append(Key("h", self._hint, _("hint")))
        keys += self.talk_keys()
        if self.view.autopilot:
            take_back = partial(self.sitting.session.command, Autopilot(None))
            keys.insert(0, Key("b", take_back, _("take your seat back")))
        elif self.view.you is not None:
            keys.append(Key("b", self._hand_over, _("bot plays"), minor=True))
        return [
            *keys,
            *[Key("g", self._drop_tips, _("no tips"), minor=True)] * bool(self._tip()),
            Key("f", self._fairness, _("fairness"), minor=True),
            self.rules_key(),
            Key("q", self._leave, _("leave"), minor=True),
        ]

    def unbound(self, key: str) -> object:
        return self.pane.unbound(key) if self.pane and self.moves else None

    def interrupt(self) -> Action | None:
        return None if self.is_over else partial(self._leave, quitting=True)

    def wakes_in_s(self) -> float | None:
        if self.pane is not None and self.pane.is_animated:
            return FRAME_S
        view, now_s = self.view, time.monotonic()
        ends = [player.patience_ends_s for player in view.players]
        ends.append(view.waiting.turn_ends_s if view.waiting else None)
        ticks = [(end - now_s) % 1 + 0.01 for end in ends if end is not None and end > now_s]
        return min(ticks, default=None)

    def reading(self) -> Reading:
        view = self.view
        lines = panels.absences(view, None)
        if self._is_held_up():
            lines += [f"{key.name}: {key.label}" for key in self._absence_keys()]
        if self.pane is None or not self.moves:
            people = {player.name for player in view.players if not player.bot}
            slow = (Act.MOVE, Act.SHUFFLE, Act.REBUILD, Act.SYNC)
            waiting = view.waiting
            if (
                waiting
                and waiting.act in slow
                and (waiting.act is not Act.MOVE or people & {*waiting.players})
            ):
                lines.append(panels.awaited(view, 200))
            return Reading([] if self.is_over else lines, awaits=False)
        own = self.pane.reading()
        lines += [*own.lines, _("Your move: {what}", what=self.pane.board.prompt)]
        if view.setup.turn_s:
            lines.append(_("{seconds} s a move", seconds=view.setup.turn_s))
        return Reading(lines, own.choices)

    def summary(self) -> list[str]:
        return [self.progress(), *self.notes(), *self.live.board.summary] if self.live else []

    def read(self, typed: str) -> object:
        if self.pane is None or not self.moves:
            raise Problem("It is not your move. Type help for what you can do meanwhile.")
        return self.pane.read(typed)

    def _ring_if_needed(self) -> None:
        """Once a turn: not again after each throw or look that is part of it."""
        view = self.view
        if view.waiting and view.waiting.act is Act.MOVE and not self.moves:
            self._was_wanted = False
        alone = len(view.players) == 1
        if (self.moves and not self._was_wanted and not alone) or (
            view.overdue and not self._was_overdue
        ):
            self.evening.ring()
        self._was_wanted |= bool(self.moves)
        self._was_overdue = bool(view.overdue)

    def _aside(self, size: Size) -> Lines:
        if size.height <= 0:
            return []
        fair = [panels.fairness_line(self.view.fairness)] if size.height > 1 else []
        tip = wrap(self._tip(), size.width, "tip") if self._tip() else []
        tip = tip if len(tip) + len(fair) <= size.height else []
        tip += [[]] * (0 < len(tip) < size.height - 4)
        entries = [
            entry
            for entry in self.sitting.heard()
            if entry.event is None or not guard.is_shown(self.view.rules, entry.event)
        ]
        room = size.height - len(tip) - len(fair)
        return tip + tall(feed(entries, self.names(), Size(size.width, room)), room) + fair

    def _tip(self) -> str:
        name, guided = self.view.rules.name, self.evening.settings.guided
        wanted = name not in guided and self.view.you is not None
        return self.live.board.tip if self.live and wanted and not self.is_over else ""

    def _drop_tips(self) -> None:
        self.evening.mark_guided(self.view.rules.name)

    def _is_held_up(self) -> bool:
        return bool(self.view.overdue or self.view.dropping)

    def _absence_keys(self) -> list[Key]:
        view, command = self.view, self.sitting.session.command
        if view.you is None:
            return []
        keep = Key("w", partial(command, KeepWaiting()), _("keep waiting"))
        if view.dropping:
            return [keep]
        if set(view.overdue) - {view.you} and view.majority:
            return [Key("d", partial(command, Drop()), _("drop")), keep]
        slow = view.waiting.players if view.waiting and view.waiting.act is Act.MOVE else ()
        if any(
            player.name in slow and player.name != view.you and not player.bot
            for player in view.players
            if player.patience_ends_s is None
        ):
            return [Key("!", partial(command, Hurry()), _("start their clock"), minor=True)]
        return []

    def _press(self, id: str, unsure: bool) -> object:
        submit = self.live.press(id) if self.live else None
        if submit is None or submit.move is None:
            return None
        return self._play(submit.move, submit.confirm or (submit.unsure if unsure else ""))

    def _read(self, typed: str) -> object:
        meant = self.live.read(typed) if self.live else None
        if isinstance(meant, str):
            return self._press(meant, False)
        return False if meant is None else self._play(meant, "")

    def _play(self, move: Move, question: str) -> object:
        if question:
            return self._ask_move(Menu(question, [(_("No, go back"), None), (_("Yes"), move)]))
        self.sitting.session.command(Answer(move))
        return None

    async def _ask_move(self, menu: Menu[Move | None]) -> None:
        """The question lapses if the turn timer makes the move first."""
        seen = len(self.view.events)
        menu.relevant = lambda: bool(self.moves) and len(self.view.events) == seen
        if (move := await self.stage.ask(menu)) is not None:
            self._play(move, "")

    def _may_hint(self) -> bool:
        return self.sitting.alone or self.view.setup.hints

    async def _hint(self) -> None:
        await self.evening.prepare(self.view.rules, self.view.setup.options)
        board = self.view.board
        if board is None or not self.moves:
            return
        items = [
            (f"{guard.describe(self.view.rules, hint.move)} · {hint.note}", hint.move)
            for hint in guard.hints(board, self.moves)[:HINTS]
        ]
        if not items:
            raise Problem("There is no hint for this move.")
        await self._ask_move(Menu(_("The best moves. Pick one to play it."), items))

    async def _hand_over(self) -> None:
        rules = self.view.rules
        # Where hints are off, the best bot would be a hint by another name.
        kind = "best" if self._may_hint() and "best" in bots_of(rules) else "plain"
        items = [(_("Yes, until I press b again"), kind), (_("No, go back"), "")]
        if await self.stage.ask(Menu(_("Let a bot play for you?"), items)):
            await self.evening.prepare_bots(rules, self.view.setup.options, [kind])
            self.sitting.session.command(Autopilot(kind))

    async def _fairness(self) -> None:
        details = panels.fairness_details(self.view.fairness)
        await self.stage.ask(Reader(_("Why nobody can rig this"), details))

    async def _leave(self, *, quitting: bool = False) -> None:
        parting: Parting | None = Parting.FOR_GOOD
        if self.view.you is not None:
            items = [
                (_("Stay"), None),
                (_("Come back later: my seat is kept"), Parting.LATER),
                (_("Leave for good"), Parting.FOR_GOOD),
            ]
            menu = Menu(_("Leave for good, or come back later?"), items, last_word=True)
            menu.relevant = lambda: not self.is_over
            parting = await self.stage.ask(menu)
        if parting is not None:
            self.evening.quitting = quitting
            self.finish(parting)
