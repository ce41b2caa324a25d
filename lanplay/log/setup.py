"""Whether a table's setup fits the rules that are installed here."""

from lanplay.engine import Game
from lanplay.engine.setup import check_seats, fingerprint, settle_options
from lanplay.text import Problem
from lanplay.wire.charter import Setup


def check_rules(rules: type[Game], setup: Setup, seats: int) -> None:
    """Raises `Problem` unless a table set up like this can be played by these rules."""
    if (setup.game, setup.fingerprint) != (rules.name, fingerprint(rules)):
        raise Problem(
            "That table plays {game} by other rules than yours: "
            "all players need the same version of the game.",
            game=rules.title or rules.name,
        )
    if settle_options(rules, setup.options) != setup.options:
        raise Problem("That table's options do not fit the game: open another table.")
    check_seats(rules, setup.options, seats)
