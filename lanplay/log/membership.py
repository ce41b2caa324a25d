"""Who still belongs to the table, as the decrees so far have it.

A departure replaces one step of the log, the cut. Two rules make that safe. Every peer that stays
has reported its step and stopped there, and the cut is the furthest of those steps, so no stayer
has to undo anything. And a peer that has seen the game end helps drop nobody, so once half of the
voters have closed, no majority can ever cut the game short of that end.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from lanplay.log.roster import Roster
from lanplay.wire import Malformed
from lanplay.wire.messages import Decree
from lanplay.wire.statements import Accept, Close, Farewell, Motion, Report


@dataclass(frozen=True)
class Ruling:
    cuts: Mapping[int, int] = field(default_factory=dict)
    """New ones, and old ones that had to move back."""
    claims: Mapping[int, int] = field(default_factory=dict)
    """The step that each reporter said it had reached."""


def is_majority(some: Collection[int], voters: Collection[int]) -> bool:
    return 2 * sum(peer in voters for peer in some) > len(voters)


def wished_by_most(wishes: Mapping[int, Iterable[int]], voters: Collection[int]) -> set[int]:
    tally = Counter(peer for voter in voters for peer in set(wishes.get(voter, ())))
    return {peer for peer, count in tally.items() if 2 * count > len(voters)}


class Membership:
    def __init__(self, roster: Roster) -> None:
        self.members = set(roster.peers)
        self.cuts: dict[int, int] = {}
        self.claims: Counter[int] = Counter()
        """The furthest step that each peer has reported, from the last drop on."""
        self.decrees: list[bytes] = []
        self._roster = roster

    @property
    def epoch(self) -> int:
        return len(self.decrees)

    def voters(self, farewells: Mapping[int, Farewell]) -> set[int]:
        """Peers may know of different farewells; their majorities overlap all the same."""
        return self.members - {peer for peer, bye in farewells.items() if bye.epoch <= self.epoch}

    def leavers(self, farewells: Mapping[int, Farewell]) -> set[int]:
        silent = self.members - self.voters(farewells)
        return {peer for peer in silent if farewells[peer].leaving}

    def final_digests(
        self, closes: Mapping[int, Close], farewells: Mapping[int, Farewell]
    ) -> set[bytes]:
        """The ends that no vote can undo. There are two only if somebody told two stories."""
        voters = self.voters(farewells)
        tally = Counter(
            close.digest
            for peer, close in closes.items()
            if peer in voters and close.epoch <= self.epoch
        )
        return {digest for digest, count in tally.items() if 2 * count >= len(voters)}

    def enact(self, decree: Decree, frame: bytes) -> Ruling | None:
        """None for a decree of another epoch. Raises `Malformed` for a false one."""
        accepts = self._roster.genuine(Accept, decree.accepts)
        farewells = self._roster.genuine(Farewell, decree.farewells)
        if (len(accepts), len(farewells)) != (len(decree.accepts), len(decree.farewells)):
            raise Malformed("a decree has notes that do not count")
        accepted = set(accepts.values())
        if len(accepted) != 1:
            raise Malformed("a decree needs acceptances of one motion")
        accept = accepted.pop()
        if accept.epoch != self.epoch:
            return None
        if not is_majority(accepts, self.voters(farewells)):
            raise Malformed("a decree needs a majority")
        ruling = self._rule(accept.motion)
        self.cuts.update(ruling.cuts)
        self.claims = Counter(ruling.claims) | (Counter() if ruling.cuts else self.claims)
        self.members -= ruling.cuts.keys()
        self.decrees.append(frame)
        return ruling

    def _rule(self, motion: Motion) -> Ruling:
        farewells = self._roster.genuine(Farewell, motion.farewells)
        voters = self.voters(farewells)
        reports = {
            peer: report
            for peer, report in self._roster.genuine(Report, motion.reports).items()
            if peer in voters and report.epoch == self.epoch
        }
        wishes = {peer: report.wish for peer, report in reports.items()}
        dropped = (wished_by_most(wishes, voters) & self.members) | self.leavers(farewells)
        stayers = voters - dropped
        claims = {peer: report.step + report.closed for peer, report in reports.items()}
        if not is_majority(stayers, voters) or not stayers <= reports.keys():
            return Ruling({}, claims)
        if any(reports[peer].closed for peer in stayers):
            return Ruling({}, claims)
        cut = max(reports[peer].step for peer in stayers)
        # An earlier cut moves back if the only peers who had got that far are gone now.
        moved = {peer for peer, earlier in self.cuts.items() if earlier > cut}
        return Ruling(dict.fromkeys(sorted(dropped | moved), cut), claims)
