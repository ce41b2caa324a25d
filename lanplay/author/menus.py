"""Finds a public move that gives a hidden card away, by being on offer only with some faces."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from lanplay.engine import Card, Deck, Face, Move, View
from lanplay.engine.plain_data import with_faces

OTHER_HANDS = 3


def depends_on_the_hand(
    view: View[Any],
    move: Move,
    moves: Sequence[Move],
    stand_ins: Mapping[Card, Sequence[Face]],
    rng: Random,
) -> bool:
    """Whether `allows` would have kept this move off the menu, had the hidden cards been others."""
    for _hand in range(OTHER_HANDS):
        faces = {card: rng.choice(others) for card, others in stand_ins.items()}
        other = replace(view, face=partial(_face, view, faces))
        with suppress(Exception):  # these faces may be such as the game never deals together
            allowed = (view.game.allows(other, with_faces(each, other.face)[0]) for each in moves)
            if not view.game.allows(other, with_faces(move, other.face)[0]) and any(allowed):
                return True
    return False


def stand_ins_for(
    view: View[Any], decks: Sequence[Deck], every_face: Sequence[Face]
) -> dict[Card, Sequence[Face]]:
    """For each card in this seat's hand, the faces that it might have had."""
    assert view.you is not None
    return {
        card: next((deck.faces for deck in decks if view.face(card) in deck.faces), every_face)
        for card in view.hand(view.you)
    }


def _face(view: View[Any], faces: Mapping[Card, Face], card: Card) -> Face | None:
    return faces.get(card, view.face(card))
