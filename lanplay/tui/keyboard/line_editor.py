"""One line of text being typed, with the editing keys of a shell or a text box."""

import re
import unicodedata

from wcwidth import iter_graphemes

from lanplay.text.names import harmless
from lanplay.tui.keyboard.decoder import is_text


class LineEditor:
    """Holds the text and the cursor, which moves by what a reader sees as one character."""

    def __init__(self, most_chars: int, text: str = "") -> None:
        self.most_chars = most_chars
        self.before = text
        """The text in front of the cursor."""
        self.after = ""
        self._cut = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def under_cursor(self) -> str:
        return next(iter_graphemes(self.after), "")

    def press(self, key: str) -> bool:
        """Type or edit with this key. False if it is no key for that."""
        if is_text(key):
            self._insert(key.removeprefix("paste:"))
        elif key == "c-y":
            self._insert(self._cut)
        elif (place := self._place_for(key)) is None:
            return False
        elif key in ("left", "right", "word-left", "word-right", "home", "end"):
            self.before, self.after = self.text[:place], self.text[place:]
        else:
            start, end = sorted((place, len(self.before)))
            if key not in ("backspace", "delete", "c-d"):
                self._cut = self.text[start:end] or self._cut
            self.before, self.after = self.text[:start], self.text[end:]
        return True

    def _place_for(self, key: str) -> int | None:
        """Where the key moves the cursor to, or up to where it deletes."""
        before, after = self.before, self.after
        match key:
            case "left" | "backspace":
                return len(before) - len(["", *iter_graphemes(before)][-1])
            case "right" | "delete" | "c-d":
                return len(before) + len(self.under_cursor)
            case "word-left" | "word-backspace" | "c-w":
                return len(re.sub(r"\S*\s*$", "", before, count=1))
            case "word-right" | "word-delete":
                return len(self.text) - len(re.sub(r"^\s*\S*", "", after))
            case "home" | "c-u":
                return 0
            case "end" | "c-k":
                return len(self.text)
        return None

    def _insert(self, typed: str) -> None:
        one_line = " ".join(typed[: self.most_chars].replace("\t", " ").splitlines())
        safe = harmless(f"[{one_line}]")[1:-1]  # the brackets keep spaces at either end
        before = unicodedata.normalize("NFC", self.before + safe)
        self.before = before[: self.most_chars - len(self.after)]
