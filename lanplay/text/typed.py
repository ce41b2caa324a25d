"""Reads what people type: the name of a thing, a number, a time, a yes or a no, a language.

Every front end and the settings read through here, so that what works in one place works in all.
A player may type in any of Lanplay's languages, whichever one is on the screen.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from lanplay.text.messages import Problem, translations
from lanplay.text.names import fold, harmless

T = TypeVar("T")

MOST_CHARS = 1000
"""Anything longer is the name of nothing."""
QUOTED_CHARS = 40
MOST_SECONDS = 24 * 3600

_QUOTES = "\"'`“”„‘’«»"
_ACCENTS = range(0x300, 0x370)  # Those of other scripts make different letters, and so they stay.
_PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "`": ""}
_UNACCENT = dict.fromkeys(_ACCENTS) | str.maketrans(_PLAIN_LETTERS)

_LANGUAGE_NAMES = {
    "en": ("en", "eng", "English", "anglais", "Engels"),
    "fr": ("fr", "fra", "fre", "French", "français", "Frans"),
    "nl": ("nl", "nld", "dut", "Dutch", "néerlandais", "Nederlands", "Flemish", "Vlaams"),
}
_SWITCH_NAMES = {
    True: ("true", "yes", "y", "on", "1", "vrai", "activé", "aan", "waar"),
    False: ("false", "no", "n", "off", "0", "faux", "désactivé", "uit", "onwaar"),
}
_UNIT_NAMES = {
    3600: ("h", "hr", "hrs", "hour", "hours", "heure", "heures", "u", "uur", "uren"),
    60: ("m", "mn", "mns", "min", "mins", "minute", "minutes", "minuut", "minuten"),
    1: ("s", "sec", "secs", "second", "seconds", "seconde", "secondes", "seconden"),
}
_AMOUNT = r"(\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})(?![\d.,])"


def loose(text: str) -> str:
    """A key under which `Carré`, `carre` and `« CARRE ! »` are the same word.

    Punctuation between digits stays, since `1.5` is not `15`.
    """
    letters = unicodedata.normalize("NFKD", fold(text)).translate(_UNACCENT)
    return "".join(
        sign
        for at, sign in enumerate(letters)
        if unicodedata.category(sign)[0] not in "PZ"
        or (letters[at - 1 : at].isdigit() and letters[at + 1 : at + 2].isdigit())
    )


def quoted(typed: object) -> str:
    """What was typed, made short and harmless enough to repeat in a refusal."""
    return harmless(str(typed)[:MOST_CHARS])[:QUOTED_CHARS]


def matches(typed: str, names: Mapping[T, Iterable[str]]) -> list[T]:
    """The things that the text names best: none, one, or several if it is ambiguous.

    `names` gives each thing's names. An exact name beats one in another letter case, which beats
    one that differs in accents, quotes or punctuation, which beats a name's translation. So
    `Zoe` and `Zoé` can both be named, and either does for the other where it is alone.
    """
    if len(typed) > MOST_CHARS:
        return []
    known = {thing: list(spellings) for thing, spellings in names.items()}

    def alike(key: Callable[[str], str], forms: Callable[[str], Iterable[str]]) -> list[T]:
        wanted = key(typed)
        return [
            thing
            for thing, spellings in known.items()
            if wanted and any(key(form) == wanted for name in spellings for form in forms(name))
        ]

    for key in (str.strip, fold, loose):
        if found := alike(key, lambda name: [name]):
            return found
    return alike(loose, translations)


def choose(typed: str, names: Mapping[T, Iterable[str]]) -> T | None:
    """The one thing that the text names, or None. Raises `Problem` if it names several.

    The refusal calls each thing by its first name, which should be the one on the screen.
    """
    known = {thing: list(spellings) for thing, spellings in names.items()}
    found = matches(typed, known)
    if len(found) > 1:
        raise Problem(
            "{typed} could mean any of these: {names}. Type the one that you mean.",
            typed=quoted(typed),
            names=", ".join(harmless(known[thing][0]) for thing in found),
        )
    return found[0] if found else None


def choose_name(typed: str, names: Iterable[str]) -> str | None:
    """Like `choose`, among things that have one name each."""
    return choose(typed, {name: [name] for name in names})


def has_words(text: str, typed: str) -> bool:
    """Whether each typed word occurs somewhere in the text, as a search wants to know."""
    return all(loose(word) in loose(text) for word in typed.split())


def read_switch(typed: str) -> bool | None:
    """Yes or no, or None if it is neither."""
    return choose(typed, _SWITCH_NAMES) if "-" not in typed else None


def read_language(typed: str) -> str | None:
    """The code of one of our languages, from its name or from a tag like `fr_BE.UTF-8`."""
    return choose(re.split(r"[-_.(]", typed)[0], _LANGUAGE_NAMES)


def read_number(typed: str, least: int, most: int) -> int:
    """A whole number within its bounds. Spaces may group its thousands."""
    digits = re.sub(r"(?<=\d) (?=\d{3}\b)", "", _bare(typed)).removesuffix(".")
    if re.fullmatch(r"[-+]?\d{1,40}(_\d{1,40})*", digits) and least <= int(digits) <= most:
        return int(digits)
    raise Problem(
        "{typed} is not a whole number from {least} to {most}.",
        typed=quoted(typed),
        least=least,
        most=most,
    )


def read_seconds(typed: str, most: int = MOST_SECONDS) -> float:
    """A length of time: `90`, `1,5`, `30 seconds`, `2mn`, `1m30`, `1 h 15` or `1:30`."""
    text = _bare(typed).casefold()
    seconds = _clock_seconds(text) if ":" in text else _spelled_seconds(text)
    if seconds is None or seconds > most:
        raise Problem(
            "{typed} is not a number of seconds from 0 to {most}, or a time like 2min or 1:30.",
            typed=quoted(typed),
            most=most,
        )
    return seconds


def _bare(typed: str) -> str:
    """Plain digits and spaces, without the quotes that some shells leave around a value."""
    if len(typed) > MOST_CHARS:
        return ""
    return unicodedata.normalize("NFKC", harmless(typed)).strip(" " + _QUOTES)


def _clock_seconds(text: str) -> float | None:
    """Minutes and seconds as a timer shows them, perhaps with hours in front."""
    if not re.fullmatch(r"\d{1,4}(:[0-5]\d){1,2}", text):
        return None
    return float(sum(int(part) * 60**place for place, part in enumerate(text.split(":")[::-1])))


def _spelled_seconds(text: str) -> float | None:
    """Amounts whose units get smaller. The last may lack its unit, which is then the next one."""
    part = re.compile(_AMOUNT + r"\s*(?:([a-z]+)\.?)?\s*(?:(?:and|et|en) (?=\d))?")
    total, at, previous = 0.0, 0, 0
    while found := part.match(text, at):
        if found[2]:
            unit = next((size for size, names in _UNIT_NAMES.items() if found[2] in names), 0)
        else:
            unit = previous // 60 if previous else 1
        if not unit or (previous and unit >= previous):
            return None
        total += float(found[1].replace(",", ".")) * unit
        at, previous = found.end(), unit
    return total if text and at == len(text) else None
