"""One live peer, as a state machine with no I/O and no clock.

A node begins in a waiting room (`room`), and from the charter on it is at a table (`play`). There
`absence` deals with peers that go, and `peers` carries frames. `life.py` names its states. What is
signed is judged in `lanplay.log`, which a verifier uses too.
"""

from lanplay.node.journal import Unfinished, peek_journal
from lanplay.node.node import Node
from lanplay.node.profile import Profile, make_setup

__all__ = ["Node", "Profile", "Unfinished", "make_setup", "peek_journal"]
