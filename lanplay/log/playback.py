"""A record played again from its first entry, with every check that a live peer makes."""

import copy
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from lanplay.engine import Event, Game, Outcome, View
from lanplay.fair.seed import Seed
from lanplay.log.chain import Departure, Log
from lanplay.log.notes import LASTING
from lanplay.log.record import BadRecord, Incomplete, Record, forged, summarise
from lanplay.log.roster import Roster, Sworn
from lanplay.log.setup import check_rules
from lanplay.log.state import Cheat, State
from lanplay.text import Problem
from lanplay.wire import Malformed
from lanplay.wire.messages import Chartered, Decree
from lanplay.wire.statements import STATEMENTS, Opening, Play, Signed, Statement
from lanplay.wire.stored import ENTRIES


@dataclass(frozen=True)
class Counts:
    signatures: int
    throws: int
    shuffles: int
    card_proofs: int
    moves: int
    votes: int


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome | None
    """None if a cheat ended the game."""
    digest: str
    cheat: Cheat | None
    players: Sequence[str]
    left: Sequence[str]
    false_seeds: Sequence[str]
    missing_seeds: Sequence[str]
    counts: Counts


@dataclass(frozen=True)
class Scene:
    board: View[Any]
    events: int
    """How many have happened."""


class Playback:
    """A verified game, with the cards laid open of every peer who opened a true seed."""

    def __init__(self, record: Record, rules: type[Game]) -> None:
        self.record, self.rules = record, rules
        self.events: list[Event] = []
        self.departures: list[tuple[int, str]] = []
        """Who left, after how many events."""
        self.scenes: list[Scene] = []
        self._told = 0
        self.verdict = _replay(record, rules, _opened_seeds(record), self._watch)

    def story(self) -> list[tuple[int, Event]]:
        """The events with a `left` for each departure, each after its place in `events`."""
        leavings = [(at, {"event": "left", "player": player}) for at, player in self.departures]
        return sorted([*leavings, *enumerate(self.events)], key=lambda pair: pair[0])

    def _watch(self, log: Log) -> None:
        if not (log.table and log.game) or (self.scenes and self._told == len(log.story)):
            return
        for item in log.story[self._told :]:
            if isinstance(item, Departure):
                self.departures.append((len(self.events), item.seat))
            else:
                self.events.append(item.seen_by(None, laid_open=True))
        self._told = len(log.story)
        board = _still(log.table.view(log.game, None, laid_open=True))
        self.scenes.append(Scene(board, len(self.events)))


def verify(record: Record, rules: type[Game]) -> Verdict:
    return _replay(record, rules, {}, lambda log: None)


def _replay(
    record: Record, rules: type[Game], seeds: Mapping[int, Seed], watch: Callable[[Log], None]
) -> Verdict:
    try:
        check_rules(rules, record.setup, len(record.charter.chairs))
    except Problem as problem:
        raise BadRecord(problem.message.template, **problem.message.fields) from problem
    try:
        state = State(Roster(record.chartered), rules, seeds)
        signatures = _feed(record, state, watch)
    except Malformed as error:
        raise forged(str(error)) from error
    log, dealer = state.log, state.log.dealer
    if log.fault:
        raise log.fault
    if not (state.foul or state.final):
        raise Incomplete("This record is incomplete: its game has no agreed end.")
    summary = summarise(state)
    if summary != record.summary:
        raise forged("its summary is not what its game comes to")
    shuffles, proofs = (dealer.decks.shuffles, dealer.decks.proofs) if dealer.has_cards else (0, 0)
    votes = state.membership.epoch
    return Verdict(
        None if state.foul else log.outcome,
        summary.digest,
        state.cheat,
        summary.players,
        summary.left,
        *(([], []) if state.foul else state.unopened()),
        Counts(signatures, dealer.rolls, shuffles, proofs - shuffles, dealer.moves, votes),
    )


def _feed(record: Record, state: State, watch: Callable[[Log], None]) -> int:
    """Every entry must count, and in its one place. Returns how many signatures were checked."""
    signatures = 2 + len(state.roster.peers)
    last: tuple[int, ...] = ()
    for raw in record.entries():
        if state.foul:
            raise Malformed("something follows the proof of a cheat")
        match ENTRIES.decode(raw):
            case Decree() as decree if not last and state.enact(decree, raw):
                signatures += len(decree.accepts)
            case Chartered() as chartered if last < (1,):
                state.hear_charter(chartered, raw)
                if not state.foul:
                    raise Malformed("the charter is repeated")
            case Signed() as signed:
                last = _hear(state, state.roster.read(signed, raw), last)
                signatures += 1
                watch(state.log)
            case _:
                raise Malformed("an entry is out of place")
    return signatures


def _hear(state: State, sworn: Sworn[Statement], last: tuple[int, ...]) -> tuple[int, ...]:
    statement = sworn.statement
    if not isinstance(statement, (Play, *LASTING)) or not state.wants(sworn):
        raise Malformed("a statement is repeated or has no place")
    state.roster.check(sworn.signed)
    state.hear(sworn)
    if isinstance(statement, Play):
        place = 0, statement.step, sworn.author
        counts = state.log.holds(sworn.author, statement)
    else:
        place, counts = (1, LASTING.index(type(statement)), sworn.author), True
    is_proof = state.foul and last < (1,)  # in place of the closing words, not after them
    if not is_proof and not (counts and place > last):
        raise Malformed("a statement is out of order")
    return place


def _opened_seeds(record: Record) -> dict[int, Seed]:
    """A first pass, which trusts nothing but the commitments. The second finds any flaw."""
    seeds = {}
    committed = dict(enumerate(member.seed_commitment for member in record.charter.members))
    with suppress(Malformed):
        for entry in map(ENTRIES.decode, record.entries()):
            if isinstance(entry, Signed):
                match STATEMENTS.decode(entry.payload):
                    case Opening(seed=seed) if Seed(seed).commitment == committed.get(entry.author):
                        seeds[entry.author] = Seed(seed)
    return seeds


def _still(view: View[Any]) -> View[Any]:
    """A copy that the rest of the game leaves alone. A handle never changes its face."""
    hands = {seat: view.hand(seat) for seat in view.seats}
    game, left = copy.deepcopy(view.game), copy.copy(view.left)
    return replace(view, game=game, left=left, hand=hands.__getitem__)
