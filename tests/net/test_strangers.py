"""Real processes: whatever else comes to a table's port costs only its own connection."""

import contextlib
import errno
import random
import socket
import ssl

import pytest

from lanplay.net import limits
from lanplay.net.link.tls import dialling_context
from lanplay.net.link.versions import version_frame
from lanplay.wire.frames import framed
from tests.support.peers import LOOPBACK, TIMEOUT_S, Peers, assert_one_ending

NOISE = random.Random(5).randbytes(20_000)
HTTP = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
HUGE_LENGTH = b"\xff\xff\xff\xff"
RUBBISH = [
    *(NOISE, HTTP, HUGE_LENGTH * 2),
    *(framed(version_frame()) + rest for rest in (HUGE_LENGTH, bytes(4), framed(NOISE[:999]))),
]
IDLE = 500


def connect(port):
    return socket.create_connection((LOOPBACK, port), TIMEOUT_S)


def throw_rubbish(port):
    """In the clear and within TLS. Returns once the table has hung up on each."""
    for rubbish in RUBBISH:
        for wrap in (lambda plain: plain, dialling_context().wrap_socket):
            with wrap(connect(port)) as caller, contextlib.suppress(ConnectionError):
                caller.sendall(rubbish)
                with contextlib.suppress(ssl.SSLError):
                    while caller.recv(4096):
                        pass


def is_open(caller):
    caller.setblocking(False)
    try:
        return caller.recv(1) != b""
    except OSError as error:
        return isinstance(error, BlockingIOError)


def test_rubbish_and_500_idle_connections_do_not_keep_a_game_from_its_end(tmp_path):
    with Peers(tmp_path) as peers, contextlib.ExitStack() as held:
        opener = peers.host("chouffe", "--players", 2)
        port = opener.wait("lobby")["port"]

        def besiege():
            try:
                idle = [held.enter_context(connect(port)) for _ in range(IDLE)]
            except OSError as error:
                if error.errno != errno.EMFILE:
                    raise
                pytest.skip(f"this process may not hold {IDLE} connections: raise `ulimit -n`")
            throw_rubbish(port)
            assert sum(map(is_open, idle)) <= limits.HALF_OPEN

        besiege()
        guest = peers.join(opener, "--auto", "plain")
        opener.wait("ask")
        held.close()
        besiege()
        opener.send({"bot": "plain"})
        assert_one_ending([opener, guest])
        assert opener.all("error") == opener.all("left") == []
