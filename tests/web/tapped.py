"""`lanplay serve`, which writes all its traffic with browsers to the file that is named first."""

import sys

from lanplay.cli import main
from lanplay.web.server.sockets import WebCaller
from lanplay.web.server.switch import Switch


def tapping(method, file):
    def tapped(self, message):
        file.write(message if isinstance(message, bytes) else message.encode())
        return method(self, message)

    return tapped


if __name__ == "__main__":
    with open(sys.argv[1], "wb", buffering=0) as heard:
        Switch.hear = tapping(Switch.hear, heard)
        WebCaller.post = tapping(WebCaller.post, heard)
        sys.exit(main(sys.argv[2:]))
