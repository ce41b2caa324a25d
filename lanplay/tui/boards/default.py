"""The board of a game that brings none: its state in words, and a menu of its moves."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any

from lanplay.engine import Card, Deck, Move, RulesError, View
from lanplay.text import Problem, _, ngettext
from lanplay.tui.boards.board import Aside, Board, Play
from lanplay.tui.draw.frame import pointed
from lanplay.tui.draw.lines import Lines, Size, around, beside, line, rule, stack, widest, wrap
from lanplay.tui.pages.dialogs import Scroll
from lanplay.tui.pages.page import Choice, Key, Reading

READ_OUT = 20
"""So many moves are listed in plain mode; typing narrows down the rest."""
MOST_DEPTH = 6


def in_words(value: object, view: View[Any], depth: int = 0) -> str:
    """Any state of a game, with no more of a card than this seat may know."""
    inner = partial(in_words, view=view, depth=depth + 1)
    match value:
        case Card():
            return "?" if view.face(value) is None else str(view.face(value))
        case Deck():
            return ngettext("{count} card", "{count} cards", len(value))
        case None:
            return "-"
        case bool():
            return _("yes") if value else _("no")
        case _ if depth > MOST_DEPTH:
            return "…"
        case Mapping():
            return ", ".join(f"{inner(key)} {inner(item)}" for key, item in value.items()) or "-"
        case Set():
            return _in_a_row(sorted(map(inner, value)))
        case list() | tuple():
            return _in_a_row(list(map(inner, value)))
        case _ if is_dataclass(value):
            return inner({field.name: getattr(value, field.name) for field in fields(value)})
    return str(value)


def _in_a_row(items: Sequence[str]) -> str:
    return (", " if any(" " in item for item in items) else " ").join(items) or "-"


class DefaultBoard(Board):
    def __init__(self, view: View[Any], play: Play, pace: float) -> None:
        super().__init__(view, play, pace)
        self.scroll = Scroll()
        self.menu: list[tuple[str, Move]] = []
        self.search: str | None = None
        """What a move must contain to be listed, while the player is typing that."""
        self.cursor = 0

    @property
    def takes_text(self) -> bool:
        return bool(self.moves) and self.search is not None

    @property
    def listed(self) -> list[tuple[str, Move]]:
        words = (self.search or "").casefold().split()
        fitting = [pair for pair in self.menu if all(word in pair[0].casefold() for word in words)]
        # Whole words first, so that "5" finds 5 before 15.
        return sorted(fitting, key=lambda pair: not {*words} <= {*pair[0].casefold().split()})

    def begin(self) -> None:
        self.search, self.cursor = None, 0
        try:
            self.menu = [(str(self.view.game.describe(move)), move) for move in self.moves]
        except Exception:  # a fault in the game's wording must not cost the player the move
            self.menu = [(in_words(move, self.view), move) for move in self.moves]

    def draw(self, aside: Aside, size: Size) -> Lines:
        side = min(size.width // 3 + 4, 50) if size.width >= 70 else 0
        width = size.width - side - 2 * bool(side)
        state = self._state(width)
        menu = self._menu(Size(width, max(size.height - len(state) - 2, size.height // 3 + 1)))
        room = size.height - len(menu) - (not side and size.height > 6)
        rows = stack([self.scroll.window(state, Size(width, room)), menu], size.height - (not side))
        if side:
            return beside(rows, width, aside(Size(side, size.height)))
        return rows + aside(Size(width, size.height - len(rows)))

    def final(self, size: Size) -> Lines:
        return self._state(size.width)

    def asked(self) -> str:
        return ngettext("confirm it", "choose one of {count}", len(self.moves))

    def bindings(self) -> list[Key]:
        listed = self.listed
        steps = {"up": -1, "pageup": -10, "pagedown": 10, "left": -10, "right": 10}
        keys = [Key("down", partial(self._move, 1), _("choose"), "↑↓")]
        keys += [Key(name, partial(self._move, step)) for name, step in steps.items()]
        if listed:
            keys.append(Key("enter", partial(self.play, listed[self.cursor][1], ""), _("play")))
        if self.search is not None:
            return [*keys, Key("escape", partial(self._find, None), _("all moves"))]
        if len(listed) < 10:
            picks = [partial(self.play, move, "") for _label, move in listed]
            return keys + [Key(str(number), pick) for number, pick in enumerate(picks, 1)]
        return [*keys, Key("/", partial(self._find, ""), _("find a move"))]

    def idle_keys(self) -> list[Key]:
        steps = {"[": "pageup", "]": "pagedown"}
        actions = {key.name: key.action for key in self.scroll.bindings()}
        label = _("scroll") if self.scroll.most else ""
        return [
            Key(name, actions[step], label * (name == "]"), "[ ]") for name, step in steps.items()
        ]

    def unbound(self, key: str) -> object:
        if key.startswith("move:") and int(key[5:]) < len(self.listed):
            return self.play(self.listed[int(key[5:])][1], "")
        if key == "backspace" and self.search is not None:
            self._find(self.search[:-1])
        elif len(key) == 1 and (self.search is not None or (key.isdigit() and len(self.menu) > 9)):
            self._find(((self.search or "") + key)[:40])
        return None

    def summary(self) -> list[str]:
        view = self.view
        try:
            drawn = view.game.draw(view)
            picture = "\n".join([drawn] if isinstance(drawn, str) else drawn or ())
            lines = self._fields() if drawn is None else picture.splitlines()
        except Exception as fault:
            picture, lines = "", [str(RulesError(view.game.name, fault))]
        for seat in filter(view.hand, view.seats):
            known = [face for face in map(view.face, view.hand(seat)) if face is not None]
            if picture and all(str(face) in picture for face in known):
                continue  # the game has drawn these itself
            cards = in_words(view.hand(seat), view)
            held = _("{player} holds {cards}", player=seat, cards=cards)
            lines.append(_("Your hand:") + " " + cards if seat == view.you else held)
        return lines

    def reading(self) -> Reading:
        listed = self.listed
        lines = [] if self.search else self.summary()
        if len(listed) > READ_OUT:
            lines.append(
                _("There are {count} moves. Type a part of one to find it.", count=len(listed))
            )
        choices = [Choice(text, partial(self.play, move, "")) for text, move in listed[:READ_OUT]]
        return Reading(lines, choices)

    def read(self, typed: str) -> object:
        for text, move in self.menu:
            if text.casefold().split() == typed.casefold().split():
                return self.play(move, "")
        self._find(typed.removeprefix("/"))
        if not self.listed:
            self._find(None)
            raise Problem("No move has those words in it.")
        return None

    def _fields(self) -> list[str]:
        game = self.view.game
        names = [name for name in getattr(game, "__dict__", ()) if not name.startswith("_")]
        rows = []
        for name in names:
            value, caption = getattr(game, name), name.replace("_", " ")
            pairs = value.items() if isinstance(value, Mapping) else ()
            items = [(in_words(key, self.view), in_words(item, self.view)) for key, item in pairs]
            if any(" " in item for _key, item in items):
                rows += [f"{caption}:", *(f"  {key}: {item}" for key, item in items)]
            else:
                rows.append(f"{caption}: {in_words(value, self.view)}")
        return rows

    def _state(self, width: int) -> Lines:
        """A line that fits is left as its author spaced it."""
        rows: Lines = []
        for text in self.summary():
            text = text.expandtabs()
            rows += [line(text)] if widest([text]) <= width else wrap(text, width)
        return rows

    def _menu(self, size: Size) -> Lines:
        if not self.moves:
            return []
        listed = self.listed
        caption = f"{min(self.cursor + 1, len(listed))}/{len(listed)}"
        if self.search is not None:
            caption = f"/{self.search}█ {caption}"
        rows = [rule(caption, size.width)] if size.height > 1 else []
        for index in around(range(len(listed)), self.cursor, max(size.height - 1, 1)):
            number = line(f"{index + 1} ", "key") if len(self.menu) < 10 else []
            row = number + line(listed[index][0])
            rows.append(pointed(row, size.width, focus=index == self.cursor, key=f"move:{index}"))
        return rows

    def _find(self, search: str | None) -> None:
        self.search, self.cursor = search, 0

    def _move(self, step: int) -> None:
        count = max(len(self.listed), 1)
        wanted = self.cursor + step
        self.cursor = wanted % count if abs(step) == 1 else max(0, min(wanted, count - 1))
