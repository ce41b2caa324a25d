import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from lanplay.fair.group import IDENTITY, ORDER
from lanplay.text import Problem
from lanplay.wire import keys
from lanplay.wire.keys import Signer, is_signed
from tests.fair.vectors import FOLDER

ANN = Signer(bytes(range(32)))


def test_a_signature_is_plain_ed25519_over_the_label_and_the_text():
    signature = ANN.sign("talk", b"hello")
    Ed25519PublicKey.from_public_bytes(ANN.key).verify(signature, b"lanplay/1/talk\0hello")
    assert is_signed(ANN.key, "talk", b"hello", signature)


@pytest.mark.parametrize(
    ("key", "label", "text"),
    [
        (Signer(bytes(32)).key, "talk", b"hello"),
        (ANN.key, "statement", b"hello"),
        (ANN.key, "tal", b"khello"),
        (ANN.key, "talk", b"hello!"),
        (ANN.key[:31], "talk", b"hello"),
    ],
)
def test_it_holds_for_no_other_key_purpose_or_text(key, label, text):
    assert not is_signed(key, label, text, ANN.sign("talk", b"hello"))


def test_a_key_of_small_order_signs_nothing():
    assert not is_signed(IDENTITY, "talk", b"anything", IDENTITY + bytes(32))


def test_an_unreduced_signature_is_refused():
    signature = ANN.sign("talk", b"hello")
    twin = (int.from_bytes(signature[32:], "little") + ORDER).to_bytes(32, "little")
    assert not is_signed(ANN.key, "talk", b"hello", signature[:32] + twin)


SIGNATURES = json.loads((FOLDER / "signatures.json").read_text())


@pytest.mark.parametrize("row", SIGNATURES, ids=lambda row: row["case"])
def test_signatures_that_libraries_dispute_are_judged_by_the_cofactorless_equation(row):
    key, signature = bytes.fromhex(row["key"]), bytes.fromhex(row["signature"])
    assert bytes.fromhex(row["message"]) == b"lanplay/1/statement\0x"
    assert is_signed(key, "statement", b"x", signature) == row["valid"]


@pytest.mark.parametrize("row", SIGNATURES[1:], ids=lambda row: row["case"])
def test_a_library_that_accepts_one_of_them_is_refused_before_any_game(row, monkeypatch):
    strict = keys.bindings.crypto_sign_open

    def lax(signed, key):
        if (signed.hex(), key.hex()) != (row["signature"] + row["message"], row["key"]):
            strict(signed, key)

    monkeypatch.setattr(keys.bindings, "crypto_sign_open", lax)
    keys.check_library.cache_clear()
    with pytest.raises(Problem, match="libsodium here accepts"):
        Signer(bytes(32))


def test_a_signer_never_prints_its_secret():
    assert ANN.secret.hex()[:8] not in repr(ANN)
