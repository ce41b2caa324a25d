"""Texas hold'em without a limit, for chips without value. Folded hands stay secret for ever."""

from lanplay.games.holdem.rules import Holdem

__all__ = ["Holdem"]
