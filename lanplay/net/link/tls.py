"""Sets up TLS 1.3 with a throwaway certificate. The handshake inside it proves who is who."""

import datetime
import functools
import hashlib
import os
import ssl
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lanplay.text import Problem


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
    from cryptography import x509
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key = Ed25519PrivateKey.generate()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "lanplay")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=1,
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, None)
    key_pem = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    return certificate.public_bytes(serialization.Encoding.DER), key_pem
