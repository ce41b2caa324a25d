"""Before the game: the waiting room, from the opener's side and from a guest's."""
