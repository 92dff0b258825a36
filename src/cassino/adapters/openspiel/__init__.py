"""Cassino as an OpenSpiel game. It needs the ``openspiel`` extra.

>>> import pyspiel
>>> register()
>>> pyspiel.load_game("cassino", {"preset": "partnership"}).num_players()
4
"""

from .._extras import missing_extra

try:
    from ._bot import SpielBot
    from ._game import register
except ModuleNotFoundError as error:
    raise missing_extra("openspiel", error) from error

__all__ = ["SpielBot", "register"]
