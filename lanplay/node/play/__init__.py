"""During the game: what this peer hears, signs and tells its player, up to the record."""
