"""What `verify` and `replay` share: from a file's name to a record and its rules."""

import argparse
import os
from pathlib import Path

from lanplay.cli import flags
from lanplay.engine import Game
from lanplay.games.catalogue import game_for
from lanplay.log.record import Record, read_record
from lanplay.store.records import load_record_bytes
from lanplay.text import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("a record, from any player of the game"))
    flags.add_game_file(parser)


def open_record(args: argparse.Namespace) -> tuple[Record, type[Game]]:
    # Windows' shells leave a tilde as it is.
    record = read_record(load_record_bytes(Path(os.path.expanduser(args.file))))
    return record, game_for(record.setup.game, record.setup.fingerprint, flags.given_game(args))
