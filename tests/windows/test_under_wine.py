"""The Windows build, driven from Linux: at a console, and at a table with Linux peers.

`.ci/windows` sets Wine up for these. The Windows laptop is host 1 of a private LAN. The console
of Wine 8 passes on neither a lone Esc nor a Ctrl-C that comes during a read, so those are not here.
"""

import os
import subprocess

import pytest

from tests.lan.party import OPENING_MOVES, Party, finish, play
from tests.support.lan import Lan
from tests.support.peers import lanplay, objects
from tests.support.terminal import LOOPBACK, Terminal

PYTHON = os.environ.get("LANPLAY_WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="needs the Wine that .ci/windows sets up")
# Wine makes no usable handle of a file as standard error, so that goes through a pipe.
WINDOWS = ["bash", "-c", 'exec "$@" 2> >(cat >&2)', "-", "wine", PYTHON, "-m", "lanplay"]


@pytest.fixture(scope="module")
def lan():
    """Wine's sockets are made by its server, so that has to run on the same host."""
    quiet = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    with Lan(3) as lan:
        try:
            for words in (["wineserver", "--persistent"], ["wineboot", "--init"]):
                subprocess.run([*lan.on(1), *words], check=True, **quiet)
            yield lan
        finally:
            for flag in ("--kill", "--wait"):
                subprocess.run([*lan.on(1), "wineserver", flag], **quiet)


def on_windows(home):
    return {"program": WINDOWS, "home": home, "env": {"LANPLAY_HOME": f"Z:{home}"}}


def console(lan, home, *words):
    program = [*lan.on(1), "wine", PYTHON, "-m", "tests.windows.under_wine"]
    return Terminal(*words, **on_windows(home) | {"program": program})


def test_windows_opens_a_table_that_linux_finds_plays_and_verifies(lan, peers, tmp_path):
    party = Party(lan, peers)
    words = ("--players", 3, "--table", "Soirée")
    opener = party.host(1, "chouffe", *words, name="Zoé", **on_windows(tmp_path / "Zoé"))
    table = [opener, party.join(2, "soiree"), party.join(3)]
    finish([peer for peer in table if peer.wait("start")])
    assert "Zoé" in table[1].wait("start")["players"]
    [record] = opener.home.glob("records/*")
    assert objects(lanplay("verify", record, "--json"))[-1]["valid"]


def test_windows_finds_a_linux_table_is_killed_and_resumes_its_hand(lan, peers, tmp_path):
    party, how = Party(lan, peers), on_windows(tmp_path / "windows")
    opener = party.host(2, "rougaille", "--players", 3, "--patience", 600)
    guest, other = party.join(1, **how), party.join(3)
    play([opener, guest, other], OPENING_MOVES["rougaille"])
    guest.kill()
    opener.wait("away", player=guest.name)
    again = party.start(1, "resume", name=guest.name, **how)
    opener.wait("back", player=guest.name)
    finish([opener, again, other])


def test_a_name_typed_at_a_console_under_plain_is_kept_as_typed(lan, tmp_path):
    with console(lan, tmp_path, "--plain", *LOOPBACK) as screen:
        screen.wait_for("What is your name?")
        screen.press("Zoé Łucja", "enter")
        screen.wait_for("Type help for the commands")
    assert 'name = "Zoé Łucja"' in (tmp_path / "settings.toml").read_text("utf-8")


def test_the_screens_take_an_emoji_and_alt_backspace(lan, tmp_path):
    with console(lan, tmp_path, *LOOPBACK) as screen:
        screen.wait_for("What is your name?")
        screen.press("Zoé 🎲 oups", "\x1b\x7f", "backspace")
        screen.wait_until(lambda: "Zoé" in screen.text and "oups" not in screen.text)
        screen.press("enter")
        screen.wait_for("you are Zoé")
    assert 'name = "Zoé 🎲"' in (tmp_path / "settings.toml").read_text("utf-8")


STALLED_READER = """
import os, signal, subprocess, sys, threading, time
unread, output = os.pipe()
threading.Thread(target=os.write, args=(output, bytes(1 << 20)), daemon=True).start()
words = [sys.executable, "-m", "lanplay", "solo", "chouffe", "--json"]
game = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=output)
signal.signal(signal.SIGINT, lambda *frame: None)
journals = os.path.join(os.environ["LANPLAY_HOME"], "journals")
while not (os.path.isdir(journals) and any(e.stat().st_size > 99 for e in os.scandir(journals))):
    time.sleep(0.05)
print("stalled", flush=True)
print("ended with", game.wait(), flush=True)
os._exit(0)
"""


def test_ctrl_c_ends_a_process_whose_output_nobody_reads(lan, tmp_path):
    program = [*lan.on(1), "wine", PYTHON, "-c", STALLED_READER]
    with Terminal(**on_windows(tmp_path) | {"program": program}) as screen:
        screen.wait_for("stalled")
        screen.press("ctrl-c")
        screen.wait_for("ended with 1")
