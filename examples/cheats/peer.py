"""The real `lanplay` command, with a crook for its node: `python -m cheats.peer NAME WORDS...`."""

import sys
from unittest.mock import patch

from lanplay.app import seating
from lanplay.cli import main

from .gallery import CHEATS

if __name__ == "__main__":
    with patch.object(seating, "Node", CHEATS[sys.argv.pop(1)]):
        sys.exit(main())
