"""What the command line asks the screens to do. Importing this is cheap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lanplay.engine import Game
    from lanplay.log.playback import Playback
    from lanplay.wire.charter import Setup


@dataclass(frozen=True)
class Lobby:
    pass


@dataclass(frozen=True)
class Host:
    rules: type[Game]
    setup: Setup
    bots: Sequence[str] = ()
    port: int = 0
    auto: str | None = None
    code: str | None = None
    """For a private table. Without one, a code is made up."""


@dataclass(frozen=True)
class Solo:
    rules: type[Game]
    setup: Setup
    bots: Sequence[str] = ()
    auto: str | None = None


@dataclass(frozen=True)
class Join:
    wanted: str | None
    wait_s: float = 10.0
    rules: type[Game] | None = None
    auto: str | None = None
    code: str | None = None


@dataclass(frozen=True)
class Watch:
    wanted: str | None
    wait_s: float = 10.0
    rules: type[Game] | None = None
    code: str | None = None


@dataclass(frozen=True)
class Resume:
    path: Path | None = None
    """None for the latest unfinished game."""
    rules: type[Game] | None = None
    auto: str | None = None


@dataclass(frozen=True)
class Replay:
    playback: Playback


Plan = Lobby | Host | Solo | Join | Watch | Resume | Replay
