"""Four bots that see only a view, hints from them, and an arena to measure any bot."""

from ._arena import BotError, play_game, play_match
from ._bot import Bot, Hint, random_move
from ._easy import Easy
from ._expert import Expert
from ._master import Master
from ._results import Estimate, MatchResult
from ._standard import Standard

__all__ = [
    "Bot",
    "BotError",
    "Easy",
    "Estimate",
    "Expert",
    "Hint",
    "Master",
    "MatchResult",
    "Standard",
    "play_game",
    "play_match",
    "random_move",
]
