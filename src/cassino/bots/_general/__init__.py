"""Thinking on the real engine, under rules that the quick model does not know.

Only the engine says what is legal and what comes of it, so any rule is played. `glance` judges a
move by the cards that it moves, and `lookahead` lets every seat play on by such glances.
"""
