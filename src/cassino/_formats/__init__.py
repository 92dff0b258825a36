"""Text, JSON and pictures. The limits here are far more than any real game needs."""

from .._engine.state import Position
from .._model.errors import InvalidPositionError

RECORD_VERSION = 5  # the one that is written
MAX_DEALS = 1000
MAX_TAGS = 1000  # of one record, titles included
LONGEST_RECORD = 3_000_000  # characters; a deal takes about 1,400
LONGEST_POSITION = 20_000  # characters; a classic one takes under 400
NUMBER = r"-?[0-9]{1,617}"  # as many digits as 2048 bits, the most that a seed or a rule has


def refuse_overlong(state: Position) -> None:
    """Refuse to write a game with more deals than the readers accept."""
    if state.deal_number > MAX_DEALS:
        raise InvalidPositionError(f"A game of over {MAX_DEALS} deals cannot be saved.")
