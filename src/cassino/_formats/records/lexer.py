"""Text as lines with keywords, and the values in a line: cards, numbers and users' own words.

Patterns are kept as text, and `re` compiles each when it is first used, so importing is quick.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from ..._common import whole_number
from ..._model.cards import DECK, SUIT_SYMBOLS, Card, first_repeat, plain, quote, read_cards
from ..._model.errors import CassinoError, NotationError

T = TypeVar("T")

WIDTH = 72  # of a line that e-mail leaves whole

# The keys of lines. A line's key is one of these, or else its keyword.
START, END, HEADING, TAG, OTHER = "CASSINO RECORD", "END", "HEADING", "TAG", "OTHER"
SETTINGS = ("RULES", "SEED", "DEALER", "SCORE", "VIEW")
COMPOSING = ("TO MOVE", "SIZES", "STOCK", "PILES", "SWEEPS", "LAST CAPTURE", "REST")
GUESSES = ("GUESSED DECK", "GUESSED HANDS", "GUESSED STOCK")
# Every keyword but Deal and End, with where its line belongs, in the words of an error.
PLACES = {
    **dict.fromkeys(SETTINGS, "between 'Cassino record' and 'Deal 1'"),
    **dict.fromkeys((*COMPOSING, "GUESSED REST"), "between 'Deal 1 composed' and its first play"),
    **dict.fromkeys(("TABLE", "MADE UP", *GUESSES), "before its deal's first play"),
    **dict.fromkeys(("HANDS", "COMMENT"), "inside a deal"),
    "DECK": "before the first play of a deal that is not composed",
    "CARRIED": "just before 'Deal 1', and needs ties=carry in the Rules line",
}
MARKS = " -–—─━═•·◦▪‣●○■□►▶➤→✓«»>_\"“”'‘’"  # that may stand at either end of a line
CURLED = "“”„«»"  # the quotes of word processors, in several languages
_MARGIN = " \t>"  # of an indented or quoted e-mail
_CARD_NAMED = {str(card): card for card in DECK}
CARD = "(?:10|[2-9ATJQK])[CDHS]"
# A lookahead: the rest of a move, such as " x 4 5", " + 4" or " takes", does not come next. Where
# it does, a 9 or "Jack" before it is the played card, and not a play's number or a player's name.
NOT_A_CARD = r"(?! ?(?:[+×=]|X(?![A-Z]{3})|(?:ON|OF|PLUS)\b|(?:TAKE|CAPTURE)(?!.*WITH)|TRAILS?$))"

_COUNTING = "ONE FIRST|TWO SECOND|THREE THIRD|FOUR FOURTH|FIVE FIFTH|SIX SIXTH"
_NUMBERS = {word: n for n, words in enumerate(_COUNTING.split("|"), 1) for word in words.split()}
# A number as people count: "3", "3RD", "THREE" or "THIRD".
COUNT = f"(?:[0-9]{{1,9}}(?:ST|ND|RD|TH)?|{'|'.join(_NUMBERS)})"
# The text before a remark: "9H " in "9H # bold". The # of "#1 9H" or "DEAL #2" starts no remark.
_BEFORE_REMARK = (
    r"(?:[^\w#]*(?:(?:DEAL|GAME|ROUND|HAND|TURN|PLAY|MOVE|SEAT)\s*)?#(?=[0-9]+\b))?[^#]*"
)
# A character that makes a line more than a divider: a letter or a digit; or a question mark, a lost
# character or the picture of a card, any of which may stand for a play.
_MEANINGFUL = "[^\\W_]|[?\ufffd\U0001f0a0-\U0001f0ff]"
# A whole tidied line that is known by its first words. It has three forms.
_KEYWORD_LINE = (
    # The first line of a record: "CASSINO RECORD 5", "CASINO RECORD, VERSION 5".
    r"CASS?INO[ -]RECORD\W*(?:V(?:ERSION)?\W*)?(?P<version>[1-9][0-9]{0,8})"
    # A keyword and its text: "TABLE: 4C 9D", "DEAL 1", "THE END". With more words before the
    # colon, as in "END TIME: LATE", the line is a tag.
    rf"|(?:THE (?=END$))?(?P<key>{'|'.join(PLACES)}|DEAL|END)(?:(?<=SCORE)S)?"
    r"(?:(?<=END)(?=CASS?INO RECORD [0-9]+$)|(?![^\W\d_]| [A-Z ]+:))[ _]*[:=]?[ _]*(?P<text>.*)"
    # A heading: "ROUND 2 OF 6", "THE LAST HAND", "PLAYS:".
    rf"|(?:THE )?(?:(?:(?:{COUNT}|LAST|FINAL|NEXT|NEW) )?(?:ROUND|HAND|GAME)|PLAYS|MOVES"
    rf"|(?:ROUND|HAND|GAME)[ :#]*(?:{COUNT}|[IVX]+)(?:(?: OF | ?/ ?){COUNT})?) ?:?"
)
# A bullet or a number, which any line could start with before version 4: "- ", "(3)", "B.",
# "TURN 4:". A mark that sets a play aside, such as a lone ( or ~~, is not one.
_LABEL = (
    r"[^\w?#([{<（【~/;%]+|_|~ |[(\[](?:[0-9]+|[A-Z])[)\]]|[A-Z][.)]"
    rf"|(?:(?:TURN|PLAY|MOVE|ROUND|NO\.?) ?)?(?:{COUNT}|[IVX]+)(?:[-–—.):,;/]| {NOT_A_CARD})"
)
# The inside of a JSON string, with its escapes: Cup \"final\".
_IN_QUOTES = r'[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*'
# A tag's name in quotes, with any marks before it and its colon: - "Event":
_QUOTED_NAME = rf'[^\w"#]*("{_IN_QUOTES}")\s*:'
# A remark after a tag or a comment. Its # has a space on each side, so "Cup #3" is all text.
_REMARK = r"\s#\s.*"


class Line(NamedTuple):
    """A line of a record, or a part of a position line."""

    number: int  # 0 for a part of a position line
    # Its keyword in capitals; or START, HEADING, TAG (with a name in quotes), "##" or OTHER.
    key: str
    text: str  # what follows the keyword, as `tidy` gives it
    typed: str  # the whole line, as it was typed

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
        """Call the reader on this line's text. An error that it raises gets the line's number."""
        with self.blamed():
            return reader(self.text)

    def blamed(self) -> "Line":
        """A context manager that puts this line's number on any error that has none yet."""
        return self  # every play comes here, and `contextmanager` is several times as slow

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, CassinoError) and not getattr(error, "line", None):
            blamed = self.error(str(error))
            if isinstance(error, NotationError):
                blamed.candidates, blamed.moves = error.candidates, error.moves
            raise blamed from error


class LinesByKey(dict[str, Line]):
    """Lines by their keywords. A keyword that comes twice is refused."""

    def __init__(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if (first := self.setdefault(line.key, line)) is not line:
                raise line.error(f"Only one {line.name} line may come here: see {first.place}.")

    def read(self, key: str, reader: Callable[[str], T]) -> T | None:
        """Call the reader on the text of this keyword's line. None if there is no such line."""
        return self[key].read(reader) if key in self else None


def read_lines(text: str, first: int = 1) -> Iterator[Line]:
    """The lines of one record that say something: no blank line, remark or divider."""
    rows, at, version = text.splitlines(), 0, 0
    while at < len(rows):
        number, line, at = first + at, read_line(first + at, rows[at], version), at + 1
        if line and version and (whole := _unwrapped(line, rows, at, version)):
            line, at = read_line(number, whole[0], version), whole[1]
        if line:
            version = int(line.text) if line.key == START else version
            yield line


def read_line(number: int, typed: str, version: int) -> Line | None:
    """Find a line's key and text, as that version does. None for a blank, a remark or a divider.

    The version is 0 outside a record.
    """
    if not typed.isascii():
        typed = _with_straight_quotes(typed, version)
        if 0 < version < 4 and re.match(rf"\s*[{SUIT_SYMBOLS}\ufe0f]+(?!\S)", typed):  # a border
            typed = re.sub(rf"(?<!\S)[{SUIT_SYMBOLS}\ufe0f]+(?!\S)", "", typed)
    if '"' in typed and re.match(_QUOTED_NAME, typed):
        return Line(number, TAG, typed, typed)
    words = tidy(typed)
    key, colon, text = words.partition(":")
    if colon and key in PLACES and version > 3:
        return Line(number, key, text.lstrip(" _"), typed)
    if colon and key.startswith("SEAT "):
        return Line(number, OTHER, words, typed)
    if not (re.search(_MEANINGFUL, typed) and re.search(_MEANINGFUL, words)):
        # A heading in Markdown is kept, so that a keyword in it is not lost as a remark.
        return Line(number, "##", "", typed) if typed.lstrip().startswith("##") else None
    for rest in readings(words, version):
        if found := re.fullmatch(_KEYWORD_LINE, rest):
            if found["version"]:
                return Line(number, START, found["version"], typed)
            return Line(number, found["key"] or HEADING, found["text"] or "", typed)
    if not version and "RECORD" in words and (old := read_line(number, typed, 1)):
        return old if old.key == START else Line(number, OTHER, words, typed)
    return Line(number, OTHER, words, typed)


def readings(words: str, version: int) -> Iterator[str]:
    """Each way to read a line's words, to be tried in turn.

    From version 4 there is only one. Before that, marks at the end are dropped, and then one more
    label in front for each reading: "1. B) 9H", "B) 9H", "9H".
    """
    if not 0 < version < 4:
        yield words
        return
    words = words.rstrip("".join(c for c in set(words) if not re.match(f"{_MEANINGFUL}|[+×/|]", c)))
    for _ in range(8):
        yield words
        if not (label := re.match(_LABEL, words)):
            return
        words = words[label.end() :].lstrip()


def tidy(typed: str) -> str:
    """The text in capitals and evenly spaced, without a remark, emphasis, or marks at its ends."""
    words = plain(typed).replace("*", " ").replace("`", " ")
    if "#" in words and (said := re.match(_BEFORE_REMARK, words)):
        words = said[0]
    words = " ".join(words.split())
    if words[:1].isalnum() and words[-1].isalnum():
        return words
    words = words.lstrip(MARKS)
    # One = may be the end of a build that was broken over two lines.
    if words.startswith("==") or words.endswith("="):
        words = words.lstrip(MARKS + "=")
    return words.rstrip(MARKS + "=.,;!")


def _unwrapped(line: Line, rows: list[str], at: int, version: int) -> tuple[str, int] | None:
    """Join a line that was wrapped, and goes on in the rows from `at`.

    Return its whole text and the index of the row after it, or None if it was not wrapped.
    """
    typed, end = rows[at - 1].rstrip(), at
    if line.key == TAG or (line.key == "COMMENT" and version > 4):  # e-mail broke a quoted text
        # Its quote must still be open, as in: "Event": "The spring
        if _is_quoted(typed, version) or not any(_is_quoted(typed + q, version) for q in '"”'):
            return None
        margin = typed[: -len(typed.lstrip(_MARGIN))].strip()
        for end, row in enumerate(rows[at : at + 500], at + 1):
            words = row.strip().removeprefix(margin).lstrip()
            own = read_line(0, words, version) if ":" in words else None
            if own and (own.key in (TAG, "COMMENT") or re.match("Seat [0-9]:|Rules:", words)):
                break  # the row is a line of its own, so the quote was never closed
            if _is_quoted(typed := f"{typed} {words}".rstrip(), version):
                return typed, end
    elif version > 4:  # a backslash at the end joins a row to the next
        parts = []
        while typed[-1:] == "\\" and end < len(rows) and ":" not in rows[end]:
            # The writer breaks only cards and numbers, after a space, a digit, a + or a |.
            if not re.fullmatch(r'[^"#\\]*[ \d+|].', typed):
                break
            if words := rows[end].lstrip(_MARGIN).rstrip():
                parts.append(typed[:-1])
                typed = words
            end += 1
        return ("".join(parts) + typed, end) if parts else None
    elif line.key.endswith(("DECK", "MADE UP", "STOCK", "REST", "PILES", "HANDS", "TABLE")):
        # Earlier versions wrote long rows of cards, which e-mail broke.
        for row in rows[at : at + 3]:
            is_full = len(rows[end - 1]) <= WIDTH <= len(rows[end - 1] + row.partition(" ")[0])
            if is_full and re.fullmatch(rf"(?:{CARD}|[ /?]|until|play|\d+$)+", row):
                typed, end = f"{typed} {row}", end + 1
            else:
                break
        return (typed, end) if end > at else None
    return None


def _is_quoted(typed: str, version: int) -> bool:
    """Whether a tag or a comment ends with the quote that closes its text."""
    if typed[-1] not in '"' + CURLED:
        return False
    return read_entry(typed if typed.isascii() else _with_straight_quotes(typed, version)).is_quoted


def _with_straight_quotes(typed: str, version: int) -> str:
    """A tag or a comment as it was before a word processor curled its quotes."""

    def straight(found: re.Match[str]) -> str:
        text = re.sub(rf"\\[{CURLED}]|(\\.)", lambda escape: escape[1] or r"\"", found[2])
        return '{}"{}"'.format(found[1], re.sub("[‘’]", "'", text))

    # First a tag's name, as in “Event”: Cup. Then the text after the colon: Comment: “Too bold”.
    name = rf'^([^\w"#{CURLED}]*)[{CURLED}](?!\s\w+:)(.*?)[{CURLED}](?=\s*:)'
    typed, is_curled = re.subn(name, straight, typed)
    if not (is_curled or version > 4):
        return typed  # earlier versions wrote users' own curled quotes as they were
    text = ".*" if is_curled else rf'(?:\\.|[^\\"{CURLED}]|“[^“”]*”)*'
    name = rf'[^:"]*(?:"{_IN_QUOTES}"\s*)?'
    return re.sub(rf"^({name}:\s*)[{CURLED}]({text})[{CURLED}]\s*$", straight, typed)


class Entry(NamedTuple):
    """The name and the text of a tag or a comment."""

    name: str = ""
    text: str = ""
    is_quoted: bool = False  # its text


def read_entry(typed: str) -> Entry:
    """Split a tag or a comment at its colon. Either part may be plain text or a JSON string."""
    # The whole line may be framed, as in "**Event: Cup**". The colon of "19:30" splits nothing.
    if framed := re.fullmatch(r"(\*\*|__|={2,8}|-{2,8})(?!\1)(.*)(?<!:)\1", typed.strip()):
        typed = framed[2]
    if found := re.match(_QUOTED_NAME, typed):
        name = json.loads(found[1])
    elif found := re.search("(?<![0-9])[:：]|[:：](?![0-9])", re.sub(_REMARK, "", typed)):
        name = re.sub(r"^[\W_]*", "", _trimmed(typed[: found.start()])).rstrip("*_ ")
    else:
        return Entry()
    rest = typed[found.end() :].removeprefix("**")
    if quoted := re.fullmatch(rf'("{_IN_QUOTES}")(?:\s*#(?:\s.*)?)?', _trimmed(rest)):
        return Entry(name, json.loads(quoted[1]), is_quoted=True)
    return Entry(name, _trimmed(re.sub(_REMARK, "", rest)))


def _trimmed(text: str) -> str:
    """The text without spaces or invisible marks at its ends."""
    blanks = (c for c in set(text) if c.isspace() or unicodedata.category(c) == "Cf")
    return text.strip("".join(blanks))


def numbers_in(words: str) -> list[int]:
    """The numbers among the words, in digits or spelt out."""
    counts = re.findall(rf"[0-9]{{1,9}}|\b(?:{'|'.join(_NUMBERS)})\b", words)
    return [_NUMBERS.get(count) or int(count) for count in counts]


def read_numbers(text: str, count: int) -> tuple[int, ...]:
    """Read exactly `count` numbers, such as "7 / 4", "7-4" or "7 TO 4"."""
    # A dash with a space on one side only may be a minus, so it separates nothing.
    words = re.split(r" ?[/|,;:] ?|\b[-–—]\b| [-–—] | TO | ", text)
    if len(words) != count or not re.fullmatch("(?:[0-9]{1,617} )*", " ".join([*words, ""])):
        wanted = f"{count} numbers with / between them, from 0 up"
        raise NotationError(f"Expected {wanted}, not {quote(text)}.")
    return tuple([whole_number(int(word), "a number", 0, error=NotationError) for word in words])


def read_hands(text: str, count: int, name: str = "hands") -> list[tuple[list[Card], bool]]:
    """For each seat, the cards named and whether they are said to be all that it holds."""
    hands = text.replace("|", "/").split("/")
    if len(hands) == 1:
        hands = text.split(";")
    if len(hands) != count:
        raise NotationError(f"Expected {count} {name} with / between them, not {len(hands)}.")
    return [(distinct_cards(hand.replace("?", " ")), "?" not in hand) for hand in hands]


def unpunctuated(text: str) -> str:
    """The text with spaces for "AND", dashes and the like, which `read_cards` would refuse."""
    return re.sub(r"\b(?:AND|NONE|EMPTY)\b|[-–—.&·•/]", " ", text)


def distinct_cards(text: str) -> list[Card]:
    """The cards that the text names, in its order. None may come twice."""
    try:
        cards = [_CARD_NAMED[word] for word in text.split() if word != "-"]
    except KeyError:
        cards = read_cards(unpunctuated(text))
    if len({*map(id, cards)}) < len(cards):  # each is one of DECK, and this is quicker than hashing
        raise NotationError(f"{first_repeat(cards)} is named twice.")
    return cards
