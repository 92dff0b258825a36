"""The numbering of the actions. Trained models depend on it, so it never changes."""

from typing import SupportsIndex

from cassino import DECK, CassinoError
from cassino._common import whole_number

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
    return whole_number(action, "an action", 0, COUNT - 1, error=IllegalActionError)
