"""protocol/version-1.md: its decrees, its cheats and its end."""

from .messages import Chartered, Close, Decree, Farewell, Play, Report, require
from .votes import Ending, Votes, is_majority, wished


class OldVotes(Votes):
    """All decrees stand before the first play. `proof` is the last entry, if it names a cheat."""

    def __init__(self, table, proof):
        super().__init__(table)
        self._proof = proof
        self._thin = []
        """For each decree that few accepted: whom it dropped, who accepted, and of how many."""

    def attend(self, log):
        while log.is_next(Decree) and log.number == 0 and not log.steps[0].bodies:
            self._take(log.entries.popleft()[1])

    def ending(self, log, notes):
        names = self.table.names
        doubts = tuple(
            f"only {names(acceptors)} of {count} decided to go on without {names(dropped)}"
            for dropped, acceptors, count in self._thin
            if dropped - set(log.active)
        )
        if self._proof:
            require(not any(notes.values()), "an entry is out of order")
            return Ending(is_halted=True, cheat=self._judge(log, *self._proof), doubts=doubts)
        voters = self._voters(notes[Farewell])
        closers = voters & self.closers(log, notes[Close])
        return Ending(is_final=bool(closers) and 2 * len(closers) >= len(voters), doubts=doubts)

    def _judge(self, log, author, proof):
        if type(proof) is Chartered:
            cheat = 0, self.table.offence(proof)
        else:
            cheat = author, type(proof) is Play and log.offence(author, proof)
        require(cheat[1], "it names a cheat, and does not prove it")
        return cheat

    def _voters(self, farewells):
        return self.members - {peer for peer, said in farewells.items() if said.epoch <= self.epoch}

    def _take(self, decree):
        motion, acceptors = self.accepted(decree)
        voters = self._voters(self.all_of(decree.farewells, Farewell))
        require(is_majority(acceptors, voters), "a decree has no majority")
        self._rule(motion, acceptors & voters)
        self.epoch += 1

    def _rule(self, motion, acceptors):
        farewells = self.first_of_each(motion.farewells, Farewell)
        voters = self._voters(farewells)
        reports = {
            peer: report
            for peer, report in self.first_of_each(motion.reports, Report).items()
            if peer in voters and report.epoch == self.epoch
        }
        leavers = {peer for peer in self.members - voters if farewells[peer].leaving}
        dropped = leavers | (wished(reports, voters) & self.members)
        stayers = voters - dropped
        all_open = all(peer in reports and not reports[peer].closed for peer in stayers)
        if dropped and all_open and is_majority(stayers, voters):
            if not is_majority(acceptors, playing := self.members - leavers):
                self._thin.append((dropped, acceptors, len(playing)))
            cut = max(reports[peer].step for peer in stayers)
            self.cuts = {peer: min(step, cut) for peer, step in self.cuts.items()}
            self.cuts |= dict.fromkeys(dropped, cut)
