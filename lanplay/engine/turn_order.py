"""Who sits at a table, in which order, and who is still playing."""

from collections.abc import Iterable, Iterator, Sequence

from lanplay.engine.cards import Seat, Seats


class Left(Exception):
    """The seat that the rules were waiting for has left for good. Catch it and play on."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(f"{seat} has left the table, and the rules do not catch Left")
        self.seat = seat


class TurnOrder:
    """The part of a `Table` that knows its seats, and nothing of dice or cards."""

    def __init__(self, seats: Sequence[Seat], left: Iterable[Seat]) -> None:
        self.seats = tuple(seats)
        """Every seat in playing order, which is drawn at random."""
        self.left = Seats.among(self.seats, left)
        """Who has left for good."""
        self._retired: set[Seat] = set()

    @property
    def playing(self) -> list[Seat]:
        """The seats that have neither left nor been retired, in playing order."""
        return [seat for seat in self.seats if self._is_in(seat)]

    def after(self, seat: Seat) -> Seat:
        """The next seat to the left that is still playing, or this one if there is no other."""
        self._check_seats(seat)
        at = self.seats.index(seat) + 1
        return next(filter(self._is_in, self.seats[at:] + self.seats[:at]), seat)

    def turns(self, first: Seat | None = None) -> Iterator[Seat]:
        """Round and round the table, passing over whoever is no longer playing."""
        seat = self.seats[0] if first is None else first
        self._check_seats(seat)
        if not self._is_in(seat):
            seat = self.after(seat)
        while self._is_in(seat):
            yield seat
            seat = self.after(seat)

    def _check_seats(self, *seats: Seat) -> None:
        for seat in seats:
            if seat not in self.seats:
                raise ValueError(f"{seat!r:.60} is not a seat")

    def _is_in(self, seat: Seat) -> bool:
        return seat not in self.left and seat not in self._retired

    def _require(self, *seats: Seat) -> None:
        for seat in seats:
            if not self._is_in(seat):
                raise Left(seat)
