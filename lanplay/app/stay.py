"""One game at one table: what its news comes to, and what the player can do there now."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lanplay.app.codes import CodeTrouble
from lanplay.app.company import Company, NewKey, other_people
from lanplay.app.feed import Feed
from lanplay.app.mover import Mover
from lanplay.app.ports import Ports
from lanplay.app.replay import ReplayedGame, open_replay
from lanplay.app.session import Session
from lanplay.app.snapshot import FeedEntry, Snapshot, about
from lanplay.engine import Game, guard
from lanplay.engine.board import TAUNTS, presenter_of
from lanplay.node import news
from lanplay.node.views import Act, RoomView, TableView
from lanplay.text import Message, Problem, _
from lanplay.wire.addresses import worth_showing


class LeftARecord(Problem):
    """A game that could not go on, and of which an unfinished record was written."""

    def __init__(self, cause: Problem, record: str) -> None:
        where = Message("The record is in {path}", path=record)
        super().__init__("{cause} {where}", cause=cause.message, where=where)
        self.record = record


class Stay:
    """It describes its table only when asked, so a program that never asks pays nothing."""

    def __init__(
        self,
        ports: Ports,
        company: Company,
        session: Session,
        rules: type[Game],
        earlier: Sequence[FeedEntry] = (),
    ) -> None:
        self.session, self.rules = session, rules
        self.feed = Feed(rules, earlier)
        self.mover = Mover(session)
        self._ports, self._company = ports, company
        self._keys_are_new: dict[tuple[str, bytes], bool] = {}
        self._is_counted = False
        self._replay: ReplayedGame | None = None
        self._opening_replay = asyncio.Lock()
        self._described: object = None

    @property
    def failure(self) -> Problem | None:
        """Why this player will not see the game end, if that is so."""
        word, record = self.session.last_word, self.session.record
        if not isinstance(word, news.Failed):
            return None
        return word.problem if record is None else LeftARecord(word.problem, record)

    @property
    def allows_hints(self) -> bool:
        view = self.session.view()
        return self.session.alone or (view is not None and view.setup.hints)

    def ended(self) -> TableView:
        """The table, once its game has a result or a cheat has stopped it."""
        view = self.session.view()
        if not isinstance(view, TableView) or not (view.outcome or view.cheat):
            raise Problem("The game is not over yet.")
        return view

    def hear(self, batch: Sequence[news.News]) -> list[news.News | NewKey]:
        """Take note of the node's news, and return it with the app's own."""
        told: list[news.News | NewKey] = []
        for item in batch:
            told.append(item)
            if isinstance(item, news.RoomChanged):
                told += self._meet(item.room)
            elif isinstance(item, news.Started) and (view := self.session.view()):
                told += self._meet(view)
                self._company.remember(view)
            elif isinstance(item, news.Ended | news.Cheated):
                self._count(self.ended())
        self.feed.add(told)
        # Snapshots may skip steps, so the turns of whoever takes any are counted here too.
        if self._described is not None and isinstance(view := self.session.view(), TableView):
            self.mover.count_turns(view)
        return told

    async def replay(self) -> ReplayedGame:
        """The game that has just ended, from its record."""
        self.ended()
        await self.session.over.wait()
        if self.session.record is None:
            raise Problem("No record of this game could be stored.")
        async with self._opening_replay:
            if self._replay is None:
                self._replay = await open_replay(self._ports, self.session.record, self.rules)
        return self._replay

    def looks_the_same(self) -> bool:
        """Whether the last snapshot still holds after an input without news, like a heartbeat."""
        return self._described == _looks(self.session.view())

    def describe(self) -> Snapshot:
        session, company, view = self.session, self._company, self.session.view()
        self._described = _looks(view)
        if isinstance(view, TableView) and (view.outcome or view.cheat):
            self._count(view)
        word, failure = session.last_word, self.failure
        snapshot = Snapshot(
            stage="knocking",
            game=about(self.rules),
            room=session.room,
            now_s=time.monotonic(),
            can=tuple(self._abilities(view)),
            alone=session.alone,
            code=session.code,
            feed=tuple(each for each in self.feed.entries() if each.speaker not in company.muted),
            taunts=tuple(map(_, TAUNTS)),
            muted=tuple(sorted(company.muted)),
            wins=dict(company.wins),
            is_finished=word is not None,
            ending=word if isinstance(word, news.Ended) else None,
            failure=failure.message if failure else None,
            record=session.record,
        )
        if view is None:
            return snapshot
        keys = [(player.name, player.identity) for player in view.players]
        snapshot = replace(
            snapshot,
            table=view.setup.table,
            options=view.setup.options,
            starts_with=view.setup.seats,
            turn_s=view.setup.turn_s,
            patience_s=view.setup.patience_s,
            allows_hints=self.allows_hints,
            protocol=view.protocol,
            players=tuple(view.players),
            you=view.you,
            watchers=view.watchers,
            new_keys=tuple(key[0] for key in keys if self._keys_are_new.get(key)),
        )
        if isinstance(view, TableView):
            return self._in_play(snapshot, view)
        return replace(
            snapshot,
            stage="room",
            opener=view.opener,
            addresses=tuple(worth_showing(view.addresses)),
            most_seats=view.setup.seats or view.most_seats,
        )

    def _in_play(self, snapshot: Snapshot, view: TableView) -> Snapshot:
        is_over = view.outcome is not None or view.cheat is not None
        live, replay = self.mover.follow(view), self._replay
        board = live.board if live else None
        return replace(
            snapshot,
            stage="over" if is_over else "play",
            taunts=snapshot.taunts if is_over else tuple(map(_, presenter_of(self.rules).taunts)),
            board=replay.last_board if replay else board,
            progress=guard.progress(view.board.game) if view.board else "",
            moves=tuple(live.draft.legal) if live else (),
            question=live.question if live else 0,
            turn=self.mover.turn,
            follow_up=self.mover.follow_up,
            can=(*snapshot.can, *self.mover.abilities(self.allows_hints)),
            waiting=view.waiting,
            overdue=tuple(view.overdue),
            dropping=tuple(view.dropping),
            majority=view.majority,
            autopilot=view.autopilot,
            resting=view.resting,
            fairness=view.fairness,
            outcome=view.outcome,
            cheat=view.cheat,
            cheats=tuple(view.cheats),
            lacking=tuple(view.lacking),
            rematch=view.rematch,
            review=replay.review if replay else None,
        )

    def _abilities(self, view: RoomView | TableView | None) -> Iterator[str]:
        if isinstance(self.failure, news.Refused):
            yield "watch"
        if isinstance(self.failure, CodeTrouble):
            yield "code"
        if view is not None and other_people(view):
            yield "mute"
        if view is not None and view.you and not (self.session.alone or self.failure):
            yield "say"
        if isinstance(view, TableView) and (view.outcome or view.cheat):
            yield "review"
            if view.you or view.rematch:
                yield "rematch"
        elif self.session.last_word is None:
            yield "leave"
            if isinstance(view, RoomView) and view.opener:
                yield from _as_opener(view)
            elif isinstance(view, TableView) and view.you:
                yield from _as_player(view)

    def _meet(self, view: RoomView | TableView) -> Iterator[NewKey]:
        for player in other_people(view):
            key = player.name, player.identity
            if key not in self._keys_are_new:
                self._keys_are_new[key] = self._ports.storage.has_new_key(*key)
                if self._keys_are_new[key]:
                    yield NewKey(player.name)

    def _count(self, view: TableView) -> None:
        if not self._is_counted:
            self._is_counted = True
            self._company.count(view)


def _as_opener(room: RoomView) -> Iterator[str]:
    if len(room.players) >= room.rules.players[0]:
        yield "start"
    if len(room.players) < (room.setup.seats or room.most_seats):
        yield "add_bot"
    if len(room.players) > 1:
        yield "remove"


def _as_player(view: TableView) -> Iterator[str]:
    yield "take_back" if view.autopilot else "autopilot"
    if view.resting:
        yield "wake"
    elif view.protocol > 1 and other_people(view):
        yield "rest"
    movers = view.waiting.players if view.waiting and view.waiting.act is Act.MOVE else ()
    if view.dropping:
        yield "keep_waiting"
    elif set(view.overdue) - {view.you} and view.majority:
        yield from ("drop", "keep_waiting")
    elif any(each.name in movers and each.patience_ends_s is None for each in other_people(view)):
        yield "hurry"


def _looks(view: RoomView | TableView | None) -> object:
    """The board is live, and changes only with the step, which `fairness` counts."""
    return replace(view, board=None, events=()) if isinstance(view, TableView) else view
