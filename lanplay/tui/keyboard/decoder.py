"""Turns what a terminal sends into named keys, so that a key is one key however it is encoded.

A table of known sequences is not enough: an unknown one would fall apart into an Esc, which closes
a text field, and letters, which then make moves. So sequences are first cut out by their grammar
(ECMA-48, with the habits of rxvt and the Linux console), and only then looked up. One that means
nothing to us gives no key.

A key's name is its character, a word like `enter`, or `c-` with a letter for Control. A paste is
`paste:` and its text. A click or a turn of the wheel is `mouse:` and its button, column and row.
"""

import re
import sys

ESC = "\x1b"
MOST_SEQUENCE_CHARS = 256
MOST_PASTE_CHARS = 4096
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

# The bits of xterm's modifier parameter, less one. Caps Lock and Num Lock come above these.
_SHIFT, _ALT, _CONTROL, _ANY_MODIFIER = 1, 2, 4, 63
_META = 8 | 32
_KEY_RELEASED = 3

# A terminal in 8-bit mode sends one byte for ESC and a letter. Under UTF-8, Python turns that byte
# into a low surrogate, which must not be confused with the second half of an emoji from Windows.
_EIGHT_BIT = re.compile(r"[\x8f\x90\x9b-\x9f]|(?<![\ud800-\udbff])[\udc8f\udc90\udc9b-\udc9f]")
_SEQUENCE = re.compile(
    r"""(?P<alt>\x1b)?\x1b(?:
        \[M(?P<x10>[^\x00-\x1f]{3})
      | \[\[(?P<console>[A-E])
      | \[(?P<rxvt>[0-9]+)(?P<rxvt_final>[$^@])
      | \[(?!M|\[)(?P<csi>[ -?]*)(?P<csi_final>[@-~])
      | O(?P<ss3>[0-9;]*)(?P<ss3_final>[^\x00-\x0c\x0e-\x1f0-9;])
      | [P\]^_X][^\x00-\x1f]*(?:\x07|\x1b\\)
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    r"\x1b{1,2}(?:\[M[^\x00-\x1f]{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[P\]^_X][^\x00-\x1f]*\x1b?)?"
)

_CONTROLS = {
    **{chr(ord(letter) - 0x60): f"c-{letter}" for letter in "cdklwuy"},
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x01": "home",
    "\x05": "end",
    "\x02": "left",
    "\x06": "right",
    ESC: "escape",
}
_BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
}
_BY_NUMBER = {
    1: "home",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    11: "f1",
}
_KEYPAD = {"M": "\r", "I": "\t", " ": " ", "X": "="} | dict(
    zip("jklmnopqrstuvwxy", "*+,-./0123456789", strict=True)
)
_KITTY_KEYPAD = dict(
    enumerate(
        [
            *"0123456789./*-+\r=,",
            *("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "", "delete"),
        ],
        57399,
    )
)
_WINDOWS_KEYS = {
    **dict(enumerate(("pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 0x21)),
    0x08: "\x7f",
    0x2E: "delete",
    0x70: "f1",
}
_BY_WORD = {
    "left": "word-left",
    "right": "word-right",
    "backspace": "word-backspace",
    "delete": "word-delete",
}
_WITH_ALT = {"b": "word-left", "f": "word-right", "d": "word-delete"}


class KeyDecoder:
    """Is fed the terminal's text as it comes, in pieces of any size, and returns whole keys."""

    def __init__(self) -> None:
        self._pending = ""
        self._paste: str | None = None
        self._last_fed = self._high_surrogate = ""

    def feed(self, text: str) -> list[str]:
        """The keys that this text completes."""
        keys = []
        both, self._last_fed = self._last_fed + text, text[-1:] or self._last_fed
        for at in range(len(both) - len(text), len(both)):
            is_eight_bit = _EIGHT_BIT.match(both, at)
            self._pending += ESC + chr(ord(both[at]) % 0x100 - 0x40) if is_eight_bit else both[at]
        while self._pending and (key := self._take()) is not None:
            keys.append(self._whole_character(key))
        return [key for key in keys if key]

    def pause(self) -> list[str]:
        """Nothing more has come for a moment, so an Esc at the end was the key itself."""
        pending = self._pending
        if self._paste is not None or re.match(r"\x1b+[\[O].", pending):
            return []  # a slow link has cut a sequence in two
        self._pending = ""
        return [] if pending.strip(ESC) else ["escape"] * len(pending)

    def _take(self) -> str | None:
        """Remove the first key from what is pending: "" if it means nothing, None if unfinished."""
        pending = self._pending
        if self._paste is not None:
            return self._take_paste(self._paste)
        if pending[0] != ESC:
            length, key = 1, _key(pending[0])
        elif whole := _SEQUENCE.match(pending):
            length, key = whole.end(), _sequence_key(whole)
            if whole[0].endswith(PASTE_START):
                self._paste = ""
        else:
            begun = _UNFINISHED.match(pending)
            assert begun is not None
            if begun.end() == len(pending):
                if len(pending) > MOST_SEQUENCE_CHARS:
                    self._pending = pending[: MOST_SEQUENCE_CHARS - 1] + pending[-1]
                return None
            length, key = begun.end(), ""
            if not begun[0].strip(ESC):
                length, key = _alt_key(pending, length)
            elif begun[0].endswith(ESC):  # a string is broken off by the next sequence
                length -= 1
        self._pending = pending[length:]
        return key

    def _take_paste(self, so_far: str) -> str | None:
        text, end, self._pending = self._pending.partition(PASTE_END)
        if end:
            self._paste = None
            return "paste:" + (so_far + text)[:MOST_PASTE_CHARS]
        # The last few characters may be the beginning of the end mark.
        text, self._pending = text[: -len(PASTE_END)], text[-len(PASTE_END) :]
        self._paste = (so_far + text)[:MOST_PASTE_CHARS]
        return None

    def _whole_character(self, key: str) -> str:
        """Windows sends an emoji as two surrogates. One that stays alone is no character."""
        if key.startswith("paste:"):
            return _joined(key)
        if len(key) != 1:
            return key
        high, self._high_surrogate = self._high_surrogate, ""
        if "\ud800" <= key <= "\udbff":
            self._high_surrogate = key
        return _joined(high + key)


def without_keys(line: str) -> str:
    """A line that the terminal has edited itself, less the arrows and such that it left in."""
    keys = KeyDecoder().feed(line.replace("\t", " "))
    return "".join(key.removeprefix("paste:") for key in keys if is_text(key))


def is_text(key: str) -> bool:
    """Whether the key is a character or a paste, and not a key with a name."""
    return len(key) == 1 or key.startswith("paste:")


def _joined(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def _alt_key(pending: str, at: int) -> tuple[int, str]:
    """Alt sends an Esc before the key. The length of all that, and the key's name."""
    if pending[at] == ESC:
        return 1, ""
    return at + 1, _key(pending[at], _ALT)


def _key(plain: str, modifiers: int = 0) -> str:
    """The name of a character or a named key, with these modifiers held."""
    if modifiers & _META:
        modifiers |= _ALT
    modifiers &= _ALT | _CONTROL
    if modifiers == _CONTROL and len(plain) == 1 and plain.isascii() and plain.isalpha():
        plain, modifiers = chr(ord(plain) & 0x1F), 0
    if len(plain) == 1 and (plain < " " or "\x7f" <= plain < "\xa0"):
        plain = _CONTROLS.get(plain, "")
    if not modifiers or plain in ("c-c", "home", "end"):
        return plain
    return _BY_WORD.get(plain) or (_WITH_ALT.get(plain, "") if modifiers == _ALT else "")


def _sequence_key(found: re.Match[str]) -> str:
    alt = _ALT if found["alt"] else 0
    if found["x10"]:
        return _mouse(*(ord(sign) % 0xDC00 - 32 for sign in found["x10"]))
    if found["console"]:
        return _key("f1", alt) if found["console"] == "A" else ""
    if found["rxvt"]:
        control = 0 if found["rxvt_final"] == "$" else _CONTROL
        return _key(_BY_NUMBER.get(_number(found["rxvt"]), ""), alt | control)
    if final := found["ss3_final"]:
        if final in "abcd":  # rxvt's arrows with Control
            return _key(_BY_LETTER[final.upper()], _CONTROL)
        plain = _KEYPAD.get(final) or _BY_LETTER.get(final, "")
        return _key(plain, alt | _modifiers(_number(found["ss3"].rpartition(";")[2])))
    if found["csi_final"]:
        return _csi_key(found["csi"], found["csi_final"], alt)
    return ""


def _csi_key(parameters: str, final: str, alt: int) -> str:
    if final == "M" and (mouse := re.fullmatch(r"(<?)(\d+);(\d+);(\d+)", parameters)):
        button, column, row = map(_number, mouse.groups()[1:])
        return _mouse(button if mouse[1] else button - 32, column, row)  # SGR, or else urxvt
    if not re.fullmatch("[0-9:;]*", parameters):
        return ""
    fields = [[*map(_number, field.split(":")), 0] for field in (parameters + ";;;;").split(";")]
    if final == "_":
        return _windows_key(*(field[0] for field in fields[:5]))
    (code, shifted, *_), (held, event, *_), (text, *_) = fields[:3]
    modifiers = alt | _modifiers(held)
    if event == _KEY_RELEASED:
        return ""
    if final == "u":  # the kitty keyboard protocol, and fixterms before it
        plain = _KITTY_KEYPAD.get(code) or _character(text or shifted or code)
        if modifiers == _SHIFT and len(plain) == len(plain.upper()) == 1:
            plain = plain.upper()
        return _key(plain, modifiers)
    if final == "~":  # 27 is xterm's modifyOtherKeys
        return _key(_character(text) if code == 27 else _BY_NUMBER.get(code, ""), modifiers)
    if final in "abcd":  # rxvt's arrows with Shift
        final = final.upper()
    return _key(_BY_LETTER.get(final, ""), modifiers)


def _windows_key(virtual_key: int, _scan_code: int, code: int, is_down: int, state: int) -> str:
    """A key in Windows Terminal's win32-input-mode, where AltGr reads as Control with Alt."""
    modifiers = (_ALT if state & 0x3 else 0) | (_CONTROL if state & 0xC else 0)
    if code >= 0x20 and modifiers == _ALT | _CONTROL:
        modifiers = 0
    if virtual_key not in _WINDOWS_KEYS and 0 < code <= 26 and virtual_key == code + 0x40:
        modifiers &= ~_CONTROL  # the code is the control character already
    return _key(_WINDOWS_KEYS.get(virtual_key) or _character(code), modifiers) if is_down else ""


def _mouse(button: int, column: int, row: int) -> str:
    """Only the left button and the wheel mean something."""
    return f"mouse:{button};{column};{row}" if button in (0, 64, 65) and column > 0 < row else ""


def _modifiers(parameter: int) -> int:
    return max(parameter - 1, 0) & _ANY_MODIFIER


def _number(digits: str) -> int:
    return int(digits[:9] or 0)


def _character(code: int) -> str:
    """The character with this code. Kitty numbers its other keys in the private use area."""
    return chr(code) if 0 < code <= sys.maxunicode and not 0xE000 <= code <= 0xF8FF else ""
