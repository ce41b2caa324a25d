"""Where the runtime is looked for. Six small files stand in for it, and every source is our own."""

import hashlib
import io
import os
import sys
import tarfile
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lanplay.store.home import Home
from lanplay.text import Problem
from lanplay.web.server import fetch, runtime
from lanplay.web.server.checkup import examine_serving
from lanplay.web.server.fetch import fetch_runtime
from lanplay.web.server.runtime import cache_folder, find_runtime, keep_runtime
from lanplay.web.server.site import Asset
from tests.net.bench import HERE
from tests.support.peers import lanplay, objects
from tests.web.tabs import start_server

FILES = {pin.name: pin.name.encode() * 9 for pin in runtime.PINS}
PINS = [
    replace(pin, size=len(FILES[pin.name]), sha256=hashlib.sha256(FILES[pin.name]).hexdigest())
    for pin in runtime.PINS
]
WASM = "pyodide.asm.wasm"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_words):
        pass


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """An empty folder on a server of our own, in place of the internet. There is no npm."""
    for module in (runtime, fetch):
        monkeypatch.setattr(module, "PINS", PINS)
    monkeypatch.setattr(fetch, "LOOK_S", 0)
    (folder := tmp_path / "mirror").mkdir()
    with ThreadingHTTPServer((HERE, 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("LANPLAY_MIRROR", f"http://{HERE}:{server.server_port}/")
        monkeypatch.setenv("no_proxy", HERE)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.delenv("LANPLAY_RUNTIME", raising=False)
        yield folder
        server.shutdown()


def fill(mirror, files):
    for pin in PINS:
        (path := mirror / pin.package / pin.path).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[pin.name])


def pack(folder, files):
    """As `npm pack` leaves them."""
    for package in (runtime.PYODIDE, runtime.SODIUM):
        with tarfile.open(folder / f"{package.replace('@', '-')}.tgz", "w:gz") as tar:
            for pin in (pin for pin in PINS if pin.package == package):
                member = tarfile.TarInfo(f"package/{pin.path}")
                member.size = len(files[pin.name])
                tar.addfile(member, io.BytesIO(files[pin.name]))


async def test_it_is_fetched_once_with_progress_and_then_found_in_the_cache(bench, mirror):
    fill(mirror, FILES)
    shares = []
    assert await fetch_runtime(bench.home, HERE, shares.append) == FILES
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 6
    assert find_runtime(bench.home) == FILES


@pytest.mark.parametrize("wrong", [b"", FILES[WASM][::-1], FILES[WASM] * 1000])
async def test_a_download_with_the_wrong_hash_is_not_kept(bench, mirror, wrong):
    fill(mirror, FILES | {WASM: wrong})
    with pytest.raises(Problem, match="lanplay serve --fetch"):
        await fetch_runtime(bench.home, HERE, print)
    assert find_runtime(bench.home) == {}


def test_a_file_that_was_changed_in_the_cache_or_in_an_archive_is_missing(tmp_path, monkeypatch):
    home, rest = Home.find(), {name: FILES[name] for name in FILES.keys() - {WASM}}
    keep_runtime(home, FILES)
    (cache_folder(home) / WASM).write_bytes(FILES[WASM][::-1])
    assert find_runtime(home) == rest
    monkeypatch.setenv("LANPLAY_RUNTIME", str(tmp_path))
    pack(tmp_path, FILES | {WASM: FILES[WASM] + b"!"})
    assert find_runtime(home) == rest
    pack(tmp_path, FILES)
    assert find_runtime(home) == FILES
    next(tmp_path.glob("pyodide*.tgz")).write_bytes(b"not an archive")
    assert find_runtime(home) == rest


async def test_a_named_folder_that_lacks_a_file_is_named_in_the_sentence(bench, monkeypatch):
    monkeypatch.setenv("LANPLAY_RUNTIME", str(bench.home.path / "nowhere"))
    with pytest.raises(Problem, match=r"nowhere.*pyodide.mjs.*npm pack pyodide@"):
        await fetch_runtime(bench.home, HERE, print)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
async def test_the_user_s_npm_is_asked_before_the_internet(bench, tmp_path):
    pack(tmp_path, FILES)
    (npm := tmp_path / "npm").write_text(f'#!/bin/sh\nPATH={os.defpath} cp "{tmp_path}"/*.tgz .\n')
    npm.chmod(0o755)
    assert await fetch_runtime(bench.home, HERE, print) == FILES


async def test_a_neighbour_that_serves_supplies_it_and_the_doctor_names_both(
    bench, site, monkeypatch
):
    monkeypatch.setattr(fetch, "LOOK_S", 60)
    for name, content in FILES.items():
        path = f"/runtime-{runtime.EDITION}/{name}"
        monkeypatch.setitem(site._assets, path, Asset.of(name, content))
    server = await start_server(bench, site)
    assert await fetch_runtime(bench.home, HERE, print) == FILES
    while len(findings := await examine_serving(bench.home, HERE, 1.3)) < 2:
        pass
    assert [str(finding.message) for finding in findings] == [
        "This computer has the runtime for phones.",
        f"Phones can open {server.urls()[0]}",
    ]


def test_without_a_runtime_or_a_source_the_command_says_what_to_do():
    done = lanplay("serve", "--json", "--interface", HERE)
    [error] = objects(done)
    assert done.returncode == 1 and "`lanplay serve --fetch` where there is" in error["message"]
