"""Users' own words in a tag or a comment: as they are, or else in quotes, as a JSON string."""

import json
import re
import unicodedata
from typing import NamedTuple

_UNESCAPED = r'[^"\\\x00-\x1f]*'
_STRING = rf'("{_UNESCAPED}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{{4}}){_UNESCAPED})*")'
QUOTED_NAME = re.compile(rf'[^\w"#]*{_STRING}\s*:')
_QUOTED_TEXT = re.compile(rf"{_STRING}(?:\s*#(?:\s.*)?)?")
_FRAMED = re.compile(r"(\*\*|__|={2,8}|-{2,8})(?!\1)(.*)(?<!:)\1")  # as in **Date: 3 May**
_COLON = re.compile("(?<![0-9])[:：]|[:：](?![0-9])")  # not that of 19:30
_REMARK = re.compile(r"\s#\s.*")  # but "Cup #3" is all text


class Entry(NamedTuple):
    name: str = ""
    text: str = ""
    is_quoted: bool = False  # its text


def read_entry(typed: str) -> Entry:
    """What stands before and after a line's colon. Without one, both are empty."""
    if framed := _FRAMED.fullmatch(typed.strip()):
        typed = framed[2]
    if found := QUOTED_NAME.match(typed):
        name = json.loads(found[1])
    elif found := _COLON.search(_REMARK.sub("", typed)):
        name = re.sub(r"^[\W_]*", "", _trimmed(typed[: found.start()])).rstrip("*_ ")
    else:
        return Entry()
    rest = typed[found.end() :].removeprefix("**")
    if quoted := _QUOTED_TEXT.fullmatch(_trimmed(rest)):
        return Entry(name, json.loads(quoted[1]), is_quoted=True)
    return Entry(name, _trimmed(_REMARK.sub("", rest)))


def _trimmed(text: str) -> str:
    """Without spaces or invisible marks at its ends."""
    blanks = (c for c in set(text) if c.isspace() or unicodedata.category(c) == "Cf")
    return text.strip("".join(blanks))
