"""The fair dealer: each move, throw and card as a step that some peers sign and all check.

`fair` has the dealer that the rules play on, and `steps` what it is made of. Moves are in
`choices`. Dice are in `throws`, with `pledges` for version 1 and `links` for version 2. Cards are
in `decks`, which keeps each `stock` and asks for `proofs` and `claims`. `early` is what a resting
peer gives in advance, and `versions` lists all that differs between the versions.
"""
