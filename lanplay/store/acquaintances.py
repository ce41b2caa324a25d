"""Which keys have played here under which names, so that a borrowed name can be pointed out.

After the heading, each line is a key in hex, a space and a name. The file is only ever a help:
if it cannot be read or written, play goes on.
"""

from contextlib import suppress
from pathlib import Path

from lanplay.store import files
from lanplay.store.home import Home
from lanplay.text import Problem
from lanplay.text.names import fold

KIND, VERSION = "acquaintances", 1
MOST_LINES = 2000
MOST_BYTES = 2**20


def has_new_key(home: Home, name: str, identity: bytes) -> bool:
    """Whether this name has played here before, but never with this key."""
    with suppress(Problem):
        keys = [key for key, known in _read(home) if known == fold(name)]
        return bool(keys) and identity.hex() not in keys
    return False


def remember(home: Home, name: str, identity: bytes) -> None:
    """Note that this name has played here with this key."""
    acquaintance = (identity.hex(), fold(name))
    with suppress(Problem):
        if acquaintance in _read(home):
            return
        with home.locked():
            kept = list(dict.fromkeys([*_read(home), acquaintance]))[-MOST_LINES:]
            lines = "".join(f"{key} {known}\n" for key, known in kept).encode()
            files.write_whole(_path(home), files.heading(KIND, VERSION) + lines, durable=False)


def _path(home: Home) -> Path:
    return home.path / "acquaintances"


def _read(home: Home) -> list[tuple[str, str]]:
    path = _path(home)
    try:
        content = files.read_whole(path, MOST_BYTES)
    except Problem:
        return []
    body = files.after_heading(path, content, KIND, VERSION) or b""
    lines = (line.decode(errors="replace").partition(" ") for line in body.splitlines())
    return [(key, name) for key, _space, name in lines if len(key) == 64]
