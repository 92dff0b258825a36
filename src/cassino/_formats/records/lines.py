"""The lines of a record, tidied of all that typing and saving may add.

Every line has one shape: labels, then what it says, then marks. A label is a bullet or a number.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ..._model.cards import plain
from ..._model.errors import CassinoError, NotationError
from ..._model.move_text import TypedMove
from .free_text import quoted_name

T = TypeVar("T")

START, END, HEADING, OTHER = "CASSINO RECORD", "END", "HEADING", "OTHER"
SETTINGS = ("RULES", "SEED", "DEALER", "SCORE", "VIEW")  # the keywords that come before the deals
COMPOSING = ("TO MOVE", "SIZES", "STOCK", "PILES", "SWEEPS", "LAST CAPTURE", "REST")
# Where each of the other keywords belongs.
PLACES = dict.fromkeys(COMPOSING, "between 'Deal 1 composed' and its first play") | {
    "DECK": "before the first play of a deal that is not composed",
    "TABLE": "before its deal's first play",
    "HANDS": "inside a deal",
    "CARRIED": "just before 'Deal 1', and needs ties=carry in the Rules line",
}

_KEYS = "|".join([*SETTINGS, *PLACES, "DEAL", "COMMENT", END])
_OPENING = r"""[ *_:="“(]*"""  # but no dash, which may be a minus or an empty hand
# More words and then a colon make a tag, as in "End time: late".
_KEYED = rf"(?:THE (?=END$))?({_KEYS})(?:(?<=SCORE)S)?(?![^\W\d_]| [A-Z ]+:){_OPENING}(.*)"
_START = r"CASS?INO[ -]RECORD\W*(?:V(?:ERSION)?\W*)?([1-9][0-9]{0,8})"

NUMBER_WORDS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX")
_COUNT = f"(?:[0-9]+(?:ST|ND|RD|TH|[AB])?|[IVX]+|{'|'.join(NUMBER_WORDS)})"
_WHICH = f"(?:{_COUNT}|FIRST|SECOND|THIRD|FOURTH|FIFTH|SIXTH|LAST|FINAL|NEXT|NEW)"
_PART = "(?:ROUND|HAND|GAME)"
_HEADING = (
    rf"(?:THE )?(?:(?:{_WHICH} )?{_PART}|{_PART}\W*{_COUNT}(?:(?: OF | ?/ ?){_COUNT})?|PLAYS|MOVES)"
)
_KNOWN = re.compile(f"{_START}|{_KEYED}|{_HEADING}")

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


class TypedPlay(NamedTuple):
    move: TypedMove
    seats: Sequence[int]  # that it may name as its player, if it names one
    sweep: bool  # whether it is marked as one

    def move_by(self, to_move: int, names: Sequence[str]) -> TypedMove:
        if self.seats and to_move not in self.seats:
            who = f"seat {to_move}'s turn" + (f" ({names[to_move]})" if names else "")
            raise NotationError(f"It is {who}. Seats count from 0. Is a play missing?")
        return self.move


class Line(NamedTuple):
    number: int
    key: str  # its keyword in capitals; or START, HEADING or OTHER
    text: str  # the rest, in capitals
    typed: str  # all of it, untouched
    play: TypedPlay | None = None  # once it is known to be one

    @property
    def name(self) -> str:
        return self.key.capitalize()

    def error(self, cause: str) -> NotationError:
        return NotationError(f"Line {self.number}: {cause}", line=self.number)

    def read(self, reader: Callable[[str], T]) -> T:
        with self.blamed():
            return reader(self.text)

    def blamed(self) -> "Line":
        """In a ``with``, report any refusal as a fault of this line, unless it has a line."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, CassinoError) and not getattr(error, "line", None):
            blamed = self.error(str(error))
            blamed.candidates = getattr(error, "candidates", blamed.candidates)
            raise blamed from error


def read_lines(text: str, first: int = 1) -> Iterator[Line]:
    """Those that say something."""
    for number, typed in enumerate(text.splitlines(), first):
        if '"' in typed and quoted_name(typed):
            yield Line(number, OTHER, typed, typed)
        elif not _MARKS.fullmatch(words := tidy(typed)):
            yield Line(number, *_keyed(words), typed)


def by_key(lines: list[Line]) -> dict[str, Line]:
    """Lines of which there may be one each."""
    found: dict[str, Line] = {}
    for line in lines:
        if (first := found.setdefault(line.key, line)) is not line:
            raise line.error(f"Only one {line.name} line may come here: see line {first.number}.")
    return found


def tidy(typed: str) -> str:
    """In capitals and evenly spaced, without a remark or a border of suits."""
    words = typed.partition("#")[0].split()
    if words and not words[0].strip(_SUIT_MARKS):
        words = [word for word in words if word.strip(_SUIT_MARKS)]
    line = " ".join(words)
    return line.upper() if line.isascii() else " ".join(plain(line).split())


def readings(rest: str) -> Iterator[str]:
    """The words, and then with one label fewer each time."""
    for _ in range(_MOST_LABELS):
        yield rest
        if not (label := _LABEL.match(rest)):
            return
        rest = rest[label.end() :].lstrip()


def unmarked(words: str) -> str:
    if words[-1:].isalnum():
        return words
    marks = _LAST_MARKS.match(words[::-1])  # a search from the left would take quadratic time
    assert marks is not None
    return words[: len(words) - marks.end()]


def _keyed(words: str) -> tuple[str, str]:
    for rest in readings(unmarked(words)):
        if found := _KNOWN.fullmatch(rest):
            version, key, text = found.groups()
            return (START, version) if version else (key, text) if key else (HEADING, rest)
    return OTHER, words
