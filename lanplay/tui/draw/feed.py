"""What has happened and what has been said, the latest at the bottom."""

from collections.abc import Sequence

from lanplay.app.snapshot import FeedEntry
from lanplay.tui.draw.lines import Lines, Size, Span, line, shorten, text_of, wrap
from lanplay.tui.draw.palette import seat_style


def feed(entries: Sequence[FeedEntry], seats: Sequence[str], size: Size) -> Lines:
    if size.height <= 0:
        return []
    # Bots and dice talk more than people do: the last thing said stays in sight a while longer.
    said = next((entry for entry in reversed(entries[-12:]) if entry.speaker), None)
    rows = _latest(entries, seats, size)
    talk = _entry(said, seats, size.width) if said else []
    if talk and talk[0] not in rows:
        rows = talk + _latest(entries, seats, Size(size.width, size.height - len(talk)))
    return rows[: size.height]


def _latest(entries: Sequence[FeedEntry], seats: Sequence[str], size: Size) -> Lines:
    """As many whole entries as fit."""
    rows: Lines = []
    for entry in reversed(entries):
        more = _entry(entry, seats, size.width)
        if rows and len(rows) + len(more) > size.height:
            break
        rows = more + rows
    return rows


def _entry(entry: FeedEntry, seats: Sequence[str], width: int) -> Lines:
    if not entry.speaker:
        first, *rest = wrap(entry.text, width, entry.tone)
        actor = entry.event.get("player") if entry.event else None
        if isinstance(actor, str) and (text := text_of(first)).startswith(actor):
            first = [Span(actor, seat_style(seats, actor)), Span(text[len(actor) :], entry.tone)]
        return [first, *rest]
    name = shorten(entry.speaker, max(width // 2, 4)) + ":"
    style = seat_style(seats, entry.speaker) + " strong"
    texts = [text_of(row) for row in wrap(f"{name} {entry.text}", width - 2)]
    first = [Span("• ", style), Span(texts[0][: len(name)], style), Span(texts[0][len(name) :])]
    return [first, *(line("  " + text) for text in texts[1:])]
