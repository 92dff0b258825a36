"""Users' own words in a line: as they are, or else in quotes, as a JSON string."""

import json
import re
import unicodedata

from ..._model.cards import quote
from ..._model.errors import NotationError

_DECODER = json.JSONDecoder()
_FRAMED = re.compile(r"(\*\*|__|={2,8}|-{2,8})(?!\1)(.*)(?<!:)\1")  # as in **Date: 3 May**
_COLON = re.compile("(?<![0-9])[:：]|[:：](?![0-9])")  # not that of 19:30
_REMARK = re.compile(r"\s#\s.*")  # but "Cup #3" is all text


def quoted_name(typed: str) -> tuple[str, str] | None:
    """As `split_name`, for a name in quotes."""
    found = _leading_string(typed)
    return (found[0], found[1][1:]) if found and found[1].startswith(":") else None


def split_name(typed: str) -> tuple[str, str] | None:
    """The name before a line's colon, and all that comes after it."""
    if found := quoted_name(typed):
        return found
    if framed := _FRAMED.fullmatch(typed.strip()):
        typed = framed[2]
    if not (colon := _COLON.search(_REMARK.sub("", typed))):
        return None
    name = re.sub(r"^[\W_]*", "", _trimmed(typed[: colon.start()]))
    return name.rstrip("*_"), typed[colon.end() :].removeprefix("**")


def is_quoted(typed: str) -> bool:
    found = _leading_string(typed)
    return found is not None and not _REMARK.sub("", f" {found[1]} ").strip()


def read_text(typed: str) -> str:
    found = _leading_string(typed)
    return found[0] if found and is_quoted(typed) else _trimmed(_REMARK.sub("", typed))


def write_text(text: str) -> str:
    """As it is, if `read_text` gives it back so."""
    is_plain = text.isprintable() and "#" not in text and read_text(text) == text != ""
    return text if is_plain else in_quotes(text)


def in_quotes(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    escaped = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in escaped)
    if json.loads(escaped) != text:
        raise NotationError(f"{quote(text)} is not valid Unicode.")
    return escaped


def _leading_string(typed: str) -> tuple[str, str] | None:
    """The text in quotes at the start, and the rest."""
    if '"' not in typed or not (typed := _trimmed(typed)).startswith('"'):
        return None
    try:
        text, end = _DECODER.raw_decode(typed)
    except ValueError:
        return None
    return text, _trimmed(typed[end:])


def _trimmed(text: str) -> str:
    """Without spaces or invisible marks at its ends."""
    return text.strip(
        "".join(c for c in set(text) if c.isspace() or unicodedata.category(c) == "Cf")
    )
