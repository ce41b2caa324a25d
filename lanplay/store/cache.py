"""The results of games' slow work, kept on disk. Losing one only costs doing the work again.

A file is a line that names the format, a SHA-256 of the key and the result, and the result.
"""

import hashlib
import os
import re
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lanplay.engine import Game
from lanplay.engine.coach import Preparation, Progress
from lanplay.store.files import heading, read_whole, write_whole
from lanplay.store.home import Home
from lanplay.text import Problem

FORMAT = heading("cache", 1)
MOST_BYTES = 64 * 2**20
MOST_FILES = 16
"""How many results are kept. Each value of an option may have one, so the oldest make room."""
SCRAP_AGE_S = 3600
"""A draft this old was left by a process that was killed."""

_one_at_a_time = threading.Lock()


def is_prepared(game: type[Game], options: Mapping[str, int]) -> bool:
    """Whether this process can give hints, reviews and the best bots' moves without a wait."""
    work = game.preparation(options)
    return work is None or work.ready


def prepare(game: type[Game], options: Mapping[str, int], progress: Progress | None = None) -> None:
    """Load the game's slow work, or do it and keep it. Only doing it is reported to `progress`."""
    work = game.preparation(options)
    if work is None or work.ready:
        return
    if not re.fullmatch(r"[A-Za-z0-9-]{1,100}", work.key):
        raise ValueError(f"the key {work.key!r} must be 1 to 100 letters, digits and dashes")
    with _one_at_a_time:
        if work.ready:
            return
        with suppress(ValueError, Problem):
            work.adopt(_read(work))
            return
        result = work.compute(progress or (lambda share: None))
        with suppress(Problem):
            _write(work, result)


def result_of(game: type[Game], options: Mapping[str, int], progress: Progress) -> bytes:
    """The result of the game's slow work, for another computer to adopt. Empty if it has none."""
    prepare(game, options, progress)
    if (work := game.preparation(options)) is None:
        return b""
    with suppress(ValueError, Problem):
        return _read(work)
    return work.compute(progress)


def _path(work: Preparation) -> Path:
    return Home.find().cache / f"{work.key}.cache"


def _header(work: Preparation, result: bytes) -> bytes:
    digest = hashlib.sha256(work.key.encode() + b"\n")
    digest.update(result)
    return FORMAT + digest.digest()


def _read(work: Preparation) -> bytes:
    content, start = read_whole(_path(work), MOST_BYTES), len(_header(work, b""))
    result = content[start:]
    if content[:start] != _header(work, result):
        raise ValueError("the cache is damaged, or of another version")
    return result


def _write(work: Preparation, result: bytes) -> None:
    path = _path(work)
    with Home.find().writing(path.parent):
        write_whole(path, _header(work, result) + result, durable=False)
        _tidy(path.parent)


def _tidy(folder: Path) -> None:
    """Delete the oldest results, and any drafts that were abandoned."""
    for old in sorted(folder.glob("*.cache"), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink()
    for draft in folder.glob("*.draft"):
        if os.path.getmtime(draft) < time.time() - SCRAP_AGE_S:
            draft.unlink()
