"""Hearts: take no tricks with points in them. Following suit is proved as it is played."""

from lanplay.games.hearts.rules import Hearts

__all__ = ["Hearts"]
