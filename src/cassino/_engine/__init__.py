"""The rules of play, as pure functions over the model."""
