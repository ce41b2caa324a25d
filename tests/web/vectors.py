"""Writes protocol/vectors/browser.json: python -m tests.web.vectors

A change in that file is a change of protocol.
"""

import json
from pathlib import Path

from lanplay.net.link.greetings import GREETINGS, Hello
from lanplay.net.link.handshake import Meeting, Side
from lanplay.net.link.seal import KeyExchange
from lanplay.net.link.versions import BROWSER_FRAME, Versions, version_frame
from tests.net.vectors import ROOM, SIGNERS

FILE = Path(__file__).parents[2] / "protocol" / "vectors" / "browser.json"
SEEDS = {Side.DIALER: b"\7" * 32, Side.LISTENER: b"\x08" * 32}


def text():
    frames = {Side.DIALER: BROWSER_FRAME, Side.LISTENER: version_frame(1, 2)}
    keys = {side: KeyExchange(SEEDS[side], has_dialled=side is Side.DIALER) for side in Side}
    seals = {side: keys[side].finish(keys[side.other].public) for side in Side}
    hellos = {side: Hello(ROOM, SIGNERS[side].key, side.value * 32) for side in Side}
    [binding] = {seal.binding for seal in seals.values()}
    meeting = Meeting(binding, *hellos.values(), Versions(*frames.values()))
    sides = {}
    for side in Side:
        proof = meeting.proof(side, SIGNERS[side], False)
        greetings = [hellos[side], proof] if side is Side.LISTENER else [proof]
        plain = [*map(GREETINGS.encode, greetings), b"a message"]
        sides[side.name.lower()] = {
            "version": frames[side],
            "table key": SIGNERS[side].key,
            "nonce": hellos[side].nonce,
            "seed": SEEDS[side],
            "public key": keys[side].public,
            "frames": plain,
            "sealed": list(map(seals[side].close, plain)),
        }
    vectors = {
        "room": ROOM,
        "binding": binding,
        "transcript": meeting.transcript(),
        **sides,
        "refused public keys": [bytes(32), b"\1" + bytes(31), bytes(31)],
    }
    return json.dumps(vectors, indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), newline="\n")
