"""Checks the board that a game returns, and makes a copy on which every front end can rely.

In the copy all text is harmless, every item has a shape and an id of its own, and the only actions
left are those that lead to a legal move. What is wrong is said to the author, and so in English.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args

from lanplay.engine import board as data
from lanplay.engine import limits
from lanplay.engine.board import Art, Board, Item, Pick, Presenter, Shape, Submit, Toggle, Zone
from lanplay.engine.draft import Coverage, move_key
from lanplay.engine.plain_data import plain_face
from lanplay.text import Message
from lanplay.text.names import harmless

T = TypeVar("T")

EMBLEM_FACES = 3

_SHAPES: dict[str, Shape] = {"dice": "die", "cards": "card"}
_ALL_SHAPES, _COLOURS = get_args(Shape), get_args(data.Colour)


def text(value: object) -> str:
    """A game's text, without anything that a terminal would obey. Its spacing is kept."""
    if not isinstance(value, str | int | Message):
        raise TypeError(f"{value!r:.60} is not text")
    cut = str(value)[: limits.TEXT_CHARS]
    if cut.isascii() and cut.isprintable():
        return cut
    return harmless("[" + cut.expandtabs().replace("\n", " ") + "]")[1:-1]


def texts(values: object) -> tuple[str, ...]:
    return tuple(map(text, listed(values, object, limits.BOARD_LINES)))


def listed(values: object, kind: type[T], most: int) -> Sequence[T]:
    if not isinstance(values, list | tuple):
        raise TypeError(f"{values!r:.60} is not a list")
    if len(values) > most:
        raise ValueError(f"a list of {len(values)} is past the limit of {most}")
    for value in values:
        if not isinstance(value, kind):
            raise TypeError(f"{value!r:.60} is not a lanplay.{kind.__name__}")
    return values


def vetted(board: object, coverage: Coverage) -> Board:
    """The copy, or a TypeError or ValueError that says what is wrong."""
    if not isinstance(board, Board):
        raise TypeError(f"it must return a Board, not {board!r:.60}")
    copier = _Copier(coverage)
    zones = listed(board.zones, Zone, limits.BOARD_ZONES)
    return Board(
        tuple(copier.zone(zone, f"zone{index}") for index, zone in enumerate(zones)),
        prompt=text(board.prompt),
        tip=text(board.tip),
        notes=texts(board.notes),
        summary=texts(board.summary),
        briefing=None if board.briefing is None else texts(board.briefing),
        scores=_by_seat(board.scores),
        fates=_by_seat(board.fates),
        finale=texts(board.finale),
        headline=text(board.headline),
    )


class _Copier:
    """Copies a board part by part, and checks each part on the way."""

    def __init__(self, coverage: Coverage) -> None:
        self._coverage = coverage
        self._zone_ids: set[str] = set()
        self._item_ids: set[str] = set()

    def zone(self, zone: Zone, position: str) -> Zone:
        id = _unique(text(zone.id) or position, self._zone_ids)
        kind = _one_of(zone.kind, get_args(data.ZoneKind), "kind of zone")
        return Zone(
            kind,
            self._items(zone.items, id, _SHAPES.get(kind, "text"), nested=False),
            headings=self._items(zone.headings, f"{id}:heading", "text", nested=True),
            title=text(zone.title),
            owner=text(zone.owner),
            note=text(zone.note),
            verb=text(zone.verb),
            typed=text(zone.typed),
            place=_one_of(zone.place, get_args(data.ZonePlace), "place"),
            beside=bool(zone.beside),
            minor=bool(zone.minor),
            beat=_number(zone.beat),
            id=id,
        )

    def _items(self, items: object, within: str, shape: Shape, *, nested: bool) -> Sequence[Item]:
        return tuple(
            self._item(item, f"{within}:{index}", shape, nested)
            for index, item in enumerate(listed(items, Item, limits.BOARD_ITEMS))
        )

    def _item(self, item: Item, position: str, shape: Shape, nested: bool) -> Item:
        id = _unique(text(item.id) or position, self._item_ids)
        if len(self._item_ids) > limits.BOARD_ITEMS:
            raise ValueError(f"a board has at most {limits.BOARD_ITEMS} items")
        if nested and item.parts:
            raise ValueError("a part or a heading cannot have parts of its own")
        if item.key and not re.fullmatch("[a-z0-9 ]", item.key):
            raise ValueError(f"a key is one small letter, digit or space, not {item.key!r:.60}")
        marks = listed(item.marks, object, len(data.MARKS))
        return Item(
            text(item.label),
            parts=self._items(item.parts, id, "text", nested=True) if item.parts else (),
            face=_face(item.face),
            shape=_one_of(item.shape or shape, _ALL_SHAPES, "shape"),
            count=_number(item.count),
            most=_number(item.most),
            owner=text(item.owner),
            colour=_one_of(item.colour, _COLOURS, "colour"),
            marks=tuple(_one_of(mark, data.MARKS, "mark") for mark in marks if mark),
            note=text(item.note),
            spoken=text(item.spoken),
            action=self._action(item.action),
            key=text(item.key),
            id=id,
        )

    def _action(self, action: object) -> Pick | Toggle | Submit | None:
        match action:
            case None:
                return None
            case Submit(move, confirm, unsure):
                action = Submit(_plain(move), text(confirm), text(unsure))
            case Pick(str(field), value):
                action = Pick(field, _plain(value))
            case Toggle(str(field), value):
                action = Toggle(field, _plain(value))
            case _:
                raise TypeError(f"an action is a Pick, a Toggle or a Submit, not {action!r:.60}")
        return action if self._coverage.admits(action) else None


def flaws_of_presenter(presenter: Presenter) -> Iterator[str]:
    """What is wrong with the parts that do not change during a game."""
    try:
        if len(texts(presenter.taunts)) != len(data.TAUNTS):
            yield f"a Presenter has {len(data.TAUNTS)} taunts"
        if not 0 <= presenter.bot_pause_s <= 10:
            yield "bot_pause_s lies between 0 and 10"
        if any(_face(face) != face for face in listed(presenter.emblem, object, EMBLEM_FACES)):
            yield "an emblem is a list of faces"
        for art in listed(list(presenter.art.values()), Art, limits.MOST_CARDS):
            _one_of(art.colour, _COLOURS, "colour")
            if replace(art, glyph=text(art.glyph)[:1] or "?") != art:
                yield "a glyph is one character"
            if texts(art.sketch) != tuple(art.sketch) or len(art.sketch) not in (0, 2):
                yield "a sketch is two lines of text"
            if sum(len(path) for path, _fill in art.paths) > limits.ART_PATH_CHARS or not all(
                re.fullmatch(r"[MLHVCSQTAZmlhvcsqtaz0-9 ,.-]+", path)
                and re.fullmatch("#[0-9a-fA-F]{6}", fill)
                for path, fill in art.paths
            ):
                yield f"paths are up to {limits.ART_PATH_CHARS} characters of path data, with fills"
    except (TypeError, ValueError, AttributeError) as error:
        yield f"its Presenter is wrong: {error}"


def _plain(value: object) -> Any:
    return json.loads(move_key(value))


def _face(face: object) -> str | int | None:
    if isinstance(face, int):
        return _number(face)
    return None if face is None else text(plain_face(face) if isinstance(face, str) else face)


def _number(value: object) -> int:
    if not isinstance(value, int) or abs(value) > limits.LARGEST_NUMBER:
        raise TypeError(f"{value!r:.60} is not a whole number within 2**53")
    return int(value)


def _one_of(value: object, known: Sequence[Any], what: str) -> Any:
    if value not in known:
        raise ValueError(
            f"{value!r:.60} is no {what}; choose from {', '.join(filter(None, known))}"
        )
    return known[known.index(value)]


def _unique(id: str, taken: set[str]) -> str:
    if id in taken:
        raise ValueError(f"the id {id!r:.60} is used twice")
    taken.add(id)
    return id


def _by_seat(told: object) -> dict[str, str]:
    if not isinstance(told, Mapping) or len(told) > limits.MOST_SEATS:
        raise TypeError(f"{told!r:.60} is not a dict of texts by seat")
    return {text(seat): text(words) for seat, words in told.items()}
