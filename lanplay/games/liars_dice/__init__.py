"""Liar's Dice: each player sees only their own dice, and no computer knows them all."""

from lanplay.games.liars_dice.rules import LiarsDice

__all__ = ["LiarsDice"]
