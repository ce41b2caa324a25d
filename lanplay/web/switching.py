"""What a browser and a server say on their WebSocket. protocol/browser.md describes it.

A text message is a JSON object. A binary one is a channel's number and one frame of that channel.
"""

import json
from collections.abc import Mapping

from lanplay.net.link.seal import SEALED_FRAME_BYTES
from lanplay.wire import Malformed

VERSION = 1
CHANNEL_BYTES = 4
MESSAGE_BYTES = CHANNEL_BYTES + SEALED_FRAME_BYTES
REQUEST_CHARS = 4096
"""Of a text message from a browser."""

Note = Mapping[str, object]
"""A text message."""


def pack(channel: int, frame: bytes) -> bytes:
    return channel.to_bytes(CHANNEL_BYTES) + frame


def unpack(message: bytes) -> tuple[int, bytes]:
    if len(message) <= CHANNEL_BYTES:
        raise Malformed("a message without a frame")
    return int.from_bytes(message[:CHANNEL_BYTES]), message[CHANNEL_BYTES:]


def read_note(text: str) -> Note:
    try:
        note = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed("not JSON") from error
    if not isinstance(note, dict):
        raise Malformed("not an object")
    return note
