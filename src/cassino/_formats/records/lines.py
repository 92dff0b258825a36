"""The lines of a record, tidied of all that typing and saving may add.

Every line has one shape: labels, then what it says, then marks. A label is a bullet or a number.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..._model.cards import plain
from ..._model.errors import CassinoError, NotationError
from .free_text import has_quoted_name

START, HEADING, OTHER = "CASSINO RECORD", "HEADING", "OTHER"

_KEYS = (
    "RULES|SEED|DEALER|VIEW|DEAL|DECK|TABLE|HANDS|SCORE|COMMENT|END"
    "|TO MOVE|SIZES|STOCK|PILES|SWEEPS|LAST CAPTURE|REST"
)
_OPENING = r"""[ *_:="“(]*"""  # but no dash, which may be a minus or an empty hand
# More words and then a colon make a tag, as in "End time: late".
_KEYED = re.compile(
    rf"(?:THE (?=END$))?({_KEYS})(?:(?<=SCORE)S)?(?![^\W\d_]| [A-Z ]+:){_OPENING}(.*)"
)
_START = re.compile(r"CASS?INO[ -]RECORD\W*(?:V(?:ERSION)?\W*)?([1-9][0-9]{0,8})")

NUMBER_WORDS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX")
_COUNT = f"(?:[0-9]+(?:ST|ND|RD|TH|[AB])?|[IVX]+|{'|'.join(NUMBER_WORDS)})"
_WHICH = f"(?:{_COUNT}|FIRST|SECOND|THIRD|FOURTH|FIFTH|SIXTH|LAST|FINAL|NEXT|NEW)"
_PART = "(?:ROUND|HAND|GAME)"
_HEADING = re.compile(
    rf"(?:THE )?(?:(?:{_WHICH} )?{_PART}|{_PART}\W*{_COUNT}(?:(?: OF | ?/ ?){_COUNT})?|PLAYS|MOVES)"
)

# A question mark, a lost character or the picture of a card may stand for a play.
_MARK = "[^\\w?\ufffd\U0001f0a0-\U0001f0ff]|_"
_MARKS = re.compile(f"(?:{_MARK})*")
_LAST_MARKS = re.compile(f"(?:(?![+×/|])(?:{_MARK}))*")  # these four have something after them
_LABEL = re.compile(
    rf"(?:{_MARK})+|[A-Z][.)\]]"
    rf"|(?:(?:{_PART}|TURN|PLAY|MOVE|NO\.?) ?)?{_COUNT}"
    r"(?:[-–—.):,;\]}>/|]| (?![+×=]|X\b|TAKES|CAPTURES|ON\b))"  # but not the 9 of "9 x 4 5"
)
_MOST_LABELS = 8
_SUIT_MARKS = "♣♦♥♠♧♢♡♤\ufe0f"


class Line(NamedTuple):
    number: int
    key: str  # its keyword in capitals; or START, HEADING or OTHER
    text: str  # the rest, in capitals
    typed: str  # all of it, untouched

    def error(self, cause: str) -> NotationError:
        return NotationError(f"Line {self.number}: {cause}", line=self.number)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report any refusal as a fault of this line."""
        try:
            yield
        except CassinoError as error:
            blamed = self.error(str(error))
            if isinstance(error, NotationError):
                blamed.candidates = error.candidates
            raise blamed from error


def read_lines(text: str) -> Iterator[Line]:
    """Those that say something."""
    for number, typed in enumerate(text.splitlines(), 1):
        if has_quoted_name(typed):
            yield Line(number, OTHER, typed, typed)
        elif not _MARKS.fullmatch(words := tidy(typed)):
            yield Line(number, *_keyed(words), typed)


def tidy(typed: str) -> str:
    """In capitals and evenly spaced, without a remark or a border of suits."""
    words = typed.partition("#")[0].split()
    if words and not words[0].strip(_SUIT_MARKS):
        words = [word for word in words if word.strip(_SUIT_MARKS)]
    return " ".join(plain(" ".join(words)).split())


def readings(words: str) -> Iterator[str]:
    """The words without their last marks, and then with one label fewer each time."""
    rest = unmarked(words)
    for _ in range(_MOST_LABELS):
        yield rest
        if not (label := _LABEL.match(rest)):
            return
        rest = rest[label.end() :].lstrip()


def unmarked(words: str) -> str:
    marks = _LAST_MARKS.match(words[::-1])  # a search from the left would take quadratic time
    assert marks is not None
    return words[: len(words) - marks.end()]


def _keyed(words: str) -> tuple[str, str]:
    for rest in readings(words):
        if found := _START.fullmatch(rest):
            return START, found[1]
        if found := _KEYED.fullmatch(rest):
            return found[1], found[2]
        if _HEADING.fullmatch(rest):
            return HEADING, rest
    return OTHER, words
