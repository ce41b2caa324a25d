"""Writes protocol/vectors/link.json: python -m tests.net.vectors

A change in that file is a change of protocol.
"""

import json
from pathlib import Path

from spake2.parameters.ed25519 import ParamsEd25519

from lanplay.app.codes import WORDS
from lanplay.net.discovery.announcements import Announcement, Role, goodbye, question, response
from lanplay.net.link.greetings import GREETINGS, Decline, Hello, Probe, Why
from lanplay.net.link.handshake import CodeExchange, Meeting, Side
from lanplay.net.link.versions import Versions, version_frame
from lanplay.wire.charter import Setting, Setup
from lanplay.wire.keys import Signer
from lanplay.wire.messages import Listing
from lanplay.wire.packing import pack

FILE = Path(__file__).parents[2] / "protocol" / "vectors" / "link.json"
CODE = "taxi-panda-radio"
SIGNERS = {Side.DIALER: Signer(b"\1" * 32), Side.LISTENER: Signer(b"\2" * 32)}
HOSTS = ["192.168.1.20", "fe80::20"]
SCALARS = {Side.DIALER: 123456789, Side.LISTENER: 987654321}
OFFERS = [b"lanplay\0\1" + more for more in (b"", b"\2", b"\0\0", b"\0\2", b"\0\3 and more")]
ROOM = SIGNERS[Side.LISTENER].key
SEATED = Announcement(Role.SEATED, ROOM, 40000, ROOM, "Friday 2.0 🎲", revision="0a0b0c0d")
VERSION_1_ANNOUNCEMENT = (
    "000084000000000400000000085f6c616e706c6179045f746370056c6f63616c00000c00010000000a0023206c61"
    "6e706c61792d383133393737306561383764313735663536613335343636c00cc02b002180010000000a00290000"
    "00009c40206c616e706c61792d383133393737306561383764313735663536613335343636c01ac02b0010800100"
    "00000a00b103763d310b726f6c653d736561746564446b65793d3831333937373065613837643137356635366133"
    "35343636633334633765636363623864386139316234656533376132356466363066356238666339623339344572"
    "6f6f6d3d383133393737306561383764313735663536613335343636633334633765636363623864386139316234"
    "65653337613235646636306635623866633962333934157461626c653d46726964617920322e3020f09f8eb2c060"
    "000180010000000a0004c0a80114"
)


def handshake_vectors(frame):
    hellos = {side: Hello(ROOM, SIGNERS[side].key, side.value * 32) for side in Side}
    meeting = Meeting(
        b"\3" * 32, hellos[Side.DIALER], hellos[Side.LISTENER], Versions(frame, frame)
    )
    exchanges = {side: CodeExchange(CODE, meeting, side, SCALARS[side].to_bytes) for side in Side}
    [secret] = {exchanges[side].secret(exchanges[side.other].share) for side in Side}
    sides = {
        side.name.lower(): {
            "ed25519 secret": SIGNERS[side].secret,
            "key": SIGNERS[side].key,
            "nonce": hellos[side].nonce,
            "hello": GREETINGS.encode(hellos[side]),
            "proof without code": GREETINGS.encode(meeting.proof(side, SIGNERS[side], False)),
            "proof with code": GREETINGS.encode(meeting.proof(side, SIGNERS[side], True)),
            "scalar": SCALARS[side],
            "share": GREETINGS.encode(exchanges[side].share),
            "confirmation": GREETINGS.encode(meeting.confirmation(side, secret)),
        }
        for side in Side
    }
    return {
        "version": frame,
        "room": ROOM,
        "certificate hash": meeting.certificate_hash,
        "transcript": meeting.transcript(),
        "code": CODE,
        "M": ParamsEd25519.M.to_bytes(),
        "N": ParamsEd25519.N.to_bytes(),
        "secret": secret,
        **sides,
    }


def announcement_vectors():
    guest = SIGNERS[Side.DIALER].key
    return [
        {
            "role": each.role.value,
            "key": each.key,
            "port": each.port,
            "room": each.room,
            "table": each.table,
            "wants": each.wants,
            "revision": each.revision,
            "hosts": HOSTS,
            "subnet": "192.168.1.0/24",
            "datagram": response(each, HOSTS, "192.168.1.0/24"),
        }
        for each in (
            SEATED,
            Announcement(Role.KNOCKING, guest, 40001, ROOM),
            Announcement(Role.LOOKING, b"\4" * 32, 40002, wants=(ROOM[:4], b"\5" * 4)),
        )
    ]


def text():
    setup = Setup(
        "Lunch", "chouffe", b"\6" * 32, (Setting("bonus", 35),), 2, 120, 0, False, True, 0
    )
    vectors = {
        "handshake": handshake_vectors(version_frame(1, 1)),
        "handshake of version 2": handshake_vectors(version_frame(1, 2)),
        "offers": [
            {"frame": frame, "against an offer of 2": Versions(frame, version_frame(1, 2)).protocol}
            for frame in OFFERS
        ],
        "greetings": {
            "probe": GREETINGS.encode(Probe()),
            "listing": GREETINGS.encode(Listing(ROOM, setup, ("kiwi",), 2, 0, "", ()), protocol=1),
            "not here": GREETINGS.encode(Decline(Why.NOT_HERE)),
            "no code": GREETINGS.encode(Decline(Why.NO_CODE)),
        },
        "malformed greetings": {
            "unknown kind": pack([8]),
            "a field too many": pack([1, 0]),
            "a short key": pack([3, ROOM, ROOM[1:], ROOM]),
            "a number for a bool": pack([4, 1, bytes(64)]),
            "a share without its side": pack([5, bytes(32)]),
            "unknown reason": pack([7, 2]),
        },
        "words": " ".join(WORDS),
        "question": question(),
        "question with a known answer": question(known={SEATED.instance: 3}),
        "announcements": announcement_vectors(),
        "goodbye": goodbye(SEATED, HOSTS),
        "announcement of version 1": VERSION_1_ANNOUNCEMENT,
    }
    return json.dumps(vectors, indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), newline="\n")
