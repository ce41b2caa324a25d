"""Sets up TLS 1.3 with a throwaway certificate. The handshake inside it proves who is who."""

import functools
import hashlib
import os
import ssl
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lanplay.text import Problem

# The certificate in DER (RFC 5280 and 8410), around its key and its signature. Only those two vary,
# and importing `cryptography.x509` to write the rest would add a tenth to the time of starting.
_ED25519 = bytes.fromhex("3005 0603 2b6570")
_NAME = bytes.fromhex("3012 3110 300e 0603 550403 0c07") + b"lanplay"
_VALIDITY = b"\x30\x20" + b"\x17\x0d000101000000Z" + b"\x18\x0f99991231000000Z"
_VERSION_AND_SERIAL = bytes.fromhex("a003 020102 020101")
_BEFORE_KEY = b"\x30\x81\x85" + _VERSION_AND_SERIAL + _ED25519 + _NAME + _VALIDITY + _NAME
_BEFORE_KEY += b"\x30\x2a" + _ED25519 + b"\x03\x21\x00"


@dataclass(frozen=True)
class Certificate:
    """A listener's TLS context, and the hash of the certificate that it shows."""

    context: ssl.SSLContext
    hash: bytes


@functools.cache
def dialling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority vouches for a peer. OpenSSL still checks that it holds its certificate's key.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def new_certificate() -> Certificate:
    password = os.urandom(32).hex().encode()
    certificate_der, key_pem = _self_signed(password)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # `ssl` loads keys from files alone. This one is encrypted, and its password is never written.
    try:
        with tempfile.TemporaryDirectory(prefix="lanplay-") as folder:
            path = Path(folder, "link.pem")
            path.write_bytes(key_pem + ssl.DER_cert_to_PEM_cert(certificate_der).encode())
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise Problem(
            "Lanplay cannot write a temporary file ({reason}); free some disk space and try again.",
            reason=error.strerror,
        ) from error
    return Certificate(context, hashlib.sha256(certificate_der).digest())


def _self_signed(password: bytes) -> tuple[bytes, bytes]:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key = Ed25519PrivateKey.generate()
    signed = _BEFORE_KEY + key.public_key().public_bytes_raw()
    certificate = b"\x30\x81\xd2" + signed + _ED25519 + b"\x03\x41\x00" + key.sign(signed)
    key_pem = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    return certificate, key_pem
