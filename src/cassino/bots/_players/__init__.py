"""The four bots, and the one that moves at random."""
