"""Records that a coalition builds after the game, from its own keys and all that was sent."""

from collections import defaultdict
from contextlib import suppress

from lanplay.log.record import write_record
from lanplay.log.state import State
from lanplay.wire import Malformed
from lanplay.wire.messages import MESSAGES, Decree
from lanplay.wire.statements import Accept, Close, Farewell, Halt, Play, Report, Rest

MOST_STEPS = 80


class Forger:
    """Replays the game to a step drawn at random, and from there takes any road that it can."""

    def __init__(self, coalition, rules, real):
        """`real` is the state of an honest peer."""
        self._coalition, self._rng, self._real = coalition, coalition.rng, real
        self._said, self._liars = coalition.archive.said, sorted(coalition.contexts)
        seeds = {peer: context.seed for peer, context in coalition.contexts.items()}
        self._state = State(coalition.roster, rules, seeds)
        self._plays = defaultdict(list)
        for sworn in self._said[Play]:
            self._plays[sworn.statement.digest].append(sworn)

    def forge(self):
        state, log = self._state, self._state.log
        self._follow(self._rng.randint(0, self._real.log.step))
        for _step in range(MOST_STEPS):
            if self._rng.random() < 0.1:
                self._confess()
            if log.awaited is None or state.is_over or not (self._play_on() or self._vote()):
                break
        for kind in self._coalition.some([Farewell, Close, Close, Halt], 0.7):
            self._hear(*self._said[kind])
        for peer in self._liars:
            self._say(peer, Close(state.membership.epoch, log.digest))
        if state.roster.protocol > 1 and self._rng.random() < 0.3:
            self._say(self._rng.choice(self._liars), Halt())
        return write_record(state, self._coalition.contexts[self._liars[0]].signer)

    def _follow(self, step):
        state, rulings = self._state, list(self._real.membership.rulings)
        while state.log.step < step:
            before = state.log.step
            while rulings and (state.roster.protocol == 1 or rulings[0].step <= before):
                ruling = rulings.pop(0)
                for foul in ruling.fouls:
                    for frame in state.membership.evidence(foul):
                        state.restore(MESSAGES.decode(frame), frame)
                self._enact(MESSAGES.decode(ruling.frame))
            if state.log.step == before:
                self._hear(*self._real.log.pages[before].parts.values())
            if state.log.step == before:
                return

    def _play_on(self):
        """Whether the step could be completed, with other moves and what honest peers signed."""
        state, log = self._state, self._state.log
        step, known = log.step, self._plays[log.digest]
        for peer in self._liars:
            if log.step == step and (play := self._coalition.legal_play(state, peer)):
                self._say(peer, play)
        self._hear(*(sworn for sworn in known if sworn.author in self._coalition.honest))
        self._hear(*self._said[Rest])
        return log.step > step

    def _vote(self):
        """Whether any of a few decrees against the honest peers has passed."""
        return any(self._enact(self._decree()) for _attempt in range(4))

    def _decree(self):
        coalition, state, log = self._coalition, self._state, self._state.log
        epoch = state.membership.epoch
        accepts = [each for each in self._said[Accept] if each.statement.epoch == epoch]
        if accepts and self._rng.random() < 0.3:
            accept = self._rng.choice(accepts).statement
        else:
            accept = Accept(epoch, 8 + self._liars[0], self._motion(epoch, log))
        signed = {each.author: each.signed for each in accepts if each.statement == accept}
        signed |= {peer: coalition.sign(peer, accept).signed for peer in self._liars}
        return Decree(tuple(signed.values()), coalition.farewells_for(accept.motion))

    def _motion(self, epoch, log):
        coalition, honest = self._coalition, self._coalition.honest
        wish = self._rng.choice([honest, [peer for peer in honest if peer in log.missing]])
        report = Report(epoch, log.step, False, tuple(wish), log.digest)
        reports = {s.author: s.signed for s in self._said[Report] if s.statement.epoch == epoch}
        reports = dict(coalition.some(reports.items()))
        reports |= {peer: coalition.sign(peer, report).signed for peer in self._liars}
        farewells = {s.author: s.signed for s in self._said[Farewell] if s.author in honest}
        expelled = self._rng.choice([sorted(self._state.membership.accused)] * 3 + [honest])
        return coalition.motion(
            reports.values(),
            coalition.some(farewells.values(), 0.9),
            log.step,
            log.digest,
            tuple(expelled),
        )

    def _confess(self):
        log = self._state.log
        step = self._rng.randint(0, log.step)
        self._say(self._rng.choice(self._liars), Play(step, log.pages[step].digest, b"?"))

    def _enact(self, decree):
        with suppress(Malformed):
            return self._state.enact(decree, MESSAGES.encode(decree)) is not None
        return False

    def _say(self, peer, statement):
        self._hear(self._coalition.sign(peer, statement))

    def _hear(self, *statements):
        for sworn in statements:
            if self._state.wants(sworn):
                self._state.hear(sworn)
