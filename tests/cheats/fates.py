"""What must become of each cheat in the gallery, written down apart from the gallery itself."""

FALSE_REVEAL = "revealed another dice value than the one committed to"
OUT_OF_TURN = "played out of turn"
ILLEGAL_MOVE = "made a move that the rules do not allow"
TWO_STORIES = "told two stories about one step"
FALSE_KEY = "announced a card key without proof of owning it"
FALSE_SHUFFLE = "gave a shuffle whose proof is false"
FALSE_SHARE = "gave a false share of a card's key"

EXPELLED = {
    "loaded-dice": FALSE_REVEAL,
    "false-reveal": FALSE_REVEAL,
    "swapped-die": "showed another die than the one under the cup",
    "out-of-turn": OUT_OF_TURN,
    "illegal-move": ILLEGAL_MOVE,
    "box-twice": ILLEGAL_MOVE,
    "changed-bid": "opened another move than the one sealed",
    "rogue-key": FALSE_KEY,
    "stacked-deck": FALSE_SHUFFLE,
    "duplicated-card": FALSE_SHUFFLE,
    "early-share": OUT_OF_TURN,
    "swapped-card": "passed on another card than the one held",
    "wrong-share": FALSE_SHARE,
    "false-answer": "gave a false answer about a hidden card",
    "revoke": "made a move that their hidden cards do not allow",
    "false-peek": "passed on another card than the one held",
    "spoilt-ballot": "chose a card that was not on offer",
    "changed-vote": "passed on another card than the one held",
    "overbid": ILLEGAL_MOVE,
    "escape-codes": ILLEGAL_MOVE,
    "parting-shot": OUT_OF_TURN,
}
NAMED = {
    "two-stories": TWO_STORIES,
    "two-decks": TWO_STORIES,
    "two-lobbies": "showed different tables to different players",
}
DROPPED = ["withheld-reveal", "false-rest", "outbid"]
GONE = ["false-farewell", "taken-along"]
CUT_OFF = ["forged-sender", "replay", "lone-vote", "forged-accusation"]
REPORTED = ["false-seed"]
IGNORED = ["late-confession"]
REFUSED = ["forged-record", "minority"]
SHUNNED = ["swapped-charter"]

PROVEN = EXPELLED | NAMED
ALREADY_OUT = ["parting-shot"]
"""The rules have put these out, so there may be nobody left to expel."""
