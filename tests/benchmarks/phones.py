"""What a phone costs, in Chromium on one core: python -m tests.benchmarks.phones

It needs what tests/web/chromium needs. A terminal that joins the same table is timed beside it.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lanplay.web.peer import desk
from tests.net.bench import until
from tests.web.browsers import open_hall
from tests.web.tabs import MemoryDatabase, Tab

PHONE_HOST = 3
BROWSERS = 30
TABLE = 5
STEPS = 30
CROWD_S = 900
TICKS_PER_S = os.sysconf("SC_CLK_TCK")

SEATED = "state.table?.you && performance.now()"
FIRST_WORDS = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
# From the moment that a tap enters the browser, to the end of the next frame after its click.
TIME_TAPS = """
window.taps = [];
addEventListener("pointerup", ({ timeStamp }) => {
  requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - timeStamp)));
}, true);
"""


def cpu_s(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / TICKS_PER_S


def processes_of(browser):
    return browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]


def tab_mib(browser):
    """The largest renderer's proportional set: its own memory, and its part of what it shares."""
    tabs = (each["id"] for each in processes_of(browser) if each["type"] == "renderer")
    sizes = (re.search(r"Pss:\s+(\d+)", Path(f"/proc/{t}/smaps_rollup").read_text()) for t in tabs)
    return max(int(size[1]) for size in sizes) / 1024


def received_mb(hall):
    counter = "/sys/class/net/eth0/statistics/rx_bytes"
    return int(subprocess.check_output([*hall.lan.on(PHONE_HOST), "cat", counter])) / 1e6


def timed_visit(hall, context, url):
    browser = context.browser
    before_mb = received_mb(hall)
    before_s = {each["id"]: each["cpuTime"] for each in processes_of(browser)}
    phone = hall.tab(context, url)
    seated_ms = phone.until(SEATED)
    used_s = sum(each["cpuTime"] - before_s.get(each["id"], 0) for each in processes_of(browser))
    figures = {"first words (s)": phone.until(FIRST_WORDS) / 1000, "seated (s)": seated_ms / 1000}
    return phone, figures | {"CPU (s)": used_s, "on the wire (MB)": received_mb(hall) - before_mb}


def one_round(hall, server, core):
    """A first visit, a second, and a game of four with taps throughout its first shuffles."""
    opener = hall.terminal(2, "host", "rougaille", "--auto", "plain", "--bot-pause", 0.05)
    opener.wait("lobby")
    context = hall.profile(PHONE_HOST, TIME_TAPS, ["taskset", "--cpu-list", str(core)])
    url = f"{server.url}#name=kiwi&auto=plain"
    phone, first = timed_visit(hall, context, url)
    phone.page.wait_for_timeout(2500)  # the bytecode is kept a moment later
    phone.page.close()
    phone, again = timed_visit(hall, context, url)
    started_s = time.monotonic()
    hall.terminal(4, "join", "--auto", "plain").wait("lobby")
    terminal_s = time.monotonic() - started_s
    hall.terminal(5, "join", "--auto", "plain").wait("lobby")
    opener.send({"start": True})
    while not phone.page.evaluate("state.table.fairness?.shuffles >= 4"):
        phone.page.touchscreen.tap(2, 2)
        phone.page.wait_for_timeout(30)
    taps = phone.page.evaluate("taps")
    assert phone.digest() == opener.end()["digest"]
    figures = {f"first visit: {name}": value for name, value in first.items()}
    figures |= {f"second visit: {name}": value for name, value in again.items()}
    figures |= {"a terminal: seated (s)": terminal_s, "the tab (MiB)": tab_mib(context.browser)}
    figures |= {"a tap in a shuffle, median (ms)": median(taps), "the slowest tap (ms)": max(taps)}
    context.close()
    return figures


async def crowd(host):
    """The browser's own Python, thirty times over, under CPython. All play Chouffe at once."""
    tabs = [Tab(host, MemoryDatabase()) for _tab in range(BROWSERS)]
    tables = [tabs[at : at + TABLE] for at in range(0, BROWSERS, TABLE)]
    for number, tab in enumerate(tabs):
        await tab.desk.start({"name": f"player {number}"})
    for opener, *guests in tables:
        await opener.act("open", game="chouffe", seats=TABLE)
        room = (await opener.table())["room"]
        for guest in guests:
            await until(lambda guest=guest, room=room: room in str(guest.state.get("lobby")))
            await guest.act("pick", id=room)
    for tab in tabs:
        await tab.table(lambda table: table["board"])
        await tab.act("autopilot", bot="plain")
    for tab in tabs:
        table = await tab.table(lambda table: table["fairness"]["steps"] >= STEPS)
        assert {player["presence"] for player in table["players"]} == {"here"}
    frames = sum(isinstance(message, bytes) for tab in tabs for message in tab.sent)
    for tab in tabs:
        await tab.close()
    return frames


def with_a_crowd(hall, server):
    command = [*hall.lan.on(4), sys.executable, "-m", __spec__.name, "--crowd", server.url]
    before_s, started_s = cpu_s(server.process.pid), time.monotonic()
    frames = json.loads(subprocess.check_output(command))
    used_s, took_s = cpu_s(server.process.pid) - before_s, time.monotonic() - started_s
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    print(f"{BROWSERS} browsers' peers at tables of {TABLE}: {frames} frames in {took_s:.0f} s")
    print(f"the server: {used_s:.1f} s of CPU, {1000 * used_s / frames:.2f} ms a frame,", end=" ")
    print(f"at most {int(peak[1]) / 1024:.0f} MiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-crowd", action="store_true")
    parser.add_argument("--crowd", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.crowd:
        desk.PACE = 0
        print(asyncio.run(asyncio.wait_for(crowd(args.crowd.split("/")[2]), CROWD_S)))
        return
    *others, core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, others or [core])
    with tempfile.TemporaryDirectory() as folder, open_hall(folder) as hall:
        server = hall.serve(1)
        rounds = [one_round(hall, server, core) for _round in range(args.rounds)]
        for name in rounds[0] if rounds else ():
            values = sorted(each[name] for each in rounds)
            print(f"{name:36}{median(values):8.2f}   ({values[0]:.2f} to {values[-1]:.2f})")
        if not args.no_crowd:
            with_a_crowd(hall, server)
        print(f"load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
