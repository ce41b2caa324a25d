"""When somebody goes: noticing it, voting on it, and coming back."""
