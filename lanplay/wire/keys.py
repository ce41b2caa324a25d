"""Ed25519 signatures (RFC 8032), each over a label that says what it is for.

libsodium refuses small-order keys and non-canonical signatures, which OpenSSL lets through. Even
so a signer can make many signatures of one text, so a signature is never an id or a random source.
"""

from functools import cache

from nacl import bindings
from nacl.exceptions import CryptoError

from lanplay.text import Problem

SECRET_BYTES = 32

# Each is a key, then its signature of `_DISPUTED_TEXT`. Some libraries accept these; we must not.
_DISPUTED = (
    (  # R + torsion
        "17ffad8068dc0de9935d36636f3ad1b5de6de3413b12388e453b05f2a4c1d3db"
        "e9b2fe981587efae6478f48ba1fa60cec6126d0e26dde72a0a24f640dcd783e5"
        "e1d9bbdb9aee10b626a4e8306f7239486679fa20862373b4af7a4f8cd34eb204"
    ),
    (  # R = identity
        "17ffad8068dc0de9935d36636f3ad1b5de6de3413b12388e453b05f2a4c1d3db"
        "0100000000000000000000000000000000000000000000000000000000000000"
        "be90406ba4379c8e42f1361c8bb9d0cff212449686a74fafb1b3525cc93e950e"
    ),
    (  # key + torsion
        "d63c01223147541df4e170763e9e2788a8bf5971f52a93c5829dbe6f5ff6bba9"
        "5866666666666666666666666666666666666666666666666666666666666666"
        "1a56a30039bac61cfdfcd20b4a0383beda8c0149c950a676fb1abbefa5ca7e03"
    ),
)
_DISPUTED_TEXT = b"lanplay/1/statement\0x"


class Signer:
    """A key pair, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        check_library()
        self.secret = secret
        self.key, self._expanded = bindings.crypto_sign_seed_keypair(secret)

    def sign(self, label: str, text: bytes) -> bytes:
        return bindings.crypto_sign(_labelled(label, text), self._expanded)[:64]

    def __repr__(self) -> str:
        return f"<Signer {self.key.hex()[:8]}>"


def is_signed(key: bytes, label: str, text: bytes, signature: bytes) -> bool:
    if len(key) != 32 or len(signature) != 64:
        return False
    check_library()
    return _opens(key, signature, _labelled(label, text))


@cache
def check_library() -> None:
    """Raises `Problem` if libsodium accepts more than the protocol does.

    A liar could then show a statement that only some peers take, and so split their table.
    """
    if any(_opens(raw[:32], raw[32:], _DISPUTED_TEXT) for raw in map(bytes.fromhex, _DISPUTED)):
        raise Problem(
            "The libsodium here accepts signatures that Lanplay's protocol refuses: install PyNaCl"
            " from its wheel, with `pip install --force-reinstall --only-binary pynacl pynacl`."
        )


def _opens(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        bindings.crypto_sign_open(signature + message, key)
    except CryptoError:
        return False
    return True


def _labelled(label: str, text: bytes) -> bytes:
    return b"lanplay/1/%b\0%b" % (label.encode(), text)
