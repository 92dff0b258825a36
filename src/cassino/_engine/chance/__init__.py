"""Where hidden cards come from: the shuffle, or a guess that fits what is known."""
