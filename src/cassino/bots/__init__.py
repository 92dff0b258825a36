"""Four bots that see only a view, hints and reviews from them, and an arena to measure any bot."""

from ._arena import BotError, Estimate, MatchResult, play_game, play_match
from ._interface import Adviser, Bot, Hint
from ._players import Easy, Expert, Master, Standard, random_move
from ._review import Review, Verdict, review
from ._solver import solve

__all__ = [
    "Adviser",
    "Bot",
    "BotError",
    "Easy",
    "Estimate",
    "Expert",
    "Hint",
    "Master",
    "MatchResult",
    "Review",
    "Standard",
    "Verdict",
    "play_game",
    "play_match",
    "random_move",
    "review",
    "solve",
]
