"""The line-by-line front, for screen readers, pipes, and terminals that cannot be driven.

It reads out the page on top whenever that changes, and never redraws or colours anything.
"""

import asyncio
import os
import sys
import time
from collections import deque
from functools import partial
from typing import Any

from lanplay.system import Stdin
from lanplay.text import Problem, _
from lanplay.text.decoding import LineReader, decode_line
from lanplay.text.typed import loose
from lanplay.tui.draw.palette import for_reader
from lanplay.tui.evening import Evening
from lanplay.tui.keyboard.decoder import without_keys
from lanplay.tui.pages.dialogs import Prompt, Wait
from lanplay.tui.pages.page import Binding, Handler, Page, Reading
from lanplay.tui.screen_stack import HANDOVER_S, Front, ScreenStack

LINE_BYTES = 4096
LINES_AHEAD = 1000
SETTLE_S = 0.02
"""A page that is gone again within this is not read out."""
ERASE_ALL = "\x1b[H\x1b[2J\x1b[3J"
"""The screen, and then the scrollback."""
BLANK_LINES = 100
"""What pushes a hand out of sight on a terminal that cannot erase."""


class PlainFront(Front):
    """Prints what changes on the page, and takes each typed line for a key or a choice."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque()
        self._reader = LineReader(LINE_BYTES, keeps_blanks=True)
        self._ended = False
        self._wake = asyncio.Event()
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self._page: Page[Any] | None = None
        self._introduced: Page[Any] | None = None
        self._told: tuple[list[str], list[str]] = ([], [])
        self._deaf_until_s = 0.0
        self._answered = False
        self._has_answer = False
        """A key came with the answer to its question, which then need not be read out."""

    async def run(self, evening: Evening) -> None:
        screens = evening.screens
        stdin = Stdin(asyncio.get_running_loop(), self._receive)
        try:
            while True:
                (stdin.resume if len(self._lines) < LINES_AHEAD else stdin.pause)()
                await self._wake.wait()
                await asyncio.sleep(SETTLE_S * evening.pace)
                self._wake.clear()
                screens.catch_up()
                if screens.is_settled:
                    self._take_turn(screens)
        finally:
            stdin.pause()
            if evening.farewell and evening.farewell not in self._told[0]:
                self.announce(evening.farewell)

    def redraw(self) -> None:
        self._wake.set()

    def announce(self, sentence: str) -> None:
        print(for_reader(sentence, sys.stdout.encoding or "ascii"), flush=True)

    def ring(self) -> None:
        if sys.stdout.isatty():
            print(end="\a", flush=True)

    def wipe(self, *, changes_hands: bool) -> None:
        if sys.stdout.isatty():
            can_erase = os.environ.get("TERM") not in ("dumb", "unknown")
            print(end=ERASE_ALL if can_erase else "\n" * BLANK_LINES, flush=True)
        self._page = None
        if changes_hands and self._is_typed:
            self._lines.clear()
            self._deaf_until_s = time.monotonic() + HANDOVER_S

    def _receive(self, chunk: bytes) -> None:
        whole, self._ended = self._reader.feed(chunk), not chunk
        for line in whole if time.monotonic() >= self._deaf_until_s else ():
            text = decode_line(line[:LINE_BYTES], sys.stdin.encoding or "utf-8")
            if self._is_typed:
                text = without_keys(text)
            self._lines.append(text.replace("\ufeff", "").strip())
        self._wake.set()

    def _take_turn(self, screens: ScreenStack) -> None:
        top = screens.top
        reading = top.reading()
        if not (self._has_answer and isinstance(top, Prompt)):
            self._read_out(screens, reading)
        self._has_answer = False
        if not screens.is_settled:
            return
        if self._lines and self._may_take(top, reading):
            self._answered = True
            screens.act(self._action_for(self._lines.popleft(), screens, reading))
        elif self._ended and not self._lines and reading.awaits:
            screens.stop()

    def _read_out(self, screens: ScreenStack, reading: Reading) -> None:
        lines = [text for text in reading.lines if text]
        choices = [f"{number}. {choice.label}" for number, choice in enumerate(reading.choices, 1)]
        is_new = screens.top is not self._page
        if is_new or (lines, choices) != self._told or (self._answered and reading.awaits):
            fresh = is_new or self._answered
            told = [text for text in lines if fresh or text not in self._told[0]]
            if choices != self._told[1] or is_new or (fresh and reading.repeats_choices):
                told += choices
            if screens.top is screens.page and screens.page is not self._introduced and told:
                self._introduced = screens.page
                told.append(_("Type help for the commands."))
            for text in told:
                self.announce(text)
        self._page, self._told, self._answered = screens.top, (lines, choices), False

    def _may_take(self, top: Page[Any], reading: Reading) -> bool:
        """What a pipe has sent ahead waits for the question that it answers."""
        word = self._lines[0].lower().partition(" ")[0]
        if self._is_typed or reading.awaits:
            return True
        if word.isdecimal():
            return bool(reading.choices)
        return word in (*_commands(top), "help", _("help"), "l") and not isinstance(top, Wait)

    def _action_for(self, typed: str, screens: ScreenStack, reading: Reading) -> Handler:
        top = screens.top
        word, _space, rest = typed.partition(" ")
        word, commands = word.lower(), _commands(top)
        if isinstance(top, Prompt):
            return partial(top.read, typed)
        if not typed:
            return reading.choices[0].action if not reading.repeats_choices else self._again
        if typed.isdecimal() and len(typed) < 4 and 0 < int(typed) <= len(reading.choices):
            return reading.choices[int(typed) - 1].action
        if typed.isdecimal() and reading.choices:
            return _no_such_choice
        if typed.lower() in ("help", _("help")) or (typed == "?" and "?" not in commands):
            return partial(self._help, top)
        if typed.lower() == "l" and top.summary():
            return partial(self._say_all, top.summary())
        if word in commands and (not rest or word in ("t", "a")):
            self._has_answer = bool(rest)
            if rest:
                self._lines.appendleft(rest.strip())
            return commands[word].action
        # A command may be typed in full, unless one of the choices begins with that word.
        named = [key for key in commands.values() if loose(key.label) == loose(typed) != ""]
        if named and not any(
            loose(each.label).startswith(loose(typed)) for each in reading.choices
        ):
            return named[0].action
        return partial(top.read, typed)

    def _again(self) -> None:
        self._page = None

    def _say_all(self, sentences: list[str]) -> None:
        self._answered = False
        for sentence in filter(None, sentences):
            self.announce(sentence)

    def _help(self, top: Page[Any]) -> None:
        labels = {name: key.label for name, key in _commands(top).items() if key.label}
        if top.summary():
            if labels.get("l") == _("log"):
                labels[_("log")] = _("what has happened and been said")
            labels["l"] = _("look at the board")
        commands = [f"{name}: {label}" for name, label in labels.items()]
        self._say_all([_("Type a choice's number, or one of these, and press Enter."), *commands])


def _commands(page: Page[Any]) -> dict[str, Binding]:
    """The keys that can be typed as a line. Numbers are for choices, and q is for Esc."""
    keys = {key.name: key for key in page.bindings()}
    if "q" not in keys and "escape" in keys:
        keys["q"] = keys["escape"]
    return {n: key for n, key in keys.items() if len(n) == 1 and (n.isalpha() or n in "?!")}


def _no_such_choice() -> None:
    raise Problem("No choice has that number.")
