"""`lanplay replay`: a finished game again, with the hidden cards laid open."""

import argparse
from pathlib import Path

from lanplay.cli import flags, fronts, output, reading
from lanplay.cli.jsonl import events
from lanplay.log.playback import Playback


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reading.add_arguments(parser)
    flags.add_plain(parser)


def run(args: argparse.Namespace) -> int:
    with output.stdout_reserved():
        record, rules = reading.open_record(args)
        playback = Playback(record, rules)
    if not args.json:
        return fronts.show(playback, args)
    verdict, path = playback.verdict, str(Path(args.file).absolute())
    lines = [events.start(rules.name, verdict.players, None, record.setup.options)]
    lines += [event for _at, event in playback.story()]
    if verdict.cheat is not None:
        lines.append(events.cheat(verdict.cheat, path))
    elif verdict.outcome is not None:
        seeds = verdict.false_seeds, verdict.missing_seeds
        lines.append(events.end(verdict.outcome, verdict.digest, path, *seeds))
    output.emit(lines)
    return 0
