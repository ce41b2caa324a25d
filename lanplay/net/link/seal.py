"""Encrypts a browser's link from end to end, since a page cannot do our TLS.

The keys come from libsodium's `crypto_kx`, which is X25519 and refuses a zero secret. Frames are
sealed with ChaCha20-Poly1305 (RFC 8439), with a key and a counter each way. The handshake then
signs the hash of the two public keys, where on TLS it signs that of a certificate.
"""

import hashlib
import itertools
from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import CryptoError

from lanplay.wire import Malformed
from lanplay.wire.limits import FRAME_BYTES

KEY_BYTES = 32
SEALED_FRAME_BYTES = FRAME_BYTES + 16
_NONCE_BYTES = 12
_LABEL = b"lanplay/2/sealed\0"


class Seal:
    """The two ciphers of one end of one link."""

    def __init__(self, receiving_key: bytes, sending_key: bytes, binding: bytes) -> None:
        self.binding = binding
        """What stands for this very channel in the handshake's transcript."""
        self._receiving_key, self._sending_key = receiving_key, sending_key
        self._received, self._sent = itertools.count(), itertools.count()

    def close(self, frame: bytes) -> bytes:
        nonce = next(self._sent).to_bytes(_NONCE_BYTES)
        encrypt = bindings.crypto_aead_chacha20poly1305_ietf_encrypt
        return encrypt(frame, None, nonce, self._sending_key)

    def open(self, sealed: bytes) -> bytes:
        """Raises `Malformed` for a frame that was changed, repeated, or is out of order."""
        nonce = next(self._received).to_bytes(_NONCE_BYTES)
        decrypt = bindings.crypto_aead_chacha20poly1305_ietf_decrypt
        try:
            return decrypt(sealed, None, nonce, self._receiving_key)
        except (CryptoError, ValueError, OverflowError) as error:
            raise Malformed("a frame with a false seal") from error


class KeyExchange:
    """One side's key pair, for one link only."""

    def __init__(self, entropy: bytes, *, has_dialled: bool) -> None:
        self.public, self._secret = bindings.crypto_kx_seed_keypair(entropy)
        self._has_dialled = has_dialled

    def finish(self, theirs: bytes) -> Seal:
        """Raises `Malformed`."""
        if len(theirs) != KEY_BYTES:
            raise Malformed("not a public key")
        derive: Callable[[bytes, bytes, bytes], tuple[bytes, bytes]]
        if self._has_dialled:
            derive, both = bindings.crypto_kx_client_session_keys, self.public + theirs
        else:
            derive, both = bindings.crypto_kx_server_session_keys, theirs + self.public
        try:
            receiving_key, sending_key = derive(self.public, self._secret, theirs)
        except CryptoError as error:
            raise Malformed("a public key of small order") from error
        return Seal(receiving_key, sending_key, hashlib.sha256(_LABEL + both).digest())
