"""A die, and the border that dice and cards share."""

from lanplay.tui.draw.lines import Lines, centre, line

_PIPS: dict[object, tuple[str, str, str]] = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}
DIE_WIDTHS = (11, 9, 7, 5)


def die(face: object, width: int, style: str = "", *, heavy: bool = False) -> Lines:
    """A face of 0 is a die not yet thrown. One that has no pips is written out."""
    space = " " * {11: 2, 9: 1, 7: 1}.get(width, 0)
    rows = [space.join(pips) for pips in _PIPS.get(face, ())] or ["", str(face), ""]
    return framed([line(row, style) for row in rows], width, style, heavy=heavy)


def framed(rows: Lines, width: int, style: str, *, heavy: bool) -> Lines:
    """A piece that is chosen has a heavy border, so that colour is not the only sign of it."""
    corners, across, down = ("┏┓┗┛", "━", "┃") if heavy else ("╭╮╰╯", "─", "│")
    edge, side = across * (width - 2), line(down, style)
    return [
        line(corners[0] + edge + corners[1], style),
        *(side + centre(row, width - 2) + side for row in rows),
        line(corners[2] + edge + corners[3], style),
    ]
