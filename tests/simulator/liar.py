"""A peer that lies: a real node, with habits drawn at random that add to and hold back its words.

A habit is a cue, a deed and an audience. No habit knows of any attack: what harm there is comes
from how they happen to combine. Each liar has only a few, as in swarm testing (Groce and others,
2012), or it would be expelled before its subtler lies could matter.
"""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from lanplay.node.absence.paxos import NO_MOTION
from lanplay.wire import limits
from lanplay.wire.messages import Decree, Exhibit, Status
from lanplay.wire.statements import (
    Accept,
    Close,
    Farewell,
    Halt,
    Opening,
    Play,
    Promise,
    Pulse,
    Rematch,
    Report,
    Rest,
)
from tests.simulator.lies import Inventor

LIES = {Play: 5, "story": 3, Rest: 4, Pulse: 3, Farewell: 5, Report: 6, Promise: 4, Accept: 6}
LIES |= {Close: 5, Opening: 1, Halt: 2, Rematch: 0.3, Exhibit: 2, Decree: 3, Status: 1, "echo": 1}
CUES = {"time": 8, "own move": 4, "own retirement": 3, "played out": 2, Play: 3, Report: 4}
CUES |= {Promise: 3, Accept: 3, Close: 1, Opening: 3, Farewell: 1, Rest: 1}
"""A kind of statement is a cue whenever an honest peer sends one."""
SECRETS = [(Play,), (Report,), (Accept,), (Report, Promise, Accept), (Close, Opening), (Pulse,)]
SECRETS += [(Play,), (Close, Opening)]
"""What a liar may keep from its audience."""
LEAST_GAP_S = 0.4


@dataclass
class Habit:
    cue: object
    chance: float
    deeds: list
    times: float
    next_s: float = 0


class Liar:
    """It takes over a seated laptop. The node goes on as if it were honest, and hears no lie."""

    def __init__(self, world, laptop, coalition, seed):
        self.tally = Counter()
        self._world, self._laptop, self._coalition = world, laptop, coalition
        self._rng, self._state = Random(seed), laptop.state
        self._inventor = Inventor(coalition, laptop)
        self._repertoire, self._cues = _narrowed(self._rng, LIES), _narrowed(self._rng, CUES)
        self._habits = [self._draw_habit() for _ in range(self._rng.randint(2, 7))]
        self._speaks_last = (sly := Random(f"sly/{seed}")).random() < 0.3
        """It hears the others' parts in a step before it gives its own, and so knows first."""
        if self._speaks_last:
            self._habits.append(self._draw_whisper(sly))
        self._withheld = {}
        """Until when, for each kind of statement and listener."""
        self._stalls_until_s = 0
        self._floods_left = 2
        self._cued = set()
        self._take_over(laptop.node)
        world.observers.insert(0, self._observe)
        coalition.archive.listeners.append(self._overhear)
        world.later(self._rng.random() / 2, self._keep_time)

    def _take_over(self, node):
        speaker, receive, forged = node.phase.speaker, node.receive, self._coalition.forged
        play, may_play = speaker._play, speaker._may_play

        def play_and_think_of_another(moves):
            if moves and (other := self._coalition.legal_play(self._state, self._state.me)):
                self._inventor.other_stories.append(other)
                self._cue("own move")
            play(moves)

        node.receive = lambda link, frame, now: frame in forged or receive(link, frame, now)
        speaker._play = play_and_think_of_another
        speaker._may_play = lambda: self._is_willing() and may_play()

    def _is_willing(self):
        waits = self._speaks_last and not set(self._state.log.missing).isdisjoint(
            self._coalition.honest
        )
        return not waits and self._world.now_s >= self._stalls_until_s

    # Habits

    def _draw_whisper(self, rng):
        """At a turning point, the victim is told a lie in place of what the others hear."""
        cue = rng.choice(["own move", "own retirement", "played out", Opening])
        kind, victim = (
            rng.choice(["out of turn", "story", Farewell, Close]),
            [self._coalition.victim],
        )
        deeds = [(0, self._withhold, (Play, Close), victim, 0.5), (0, self._tell, kind, victim)]
        return Habit(cue, 1, deeds, 1)

    def _draw_habit(self):
        rng = self._rng
        cue, audience = _draw(rng, self._cues), self._draw_audience()
        deeds = [self._draw_deed(audience) for _ in range(rng.choice([1, 2, 3]))]
        return Habit(cue, rng.choice([0.3, 1, 1]), deeds, rng.choice([1, 2, math.inf]))

    def _draw_deed(self, usual_audience):
        rng = self._rng
        audience = rng.choice([usual_audience, self._draw_audience()])
        delay_s = rng.choice([0, 0, 0, 0.02, 0.39, 1, 2.9])
        lasting_s = rng.choice([0.5, 3, math.inf])
        deeds = {
            (self._tell, _draw(rng, self._repertoire), audience): 5,
            (self._tell_two_ways, _draw(rng, self._repertoire), audience): 3,
            (self._withhold, rng.choice(SECRETS), audience, lasting_s): 3,
            (self._stall, lasting_s): 1.5,
            (self._flood, audience): 0.15,
        }
        return delay_s, *_draw(rng, deeds)

    def _draw_audience(self):
        coalition = self._coalition
        everyone, victim = coalition.roster.peers, coalition.victim
        others = [peer for peer in everyone if peer != victim]
        return tuple(self._rng.choice([everyone, [victim], others, coalition.some(everyone)]))

    def _cue(self, cue):
        now_s = self._world.now_s
        for habit in self._habits:
            is_due = habit.cue == cue and habit.times and now_s >= habit.next_s
            if is_due and self._rng.random() < habit.chance:
                habit.times, habit.next_s = habit.times - 1, now_s + LEAST_GAP_S
                for delay_s, deed, *how in habit.deeds:
                    if deed == self._withhold and not delay_s:
                        deed(*how)  # in time for what the node is about to send
                    else:
                        self._world.later(delay_s, deed, *how)

    def _keep_time(self):
        self._cue("time")
        self._world.later(self._rng.expovariate(1.5), self._keep_time)

    def _overhear(self, sworn):
        if sworn.author in self._coalition.honest:
            self._cue(type(sworn.statement))

    def _observe(self, laptop, box):
        if laptop is not self._laptop:
            return
        log = self._state.log
        moments = {
            "own retirement": self._state.me in log.circle.retired,
            "played out": log.outcome,
        }
        for moment, has_come in moments.items():
            if has_come and moment not in self._cued:
                self._cued.add(moment)
                self._cue(moment)
        for link, frames in box.frames.items() if self._withheld else ():
            if end := laptop.ends.get(link):
                frames[:] = [frame for frame in frames if not self._keeps(frame, end.other.laptop)]

    def _keeps(self, frame, listener):
        sworn = self._coalition.archive.peek(frame)
        if sworn is None or sworn.author != self._state.me:
            return False
        slot = type(sworn.statement), self._world.laptops.index(listener)
        return self._world.now_s < self._withheld.get(slot, 0)

    # Deeds

    def _tell(self, kind, audience):
        is_known = self._state.roster.protocol > 1 or kind not in (Rest, Halt, Exhibit)
        if not (is_known and self._laptop.ends):
            return
        for frame in self._inventor.invent(kind):
            self.tally["lies"] += 1
            self._send(frame, audience)

    def _tell_two_ways(self, kind, audience):
        self._tell(kind, audience)
        self._tell(kind, [peer for peer in self._state.roster.peers if peer not in audience])

    def _flood(self, audience):
        """Enough promises to use up what a peer will take from this liar for a while."""
        if self._floods_left and self._laptop.ends:
            self._floods_left -= 1
            epoch, me = self._state.membership.epoch, self._state.me
            for ballot in range(limits.RENEWAL_BURST):
                promise = Promise(epoch, ballot + 16, 0, NO_MOTION)
                self._send(self._coalition.sign(me, promise).frame, audience)

    def _send(self, frame, audience):
        self._coalition.archive.read(frame)
        for peer in audience:
            self._world.inject(self._laptop, frame, to=self._world.laptops[peer])

    def _withhold(self, kinds, audience, lasting_s):
        until_s = self._world.now_s + lasting_s
        self._withheld |= {(kind, peer): until_s for kind in kinds for peer in audience}

    def _stall(self, lasting_s):
        self._stalls_until_s = self._world.now_s + lasting_s


def _narrowed(rng, weights):
    return Counter(rng.choices(list(weights), list(weights.values()), k=rng.choice([2, 3, 12])))


def _draw(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]
