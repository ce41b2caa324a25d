"""Replays, and choosing one."""

import time
from pathlib import Path

from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from lanplay.store.records import load_record_bytes, record_paths
from lanplay.text import Problem, _
from lanplay.text.names import harmless
from lanplay.tui.draw.table import listed
from lanplay.tui.evening import Evening
from lanplay.tui.hindsight import Hindsight, load_playback
from lanplay.tui.pages.dialogs import Menu, Wait
from lanplay.tui.pages.replay import ReplayPage

RECENT = 30


async def replay(evening: Evening, playback: Playback, hindsight: Hindsight | None = None) -> None:
    async def given() -> Playback:
        return playback

    if not playback.scenes:
        raise Problem("That game ended before its first move, so there is nothing to replay.")
    own = hindsight or Hindsight(evening, given)
    try:
        await evening.stage.show(ReplayPage(evening, playback, own))
    finally:
        if hindsight is None:
            own.close()


async def replay_recent(evening: Evening) -> None:
    paths = record_paths(evening.home)[::-1][:RECENT]
    items = [(label, path) for path in paths if (label := _label(path))]
    if not items:
        raise Problem("There is no finished game here yet: play one first.")
    path = await evening.stage.ask(Menu(_("Which game do you want to see again?"), items))
    if path is not None:
        work = evening.aside(lambda _progress: load_playback(path))
        await replay(evening, await evening.wait(Wait(_("Checking the record")), work))


def _label(path: Path) -> str:
    try:
        record = read_record(load_record_bytes(path))
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    except (Problem, OSError):
        return ""
    return harmless(f"{when}  {record.setup.game}  {listed(record.summary.players, 36)}")
