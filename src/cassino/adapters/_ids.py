"""The numbering of the actions. Trained models depend on it, so it never changes."""

import operator
from typing import SupportsIndex

from cassino import DECK, CassinoError

PLACE = {card: place for place, card in enumerate(DECK)}
VALUES = range(1, 17)

# A hand card's id is its place in the pack. A table card's adds TABLE, and a value's adds BUILD.
TABLE = 52
TRAIL = 104
CAPTURE = 105
BUILD = 105
DONE = 122
COUNT = 123


class IllegalActionError(CassinoError):
    """An action id does not exist, or cannot come next. The message says which can."""


def as_action(action: SupportsIndex) -> int:
    """Take an id as an int, from NumPy too."""
    if isinstance(action, bool) or not hasattr(action, "__index__"):
        raise TypeError(f"an action must be an int, not {type(action).__name__}")
    number = operator.index(action)
    if not 0 <= number < COUNT:
        shown = number if number.bit_length() <= 64 else "so long a number"
        raise IllegalActionError(f"Action ids run from 0 to {COUNT - 1}, so {shown} is none.")
    return number
