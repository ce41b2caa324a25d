"""The choices that a node starts from: its own player's, and a new table's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lanplay.engine import Game
from lanplay.engine.setup import check_seats, fingerprint, settle_options
from lanplay.text import Problem
from lanplay.text.names import player_name, table_name
from lanplay.wire.charter import Member, Setting, Setup, Term

DAY_S = 24 * 3600
PATIENCE_S = 120


@dataclass(frozen=True)
class Booking:
    """What a table must be, because a party has opened it."""

    terms: tuple[Term, ...] = ()
    setup: Setup | None = None
    people: frozenset[bytes] | None = None
    """The only identities that may sit at it."""

    def admits(self, members: Sequence[Member]) -> bool:
        """Nobody has two seats at a party's table, since its game would then not count."""
        identities = {member.identity for member in members}
        is_once_each = not self.terms or len(identities) == len(members)
        return is_once_each and (self.people is None or identities <= self.people)

    def is_kept_by(self, setup: Setup, terms: Sequence[Term], members: Sequence[Member]) -> bool:
        return self.admits(members) and self.setup in (None, setup) and set(self.terms) <= {*terms}


@dataclass(frozen=True)
class Profile:
    """Who this peer's player is, and how they want their seat to behave."""

    name: str
    auto: str | None = None
    """A bot that plays this seat."""
    bot_pause_s: float = 0.0
    votes_alone: bool = True
    """Vote to drop a peer when patience runs out, without asking the player."""
    code: str | None = field(default=None, repr=False)
    first_link_s: float = 12.0
    """How long a guest knocks. Time enough for an opener behind a firewall to dial it."""
    protocols: tuple[int, ...] = (1, 2)
    """The versions of the protocol that this peer will play by."""
    companions: tuple[str, ...] = ()
    """The other people who play at this device, if it opens a hot seat."""
    bots_linger: bool = False
    """Whether a game may lengthen the bots' pause, for people to take in what has happened."""
    booking: Booking = Booking()


def make_setup(
    rules: type[Game],
    *,
    table: str,
    options: Mapping[str, int | str] | None = None,
    seats: int = 0,
    patience_s: int = PATIENCE_S,
    turn_s: int = 0,
    hints: bool = False,
    private: bool = False,
    opened_at_s: int = 0,
    first: str = "",
) -> Setup:
    settled = settle_options(rules, options or {})
    check_seats(rules, settled, seats or rules.players[0])
    if not (0 <= patience_s <= DAY_S and 0 <= turn_s <= DAY_S):
        raise Problem("Patience and the turn timer take 0 to {limit} seconds.", limit=DAY_S)
    return Setup(
        table_name(table),
        rules.name,
        fingerprint(rules),
        tuple(Setting(name, value) for name, value in settled.items()),
        seats,
        int(patience_s),
        int(turn_s),
        hints,
        private,
        max(0, int(opened_at_s)),
        first and player_name(first),
    )
