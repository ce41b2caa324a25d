"""The fair dealer: each move, throw and card as a step that some peers sign and all check."""
