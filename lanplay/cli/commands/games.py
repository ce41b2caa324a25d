"""`lanplay games`: the installed games, with their options and bots."""

import argparse
from collections.abc import Iterator
from dataclasses import asdict

from lanplay.cli import output
from lanplay.engine import Game
from lanplay.engine.setup import bots_of, title_of
from lanplay.games.catalogue import broken_games, installed_games
from lanplay.text import _, ngettext
from lanplay.text.names import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has no flags of its own."""


def run(args: argparse.Namespace) -> int:
    games, broken = installed_games(), broken_games()
    if args.json:
        output.emit(map(_as_json, games))
        output.emit(
            {"event": "broken", "game": name, "message": problem.message.english}
            for name, problem in broken.items()
        )
    else:
        print("\n\n".join("\n".join(_as_lines(game)) for game in games), flush=True)
    for problem in broken.values():
        output.report(problem, as_json=False)
    return 0


def _as_json(game: type[Game]) -> dict[str, object]:
    return {
        "event": "game",
        "game": game.name,
        "title": game.title or game.name,
        "summary": game.summary,
        "players": {"least": game.players[0], "most": game.players[-1]},
        "options": [asdict(option) for option in game.options],
        "bots": list(bots_of(game)),
    }


def _as_lines(game: type[Game]) -> Iterator[str]:
    least, most = game.players[0], game.players[-1]
    players = _("{least} to {most} players", least=least, most=most)
    if least == most:
        players = ngettext("{count} player", "{count} players", least)
    yield f"{game.name}: {title_of(game)}, {players}"
    if game.summary:
        yield f"  {_(game.summary)}"
    yield "  " + _("Bots: {names}", names=", ".join(bots_of(game)))
    rows = [
        (
            f"  --option {option.name}={option.default}",
            _("{least} to {most}", least=option.least, most=option.most),
            harmless(_(option.help)),
        )
        for option in game.options
    ]
    yield from output.columns(rows)
