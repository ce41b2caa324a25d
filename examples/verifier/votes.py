"""What the votes of both versions have in common, and what they say of a record's last step."""

from contextlib import suppress
from dataclasses import dataclass

from .messages import Accept, Invalid, require


@dataclass(frozen=True)
class Ending:
    is_final: bool = False
    """Whether enough peers have closed on the last digest, if the game ends there."""
    is_halted: bool = False
    """Whether a cheat has ended the game."""
    cheat: tuple[int, str] | None = None
    """The peer whom the summary must name, and what it did."""
    doubts: tuple[str, ...] = ()


def is_majority(some, voters):
    return 2 * len(set(some) & set(voters)) > len(voters)


def wished(reports, voters):
    """Whom more than half of the voters would drop."""
    return {
        peer
        for peer in {peer for report in reports.values() for peer in report.wish}
        if is_majority([author for author in reports if peer in reports[author].wish], voters)
    }


class Votes:
    """The decrees so far. Each version adds `attend`, which takes them in, and `ending`."""

    def __init__(self, table):
        self.table = table
        self.epoch = 0
        self.cuts = {}
        self.expelled = {}
        """What each did, in the order that they went."""

    @property
    def members(self):
        return set(range(len(self.table.members))) - self.cuts.keys()

    def closers(self, log, closes):
        return {p for p, c in closes.items() if c.digest == log.digest and c.epoch <= self.epoch}

    def accepted(self, decree):
        """A decree's motion, and who accepted it."""
        accepts = self.all_of(decree.accepts, Accept)
        require(len(set(accepts.values())) == 1, "the votes of a decree are not for one motion")
        [accept] = set(accepts.values())
        require(accept.epoch == self.epoch, "a decree is out of order")
        return accept.motion, set(accepts)

    def all_of(self, notes, kind):
        found = self.first_of_each(notes, kind)
        require(len(found) == len(notes), "a decree has a note that is false or repeated")
        return found

    def first_of_each(self, notes, kind):
        found = {}
        for signed in notes:
            with suppress(Invalid):
                if type(said := self.table.read(signed)) is kind:
                    found.setdefault(signed.author, said)
        return found
