"""A game that is one Python file, named on the command line."""

import codecs
import functools
import hashlib
import linecache
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from lanplay.engine import Game, RulesError
from lanplay.engine.definition import is_game, require_game
from lanplay.engine.fingerprint import fingerprint
from lanplay.text import Problem
from lanplay.text.names import fold, harmless

FILE_BYTES = 1024 * 1024
_PREFIX = "lanplay_file_"


def names_a_file(typed: str) -> bool:
    lowered = typed.strip().lower()
    return lowered.endswith(".py") or any(sign in lowered for sign in (".py:", "/", "\\"))


def load_game_file(path: str | os.PathLike[str]) -> type[Game]:
    """Run the file and return its game. `FILE.py:NAME` picks one of several."""
    typed, wanted = os.fspath(path).strip(), ""
    stem, colon, name = typed.rpartition(":")
    if colon and stem.lower().endswith(".py"):
        typed, wanted = stem, name
    shown = harmless(typed)[-200:]
    module = _run(Path(os.path.expanduser(typed)), shown)
    game = require_game(_choose(module, wanted, shown), shown)
    fingerprint(game)  # now, while the source that we hold is the one that ran
    return game


class GameLocation(NamedTuple):
    """How another process of ours can find a game. Pickling cannot, if it is from a file."""

    module: str
    file: str
    name: str


def locate(game: type[Game]) -> GameLocation:
    file = getattr(sys.modules.get(game.__module__), "__file__", None)
    return GameLocation(game.__module__, file or "", game.__qualname__)


def relocate(where: GameLocation) -> type[Game]:
    module = sys.modules.get(where.module) if where.module != "__main__" else None
    if module is None and where.module.startswith((_PREFIX, "__main__")):
        module = _run(Path(where.file), where.file)
    found = functools.reduce(getattr, where.name.split("."), module or import_module(where.module))
    return require_game(found, where.name)


def _read(path: Path, shown: str) -> bytes:
    if not os.path.isfile(path):
        raise Problem("There is no file {path}: check its name and folder.", path=shown)
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise Problem(
            "The file {path} cannot be read ({cause}).", path=shown, cause=error.strerror
        ) from None
    if len(data) > FILE_BYTES:
        raise Problem("The file {path} is too large for a game: the limit is 1 MiB.", path=shown)
    return data


def _decode(data: bytes, shown: str) -> str:
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell saves
            data = data.decode("utf-16").encode()
        if b"\0" not in data:
            return decode_source(data)
    except (SyntaxError, ValueError):
        pass
    raise Problem("The file {path} is not Python text: save it as UTF-8.", path=shown)


def _run(path: Path, shown: str) -> ModuleType:
    source, file = _decode(_read(path, shown), shown), str(path.resolve())
    # A name of its own, so that a game in random.py does not replace the standard library's.
    name = _PREFIX + hashlib.sha256(os.fsencode(file) + source.encode()).hexdigest()[:16]
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[file] = (len(source), None, lines, file)
    if name in sys.modules:
        return sys.modules[name]
    module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up there
    module.__file__ = file
    try:
        with redirect_stdout(sys.stderr):  # stdout may be carrying JSON lines
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise RulesError(shown, error) from None
    return module


def _choose(module: ModuleType, wanted: str, shown: str) -> type[Game]:
    values = vars(module).values()
    games = list(dict.fromkeys(v for v in values if is_game(v) and v.__module__ == module.__name__))
    # A class without a name is only a base for the others, unless it is all there is.
    games = [game for game in games if "name" in vars(game)] or games[-1:]
    if not games:
        raise Problem(
            "The file {path} holds no game: it needs a subclass of lanplay.Game.", path=shown
        )
    names = [harmless(str(getattr(game, "name", game.__name__))) for game in games]
    for game, name in zip(games, names, strict=True):
        if fold(wanted) in (fold(name), fold(game.__name__)) or (not wanted and len(games) == 1):
            return game
    raise Problem(
        "The file {path} holds {names}: name one, as in {path}:{first}.",
        path=shown,
        names=", ".join(names),
        first=names[0],
    )
