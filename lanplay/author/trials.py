"""From a seed to one game to try: its table, its options and its players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from lanplay.engine import Game, Seat
from lanplay.engine.setup import COMMON_BOTS, bots_of, most_seats

# As people are really called, and the longest that a name can be in UTF-8.
NAMES = ("kiwi", "Zoë", "Jean Luc", "骰子", "7", "dodo", "dodo-2", "🎲" * 20, "gnome", "O'Hara")
MOST_LEAVINGS = 3
AT_ONCE = -1
"""Somebody leaves while the seats are drawn, and is gone when the rules begin."""


@dataclass(frozen=True)
class Trial:
    """All that decides one of the games that `check` plays."""

    seed: int
    seats: Sequence[str]
    options: Mapping[str, int]
    bots: Sequence[str]
    """Each move is made by any of these, since a bot must be able to take over at any time."""
    reckless: bool = False
    """Some moves ignore `Game.allows`."""
    leavings: Sequence[int] = ()
    """The calls on the dealer, by their number, that a departure interrupts; or `AT_ONCE`."""

    def leavers(self, call: int, playing: Sequence[Seat], asked: Seat | None = None) -> list[Seat]:
        """A peer takes its bots' seats along. Somebody stays, or nobody would run the rules."""
        if call not in self.leavings or len(playing) < 2:
            return []
        rng = Random(f"leaver/{self.seed}/{call}")
        gone = rng.sample(playing, rng.choice((1, 1, rng.randrange(1, len(playing)))))
        if asked and asked not in gone and rng.random() < 0.6:
            gone[0] = asked
        return gone


def trial_for(game: type[Game], seed: int) -> Trial:
    """Consecutive seeds go through every pair of a table size and an extreme of the options."""
    rng = Random(f"trial/{seed}")
    sizes = list(dict.fromkeys((game.players[0], game.players[-1], *game.players)))
    extremes = _extremes(game, rng)
    lap, at = divmod(seed, len(sizes))
    options = extremes[(lap + at) % len(extremes)]
    if most_seats(game, options) < sizes[0]:  # no table can be opened with these
        options = extremes[0]
    seats = rng.sample(NAMES, max(sizes[0], min(sizes[at], most_seats(game, options))))
    work = game.preparation(options)
    bots = list(bots_of(game) if work is None or work.ready else COMMON_BOTS)
    if seed % 3 == 2:  # a table of equal bots is the likeliest to go round in circles
        bots = [bots[seed // 3 % len(bots)]]
    return Trial(seed, seats, options, bots, reckless=seed % 3 == 1)


def with_leavers(trial: Trial, awaits: Sequence[str]) -> Trial:
    """`awaits` has the line of each call on the dealer. Rare lines get an equal share."""
    rng = Random(f"leavers/{trial.seed}")
    line = rng.choice([*dict.fromkeys(awaits), None])
    leavings = [rng.choice([n for n, place in enumerate(awaits) if place == line] or [AT_ONCE])]
    while len(leavings) < MOST_LEAVINGS and rng.random() < 0.4:
        leavings.append(leavings[-1] + rng.choice((1, 1, 2, 5, 20)))
    return replace(trial, leavings=leavings)


def _extremes(game: type[Game], rng: Random) -> list[dict[str, int]]:
    usual = {option.name: option.default for option in game.options}
    extremes = [
        usual,
        {option.name: option.least for option in game.options},
        {option.name: option.most for option in game.options},
        *(usual | {o.name: end} for o in game.options for end in (o.least, o.most)),
    ]
    distinct = list({tuple(options.values()): options for options in extremes}.values())
    return [*distinct, {o.name: rng.randint(o.least, o.most) for o in game.options}]
