"""The points of a game, or of real cards."""
