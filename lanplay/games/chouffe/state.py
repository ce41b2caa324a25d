"""What everyone can see of a game of Chouffe."""

from dataclasses import dataclass, field

from lanplay.engine import Seat
from lanplay.games.chouffe.boxes import Dice, Sheet


@dataclass
class ChouffeState:
    """The rules change these fields. The board and the bots read them."""

    sheets: dict[Seat, Sheet] = field(default_factory=dict)
    round: int = 0
    turn: Seat | None = None
    throws: int = 0
    """How many have been made in this turn."""
    kept: Dice = ()
    dice: Dice = ()
    """The kept dice, then the ones just thrown. Empty before a turn's first throw."""
