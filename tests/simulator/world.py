"""Real nodes on a fake clock, network and disk. One seed decides everything that happens."""

import heapq
import itertools
from dataclasses import dataclass, field, replace
from random import Random

from lanplay.node import Node, Profile, make_setup
from lanplay.node.commands import Answer
from lanplay.node.news import Asked, Cheated, Ended, Failed
from lanplay.wire.keys import Signer

DIAL_EVERY_S = 0.5
STRIDE_S = 0.25
NAMES = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"]


class Stuck(AssertionError):
    pass


@dataclass
class Weather:
    """What the network does to frames all the time."""

    delay_s: float = 0.002
    reordering: float = 0.0
    duplication: float = 0.0


@dataclass(eq=False)
class Laptop:
    name: str
    profile: Profile
    node: Node | None = None
    journal: list = field(default_factory=list)
    synced: int = 0
    """How many entries a power cut would leave."""
    news: list = field(default_factory=list)
    record: bytes | None = None
    finished: bool = False
    ends: dict = field(default_factory=dict)
    asleep_until_s: float = 0
    firewalled: bool = False
    doom: object = None
    """Called with each outbox; if it returns True, the laptop dies in the midst of it."""
    timer_s: float = float("inf")

    def heard(self, kind):
        return [news for news in self.news if isinstance(news, kind)]

    @property
    def last_word(self):
        return next(filter(_is_last_word, self.news), None)

    @property
    def state(self):
        return getattr(self.node and self.node.phase, "state", None)

    def __repr__(self):
        return self.name


@dataclass(eq=False)
class End:
    """One end of a link."""

    link: int
    laptop: Laptop
    other: "End" = None
    clear_s: float = 0
    stalled: list = field(default_factory=list)


class World:
    def __init__(self, rules, seed=0, weather=None, protocol=2):
        self.protocol = protocol
        self.rules, self.rng, self.weather = rules, Random(f"world/{seed}"), weather or Weather()
        self.now_s = 0.0
        self.laptops = []
        self.cuts = set()
        self.observers = []
        """Each is called with a laptop and its outbox, before anything is done about it."""
        self.on_send = lambda laptop, frame: None
        self.on_crash = lambda laptop: None
        self._queue, self._order, self._links = [], itertools.count(), itertools.count(1)
        self._dialling = set()
        self.later(0, self._dial_all)

    # Seating

    def open(self, name, *, bots=(), profile=None, banned=(), **setup):
        setup = make_setup(self.rules, **{"table": "test", "patience_s": 6} | setup)
        laptop = self._laptop(name, profile)
        identity, entropy = self._secrets()
        node = Node.open(
            self.rules, setup, laptop.profile, identity, entropy, self.now_s, bots, banned
        )
        self.room = node.room
        return self._boot(laptop, node)

    def join(self, name, *, profile=None, rules=None, identity=None):
        laptop = self._laptop(name, profile)
        fresh, entropy = self._secrets()
        rules, identity = rules or self.rules, identity or fresh
        node = Node.join(rules, self.room, (), laptop.profile, identity, entropy, self.now_s)
        return self._boot(laptop, node)

    def watch(self, name):
        laptop, entropy = self._laptop(name, Profile(name)), self.rng.randbytes(32)
        node = Node.watch(self.rules, self.room, (), laptop.profile, entropy, self.now_s)
        return self._boot(laptop, node)

    def seat(self, count, *, bots=(), profile=None, protocol=None, until=None, **setup):
        """A full table, returned at the moment when all have the charter, or `until` holds."""
        self.protocol = protocol or self.protocol
        names = NAMES[:count]
        profiles = [profile(name) if profile else None for name in names]
        seated = [
            self.open(names[0], bots=bots, profile=profiles[0], seats=count + len(bots), **setup)
        ]
        for name, own in zip(names[1:], profiles[1:], strict=True):
            seated.append(self.join(name, profile=own))
            if len(seated) < count:
                self.run(lambda: seated[-1].node.view())
        self.run(until or (lambda: all(laptop.state for laptop in seated)))
        return seated

    # Time

    def later(self, delay_s, act, *arguments):
        heapq.heappush(self._queue, (self.now_s + delay_s, next(self._order), act, arguments))

    def run(self, until, within_s=600):
        if not self.run_for(within_s, until):
            raise Stuck(f"nothing came of {within_s} s:\n{self.describe()}")

    def run_for(self, seconds, until=lambda: False):
        end_s = self.now_s + seconds
        while not until():
            if self._queue[0][0] > end_s:
                self.now_s = end_s
                return False
            self.now_s, _order, act, arguments = heapq.heappop(self._queue)
            act(*arguments)
        return True

    def run_in_strides(self, seconds, until):
        """Like `run_for`, for an `until` that costs too much to ask after every frame."""
        end_s = self.now_s + seconds
        while self.now_s < end_s and not until():
            self.run_for(STRIDE_S)

    def finish(self, laptops=None):
        self.run(lambda: all(laptop.finished for laptop in laptops or self.laptops))

    def describe(self):
        return "\n".join(f"  {laptop}: {_state(laptop)}" for laptop in self.laptops)

    # What people do

    def command(self, laptop, command):
        laptop.node.command(command, self.now_s)
        self._flush(laptop)

    def answer(self, laptop):
        """Any legal move."""
        self.command(laptop, Answer(self.rng.choice(laptop.heard(Asked)[-1].moves)))

    def crash(self, laptop, *, power_cut=False):
        """After a power cut nobody is told, and what was not synced may be gone."""
        laptop.node, laptop.doom, laptop.asleep_until_s = None, None, 0
        for end in list(laptop.ends.values()):
            self._close(end, tell=not power_cut)
        if power_cut:
            del laptop.journal[self.rng.randint(laptop.synced, len(laptop.journal)) :]
        self.on_crash(laptop)

    def resume(self, laptop):
        self._boot(laptop, Node.resume(self.rules, laptop.journal, laptop.profile, self.now_s))

    def sleep(self, laptop, seconds):
        laptop.asleep_until_s = self.now_s + seconds

    def cut(self, some, others):
        self.cuts |= {frozenset((a, b)) for a in some for b in others if a is not b}

    def heal(self):
        self.cuts = set()
        for end in [end for laptop in self.laptops for end in laptop.ends.values()]:
            stalled, end.stalled = end.stalled, []
            for frame in stalled:
                self._send(end, frame)

    def lose(self, end):
        """Both ends of a link forget it, and what is on its way is lost."""
        for each in (end, end.other):
            self._deliver(each, None)

    def inject(self, laptop, frame, to=None):
        """Send a frame that the laptop's node did not."""
        for end in laptop.ends.values():
            if to in (None, end.other.laptop):
                self._send(end, frame)

    # The shell

    def _laptop(self, name, profile):
        profile = profile or Profile(name, auto="random", bot_pause_s=0.1)
        if profile.protocols == Profile(name).protocols:
            profile = replace(profile, protocols=(1, 2)[: self.protocol])
        self.laptops.append(Laptop(name, profile))
        return self.laptops[-1]

    def _secrets(self):
        return Signer(self.rng.randbytes(32)), self.rng.randbytes(32)

    def _boot(self, laptop, node):
        laptop.node, laptop.timer_s = node, float("inf")
        node.listen_at([f"10.0.0.{self.laptops.index(laptop)}:4000"], self.now_s)
        self._flush(laptop)
        return laptop

    def _flush(self, laptop):
        node = laptop.node
        box = node.drain()
        for observe in self.observers:
            observe(laptop, box)
        if laptop.doom and laptop.doom(box):
            self._die_during(laptop, box)
            return
        laptop.journal += box.entries
        if box.durable:
            laptop.synced = len(laptop.journal)
        for link, frames in box.frames.items():
            for frame in frames if link in laptop.ends else ():
                self.on_send(laptop, frame)
                self._send(laptop.ends[link], frame)
        for link in box.hangups:
            if link in laptop.ends:
                self._close(laptop.ends[link])
        laptop.record, laptop.finished = box.record or laptop.record, box.finished | laptop.finished
        laptop.news += box.news
        if (deadline_s := node.deadline) < laptop.timer_s:
            laptop.timer_s = deadline_s
            self.later(max(0, deadline_s - self.now_s), self._tick, laptop, node, deadline_s)

    def _die_during(self, laptop, box):
        rng = self.rng
        if rng.random() < 0.3:
            laptop.journal += box.entries[: rng.randint(0, len(box.entries))]
        else:
            laptop.journal += box.entries
            laptop.synced = len(laptop.journal) if box.durable else laptop.synced
            for link, frames in box.frames.items():
                for frame in frames[: rng.randint(0, len(frames))] if link in laptop.ends else ():
                    self.on_send(laptop, frame)
                    self._send(laptop.ends[link], frame)
        self.crash(laptop, power_cut=rng.random() < 0.6)

    def _tick(self, laptop, node, deadline_s):
        if laptop.node is node and laptop.timer_s == deadline_s:
            if self.now_s < laptop.asleep_until_s:
                self.later(laptop.asleep_until_s - self.now_s, self._tick, laptop, node, deadline_s)
                return
            laptop.timer_s = float("inf")
            self.now_s = max(self.now_s, deadline_s)  # against rounding
            node.tick(self.now_s)
            self._flush(laptop)

    # The network

    def _is_up(self, laptop):
        return laptop.node is not None and self.now_s >= laptop.asleep_until_s

    def _dial_all(self):
        self.later(DIAL_EVERY_S, self._dial_all)
        for laptop in filter(self._is_up, self.laptops):
            for key in laptop.node.wanted():
                for other in filter(self._is_up, self.laptops):
                    fits = key == other.node.signer.key or (key is None and not other.node.watching)
                    if fits and (laptop, other) not in self._dialling:
                        self._dialling.add((laptop, other))
                        self.later(self.rng.uniform(0.005, 0.2), self._connect, laptop, other)

    def _connect(self, dialler, listener):
        self._dialling.discard((dialler, listener))
        if listener.firewalled and not dialler.state:
            dialler, listener = listener, dialler  # the opener finds the joiner's announcement
        is_cut = frozenset((dialler, listener)) in self.cuts
        if is_cut or listener.firewalled or not (self._is_up(dialler) and self._is_up(listener)):
            return
        ends = [End(next(self._links), laptop) for laptop in (dialler, listener)]
        for end, other in (ends, ends[::-1]):
            end.other, end.laptop.ends[end.link] = other, end
        protocol = min(max(laptop.profile.protocols) for laptop in (dialler, listener))
        for end in ends:
            key, host = end.other.laptop.node.signer.key, "10.0.0.99"
            end.laptop.node.link_up(
                end.link, key, host, end.laptop is dialler, self.now_s, protocol
            )
        for end in ends:
            if end.laptop.node:
                self._flush(end.laptop)

    def _send(self, end, frame):
        weather, rng = self.weather, self.rng
        if self.cuts and frozenset((end.laptop, end.other.laptop)) in self.cuts:
            end.stalled.append(frame)
            return
        delay_s = weather.delay_s * (0.5 + rng.expovariate(2))
        if weather.duplication and rng.random() < weather.duplication:
            self.later(delay_s + rng.random(), self._deliver, end.other, frame)
        if weather.reordering and rng.random() < weather.reordering:
            self.later(delay_s + rng.random() / 4, self._deliver, end.other, frame)
            return
        end.clear_s = max(end.clear_s, self.now_s + delay_s) + 1e-6
        self.later(end.clear_s - self.now_s, self._deliver, end.other, frame)

    def _deliver(self, end, frame):
        laptop = end.laptop
        if laptop.ends.get(end.link) is not end:
            return
        if self.now_s < laptop.asleep_until_s:
            self.later(laptop.asleep_until_s - self.now_s + 1e-6, self._deliver, end, frame)
            return
        if frame is None:
            del laptop.ends[end.link]
            laptop.node.link_down(end.link, self.now_s)
        else:
            laptop.node.receive(end.link, frame, self.now_s)
        self._flush(laptop)

    def _close(self, end, *, tell=True):
        del end.laptop.ends[end.link]
        if tell and frozenset((end.laptop, end.other.laptop)) not in self.cuts:
            delay_s = max(end.clear_s - self.now_s, 0) + self.weather.delay_s
            self.later(delay_s, self._deliver, end.other, None)


def _is_last_word(news):
    return type(news) in (Ended, Cheated, Failed)


def _state(laptop):
    if laptop.last_word or not laptop.state:
        return laptop.last_word or ("off" if laptop.node is None else "in the waiting room")
    state, view = laptop.state, laptop.node.view()
    return (
        f"step {state.log.step}, epoch {state.membership.epoch}, voters {state.voters}, "
        f"cuts {state.log.cuts}, wish {laptop.node.phase.patience.wish}, {view.waiting}"
    )
