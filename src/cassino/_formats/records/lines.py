"""The lines of a record, each with the keyword that says which form it must have."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from ..._model.cards import plain, quote
from ..._model.errors import CassinoError, NotationError
from .free_text import QUOTED_NAME

T = TypeVar("T")

START, END, HEADING, TAG, OTHER = "CASSINO RECORD", "END", "HEADING", "TAG", "OTHER"
SETTINGS = ("RULES", "SEED", "DEALER", "SCORE", "VIEW")
COMPOSING = ("TO MOVE", "SIZES", "STOCK", "PILES", "SWEEPS", "LAST CAPTURE", "REST")
GUESSES = ("GUESSED DECK", "GUESSED HANDS", "GUESSED STOCK")
PLACES = {
    **dict.fromkeys(SETTINGS, "between 'Cassino record' and 'Deal 1'"),
    **dict.fromkeys(COMPOSING, "between 'Deal 1 composed' and its first play"),
    **dict.fromkeys(("TABLE", "MADE UP", *GUESSES), "before its deal's first play"),
    "DECK": "before the first play of a deal that is not composed",
    "HANDS": "inside a deal",
    "CARRIED": "just before 'Deal 1', and needs ties=carry in the Rules line",
}
MARKS = " -–—─━═•·◦▪‣●○■□►▶➤→✓«»>_\"“”'‘’"  # that may stand at either end of a line

_COUNTING = "ONE FIRST|TWO SECOND|THREE THIRD|FOUR FOURTH|FIVE FIFTH|SIX SIXTH"
_NUMBERS = {word: n for n, words in enumerate(_COUNTING.split("|"), 1) for word in words.split()}
COUNT = f"(?:[0-9]{{1,9}}(?:ST|ND|RD|TH)?|{'|'.join(_NUMBERS)})"
COUNTED = "DEAL|GAME|ROUND|HAND|TURN|PLAY|MOVE|SEAT"

# All up to a remark. The # of "#1 9H" and of "Deal #2" starts none.
_SAID = re.compile(rf"(?:[^\w#]*(?:(?:{COUNTED})\s*)?#(?=[0-9]+\b))?[^#]*")
# A question mark, a lost character or the picture of a card may stand for a play.
_MEANINGFUL = re.compile("[^\\W_]|[?\ufffd\U0001f0a0-\U0001f0ff]")
_KNOWN = re.compile(
    r"CASS?INO[ -]RECORD\W*(?:V(?:ERSION)?\W*)?(?P<version>[1-9][0-9]{0,8})"
    # More words and then a colon make a tag, as in "End time: late".
    rf"|(?:THE (?=END$))?(?P<key>{'|'.join(PLACES)}|DEAL|COMMENT|END)(?:(?<=SCORE)S)?"
    r"(?:(?<=END)(?=CASS?INO RECORD [0-9]+$)|(?![^\W\d_]| [A-Z ]+:))[ _]*[:=]?[ _]*(?P<text>.*)"
    rf"|(?:THE )?(?:(?:(?:{COUNT}|LAST|FINAL|NEXT|NEW) )?(?:ROUND|HAND|GAME)"
    rf"|(?:ROUND|HAND|GAME)[ :#]*{COUNT}(?: OF {COUNT})?|PLAYS|MOVES) ?:?"
)


class Line(NamedTuple):
    number: int  # 0 for a part of a position in one line
    key: str  # its keyword in capitals; or START, HEADING, TAG or OTHER
    text: str  # the rest, tidied
    typed: str  # all of it, untouched

    @property
    def name(self) -> str:
        return self.key.capitalize()

    @property
    def place(self) -> str:
        return f"line {self.number}" if self.number else quote(self.typed.strip())

    def error(self, cause: str) -> NotationError:
        if self.number:
            return NotationError(f"Line {self.number}: {cause}", line=self.number)
        return NotationError(f"In {self.place}: {cause}")

    def read(self, reader: Callable[[str], T]) -> T:
        with self.blamed():
            return reader(self.text)

    def blamed(self) -> "Line":
        """In a ``with``, report any refusal as a fault of this line, unless another is blamed."""
        return self  # every play comes here, and `contextmanager` is several times as slow

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, CassinoError) and not getattr(error, "line", None):
            blamed = self.error(str(error))
            blamed.candidates = getattr(error, "candidates", blamed.candidates)
            raise blamed from error


def read_lines(text: str, first: int = 1) -> Iterator[Line]:
    """Those that say something: no blank line, remark or divider."""
    for number, typed in enumerate(text.splitlines(), first):
        if '"' in typed and QUOTED_NAME.match(typed):
            yield Line(number, TAG, typed, typed)
        elif not (_MEANINGFUL.search(typed) and _MEANINGFUL.search(words := tidy(typed))):
            continue
        elif not (found := _KNOWN.fullmatch(words)):
            yield Line(number, OTHER, words, typed)
        elif found["version"]:
            yield Line(number, START, found["version"], typed)
        else:
            yield Line(number, found["key"] or HEADING, found["text"] or "", typed)


def tidy(typed: str) -> str:
    """In capitals and evenly spaced, without a remark, emphasis, or marks at its ends."""
    words = plain(typed).replace("*", " ")
    if "#" in words and (said := _SAID.match(words)):
        words = said[0]
    words = " ".join(words.split()).lstrip(MARKS)
    # One = may be the end of a build that was broken over two lines.
    is_framed = words.startswith("==") or words.endswith("=")
    return words.lstrip(MARKS + "=" * is_framed).rstrip(MARKS + "=.,;!")


def numbers_in(words: str) -> list[int]:
    """In digits or spelt out."""
    counts = re.findall(rf"[0-9]{{1,9}}|\b(?:{'|'.join(_NUMBERS)})\b", words)
    return [_NUMBERS.get(count) or int(count) for count in counts]


class Given(dict[str, Line]):
    """Lines of which there may be one each, by their keywords."""

    def __init__(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if (first := self.setdefault(line.key, line)) is not line:
                raise line.error(f"Only one {line.name} line may come here: see {first.place}.")

    def read(self, key: str, reader: Callable[[str], T]) -> T | None:
        return self[key].read(reader) if key in self else None
