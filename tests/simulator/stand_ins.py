"""Fast, insecure stand-ins for the cryptography. What is false still fails under them."""

from contextlib import contextmanager
from functools import cache
from hashlib import blake2b, sha256
from types import SimpleNamespace
from unittest.mock import patch

from nacl.exceptions import BadSignatureError

from lanplay.fair import chains
from lanplay.wire import keys
from lanplay.wire.packing import Codec
from tests.support.toy_group import toy_group


def _keypair(secret):
    key = sha256(secret).digest()
    return key, key


def _sign(text, key):
    return blake2b(key + text).digest()


def _open(signed, key):
    if _sign(signed[64:], key) != signed[:64]:
        raise BadSignatureError


@contextmanager
def shortcuts():
    """Two savings that change no decision.

    Each frame is parsed once for all the peers, and the hash chains of the dice have 8 links.
    """
    with patch.object(Codec, "decode", cache(Codec.decode)), patch.object(chains, "LENGTH", 8):
        yield


@contextmanager
def stand_ins():
    toy = SimpleNamespace(
        crypto_sign_seed_keypair=_keypair, crypto_sign=_sign, crypto_sign_open=_open
    )
    with patch.object(keys, "bindings", toy), toy_group():
        yield
