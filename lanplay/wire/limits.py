"""How much a peer can be made to read, hold or send. protocol/limits.md gives the reasons."""

PROTOCOL = 2
OLDEST_PROTOCOL = 1

PEERS = 8
FRAME_BYTES = 512 * 1024
BODY_BYTES = FRAME_BYTES - 1024
MOVE_BYTES = 1024
NOTE_BYTES = 8 * 1024
"""A charter, or any statement but a play."""
SLIP_BYTES = 128
"""A report or a farewell, so that a motion made of them always fits in a note."""
REST_BYTES = 32 * 1024
ARRAY_ITEMS = 64
ARRAYS_IN_FRAME = 256
ADDRESSES = 32
OPTIONS = 32
TERMS = 16
TERM_BYTES = 128

HELD_STEPS = 64
HELD_BYTES = 2 * FRAME_BYTES
"""For each author, of messages that came before their step."""
CATCH_UP_BYTES = 128 * 1024
CATCH_UP_DECREES = 8
WATCHERS = 32
STRANGERS = 16
"""Links that have proved a key, and have not said what they want."""

TALK_BURST = 5
TALK_PER_S = 1
PULSE_BURST = 10
PULSES_PER_S = 4
MOVING_BURST = 8
MOVINGS_PER_MINUTE = 1
"""Changes of one peer's addresses that go to the journal."""
BALLOT_LEAP = 2**20
RENEWAL_BURST = 40
RENEWALS_PER_S = 4
"""Notes of one author that take the place of an earlier one."""

RECORD_BYTES = 128 * 1024 * 1024
