"""The draw: who fetches the coffee, or in which order people present. Nobody can rig it."""

from lanplay.games.draw.rules import Lots

__all__ = ["Lots"]
