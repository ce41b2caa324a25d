"""The files that a server hands out. All are read at its start, so no path reaches the disk."""

import gettext
import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lanplay.text.messages import CATALOGUES, LANGUAGES
from lanplay.web.server import bundle
from lanplay.web.server.runtime import EDITION, Runtime

FOLDER = Path(__file__).parents[1]
PAGES = {"/": "page/index.html", "/screen": "page/screen.html"}
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".archive": "application/octet-stream",
}
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "connect-src 'self' ws:; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""`ws:` lets a page move to another server. No text can become a script or a style."""
FOR_GOOD = "max-age=31536000, immutable"
FOR_AN_EVENING = "max-age=43200"
"""With its server dead, a page can still be opened again, and finish through another."""
FIRST_MODULES = 170
"""About how many modules a browser imports before its first screen, for the progress bar."""
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
_STATIC = re.compile(r"/static-[0-9a-f]+/")


@dataclass(frozen=True)
class Asset:
    """One file, ready to send."""

    kind: str
    packed: bytes
    """In gzip's format."""
    caching: str = FOR_GOOD

    @cached_property
    def plain(self) -> bytes:
        """Every browser takes gzip, so this is seldom needed."""
        return gzip.decompress(self.packed)

    @classmethod
    def of(cls, name: str, content: bytes, caching: str = FOR_GOOD) -> "Asset":
        return cls(TYPES[Path(name).suffix], gzip.compress(content, 6, mtime=0), caching)


class Site:
    """Making one takes a second or two. `runtime` must have been checked against its pins."""

    def __init__(self, runtime: Runtime) -> None:
        archive = bundle.archive_of(bundle.python_files(runtime["python_stdlib.zip"]))
        files = {"python.archive": archive, "empty.zip": _EMPTY_ZIP, **_own_files()}
        files |= {f"words/{code}.json": _words(code) for code in LANGUAGES}
        self.build = hashlib.sha256(bundle.archive_of(files)).hexdigest()[:12]
        """It changes whenever any file does, and is in their URLs, so they can be kept for good."""
        manifest = {
            "build": self.build,
            "runtime": f"/runtime-{EDITION}/",
            "archiveBytes": len(archive),
            "library": bundle.LIBRARY,
            "modules": FIRST_MODULES,
        }
        files["manifest.json"] = json.dumps(manifest).encode()
        static = f"/static-{self.build}/"
        self._assets = {static + name: Asset.of(name, content) for name, content in files.items()}
        for name, content in runtime.items():
            self._assets[f"/runtime-{EDITION}/{name}"] = Asset.of(name, content)
        for path, name in PAGES.items():
            page = files[name].replace(b'"/static/', f'"{static}'.encode())
            self._assets[path] = Asset.of(name, page, FOR_AN_EVENING)

    def find(self, target: str) -> Asset | None:
        """The file that a request asks for.

        A page that was kept from an earlier build gets today's files, and then reloads itself.
        """
        path = target.partition("?")[0]
        if found := self._assets.get(path) or self._assets.get(path.removesuffix("/").lower()):
            return found
        if older := _STATIC.match(path):
            found = self._assets.get(f"/static-{self.build}/{path[older.end() :]}")
        return found and Asset(found.kind, found.packed, "no-store")


def _own_files() -> dict[str, bytes]:
    paths = sorted(path for name in ("page", "seam") for path in (FOLDER / name).rglob("*"))
    served = (path for path in paths if path.suffix in TYPES and path.is_file())
    return {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in served}


def _words(language: str) -> bytes:
    """A catalogue for seam/words.js. A sentence with plural forms has a NUL after its key."""
    catalogue = gettext.translation("lanplay", CATALOGUES, [language], fallback=True)
    entries: dict[str | tuple[str, int], str] = vars(catalogue).get("_catalog", {})
    words: dict[str, object] = {}
    for key, text in entries.items():
        if isinstance(key, tuple):
            words[f"{key[0]}\0"] = [entries[key[0], 0], entries[key[0], 1]]
        elif key:
            words[key] = text
    return json.dumps(words, ensure_ascii=False).encode()
