"""Turns bytes into text, in whichever encoding an editor or a shell has saved them."""

import codecs

WINDOWS_ENCODING = "cp1252"
"""What Windows saves as "ANSI" in English, French and Dutch."""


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


class WideToUtf8:
    """Recodes a stream that turns out to be UTF-16, and passes any other on as it is."""

    def __init__(self) -> None:
        self._start: bytes | None = b""
        """The first bytes, until there are enough to tell."""
        self._decoder: codecs.IncrementalDecoder | None = None

    def feed(self, chunk: bytes) -> bytes:
        """An empty chunk is the end."""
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
