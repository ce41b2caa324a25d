"""The certificate that Lanplay writes out is the one that `cryptography` would build."""

from datetime import datetime

from cryptography import x509
from cryptography.hazmat.primitives import serialization

from lanplay.net.link import tls


def test_the_certificate_is_byte_for_byte_what_the_library_makes_for_its_key():
    certificate, key_pem = tls._self_signed(b"password")
    key = serialization.load_pem_private_key(key_pem, b"password")
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "lanplay")])
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2000, 1, 1), datetime(9999, 12, 31)
    )
    assert certificate == builder.sign(key, None).public_bytes(serialization.Encoding.DER)
