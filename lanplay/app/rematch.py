"""The plan for the next game, when one has ended: open its table, or follow whoever has."""

from dataclasses import replace

from lanplay.app.companions import bots_needed
from lanplay.app.new_table import USUAL_TABLE_NAME, NewPlan, plan_table, seats_alone, table_name_for
from lanplay.app.plans import Host, Join, Plan
from lanplay.app.session import Session
from lanplay.engine import Game
from lanplay.engine.setup import bots_of, most_seats, settle_options, title_of, usual_bot
from lanplay.games.catalogue import installed_games
from lanplay.node.profile import Booking
from lanplay.node.views import TableView
from lanplay.text import Problem
from lanplay.text.messages import translations
from lanplay.text.names import TABLE_CHARS, harmless
from lanplay.wire.charter import PARTY_TERM


def next_plan(session: Session, view: TableView, game: str) -> Plan:
    """To join the rematch that is open, or if there is none, to open one of this game."""
    if (invitation := view.rematch) is None:
        return _reopen(session, view, game)
    rules, private = _rules_called(invitation.game, view), view.setup.private
    return Join(rules, invitation.room, invitation.addresses, private=private, code=session.code)


def _reopen(session: Session, view: TableView, game: str) -> NewPlan:
    """The same table and bots. It waits for its opener's word, so that newcomers can sit down."""
    old, rules = view.setup, _rules_called(game, view)
    options = old.options if rules is view.rules else settle_options(rules, {})
    kinds = [player.bot for player in view.players if player.bot]
    bots = [kind if kind in bots_of(rules) else usual_bot(rules) for kind in kinds]
    people, most = len(view.players) - len(kinds), most_seats(rules, options)
    bots = bots[: max(most - people, 0)]
    if view.sharing:
        bots += [usual_bot(rules)] * bots_needed(rules, people + len(bots))
    elif session.alone and 1 + len(bots) < rules.players[0]:
        bots = [usual_bot(rules)] * (seats_alone(rules, options) - 1)
    plan = plan_table(
        rules,
        options,
        bots,
        alone=session.alone,
        names=view.sharing.people if view.sharing else (),
        table=_table_name(view, rules),
        patience_s=old.patience_s,
        turn_s=old.turn_s,
        hints=old.hints,
        private=old.private,
        first=old.first if rules is view.rules else "",
    )
    if not isinstance(plan, Host):
        return plan
    party = tuple(term for term in session.terms if term.name == PARTY_TERM)
    return replace(plan, code=session.code, booking=Booking(party) if party else None)


def _table_name(view: TableView, rules: type[Game]) -> str:
    """One that was made from its opener's name or its game's follows those. A chosen one stays."""
    owned = [
        template.format(player=player.name)
        for template in translations(USUAL_TABLE_NAME)
        for player in view.players
    ]
    if view.setup.table in owned:
        return table_name_for(view.you)
    if view.setup.table in (view.rules.title, view.rules.name):
        return title_of(rules)[:TABLE_CHARS]
    return view.setup.table


def _rules_called(name: str, view: TableView) -> type[Game]:
    """The name may be a peer's text: it is compared, and never opened as a file."""
    for rules in (view.rules, *installed_games()):
        if rules.name == name:
            return rules
    raise Problem(
        "The rematch is a game of {name}, which is not installed here.", name=harmless(name)[:40]
    )
