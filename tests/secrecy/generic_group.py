"""The toy group, with a note of how every point and scalar came from the honest peers' secrets.

In the generic group model an attacker can add points, multiply them by numbers that it knows, and
compare the results. So all that it can learn from points is which linear relations hold between
them, taken as polynomials in the secrets that it lacks. `GenericGroup.study` lists every one.
"""

from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from lanplay.fair import cards, group, transcript
from lanplay.fair.hashing import hash_parts
from lanplay.fair.seed import Seed
from tests.secrecy import algebra
from tests.simulator.stand_ins import stand_ins
from tests.support.toy_group import ORDER


def formula(scalar):
    return scalar.formula if isinstance(scalar, Secret) else algebra.constant(scalar)


class Secret(int):
    """A scalar that knows its formula. Written out, it leaves that with its `book`."""

    def __new__(cls, value, formula, book):
        secret = super().__new__(cls, value % ORDER)
        secret.formula, secret.book = formula, book
        return secret

    def __add__(self, other):
        return Secret(
            int(self) + int(other), algebra.total([self.formula, formula(other)]), self.book
        )

    def __mul__(self, other):
        return Secret(
            int(self) * int(other), algebra.product(self.formula, formula(other)), self.book
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __mod__(self, order):
        return self

    def to_bytes(self, *how):
        field = int(self).to_bytes(*how)
        self.book.setdefault(field, self.formula)
        return field


class GenericGroup:
    def __init__(self, leak=None):
        """`leak` is a purpose whose secrets the attacker is given."""
        self.hidden_seeds = set()
        self.sources = set()
        """All that has been derived from those seeds, but for dice, which are there to be shown."""
        self._shown = ("dice", leak)
        self._unknowns = {}
        self._scalars = {}
        self._recipes = {}
        self._formulas = {}
        """At first only of the points that everybody can make: the base, faces and generators."""

    @contextmanager
    def in_use(self):
        with stand_ins(), ExitStack() as stack:
            self._formulas = {group.IDENTITY: {}, group.BASE: algebra.constant(1)}
            scalars = self._noting_secrets(transcript.scalars)
            for patcher in (
                patch.multiple(group, **self._noting_recipes(group.combine, group.hash_to_point)),
                patch.object(Seed, "derive", self._noting_sources(Seed.derive)),
                patch.object(transcript, "scalars", scalars),
                patch.object(cards, "scalars", scalars),
                patch.multiple(transcript.Transcript, __init__=_beginning(), absorb=_absorb),
            ):
                stack.enter_context(patcher)
            yield self

    def study(self, fields):
        """All that can be learnt from these 32-byte fields, as one fact for each."""
        known, rng, facts = algebra.Disclosures(), Random(0), {}
        for place, field in enumerate(fields):
            if field in self._scalars:
                # A masked scalar may come out as anything, so let it be the same in every world.
                facts[place] = "scalar", known.disclose(self._scalars[field], rng.randrange(ORDER))
            elif field not in self._recipes and field not in self._formulas:
                facts[place] = "bytes", field
        places = [place for place in range(len(fields)) if place not in facts]
        public, formulas = sorted(self._formulas), dict(self._formulas)
        points = [*public, *(fields[place] for place in places)]
        found = algebra.relations(self._unfold(point, formulas, known) for point in points)
        for place, relation in zip(places, found[len(public) :], strict=True):
            facts[place] = "point", relation
        return [facts[place] for place in range(len(fields))]

    def _unfold(self, point, formulas, known):
        if point not in formulas:
            formulas[point] = algebra.total(
                algebra.product(known.simplify(formula(times)), self._unfold(part, formulas, known))
                for times, part in self._recipes[point]
            )
        return formulas[point]

    def _unknown(self, *name):
        return algebra.unknown(self._unknowns.setdefault(name, len(self._unknowns)))

    def _noting_sources(self, derive):
        def noting(seed, purpose, *context):
            source = derive(seed, purpose, *context)
            if seed in self.hidden_seeds and purpose not in self._shown:
                self.sources.add(source)
            return source

        return noting

    def _noting_secrets(self, scalars):
        def noting(source, count):
            values = scalars(source, count)
            if source not in self.sources:
                return values
            return [
                Secret(v, self._unknown(source, i), self._scalars) for i, v in enumerate(values)
            ]

        return noting

    def _noting_recipes(self, plain_combine, plain_hash):
        def combine(scalars, points):
            terms = list(zip(scalars, points, strict=True))
            point = plain_combine([int(scalar) for scalar, _ in terms], [part for _, part in terms])
            self._recipes.setdefault(point, terms)
            return point

        def hash_to_point(label, index):
            point = plain_hash(label, index)
            self._formulas[point] = self._unknown(label, index)
            return point

        def total(points):
            points = list(points)
            return combine([1] * len(points), points)

        return {
            "combine": combine,
            "hash_to_point": hash_to_point,
            "total": total,
            "times": lambda scalar, point: combine([scalar], [point]),
            "add": lambda left, right: combine([1, 1], [left, right]),
            "subtract": lambda left, right: combine([1, -1], [left, right]),
        }


# To this attacker a point's bytes are a random label, and so is any hash of them. Two worlds may
# thus be given the same hashes: these depend only on the step, the peer and the place in a proof.


def _beginning():
    early, made = {}, {}

    def begin(self, label, ctx, *statement):
        step, peer = ctx[32:40], ctx[72:]
        if not peer:  # An early share has no step, so it is numbered by its first appearance.
            step = early.setdefault((ctx, statement), len(early)).to_bytes(4)
        # One play may hold several proofs of one kind, so those are numbered too.
        own = made.setdefault((label, ctx), {}) if peer else {}
        self._state = hash_parts(label, step, peer, bytes(own.setdefault(statement, len(own))))

    return begin


def _absorb(self, *_parts):
    self._state = hash_parts("transcript", self._state)
