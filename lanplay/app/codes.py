"""A private table's code: three words that English, French and Dutch spell alike."""

import re
import secrets
import unicodedata

from lanplay.text import Problem

# No word begins another, so a code reads the same without its dashes.
_WORDS = """
    album alibi atlas badminton baguette ballet banjo bikini bingo bison bonbon bonus bravo budget
    buffet bulldozer bunker cabaret cactus camping canyon casino chalet clown cobra cocktail
    concert condor coyote cricket croissant delta dessert diesel disco domino expert festival film
    folklore forum fruit gadget gala garage golf gong hamster hangar hockey horizon hotdog jackpot
    jaguar jazz jeep joker judo jungle karma ketchup kilo kimono koala laser lotus lynx machine
    marathon menu moment motel muffin ninja nylon oasis panda paprika parasol parking patio piano
    piranha pizza podium poker pollen pudding quiz radar radio record restaurant robot routine
    rugby safari sandwich sauna scanner scooter slalom slogan snowboard sofa sorbet sport sprint
    station studio sultan sushi talent tango taxi tempo tennis ticket toast trampoline tsunami
    tunnel turbo villa volume whisky yoga zigzag
"""
WORDS = tuple(_WORDS.split())
CODE_WORDS = 3
_TYPED_CHARS = 200
_CODE = f"({'|'.join(WORDS)})" * CODE_WORDS


class CodeTrouble(Problem):
    """The two sides do not have the same code. It is worded for the newcomer."""


def new_code() -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(CODE_WORDS))


def read_code(typed: str) -> str:
    """The code as `new_code` wrote it, whatever the case, accents and separators."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", typed[:_TYPED_CHARS]).casefold())
    words = re.fullmatch(_CODE, "".join(letters))
    if words is None or len(typed) > _TYPED_CHARS:
        raise Problem(
            "That code is wrong: a code is three words, like {example}; check the spelling.",
            example="taxi-panda-radio",
        )
    return "-".join(words.groups())
