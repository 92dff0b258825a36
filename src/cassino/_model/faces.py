"""How faces capture when they have no value."""

import enum


class FaceCapture(enum.Enum):
    """How many loose cards of its rank a face takes. Later releases may add members."""

    ONE = "one"
    """Exactly one."""
    ALL = "all"
    """All that are there."""
    ONE_OR_THREE = "one_or_three"
    """One or three, never two."""
    ANY = "any"
    """Any number."""

    __hash__ = object.__hash__  # an enum's own hash runs in Python, and moves are cached by this


FACE_COUNT_WORDS = {
    FaceCapture.ONE: "exactly one loose card",
    FaceCapture.ALL: "all the loose cards",
    FaceCapture.ONE_OR_THREE: "one or three loose cards",
    FaceCapture.ANY: "any number of loose cards",
}
