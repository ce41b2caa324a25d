"""protocol/absence.md, "Voters" and "Decrees", with table.md's "Cheats" and "The end"."""

from .log import TWO_STORIES
from .messages import Chartered, Close, Decree, Exhibit, Farewell, Halt, Play, Report, require
from .votes import Ending, Votes, is_majority, wished


class Proofs:
    """What has been shown against each peer."""

    def __init__(self, table):
        self.two_stories = {}
        self._table = table
        self._plays = {}
        """Those that were a cheat where they stood. A departure at their step may excuse them."""
        self._last = {}

    def take(self, log, entry):
        if type(entry) is Chartered:
            offence = self._table.offence(entry)
            require(offence, "a second charter proves nothing")
            self.two_stories.setdefault(0, offence)
            return
        author, play = entry.signed.author, self._table.read(entry.signed)
        require(type(play) is Play, "an exhibit is no play")
        last, self._last[author] = self._last.get(author, play), play
        if (last.step, last.digest) == (play.step, play.digest) and last.body != play.body:
            self.two_stories.setdefault(author, TWO_STORIES)
        elif log.offence(author, play):
            self._plays.setdefault(author, []).append(play)

    def against(self, log, peer, by):
        """What the peer is proven to have done by that step, if anything."""
        offences = {log.offence(peer, play): play.step for play in self._plays.get(peer, ())}
        if TWO_STORIES in offences:
            self.two_stories.setdefault(peer, TWO_STORIES)
        early = (what for what, step in offences.items() if what and step <= by)
        return self.two_stories.get(peer) or next(early, None)


class NewVotes(Votes):
    """Each decree stands at its step, after the proofs that it needs."""

    def __init__(self, table):
        super().__init__(table)
        self._proofs = Proofs(table)
        self._furthest = 0
        """The highest step that a decree has named."""

    def attend(self, log):
        # After a cut, what follows belongs to the next step.
        while log.is_next(Decree, Exhibit, Chartered) and log.number not in self.cuts.values():
            _nobody, entry = log.entries.popleft()
            if type(entry) is Decree:
                self._take(log, entry)
            else:
                self._proofs.take(log, entry)

    def ending(self, log, notes):
        """In Chouffe nobody retires, so every member is active, and every proof is live."""
        proven = {peer: self._proofs.against(log, peer, log.number) for peer in log.active}
        accused = {peer: what for peer, what in proven.items() if what}
        innocent = set(log.active) - accused.keys()
        voters = innocent - self._leavers(log, notes[Farewell], log.number)
        closers = self.closers(log, notes[Close])
        is_final = log.steps[-1].speakers is None and is_majority(
            closers, voters | (innocent & closers)
        )
        forkers = sorted(accused.keys() & self._proofs.two_stories.keys())
        halters = voters & notes[Halt].keys()
        if is_final or not (forkers and halters):
            return Ending(is_final, cheat=next(iter((self.expelled | accused).items()), None))
        doubt = f"only {self.table.names(halters)} signed that the game could not go on"
        doubts = () if is_majority(halters, voters) else (doubt,)
        return Ending(is_halted=True, cheat=(forkers[0], accused[forkers[0]]), doubts=doubts)

    def _leavers(self, log, farewells, step):
        return {
            peer
            for peer, said in farewells.items()
            if peer in log.steps[step].active and log.has(said, step) and said.epoch <= self.epoch
        }

    def _all_leavers(self, log, farewells, step):
        leavers = self._leavers(log, self.all_of(farewells, Farewell), step)
        require(len(leavers) == len(farewells), "a decree has a farewell that is void")
        return leavers

    def _take(self, log, decree):
        motion, acceptors = self.accepted(decree)
        is_in_place = max(motion.step, self._furthest) == log.number and not log.steps[-1].bodies
        require(is_in_place, "a decree is out of order")
        require(log.has(motion, log.number), "a decree is about another game")
        require(all(motion.step > cut for cut in self.cuts.values()), "a decree undoes another")

        active = set(log.steps[motion.step].active)
        leavers = self._all_leavers(log, motion.farewells, motion.step)
        cheats = sorted(active.intersection(motion.expelled))
        expelled = {peer: self._proofs.against(log, peer, motion.step) for peer in cheats}
        is_proven = len(expelled) == len(motion.expelled) and all(expelled.values())
        require(is_proven, "a decree expels a peer without proof")
        voters = active - leavers - expelled.keys()
        # Whoever has lost its vote since the motion was put, and has not accepted, is not counted.
        out = self._all_leavers(log, decree.farewells, motion.step)
        out |= {peer for peer in voters if self._proofs.against(log, peer, motion.step)}
        require(is_majority(acceptors, voters - (out - acceptors)), "a decree has no majority")

        if motion.reports:
            departing = active - self._stayers(log, motion, voters)
            can_cut = motion.step == log.number and log.steps[-1].speakers is not None
            require(departing and can_cut, "a decree has reports, and no cut")
            self.cuts |= dict.fromkeys(departing, motion.step)
            self.expelled |= expelled
        self._furthest = log.number
        self.epoch += 1

    def _stayers(self, log, motion, voters):
        reports = self.all_of(motion.reports, Report)
        for peer, report in reports.items():
            counts = peer in voters and report.epoch == self.epoch and log.has(report, motion.step)
            require(counts, "a decree has a report that is void")
        stayers = voters - wished(reports, voters)
        require(is_majority(stayers, voters), "a decree leaves no majority")
        require(stayers <= reports.keys(), "a decree lacks the report of a peer that stays")
        return stayers
