"""Games and matches between bots, and how far a result can be trusted."""
