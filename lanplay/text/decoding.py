"""Turns bytes into lines of text, in whichever encoding an editor or a shell has saved them."""

import codecs
import re

WINDOWS_ENCODING = "cp1252"
"""What Windows saves as "ANSI" in English, French and Dutch."""

_LINE_END = re.compile(rb"\n|\r(?=[^\n])")


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 that begins with these bytes, by its mark or by a first letter in ASCII."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 4 and start[0] and start[2] and not start[1] and not start[3]:
        return "utf-16-le"
    if len(start) >= 4 and start[1] and start[3] and not start[0] and not start[2]:
        return "utf-16-be"
    return None


def decode_line(line: bytes, otherwise: str = WINDOWS_ENCODING) -> str:
    """UTF-8 if the line is that, which text in an older encoding hardly ever is."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        is_utf8 = codecs.lookup(otherwise).name in ("utf-8", "ascii")
        return line.decode(WINDOWS_ENCODING if is_utf8 else otherwise, "replace")


def decode_lines(content: bytes) -> list[str]:
    """A file's lines with their ends. Each is decoded alone, so a stray byte spoils no other."""
    if encoding := wide_encoding(content):
        content = content.decode(encoding, "replace").encode()
    return [decode_line(line) for line in content.splitlines(keepends=True)]


class LineReader:
    """Cuts a stream into lines, and holds no more of one than shows that it is too long.

    Input in UTF-16, as Windows PowerShell saves a file, comes out in UTF-8.
    """

    def __init__(self, line_bytes: int, *, keeps_blanks: bool = False) -> None:
        self._line_bytes, self._keeps_blanks = line_bytes, keeps_blanks
        self._start: bytes | None = b""
        """The first bytes, until there are enough to tell the encoding."""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._partial = b""
        self._skipping = False

    def feed(self, chunk: bytes) -> list[bytes]:
        """The lines that this chunk completes. An empty chunk is the end."""
        text = self._partial + self._recoded(chunk)
        *lines, self._partial = _LINE_END.split(text + b"\n" if text and not chunk else text)
        if self._skipping and lines:
            self._skipping = False
            del lines[0]
        if self._skipping:
            self._partial = b""
        elif len(self._partial) > self._line_bytes:
            lines.append(self._partial)
            self._partial, self._skipping = b"", True
        if self._keeps_blanks:
            return lines
        return [line for line in lines if line.removeprefix(codecs.BOM_UTF8).strip()]

    def _recoded(self, chunk: bytes) -> bytes:
        is_last = not chunk
        if self._start is not None:
            chunk = self._start + chunk
            if len(chunk) < 4 and not is_last and not chunk.endswith(b"\n"):
                self._start = chunk
                return b""
            self._start = None
            if encoding := wide_encoding(chunk):
                self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        return self._decoder.decode(chunk, is_last).encode() if self._decoder else chunk
