"""Reads Chouffe as people type it: boxes, dice to keep, and whole positions."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from lanplay.games.chouffe.boxes import BONUS_AT, BOXES, DICE, UPPER, Box, Dice, upper_totals
from lanplay.games.chouffe.words import LABELS, label
from lanplay.text import Problem
from lanplay.text.names import harmless
from lanplay.text.typed import choose, choose_name, loose, quoted

MOST_CHARS = 1000
LONGEST_NAME_WORDS = 4
# What players call the boxes, besides their ids and their labels: in English, French and Dutch.
_EVERYDAY_NAMES = {
    Box.ONES: "aces, 1s, un, uns, les as, eenen, eentjes",
    Box.TWOS: "2s, les deux, tweetjes",
    Box.THREES: "3s, les trois, drietjes",
    Box.FOURS: "4s, les quatre, viertjes",
    Box.FIVES: "5s, les cinq, vijfjes",
    Box.SIXES: "6s, les six, zesjes",
    Box.PAIR: "one pair, a pair, paire, une paire, paar, een paar",
    Box.TWO_PAIRS: "two pair, 2 pair, deux paires, double paire, twee paar, twee paren, 2 paren",
    Box.THREE_KIND: "three of a kind, 3 kind, trips, drie gelijke, 3 gelijke, drie dezelfde",
    Box.FOUR_KIND: "four of a kind, 4 kind, quads, vier gelijke, 4 gelijke, vier dezelfde",
    Box.FULL_HOUSE: "full, house, main pleine, vol huis",
    Box.SMALL_STRAIGHT: "small, little straight, low straight, petite, kleine",
    Box.LARGE_STRAIGHT: "large, big straight, high straight, grande, grote",
    Box.CHOUFFE: "chouffee, yatzy, yahtzee, yams, yam, five of a kind, 5 of a kind",
    Box.CHANCE: "kans, vrije keuze, vrije keus",
}
_KEEP_WORDS = ("k", "keep", "hold", "garder", "garde", "houden", "hou", "houd", "bewaar")


def box_names(box: Box) -> list[str]:
    """Everything that a player may type for a box, beginning with its label on the screen."""
    return [label(box), box, LABELS[box], *_EVERYDAY_NAMES[box].split(", ")]


def read_box(typed: str) -> Box | None:
    """The box of this name in any language, or None."""
    return choose(typed, {box: box_names(box) for box in BOXES})


def read_keep(typed: str) -> list[int] | None:
    """The faces in `k 5 5`, `garder 5,5` or `5 5 houden`, or None for any other line."""
    found = re.fullmatch(r"(\D*)([1-6]*)(\D*)", loose("".join(_words(typed[:MOST_CHARS]))))
    if found and found[1] + found[3] in _KEEP_WORDS:
        return sorted(map(int, found[2]))
    return None


def _words(typed: str) -> list[str]:
    """The words, whether spaces, commas or the brackets and quotes of JSON separate them."""
    if len(typed) > MOST_CHARS:
        raise Problem("That is too long for a position: the limit is {most}.", most=MOST_CHARS)
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed))


def read_dice(typed: str) -> Dice:
    faces = "".join(_words(typed))
    for face in faces:
        if face not in "123456":
            raise Problem("A die shows 1 to 6, not {face}.", face=harmless(face))
    if len(faces) != DICE:
        raise Problem("Give five dice, such as 1,2,2,5,6, not {count}.", count=len(faces))
    return tuple(sorted(map(int, faces)))


def read_boxes(typed: str) -> list[Box]:
    """A list of boxes, in the sheet's order. No name runs across a comma or a semicolon."""
    if choose_name(" ".join(_words(typed)), ["all", "tout", "toutes", "tous", "alle", "alles"]):
        return list(BOXES)
    boxes: list[Box] = []
    for words in map(_words, re.split("[,;\n]", typed)):
        while words:
            box, words = _first_box(words)
            if box in boxes:
                raise Problem(
                    "The box {box} is listed twice: name each open box once.", box=label(box)
                )
            boxes.append(box)
    if not boxes:
        raise Problem("With no open box the game is over: name at least one.")
    return sorted(boxes, key=BOXES.index)


def _first_box(words: list[str]) -> tuple[Box, list[str]]:
    """The box with the longest name that these words begin with, and the words after it."""
    for length in range(LONGEST_NAME_WORDS, 0, -1):
        if box := read_box(" ".join(words[:length])):
            return box, words[length:]
    raise Problem(
        "There is no box called {name}; the boxes are {boxes}.",
        name=quoted(words[0]),
        boxes=_labels(BOXES),
    )


def _labels(boxes: Iterable[Box]) -> str:
    return ", ".join(map(label, boxes))


def check_upper(open_boxes: Collection[Box], upper: int) -> None:
    """The filled upper boxes must be able to make this sum. 63 may stand for anything above."""
    filled = [box for box in UPPER if box not in open_boxes]
    totals = upper_totals(frozenset(filled))
    if upper in totals or upper == BONUS_AT <= totals[-1]:
        return
    if not filled:
        raise Problem("Ones to Sixes are all open, so their sum is 0, not {upper}.", upper=upper)
    if upper > totals[-1]:
        raise Problem(
            "The filled upper boxes ({boxes}) make at most {most}, not {upper}.",
            boxes=_labels(filled),
            most=totals[-1],
            upper=upper,
        )
    raise Problem(
        "The filled upper boxes ({boxes}) can make {below} or {above}, but not {upper}.",
        boxes=_labels(filled),
        upper=upper,
        below=max(total for total in totals if total < upper),
        above=min(total for total in totals if total > upper),
    )
