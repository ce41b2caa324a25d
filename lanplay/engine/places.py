"""The order in which the seats finished a game."""

from collections.abc import Collection, Sequence
from itertools import groupby

from lanplay.engine.cards import Seat
from lanplay.engine.game import Outcome


def finishing_order(outcome: Outcome, left: Collection[str] = ()) -> list[list[Seat]]:
    """The seats of a settled outcome from first to last, with those who tie in one list.

    The game's own `places` come first. Any other seats follow: the winners, then those who stayed
    by their scores, then the leavers by theirs.
    """

    def rank(seat: Seat) -> tuple[int, int]:
        return (0, 0) if seat in outcome.winners else (1 + (seat in left), -outcome.scores[seat])

    given = _as_lists(outcome.places or ())
    others = [seat for seat in outcome.scores if not any(seat in place for place in given)]
    return given + [list(tied) for _rank, tied in groupby(sorted(others, key=rank), rank)]


def settle_places(places: object, seats: Sequence[Seat]) -> list[list[Seat]] | None:
    """A game's places as lists in seat order, or a fault of the rules."""
    if places is None:
        return None
    if not isinstance(places, list | tuple) or not all(
        isinstance(place, str | list | tuple | set | frozenset) for place in places
    ):
        raise TypeError("an Outcome's places are a list of seats, with a list for those who tie")
    given = _as_lists(places)
    named = [seat for place in given for seat in place]
    for seat in named:
        if seat not in seats:
            raise ValueError(f"the Outcome names {seat!r:.60}, which is not a seat")
        if named.count(seat) > 1:
            raise ValueError(f"the Outcome gives {seat} two places")
    return [[seat for seat in seats if seat in place] for place in given if place]


def _as_lists(places: Sequence[Seat | Collection[Seat]]) -> list[list[Seat]]:
    return [[Seat(place)] if isinstance(place, str) else list(place) for place in places]
