"""The least that a Python peer of our protocol must do for a move: the benchmark's floor.

It signs, stores, sends over TLS, verifies and prints, with messages of the real sizes. It has no
rules, no checks but the signature, no event loop and no heartbeat.

    python -m tests.benchmarks.bare_peer SEAT JOURNAL [PORT OF EACH EARLIER SEAT ...]
"""

import json
import os
import select
import socket
import sys

from lanplay.net.link.tls import dialling_context, new_certificate
from lanplay.wire.keys import Signer, is_signed

PLAYERS, TURNS = 4, 60
SCORE, THROW, REVEAL = range(3)
BODY_BYTES = {SCORE: 56, THROW: 56, REVEAL: 110}
SIGNERS = [Signer(bytes([seat]) * 32) for seat in range(PLAYERS)]
MOVES = [{"keep": []}, {"keep": [1, 2]}, {"keep": [1, 2, 3]}, {"score": "chance"}]


def tell(*events):
    os.write(1, "".join(json.dumps(event) + "\n" for event in events).encode())


def connect(ports):
    server, context = socket.create_server(("127.0.0.1", 0)), new_certificate().context
    tell({"event": "lobby", "port": server.getsockname()[1]})
    links = [
        dialling_context().wrap_socket(socket.create_connection(("127.0.0.1", p))) for p in ports
    ]
    while len(links) < PLAYERS - 1:
        links.append(context.wrap_socket(server.accept()[0], server_side=True))
    for link in links:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return links


class BarePeer:
    def __init__(self, seat, journal, links):
        self.seat, self.journal, self.links = seat, journal, links
        self.turn = self.reveals = 0

    def say(self, *kinds):
        bodies = [bytes([kind, self.seat]).ljust(BODY_BYTES[kind]) for kind in kinds]
        frames = b"".join(body + SIGNERS[self.seat].sign("statement", body) for body in bodies)
        os.write(self.journal, frames)
        os.fdatasync(self.journal)
        for link in self.links:
            link.sendall(frames)
        for kind in kinds:
            self.take(kind)

    def hear(self, frames):
        os.write(self.journal, frames)
        while frames:
            kind, author = frames[:2]
            end = BODY_BYTES[kind]
            assert is_signed(SIGNERS[author].key, "statement", frames[:end], frames[end : end + 64])
            frames = frames[end + 64 :]
            if kind == THROW:
                self.say(REVEAL)
            self.take(kind)

    def take(self, kind):
        self.reveals += kind == REVEAL
        if kind == SCORE:
            self.turn += 1
            self.show("score")
        elif self.reveals == PLAYERS:
            self.reveals = 0
            self.show("throw")

    def show(self, event):
        if self.turn == TURNS:
            tell({"event": event}, {"event": "end", "scores": {}})
        elif self.turn % PLAYERS == self.seat:
            tell({"event": event}, {"event": "ask", "moves": MOVES})
        else:
            tell({"event": event})

    def run(self):
        self.show("start")
        while self.turn < TURNS:
            for ready in select.select([0, *self.links], [], [])[0]:
                if ready == 0:
                    is_throw = "keep" in json.loads(os.read(0, 4096))
                    self.say(*((THROW, REVEAL) if is_throw else (SCORE,)))
                else:
                    self.hear(ready.recv(4096))


if __name__ == "__main__":
    seat, path, *ports = sys.argv[1:]
    journal = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    BarePeer(int(seat), journal, connect(map(int, ports))).run()
