"""One peer as a state machine, with no I/O and no clock.

A node begins in a waiting room (`opener`, `guest`), and from the charter on it is a `sitting`.
There the rules run on the fair `dealer`, whose every act is a step in the `log`. `membership`,
`paxos` and `patience` deal with absence, `record` and `playback` with what is left afterwards.
"""

from lanplay.node.journal import Unfinished, peek_journal
from lanplay.node.node import Node
from lanplay.node.profile import Profile, make_setup

__all__ = ["Node", "Profile", "Unfinished", "make_setup", "peek_journal"]
