"""Rougaille Dodo: offer a hidden ingredient, and say what you like about it."""

from lanplay.games.rougaille.rules import Rougaille
from lanplay.games.rougaille.state import Offer, Round

__all__ = ["Offer", "Rougaille", "Round"]
