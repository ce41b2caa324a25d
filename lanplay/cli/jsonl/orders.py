"""Standard input under `--json`: the lines that wait, and a line as a command for the node."""

import asyncio
import codecs
import json
from collections import deque
from collections.abc import Callable

from lanplay import system
from lanplay.node import commands
from lanplay.text import Problem
from lanplay.text.decoding import LineReader
from lanplay.text.typed import quoted

LINE_BYTES = 16 * 1024
NESTING = 16
_OWN_ORDERS: dict[str, commands.Command] = {"rest": commands.BeginRest(), "wake": commands.Wake()}
"""A released game may use any other key for its moves, so new orders go under `lanplay`."""


class Orders:
    """The lines of standard input that have yet to be obeyed."""

    def __init__(self, on_lines: Callable[[], None] = lambda: None) -> None:
        self._on_lines = on_lines
        self.lines: deque[bytes] = deque()
        self.has_ended = False
        self._reader = LineReader(LINE_BYTES)
        stdin = system.Stdin(asyncio.get_running_loop(), self._receive)
        self.is_file, self.pause, self.resume = stdin.is_file, stdin.pause, stdin.resume

    def listen(self, on_lines: Callable[[], None]) -> None:
        """From now on, call this when more lines have come."""
        self._on_lines = on_lines

    def take(self) -> bytes:
        return self.lines.popleft()

    def put_off(self, line: bytes) -> None:
        """Put back a line that must wait, and read no more until `resume`."""
        self.lines.appendleft(line)
        self.pause()

    def _receive(self, chunk: bytes) -> None:
        self.has_ended = not chunk
        self.lines += self._reader.feed(chunk)
        self._on_lines()


def read_order(
    line: bytes, is_on_offer: Callable[[object], bool] = lambda _move: False
) -> commands.Command:
    """Any object that is not one of ours is taken for a move."""
    order = read_object(line)
    if len(order) == 1:
        [(key, value)] = order.items()
        match key.lower(), value:
            case "say", str():
                return commands.Say(value)
            case "bot", str() | None:
                return commands.Autopilot(value)
            case "leave", True:
                return commands.Leave()
            case "start", True:
                return commands.Start()
            case "hurry", True:
                return commands.Hurry()
            case "lanplay", str() if value.lower() in _OWN_ORDERS and not is_on_offer(order):
                return _OWN_ORDERS[value.lower()]
    return commands.Answer(order)


def read_object(line: bytes) -> dict[str, object]:
    if len(line) > LINE_BYTES:
        raise Problem("That line is too long: the limit is {limit} bytes.", limit=LINE_BYTES)
    try:
        value = _DECODER.decode(line.removeprefix(codecs.BOM_UTF8).decode())
    except UnicodeDecodeError:
        raise Problem("That line is not UTF-8: send it again in that encoding.") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Problem(
            "That line is not JSON from column {column} on: send one whole object a line, with no "
            "comment and no comma at its end.",
            column=getattr(error, "colno", 1),
        ) from None
    if not isinstance(value, dict):
        raise Problem("That line is not a JSON object: send one object a line.")
    if line.count(b"[") + line.count(b"{") > NESTING and _is_deeper(value, NESTING):
        raise _too_deep()
    return value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Of two values for one key, `json` would keep the last without a word."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) not in [value]:
            raise Problem("That line gives {key} two values: send one.", key=quoted(key))
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)


def _too_deep() -> Problem:
    return Problem("That line is nested too deeply: the limit is {limit} levels.", limit=NESTING)
