"""prompt-toolkit's input, with our own decoder in place of its table of escape sequences."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from lanplay.tui.keyboard.decoder import PASTE_END, PASTE_START, KeyDecoder

NAMED_KEY = Keys.Ignore
"""Every key but the mouse's comes under this one, with its name as the data."""


class DecodedInput(Input):
    """Leaves reading and the terminal's modes to the system's input, and decodes what it read."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self._decoder = KeyDecoder()

    def read_keys(self) -> list[KeyPress]:
        return self._decode(self._source.read_keys())

    def flush_keys(self) -> list[KeyPress]:
        presses = []
        while held := self._source.flush_keys():  # of two Escs, each flush gives up one
            presses += self._decode(held)
        return presses + _as_presses(self._decoder.pause())

    def _decode(self, presses: Iterable[KeyPress]) -> list[KeyPress]:
        """Each press has the text that it was cut from, and together they restore the stream."""
        decoded = []
        for press in presses:
            if press.key is Keys.WindowsMouseEvent:
                decoded.append(press)
            elif press.key is Keys.BracketedPaste:
                decoded += _as_presses(self._decoder.feed(PASTE_START + press.data + PASTE_END))
            else:
                decoded += _as_presses(self._decoder.feed(press.data))
        return decoded

    @property
    def closed(self) -> bool:
        return self._source.closed

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()


def _as_presses(keys: list[str]) -> list[KeyPress]:
    """The mouse goes back to prompt-toolkit, in SGR form, since it knows what is drawn where."""
    return [
        KeyPress(Keys.Vt100MouseEvent, f"\x1b[<{key.removeprefix('mouse:')}M")
        if key.startswith("mouse:")
        else KeyPress(NAMED_KEY, key)
        for key in keys
    ]
