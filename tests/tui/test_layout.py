"""Every screen, with eight long names, in windows of three sizes and in every language."""

import re

import pytest

from lanplay.text import _, use_language
from lanplay.text.messages import LANGUAGES
from lanplay.tui.draw.lines import Size, cells, text_of, width_of
from lanplay.tui.draw.palette import STYLES, for_console
from lanplay.tui.pages.table import TablePage
from tests.support import gallery, scenes
from tests.support.gallery import SCREENS
from tests.support.scenes import LONG_NAMES, SHORT_NAMES

SIZES = (Size(80, 24), Size(200, 60), Size(40, 12))
every_language = pytest.mark.parametrize("language", LANGUAGES)


def shown(stage, size):
    return [text_of(row) for row in stage.draw(size)]


def cell_of(row, pattern):
    """For each match, the column just after it."""
    return [cells(row[: match.end()]) for match in re.finditer(pattern, row)]


def check_fits(stage, size):
    rows = stage.draw(size)
    assert len(rows) == size.height
    assert max(map(width_of, rows)) <= size.width
    assert any(text_of(row).strip() for row in rows)
    return rows


def check_keys(stage, rows, size):
    """Each is on the screen with its label or, if it is a minor one, in the menu of the rest."""
    text = "\n".join(map(text_of, rows))
    has_more = f"{_('Tab')} {_('more')}" in text
    caps = [key.shown() for key in stage.top.bindings() if key.label]
    assert caps
    for cap in caps:
        assert f"{cap.cap} {cap.label}" in text or (cap.minor and has_more), f"{cap}\n{text}"


def check_turn(page, rows):
    text = "\n".join(map(text_of, rows))
    if page.now.moves:
        assert _("Your move: {what}", what=page.pane.board.prompt[:8]) in text
    else:
        status = text_of(page.status(200)[-1]).split("  ")[0]
        assert page.now.waiting.players[0][:3] in status
        assert status[:8] in text


@every_language
@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_fits_and_shows_its_keys_and_whose_move_it_is(name, language):
    use_language(language)
    stage = SCREENS[name](LONG_NAMES)
    for size in SIZES:
        rows = check_fits(stage, size)
        assert sum(bool(text_of(row).strip()) for row in rows) >= 4
        check_keys(stage, rows, size)
        if isinstance(stage.page, TablePage):
            check_turn(stage.page, rows)


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_survives_any_window(name):
    stage = SCREENS[name](LONG_NAMES)
    for size in [(1, 1), (2, 40), (300, 2), (9, 5), (24, 8), (49, 30), (50, 16), (70, 29)]:
        check_fits(stage, Size(*size))


@every_language
def test_every_screen_can_be_drawn_in_ascii_without_moving_a_column(language):
    use_language(language)
    for build in SCREENS.values():
        for row in shown(build(SHORT_NAMES), SIZES[0]):
            drawn = for_console(row, "ascii", ascii_drawing=True)
            assert drawn.isascii() and len(drawn) == cells(row)
            assert drawn.count("?") == row.replace("🎲", "??").count("?"), row


@every_language
@pytest.mark.parametrize("size", SIZES)
def test_the_figures_of_the_score_sheet_stand_in_columns(language, size):
    use_language(language)
    rows = shown(gallery.chouffe(LONG_NAMES), size)
    last = next(y for y, row in enumerate(rows) if f" {_('Total')} " in row)
    first = next(y for y, row in enumerate(rows) if f" {_('Twos')} " in row)
    seats = len(LONG_NAMES) - (size.width < 80)
    ends = {tuple(cell_of(row, r"\d+|·")[-seats:]) for row in rows[first : last + 1] if "·" in row}
    assert ends == {tuple(cell_of(rows[last], r"\d+")[-seats:])}


@every_language
@pytest.mark.parametrize("size", SIZES)
def test_the_collections_stand_in_columns_with_your_own_in_sight(language, size):
    use_language(language)
    rows = [row for row in shown(gallery.rougaille_card(LONG_NAMES), size) if "/7" in row]
    assert len(rows) == len(LONG_NAMES) or size.height < 24
    assert len({cell_of(row, "/7")[0] for row in rows}) == 1
    assert any(_("{player} (you)", player="") in row for row in rows)


@every_language
@pytest.mark.parametrize("seats", [2, 5, 8])
def test_the_whole_sheet_and_every_answer_are_in_sight_at_80_by_24(language, seats):
    use_language(language)
    names = LONG_NAMES[:seats]
    sheet = scenes.text(gallery.chouffe(names))
    assert all(_(box) in sheet for box in ("Ones", "Large straight", "Chance", "Total"))
    stage = gallery.at_table(gallery.mid_rougaille(names, "answer"))
    table = scenes.text(stage)
    assert len(re.findall(r" \d/\d", table)) == seats
    assert all(text in table for text in (_("goes to you"), _("Your hand:"), "??"))


def test_names_are_shown_as_typed():
    room = scenes.text(gallery.waiting_room(LONG_NAMES))
    assert all(name in room for name in LONG_NAMES)


def test_every_style_is_in_the_palette():
    stages = (build(LONG_NAMES) for build in SCREENS.values())
    spans = (span for stage in stages for row in stage.draw(SIZES[0]) for span in row)
    assert {style for span in spans for style in span.style.split()} <= STYLES.keys()


# The QR code's `paper` alone has a background of its own: cameras need black on white.
@pytest.mark.parametrize(
    "style", [n for n, style in STYLES.items() if "#" in style and n != "paper"]
)
def test_every_colour_stands_out_on_a_light_and_on_a_dark_terminal(style):
    """A contrast of nearly 3 to 1, by the luminance of sRGB."""
    shares = [byte / 255 for byte in bytes.fromhex(STYLES[style].partition("#")[2])]
    red, green, blue = (s / 12.92 if s < 0.04 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    assert light / 0.05 >= 2.8 and 1.05 / light >= 2.8
    assert "bg:" not in STYLES[style]
