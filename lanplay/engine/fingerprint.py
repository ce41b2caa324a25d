"""One hash for a game's rules, equal on every platform and Python."""

import functools
import hashlib
import inspect
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from lanplay.engine.game import Game
from lanplay.text import Problem


@functools.cache
def fingerprint(game: type[Game]) -> bytes:
    """Covers the game and each game that it extends: by its `revision`, or else by its source."""
    texts: list[str] = []
    for part in game.__mro__:
        if part is Game or not issubclass(part, Game):
            continue
        # Not inherited: a subclass may play differently.
        revision = vars(part).get("revision")
        if revision is not None:
            texts.append(str(revision))
            break
        try:
            texts += map(_tidy, _sources(part))
        except (OSError, TypeError, ValueError, SyntaxError):
            raise Problem(
                "The source of {game} cannot be read: its author must give it a revision.",
                game=game.name,
            ) from None
    if not game.opens_hands:
        texts.append("opens_hands=False")
    return hashlib.sha256((f"{game.name}/" + "\0".join(texts)).encode()).digest()


def _sources(game: type[Game]) -> Iterator[str]:
    """Its module; or all of its package, since a rule may be a constant in any file of it."""
    module = sys.modules.get(game.__module__)
    folder, package = None, game.__module__
    while package:
        file = getattr(sys.modules.get(package), "__file__", None)
        if file and Path(file).name == "__init__.py" and Path(file).is_file():
            folder = Path(file).parent
        package = package.rpartition(".")[0]
    if folder is None:
        yield "".join(inspect.findsource(module or game)[0])
        return
    for path in sorted(folder.rglob("[!.]*.py"), key=Path.as_posix):
        yield decode_source(path.read_bytes())


def _tidy(source: str) -> str:
    """Without what editors change unasked: blank lines, and spaces at the end of a line."""
    return "\n".join(filter(None, (line.rstrip(" \t") for line in source.split("\n"))))
