"""Four bots that see only a view, hints and reviews from them, and an arena to measure any bot."""

from ._analysis.reviewing import Review, review
from ._analysis.solving import solve
from ._analysis.verdicts import Verdict
from ._arena.matches import BotError, play_game, play_match
from ._arena.results import Estimate, MatchResult
from ._bot import Adviser, Bot, Hint
from ._players.easy import Easy
from ._players.expert import Expert
from ._players.master import Master
from ._players.random_play import random_move
from ._players.standard import Standard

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
