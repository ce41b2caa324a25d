"""The command line: it reads the words typed, and hands over to one of `commands/`."""

from lanplay.cli.dispatch import main

__all__ = ["main"]
