"""Solving the end of a deal, and reviewing a game."""
