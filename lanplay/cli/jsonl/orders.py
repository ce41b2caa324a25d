"""Standard input under `--json`: bytes to lines, and a line to a command for the node."""

import codecs
import json

from lanplay.node import commands
from lanplay.text import Problem

LINE_BYTES = 16 * 1024
NESTING = 16


class LineReader:
    """Cuts chunks into lines, and holds no more of one than shows that it is too long."""

    def __init__(self) -> None:
        self._partial = b""
        self._skipping = False

    def feed(self, chunk: bytes) -> list[bytes]:
        """The lines that this chunk completes, but for blank ones. An empty chunk is the end."""
        *lines, self._partial = (self._partial + (chunk or b"\n")).split(b"\n")
        if self._skipping and lines:
            self._skipping = False
            del lines[0]
        if self._skipping:
            self._partial = b""
        elif len(self._partial) > LINE_BYTES:
            lines.append(self._partial)
            self._partial, self._skipping = b"", True
        return [line for line in lines if line.removeprefix(codecs.BOM_UTF8).strip()]


def read_order(line: bytes) -> commands.Command:
    """Any object that is not one of ours is taken for a move."""
    order = _read_object(line)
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
    return commands.Answer(order)


def _read_object(line: bytes) -> dict[str, object]:
    if len(line) > LINE_BYTES:
        raise Problem("That line is too long: the limit is {limit} bytes.", limit=LINE_BYTES)
    try:
        value = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
    except UnicodeDecodeError:
        raise Problem("That line is not UTF-8: send it again in that encoding.") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Problem("That line is not JSON: send one object a line.") from None
    if not isinstance(value, dict):
        raise Problem("That line is not a JSON object: send one object a line.")
    if line.count(b"[") + line.count(b"{") > NESTING and _is_deeper(value, NESTING):
        raise _too_deep()
    return value


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)


def _too_deep() -> Problem:
    return Problem("That line is nested too deeply: the limit is {limit} levels.", limit=NESTING)
