"""The games that a page offers, and the plan that its form for a new table comes to."""

from collections.abc import Mapping
from typing import TypeVar

from lanplay.app.companions import checked_names
from lanplay.app.new_table import NewPlan, plan_table, seats_alone, table_name_for
from lanplay.app.snapshot import Action, about, as_json
from lanplay.engine import Game
from lanplay.engine.setup import bot_kind, check_seats, settle_options, usual_bot
from lanplay.games.catalogue import broken_games, installed_games
from lanplay.text import Problem, _

T = TypeVar("T")


def describe_games() -> list[object]:
    return [_describe(rules) for rules in installed_games()]


def unplayable_games() -> list[str]:
    return [
        _("{game} cannot run in a browser: play it on a laptop.", game=name)
        for name in broken_games()
    ]


def plan_of(action: Action, player: str) -> NewPlan:
    """What an action `open`, `solo` or `hotseat` asks for. Raises `Problem`."""
    alone, names = action["do"] != "open", [player]
    if action["do"] == "hotseat":
        names = list(checked_names(map(str, field(action, "names", list[object]()))))
    rules = next((each for each in installed_games() if each.name == action.get("game")), None)
    if rules is None:
        raise not_possible()
    options = settle_options(rules, field(action, "options", dict[str, int]()))
    bots = max(field(action, "bots", seats_alone(rules, options) - len(names) if alone else 0), 0)
    check_seats(rules, options, max(len(names) + bots, rules.players[0]))  # `bots` can be huge
    return plan_table(
        rules,
        options,
        [bot_kind(rules, field(action, "bot", usual_bot(rules)))] * bots,
        alone=alone,
        names=names if action["do"] == "hotseat" else (),
        auto=field(action, "auto", "") or None,
        table=field(action, "table", "") or table_name_for(player),
        seats=field(action, "seats", 0),
        turn_s=field(action, "turn_s", 0),
        hints=field(action, "hints", False),
        private=field(action, "private", False),
        first=field(action, "first", ""),
    )


def field(action: Action, name: str, default: T) -> T:
    """A field of an action, which must be of its default's type if it is given."""
    value = action.get(name)
    if value is None:
        return default
    if not isinstance(value, type(default)):
        raise not_possible()
    return value


def not_possible() -> Problem:
    return Problem("That is not something that you can do here.")


def _describe(rules: type[Game]) -> object:
    described = as_json(about(rules))
    assert isinstance(described, Mapping)
    options = [
        {
            "name": option.name,
            "label": _(option.name).replace("_", " ").capitalize(),
            "help": _(option.help),
            "least": option.least,
            "most": option.most,
            "default": option.default,
        }
        for option in rules.options
    ]
    more = {"summary": _(rules.summary), "most_players": rules.players[-1], "options": options}
    return {**described, **more}
