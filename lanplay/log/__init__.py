"""The checker: from signed statements to the state of a game, alike at every peer.

It has no I/O, no clock and no links. A live peer, a peer that reads its journal again and
`lanplay verify` all feed the same `state`.
"""
