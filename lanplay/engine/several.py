"""Moves that pick several things at once, such as three cards to pass.

A menu would list every combination. These functions let a player name the things one by one.
"""

import re
from collections import Counter
from collections.abc import Sequence

from lanplay.engine.board import Item, Submit, Toggle, Zone
from lanplay.engine.draft import Draft, after, move_key
from lanplay.engine.game import Move
from lanplay.engine.vetting import text
from lanplay.text import _
from lanplay.text.names import fold
from lanplay.text.typed import matches

SHORT_MENU = 9
"""So many moves are quicker to find in a menu."""
MOST_THINGS = 60


def combinations_among(moves: Sequence[Move]) -> list[Move]:
    """The moves that are one list under one name, if they are many and its order means nothing."""
    lists = [move for move in moves if len(move) == 1 and _is_flat(*move.values())]
    names = Counter(name for move in lists for name in move)
    if len(lists) <= SHORT_MENU:
        return []
    [(name, count)] = names.most_common(1)
    lists = [move for move in lists if name in move]
    distinct = {tuple(sorted(map(move_key, move[name]))) for move in lists}
    is_shorter = len(_things(lists, name)) < min(count, MOST_THINGS)
    return lists if SHORT_MENU < count == len(distinct) and is_shorter else []


def zones_to_pick(moves: Sequence[Move], draft: Draft, id: str) -> tuple[Zone, Zone]:
    """A switch for each thing in these combinations, and a button that makes the move."""
    [name] = moves[0]
    switches = tuple(
        Item(
            face=text(thing),
            shape="card",
            marks=("chosen",) if f"{id}:{index}" in draft.toggled else (),
            action=Toggle(name, thing),
            id=f"{id}:{index}",
        )
        for index, thing in enumerate(_things(moves, name))
    )
    sizes = sorted({len(move[name]) for move in moves})
    count = f"{sizes[0]}-{sizes[-1]}" if sizes[1:] else str(sizes[0])
    title = _("{move}: pick {count}", move=text(name), count=count)
    made = Submit(draft.move) if draft.move in moves else None
    button = Item(text(name), shape="text", action=made, key=" ", note=title, id=f"{id}:done")
    return (
        Zone("cards", switches, title=title, verb=_("pick"), place="hand", id=id),
        Zone("buttons", (button,), place="hand", id=f"{id}:button"),
    )


def read_several(typed: str, items: Sequence[Item], draft: Draft) -> Move | None:
    """The move that a line like `pass 2C QS TH` makes, if each word names one of these switches."""
    switches = {item.id: (item, item.action) for item in items if isinstance(item.action, Toggle)}
    fields = {fold(toggle.field) for _item, toggle in switches.values()}
    words = [word for word in re.split(r"[\s,;]+", typed) if word and fold(word) not in fields]
    draft = Draft(draft.legal, [press for press in draft.presses if press[0] not in draft.toggled])
    named: Move = {}
    for word in words:
        names = {id: [item.label, str(toggle.value)] for id, (item, toggle) in switches.items()}
        found = matches(word, names)
        if len({repr(switches[id][1]) for id in found}) != 1:
            return None
        toggle = switches.pop(found[0])[1]
        draft = after(draft, found[0], toggle)
        named[toggle.field] = draft.chosen(toggle.field)
    return (draft.move or draft.picked | named) if named else None


def _is_flat(value: object) -> bool:
    return isinstance(value, list) and all(type(each) in (str, int) for each in value)


def _things(moves: Sequence[Move], name: str) -> list[str | int]:
    """Each thing as often as any one move has it."""
    most: Counter[str | int] = Counter()
    for move in moves:
        most |= Counter(move[name])
    return list(most.elements())
