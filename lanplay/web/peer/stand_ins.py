"""Stand-ins for the two compiled libraries that a peer needs and a browser lacks.

PyNaCl's bindings are answered by libsodium.js, which is the same C library. `spake2` takes only
HKDF from `cryptography`.
"""

import hmac
import sys
from collections.abc import Callable
from functools import lru_cache
from types import ModuleType
from typing import Any

TAG_BYTES = 16


class CryptoError(Exception):
    """What PyNaCl raises when libsodium refuses."""


class Bindings:
    """The part of `nacl.bindings` that Lanplay uses, on the calls of seam/sodium.js."""

    def __init__(self, sodium: Any) -> None:
        scratch = sodium.scratch
        self._call: Callable[[str, int, int], int] = sodium.call
        self._window = lru_cache(maxsize=256)(lambda size: scratch.subarray(0, size))

    def crypto_core_ed25519_is_valid_point(self, point: bytes) -> bool:
        self._window(32).assign(_of_32(point))
        return self._call("is_valid_point", 32, 0) == 0

    def crypto_core_ed25519_add(self, left: bytes, right: bytes) -> bytes:
        return self._run("add", _of_32(left, right), 32)

    def crypto_core_ed25519_sub(self, left: bytes, right: bytes) -> bytes:
        return self._run("sub", _of_32(left, right), 32)

    def crypto_scalarmult_ed25519_base_noclamp(self, scalar: bytes) -> bytes:
        return self._run("times_base", _of_32(scalar), 32)

    def crypto_scalarmult_ed25519_noclamp(self, scalar: bytes, point: bytes) -> bytes:
        return self._run("times", _of_32(scalar, point), 32)

    def crypto_sign_seed_keypair(self, seed: bytes) -> tuple[bytes, bytes]:
        return _halves(self._run("sign_keys", _of_32(seed), 96))

    def crypto_sign(self, message: bytes, secret: bytes) -> bytes:
        return self._run("sign", _of_32(*_halves(secret)) + message, 64) + message

    def crypto_sign_open(self, signed: bytes, key: bytes) -> bytes:
        if len(signed) < 64:
            raise CryptoError("shorter than a signature")
        self._run("verify", _of_32(key) + signed, 0)
        return signed[64:]

    def crypto_kx_seed_keypair(self, seed: bytes) -> tuple[bytes, bytes]:
        return _halves(self._run("kx_keys", _of_32(seed), 64))

    def crypto_kx_client_session_keys(self, *keys: bytes) -> tuple[bytes, bytes]:
        return _halves(self._run("kx_client", _of_32(*keys), 64))

    def crypto_kx_server_session_keys(self, *keys: bytes) -> tuple[bytes, bytes]:
        return _halves(self._run("kx_server", _of_32(*keys), 64))

    def crypto_aead_chacha20poly1305_ietf_encrypt(
        self, plain: bytes, _aad: None, nonce: bytes, key: bytes
    ) -> bytes:
        return self._run("encrypt", _of_32(key) + nonce + plain, len(plain) + TAG_BYTES)

    def crypto_aead_chacha20poly1305_ietf_decrypt(
        self, sealed: bytes, _aad: None, nonce: bytes, key: bytes
    ) -> bytes:
        if len(sealed) < TAG_BYTES:
            raise CryptoError("shorter than a tag")
        return self._run("decrypt", _of_32(key) + nonce + sealed, len(sealed) - TAG_BYTES)

    def _run(self, name: str, arguments: bytes, result_bytes: int) -> bytes:
        self._window(len(arguments)).assign(arguments)
        if self._call(name, len(arguments), result_bytes):
            raise CryptoError(name)
        result = bytearray(result_bytes)
        if result_bytes:
            self._window(result_bytes).assign_to(result)
        return bytes(result)


class HKDF:
    """RFC 5869, called as `spake2` calls the class of `cryptography`."""

    def __init__(self, algorithm: str, length: int, salt: bytes, info: bytes) -> None:
        self._hash, self._length, self._salt, self._info = algorithm, length, salt, info

    def derive(self, material: bytes) -> bytes:
        key = hmac.digest(self._salt, material, self._hash)
        blocks = [b""]
        while sum(map(len, blocks)) < self._length:
            text = blocks[-1] + self._info + bytes([len(blocks)])
            blocks.append(hmac.digest(key, text, self._hash))
        return b"".join(blocks)[: self._length]


def install(sodium: Any) -> None:
    """Call this before anything imports those libraries."""
    primitives = "cryptography.hazmat.primitives"
    _provide("nacl", bindings=Bindings(sodium))
    _provide("nacl.exceptions", CryptoError=CryptoError)
    _provide(primitives, hashes=_provide(f"{primitives}.hashes", SHA256=lambda: "sha256"))
    _provide(f"{primitives}.kdf", hkdf=_provide(f"{primitives}.kdf.hkdf", HKDF=HKDF))


def _provide(name: str, **members: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


def _of_32(*parts: bytes) -> bytes:
    """C would read a short part's missing bytes from an earlier call."""
    if any(len(part) != 32 for part in parts):
        raise CryptoError("not 32 bytes")
    return b"".join(parts)


def _halves(both: bytes) -> tuple[bytes, bytes]:
    return both[:32], both[32:]
