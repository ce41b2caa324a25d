"""The ways to a seat: open a table, play alone, knock, look on, come back."""

from dataclasses import dataclass, replace

from lanplay.app.codes import new_code, read_code
from lanplay.engine import Game
from lanplay.engine.board import presenter_of
from lanplay.games.catalogue import game_for
from lanplay.net.session import Session, unfinished
from lanplay.node import Profile
from lanplay.text import Problem, _
from lanplay.tui import plans
from lanplay.tui.evening import Evening
from lanplay.tui.pages.dialogs import Prompt
from lanplay.tui.pages.page import Cancelled
from lanplay.tui.sitting import Sitting


@dataclass(frozen=True)
class Knock:
    """Somebody else's table, found."""

    rules: type[Game]
    room: bytes
    addresses: tuple[str, ...]
    watch_addresses: tuple[str, ...]
    private: bool
    watching: bool = False
    auto: str | None = None
    code: str | None = None


Door = plans.Host | plans.Solo | plans.Resume | Knock


async def with_code(evening: Evening, knock: Knock) -> Knock:
    if not knock.private:
        return replace(knock, code=None)
    question = _("This table is private. What is its code? Whoever opened it can tell you.")
    code = knock.code or await evening.stage.ask(Prompt(question, read_code))
    if code is None:
        raise Cancelled
    return replace(knock, code=code)


async def enter(evening: Evening, door: Door) -> Sitting:
    home, interface = evening.home, evening.interface
    if isinstance(door, plans.Resume):
        return await _resume(evening, door)
    rules = door.rules
    profile = _profile(evening, rules, door.auto)
    if isinstance(door, Knock):
        profile = replace(profile, code=door.code)
        if door.watching:
            addresses, approach = door.watch_addresses, Session.watch
            session = await approach(
                home, rules, door.room, addresses, profile, interface=interface
            )
        else:
            session = await Session.join(
                home, rules, door.room, door.addresses, profile, interface=interface
            )
        return Sitting(evening, rules, session)
    await evening.prepare_bots(rules, door.setup.options, [*door.bots, door.auto])
    if isinstance(door, plans.Solo):
        session = await Session.solo(home, rules, door.setup, profile, bots=door.bots)
        return Sitting(evening, rules, session, alone=True)
    session = await Session.host(
        home,
        rules,
        door.setup,
        replace(profile, code=(door.code or new_code()) if door.setup.private else None),
        bots=door.bots,
        banned=tuple(evening.banned),
        port=door.port,
        interface=interface,
    )
    return Sitting(evening, rules, session)


async def _resume(evening: Evening, plan: plans.Resume) -> Sitting:
    games = {file.path: game for file, game in unfinished(evening.home)}
    path = plan.path or next(iter(games), None)
    if path is None:
        raise Problem("There is no unfinished game here: `lanplay` opens or joins a table.")
    rules, game = plan.rules, games.get(path)
    if game is not None:
        rules = game_for(game.setup.game, game.setup.fingerprint, rules)
        # Its bots may be of any kind, and the head of a journal does not say.
        if len(game.players) > game.peers or plan.auto:
            await evening.prepare(rules, game.setup.options)
    profile = _profile(evening, rules or Game, plan.auto)
    session = await Session.resume(
        evening.home, path, profile, rules=rules, interface=evening.interface
    )
    view = session.view()
    assert view is not None
    return Sitting(evening, view.rules, session, alone=game is not None and game.peers == 1)


def _profile(evening: Evening, rules: type[Game], auto: str | None) -> Profile:
    pause_s = presenter_of(rules).bot_pause_s * evening.pace
    return Profile(evening.name, auto, pause_s, votes_alone=False)
