"""Lanplay for Windows, told that Wine's console takes VT mode but does not interpret it."""

import sys

from prompt_toolkit.input import win32
from prompt_toolkit.output import windows10

from lanplay.cli import main

windows10.is_win_vt100_enabled = win32._is_win_vt100_input_enabled = lambda: False
sys.exit(main())
