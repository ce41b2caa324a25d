"""docs/security.md, the gallery and the tests of its fates all speak of the same cheats."""

import re

from examples.cheats.crook import Crook, Fate
from examples.cheats.gallery import CHEATS, EXAMPLES
from tests.cheats import fates

PAGE = (EXAMPLES.parent / "docs" / "security.md").read_text(encoding="utf-8")


def word_for(fate):
    return fate.name.lower().replace("_", " ")


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_the_page_has_every_cheat_with_what_it_tries_and_what_becomes_of_it():
    rows = re.findall(r'^\| `([a-z-]+)` \| (.+) \| ([a-z ]+)(?:: "(.+)")? \|$', PAGE, re.MULTILINE)
    assert rows == [
        (name, cheat.__doc__, word_for(cheat.fate), fates.PROVEN.get(name, ""))
        for name, cheat in CHEATS.items()
    ]


def test_the_page_explains_every_fate():
    assert re.findall(r"^\| ([a-z ]+) \| [^a-z][^|]+ \|$", PAGE, re.MULTILINE) == [
        word_for(fate) for fate in Fate
    ]


def test_the_commands_on_the_page_name_real_cheats():
    names = set(re.findall(r"^python examples/cheats ([a-z-]+)", PAGE, re.MULTILINE))
    assert {"all"} < names <= {"all", *CHEATS}


def test_every_cheat_that_is_written_is_in_the_gallery_and_has_its_fate_tested():
    written = [each for each in descendants(Crook) if each.__module__.startswith("examples.")]
    assert {each.name for each in written if "name" in vars(each)} == CHEATS.keys()
    tested = {name: fate for fate in Fate for name in getattr(fates, fate.name)}
    assert tested == {name: cheat.fate for name, cheat in CHEATS.items()}
