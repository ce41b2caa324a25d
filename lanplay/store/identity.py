"""The lasting key by which other players recognise this user."""

import os
from contextlib import suppress
from pathlib import Path

from lanplay import system
from lanplay.store import files
from lanplay.store.home import Home
from lanplay.text import Problem
from lanplay.wire.keys import SECRET_BYTES, Signer

KIND, VERSION = "identity", 1
MOST_BYTES = 1024


def load_identity(home: Home) -> Signer:
    """This user's key, made on first use. Peers that start together in one home get the same."""
    path = home.path / "identity"
    if not os.path.exists(path):
        with home.locked():
            if not path.exists():
                secret = os.urandom(SECRET_BYTES).hex().encode()
                files.write_whole(path, files.heading(KIND, VERSION) + secret + b"\n")
    system.keep_private(path)
    return Signer(_read_secret(path))


def _read_secret(path: Path) -> bytes:
    digits = files.after_heading(path, files.read_whole(path, MOST_BYTES), KIND, VERSION)
    with suppress(ValueError):
        secret = bytes.fromhex((digits or b"").decode())
        if len(secret) == SECRET_BYTES:
            return secret
    raise Problem(
        "Your key in {path} is damaged: restore that file, or delete it to get a new key.",
        path=path,
    )
