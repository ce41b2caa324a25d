"""What the waiting room, the game and the end screen share: the heading, talk and the rules."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from lanplay.engine import Game
from lanplay.engine.board import TAUNTS
from lanplay.engine.setup import title_of
from lanplay.node.commands import Say
from lanplay.text import _
from lanplay.text.names import talk_line
from lanplay.tui.draw.feed import feed
from lanplay.tui.draw.frame import heading
from lanplay.tui.draw.lines import Line, Lines, Size, line, width_of
from lanplay.tui.pages.dialogs import Menu, Prompt, Reader
from lanplay.tui.pages.page import Choice, Key, Page, Reading
from lanplay.tui.sitting import Sitting

T = TypeVar("T")

TAUNT_KEYS = "zxcv"


def rules_page(rules: type[Game]) -> Reader:
    paragraphs = [rules.rules] if isinstance(rules.rules, str) else list(rules.rules)
    told = [_(text) for text in paragraphs or filter(None, [rules.summary])]
    return Reader(title_of(rules), told or [_("This game came without a page of rules.")])


class TalkPrompt(Prompt[str]):
    inline = True

    def __init__(self, taunts: Sequence[str]) -> None:
        super().__init__(_("What do you say?"), self._line)
        self.taunts = {_(taunt): taunt for taunt in taunts}
        self._shown = -1

    def body(self, size: Size) -> Lines:
        label = line(_("Say:") + " ", "accent strong")
        return [label + self.field(size.width - width_of(label) + 2)[1:]]

    def bindings(self) -> list[Key]:
        return [
            Key("enter", lambda: self.read(self.text), _("say it")),
            Key("down", partial(self._offer, 1), _("taunts"), "↑↓"),
            Key("up", partial(self._offer, -1)),
            self.back(),
        ]

    def _offer(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self.taunts)
        self.suggest(list(self.taunts)[self._shown])

    def _line(self, typed: str) -> str:
        return self.taunts.get(typed) or talk_line(typed)


class Seated(Page[T]):
    taunts: Sequence[str] = TAUNTS

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.evening = sitting.evening
        self.stage = sitting.evening.stage

    def progress(self) -> str:
        return ""

    def notes(self) -> list[str]:
        return []

    def heading(self, width: int) -> Line:
        view = self.sitting.view
        if view is None:
            return super().heading(width)
        table = "" if self.sitting.alone else view.setup.table
        notes = self.notes() + [_("watching")] * (view.you is None)
        notes += [_("{count} watching", count=view.watchers)] * bool(view.watchers and view.you)
        notes += [_("hints allowed")] * (view.setup.hints and not self.sitting.alone)
        corner = line(" · ".join(notes), "faint")
        return heading(title_of(view.rules), table, self.progress(), corner, width)

    def title(self) -> str:
        return f"{title_of(self.sitting.rules)} · lanplay"

    def feed(self, size: Size) -> Lines:
        return feed(self.sitting.heard(), self.names(), size)

    def names(self) -> list[str]:
        return [player.name for player in self.sitting.view.players] if self.sitting.view else []

    def talk_keys(self, *, minor: bool = False) -> list[Key]:
        view = self.sitting.view
        if view is None or self.sitting.alone:
            return []
        mute = [Key("m", self._mute, _("mute"), minor=True)] * bool(self._others())
        if view.you is None:
            return mute
        say = [partial(self.sitting.session.command, Say(taunt)) for taunt in self.taunts]
        return [
            Key("t", self._talk, _("talk"), minor=minor),
            Key(TAUNT_KEYS[0], say[0], _("taunt"), TAUNT_KEYS, minor=True),
            *(Key(key, action) for key, action in zip(TAUNT_KEYS[1:], say[1:], strict=True)),
            *mute,
        ]

    def rules_key(self) -> Key:
        return Key("?", lambda: self.stage.ask(rules_page(self.sitting.rules)), _("rules"))

    def choices(self, *names: str) -> list[Choice]:
        """These keys as numbered choices, where they work."""
        return [Choice(key.label, key.action) for key in self.bindings() if key.name in names]

    def reading(self) -> Reading:
        return Reading(awaits=False)

    def _others(self) -> list[str]:
        view = self.sitting.view
        return [p.name for p in view.players if not p.bot and p.name != view.you] if view else []

    async def _talk(self) -> None:
        if text := await self.stage.ask(TalkPrompt(self.taunts)):
            self.sitting.session.command(Say(text))

    async def _mute(self) -> None:
        muted = self.evening.muted
        items = [
            (_("Hear {player} again", player=n) if n in muted else _("Mute {player}", player=n), n)
            for n in self._others()
        ]
        if name := await self.stage.ask(Menu(_("Whose talk?"), items)):
            muted ^= {name}
