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
