"""The six files of other projects that a browser needs: Pyodide, and libsodium for JavaScript.

They are not part of Lanplay's package. Each is pinned by its hash, and one that does not have that
hash is treated as missing, wherever it was found.
"""

import hashlib
import os
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lanplay.store.files import read_whole, write_whole
from lanplay.store.home import Home
from lanplay.text import Problem

VARIABLE = "LANPLAY_RUNTIME"
PYODIDE = "pyodide@314.0.8"
SODIUM = "libsodium-sumo@0.8.4"

Runtime = Mapping[str, bytes]
"""The content of pinned files, by their names."""


@dataclass(frozen=True)
class Pin:
    """One file of an npm package."""

    package: str
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def fits(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


PINS = (
    Pin(
        PYODIDE,
        "pyodide.mjs",
        17_758,
        "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    ),
    Pin(
        PYODIDE,
        "pyodide.asm.mjs",
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    Pin(
        PYODIDE,
        "pyodide.asm.wasm",
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    Pin(
        PYODIDE,
        "pyodide-lock.json",
        119_077,
        "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    ),
    Pin(
        PYODIDE,
        "python_stdlib.zip",
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
    Pin(
        SODIUM,
        "dist/modules-sumo-esm/libsodium-sumo.mjs",
        413_353,
        "4c94708f7e78eac7a32b29e2ce0ff96f4bd599d78c129f27bf8a061e20776c8c",
    ),
)
EDITION = hashlib.sha256("".join(pin.sha256 for pin in PINS).encode()).hexdigest()[:12]
"""Names this very set of files, in the cache and in URLs."""


def find_runtime(home: Home) -> dict[str, bytes]:
    """What this computer has of the runtime: in `LANPLAY_RUNTIME`, and else in the cache."""
    found = read_folder(folder) if (folder := named_folder()) else {}
    return found if is_whole(found) else read_folder(cache_folder(home)) | found


def named_folder() -> Path | None:
    named = os.environ.get(VARIABLE, "").strip()
    return Path(os.path.expanduser(named)) if named else None


def is_whole(runtime: Runtime) -> bool:
    return all(pin.name in runtime for pin in PINS)


def cache_folder(home: Home) -> Path:
    return home.cache / f"runtime-{EDITION}"


def keep_runtime(home: Home, runtime: Runtime) -> None:
    with home.writing(home.cache), home.writing(folder := cache_folder(home)):
        for name, content in runtime.items():
            write_whole(folder / name, content, durable=False)


def read_folder(folder: Path) -> dict[str, bytes]:
    """The pinned files in a folder: in the archives of `npm pack`, unpacked, or side by side."""
    return {pin.name: content for pin, content in _candidates(folder) if pin.fits(content)}


def _candidates(folder: Path) -> Iterator[tuple[Pin, bytes]]:
    for pin in PINS:
        for path in (folder / pin.name, folder / "package" / pin.path):
            with suppress(Problem):
                yield pin, read_whole(path, pin.size)
    for package in (PYODIDE, SODIUM):
        wanted = {f"package/{pin.path}": pin for pin in PINS if pin.package == package}
        path = folder / f"{package.replace('@', '-')}.tgz"
        with suppress(OSError, EOFError, tarfile.TarError, zlib.error), tarfile.open(path) as tar:
            for member in tar:
                if member.name in wanted and (file := tar.extractfile(member)):
                    yield wanted[member.name], file.read(wanted[member.name].size + 1)
