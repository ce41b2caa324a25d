"""Decides when one interface announces our records and answers questions about them.

It follows RFC 6762, whose sections the comments name. It has no socket and no clock: it is given
the time, and gives back packets.
"""

import math
import random

from lanplay.net import limits
from lanplay.net.discovery import dns
from lanplay.net.discovery.announcements import Records
from lanplay.net.discovery.dns import DNSIncoming, DNSRecord

_SHARED_DELAY_S = (0.02, 0.12)
_TRUNCATED_DELAY_S = (0.4, 0.5)


class Responder:
    """Call `take` once the time is `due_s`, and multicast what it returns."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._records: Records | None = None
        self._announced = 0
        self._announce_at_s = math.inf
        self._owed: dict[tuple[str, DNSRecord], float] = {}
        """For each asker and record, when the answer is due."""
        self._multicast_at_s = -math.inf

    @property
    def due_s(self) -> float:
        """No record is multicast twice within a second (6)."""
        wanted_s = min([self._announce_at_s, *self._owed.values()])
        return max(wanted_s, self._multicast_at_s + limits.ANNOUNCE_S)

    def publish(self, records: Records | None, now: float) -> None:
        """Answer with these records from now on, and announce them a few times (8.3)."""
        self._records, self._announced = records, 0
        self._announce_at_s = now if records else math.inf
        self._owed.clear()

    def repeat(self, now: float) -> None:
        """Announce once more, for those whose questions may not get here."""
        if self._records:
            self._announce_at_s = min(self._announce_at_s, now)

    def hear_query(self, packet: DNSIncoming, asker: str, now: float) -> bytes | None:
        """Take a query from port 5353. Returns what to send back by unicast, if anything."""
        if self._records is None:
            return None
        known = {each: each.ttl for each in packet.answers()}
        # Known answers may also follow their question, in a packet of their own (7.2).
        self._owed = {
            (host, record): at_s
            for (host, record), at_s in self._owed.items()
            if host != asker or not _is_known(record, known)
        }
        is_fresh = now < self._multicast_at_s + limits.TTL_S / 4
        direct: dict[DNSRecord, None] = {}
        for asked in packet.questions:
            for record in self._records.answers_to(asked):
                if _is_known(record, known):  # 7.1
                    continue
                if asked.unicast and is_fresh:  # 5.4
                    direct[record] = None
                else:
                    self._owe(asker, record, now, packet.truncated)
        return dns.write_response(direct, self._records.beside(list(direct))) if direct else None

    def hear_one_shot(self, packet: DNSIncoming, asker: str, now: float) -> bytes | None:
        """Take a query from another port. Returns the answer to send back by unicast (6.7)."""
        records = self._records
        for asked in packet.questions:
            if records and (answers := records.answers_to(asked)):
                # By multicast as well, since the asker's firewall may drop the direct answer.
                self._owe(asker, answers[0], now, truncated=False)
                return dns.write_response(answers, records.beside(answers), (packet.id, asked))
        return None

    def hear_response(self, packet: DNSIncoming) -> None:
        """Another peer may have given the one answer that all peers share (7.4)."""
        if self._records and self._owed:
            shared = self._records.service_type
            if any(each == shared and each.ttl >= shared.ttl for each in packet.answers()):
                self._owed = {key: at_s for key, at_s in self._owed.items() if key[1] != shared}

    def take(self, now: float) -> bytes | None:
        """The packet to multicast now, if any. One packet serves everyone who has asked."""
        if self._records is None or now < self.due_s:
            return None
        answers = list(dict.fromkeys(record for _asker, record in self._owed))
        self._owed.clear()
        self._multicast_at_s = now
        if now < self._announce_at_s:
            return dns.write_response(answers, self._records.beside(answers))
        self._announced += 1
        self._announce_at_s = math.inf
        if self._announced < limits.ANNOUNCEMENTS:
            self._announce_at_s = now + limits.ANNOUNCE_S * 2 ** (self._announced - 1)
        return self._records.announcement()

    def _owe(self, asker: str, record: DNSRecord, now: float, truncated: bool) -> None:
        """An answer that others give too is delayed at random, so that they do not collide (6)."""
        delay_s = 0.0 if record.unique else self._chance.uniform(*_SHARED_DELAY_S)
        if truncated:
            delay_s = self._chance.uniform(*_TRUNCATED_DELAY_S)
        if len(self._owed) < limits.OWED_ANSWERS:
            self._owed.setdefault((asker, record), now + delay_s)


def _is_known(record: DNSRecord, known: dict[DNSRecord, int]) -> bool:
    """Whether the asker holds the record with at least half of its life left."""
    return known.get(record, 0) >= record.ttl / 2
