"""Values and their plain text. Nothing here knows how the game is played."""
