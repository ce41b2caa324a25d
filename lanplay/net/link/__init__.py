"""One encrypted connection between two peers, from dialling to the proof of their keys."""
