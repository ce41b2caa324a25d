"""From what a terminal sends to what a player meant: keys, edited lines and stray typing."""
