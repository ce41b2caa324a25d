"""A QR code as plain data, which a page and a terminal each draw their way."""

BORDER = 2
_BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}


def qr_rows(text: str) -> list[str]:
    """Its rows, with `1` for a dark square. Whoever draws it adds the light border."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(text, error="l").matrix]


def qr_lines(text: str) -> list[str]:
    """The code in half blocks, with its border. They must be drawn dark on a light ground."""
    rows = [f"{'0' * BORDER}{row}{'0' * BORDER}" for row in qr_rows(text)]
    blank = "0" * len(rows[0])
    rows = [*[blank] * BORDER, *rows, *[blank] * (BORDER + 1)]
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
