"""protocol/link.md and discovery.md say what the code does, and are enough to redo the vectors."""

import hashlib
import hmac
import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings

from lanplay.net import limits
from lanplay.net.discovery.announcements import announcements_in, read_packet
from lanplay.net.link.greetings import GREETINGS
from lanplay.wire import Malformed
from lanplay.wire import limits as wire_limits
from tests.net import vectors

PAGES = {
    name: (vectors.FILE.parents[1] / f"{name}.md").read_text(encoding="utf-8")
    for name in ("link", "discovery")
}
VECTORS = json.loads(vectors.FILE.read_bytes())
LIMITS = {
    name: value
    for name, value in vars(limits).items()
    if name.isupper() and not hasattr(wire_limits, name)
}
ORDER = 2**252 + 27742317777372353535851937790883648493
SIDES = {"dialer": b"D", "listener": b"L"}


HEADS = {
    "handshake": b"lanplay\0\1",
    "handshake of version 2": b"\0\0\0\x0blanplay\0\1\0\2" * 2,
}


def hex_at(*path):
    value = VECTORS
    for step in path:
        value = value[step]
    return bytes.fromhex(value)


def sha256(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


def times(scalar, point=None):
    scalar = (scalar % ORDER).to_bytes(32, "little")
    if point is None:
        return bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)
    return bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)


def test_the_pages_give_every_limit_once_with_its_value_and_a_reason():
    rows = re.findall(r"(?m)^\| `([A-Z0-9_]+)` \| ([\d,.]+) \| \S", "\n".join(PAGES.values()))
    stated = [(name, float(value.replace(",", ""))) for name, value in rows]
    assert sorted(stated) == sorted(LIMITS.items())


def test_every_limit_is_tried_by_a_test():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert [name for name in LIMITS if not re.search(rf"\b{name}\b", tests)] == []


def test_the_page_numbers_the_greetings_as_the_code_does():
    rows = re.findall(r"(?m)^\| (\d) \| ([A-Z]\w+) \|", PAGES["link"])
    assert rows == [(str(kind), shape.__name__) for kind, shape in GREETINGS.kinds.items()]


def test_the_vectors_are_what_the_code_makes():
    assert vectors.FILE.read_text("utf-8") == vectors.text()


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("handshake", HEADS)
def test_the_page_alone_gives_each_side_s_hello_and_proofs(handshake, side):
    field = partial(hex_at, handshake)
    transcript = sha256(
        HEADS[handshake],
        *(field("room"), field("dialer", "key"), field("listener", "key")),
        *(field("certificate hash"), field("dialer", "nonce"), field("listener", "nonce")),
    )
    assert transcript == field("transcript")
    signer = Ed25519PrivateKey.from_private_bytes(field(side, "ed25519 secret"))
    hello = [3, field("room"), signer.public_key().public_bytes_raw(), field(side, "nonce")]
    assert msgpack.packb(hello) == field(side, "hello")
    for demands, name in (False, "proof without code"), (True, "proof with code"):
        signature = signer.sign(b"lanplay/1/link\0" + SIDES[side] + bytes([demands]) + transcript)
        assert msgpack.packb([4, demands, signature]) == field(side, name)


def test_the_lower_offer_counts_and_half_an_offer_is_none():
    assert [each["against an offer of 2"] for each in VECTORS["offers"]] == [1, 1, 1, 2, 2]


@pytest.mark.parametrize("handshake", HEADS)
def test_the_page_alone_gives_the_exchange_of_the_code(handshake):
    field = partial(hex_at, handshake)
    assert field("M").hex() in PAGES["link"] and field("N").hex() in PAGES["link"]
    code, transcript = VECTORS["handshake"]["code"].encode(), field("transcript")
    w = int.from_bytes(HKDF(SHA256(), 48, b"", b"SPAKE2 pw").derive(code))
    x, y = (VECTORS["handshake"][side]["scalar"] for side in SIDES)
    big_x = bindings.crypto_core_ed25519_add(times(x), times(w, field("M")))
    big_y = bindings.crypto_core_ed25519_add(times(y), times(w, field("N")))
    assert msgpack.packb([5, b"A" + big_x]) == field("dialer", "share")
    assert msgpack.packb([5, b"B" + big_y]) == field("listener", "share")
    big_k = times(x, bindings.crypto_core_ed25519_sub(big_y, times(w, field("N"))))
    names = (sha256(letter, transcript) for letter in SIDES.values())
    secret = sha256(sha256(code), *names, big_x, big_y, big_k)
    assert secret == field("secret")
    for side, letter in SIDES.items():
        tag = hmac.digest(secret, letter + transcript, "sha256")
        assert msgpack.packb([6, tag]) == field(side, "confirmation")


@pytest.mark.parametrize("fault", VECTORS["malformed greetings"])
def test_the_malformed_greetings_are_refused(fault):
    with pytest.raises(Malformed):
        GREETINGS.decode(bytes.fromhex(VECTORS["malformed greetings"][fault]))


@pytest.mark.parametrize("vector", VECTORS["announcements"], ids=lambda vector: vector["role"])
def test_each_datagram_reads_as_its_fields(vector):
    [heard] = announcements_in(read_packet(bytes.fromhex(vector["datagram"])))
    said = heard.announcement
    assert vector == {
        "role": said.role.value,
        "key": said.key.hex(),
        "port": said.port,
        "room": said.room.hex(),
        "table": said.table,
        "wants": [prefix.hex() for prefix in said.wants],
        "revision": said.revision,
        "hosts": list(map(str, heard.hosts)),
        "subnet": heard.subnet,
        "datagram": vector["datagram"],
    }


def test_an_announcement_of_version_1_is_read_and_has_no_revision():
    [heard] = announcements_in(read_packet(hex_at("announcement of version 1")))
    assert heard.announcement == replace(vectors.SEATED, revision="")
