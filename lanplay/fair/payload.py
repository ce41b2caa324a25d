"""A payload is a row of 32-byte fields, each a point or a little-endian scalar."""

from collections.abc import Iterable

from lanplay.fair import Unfair, group
from lanplay.fair.group import Point

FIELD_BYTES = 32


def pack_scalars(scalars: Iterable[int]) -> bytes:
    order = group.ORDER
    return b"".join([(scalar % order).to_bytes(FIELD_BYTES, "little") for scalar in scalars])


class PayloadReader:
    """Hands out the fields of a peer's payload, in order."""

    def __init__(self, payload: bytes, fields: int) -> None:
        if not isinstance(payload, bytes) or len(payload) != fields * FIELD_BYTES:
            raise Unfair(f"the payload is not {fields * FIELD_BYTES} bytes")
        self._payload = payload
        self._offset = 0

    def unchecked_points(self, count: int) -> list[Point]:
        """Read points that must still go through `group.times`, `combine` or `checked`."""
        return [Point(field) for field in self._take(count)]

    def scalars(self, count: int) -> list[int]:
        scalars = [int.from_bytes(field, "little") for field in self._take(count)]
        if max(scalars, default=0) >= group.ORDER:
            raise Unfair("a scalar is not reduced")
        return scalars

    def _take(self, count: int) -> list[bytes]:
        payload, start = self._payload, self._offset
        self._offset += count * FIELD_BYTES
        return [payload[at : at + FIELD_BYTES] for at in range(start, self._offset, FIELD_BYTES)]


def refuse_identity(points: Iterable[Point]) -> None:
    """Refuse the identity among points that an honest peer makes from a non-zero secret."""
    if group.IDENTITY in points:
        raise Unfair("a point is the identity")
