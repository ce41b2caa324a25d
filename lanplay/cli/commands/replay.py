"""`lanplay replay`: a finished game again, with the hidden cards laid open."""

import argparse
from pathlib import Path

from lanplay.cli import flags, fronts, output, reading
from lanplay.cli.jsonl import events
from lanplay.log.playback import Playback
from lanplay.text import Message, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("a record, from any player of the game"))
    flags.add_game_file(parser)
    flags.add_plain(parser)


def run(args: argparse.Namespace) -> int:
    with output.stdout_reserved():
        record, rules = reading.open_record(args.file, args)
        playback = Playback(record, rules)
    if not args.json:
        return fronts.show(playback, args)
    verdict, path = playback.verdict, str(Path(args.file).absolute())
    lines = [
        events.start(rules.name, verdict.players, None, record.setup.options, verdict.protocol)
    ]
    partings = {parting.player: parting for parting in verdict.partings}
    people = {chair.peer: chair.name for chair in record.charter.chairs if not chair.bot}
    owners = {chair.name: people[chair.peer] for chair in record.charter.chairs}
    for _at, event in playback.story():
        if event["event"] == "left" and (parting := partings.get(owners[event["player"]])):
            lines.append(events.left(event["player"], parting.cause, parting.reason))
        else:
            lines.append(event)
    if verdict.outcome is not None:
        seeds = verdict.false_seeds, verdict.missing_seeds
        lines.append(events.end(verdict.outcome, verdict.digest, path, *seeds))
    elif verdict.standstill is not None:
        lines.append(events.notice(Message("This game is unfinished, and has no result.")))
    elif verdict.cheat is not None:
        lines.append(events.cheat(verdict.cheat, path))
    output.emit(lines)
    return 0
