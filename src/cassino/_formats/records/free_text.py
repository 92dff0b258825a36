"""Users' own text in a line: as it is, or else in quotes, as a JSON string."""

import json
import re
import unicodedata

_DECODER = json.JSONDecoder()
_FRAMED = re.compile(r"(\*\*|__|={2,8}|-{2,8})(?!\1)(.*)(?<!:)\1")  # as in **Date: 3 May**
_COLON = re.compile("(?<![0-9])[:：]|[:：](?![0-9])")  # not that of 19:30


def in_quotes(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)


def spellings(text: str) -> list[str]:
    """The ways to write the text, the plainest first."""
    return [text, in_quotes(text)] if text and text.isprintable() else [in_quotes(text)]


def has_quoted_name(typed: str) -> bool:
    found = _leading_string(typed)
    return found is not None and found[1].startswith(":")


def split_name(typed: str) -> tuple[str, str] | None:
    """The name before a line's colon, and all that comes after it."""
    if (found := _leading_string(typed)) and found[1].startswith(":"):
        return found[0], found[1][1:]
    if framed := _FRAMED.fullmatch(typed.strip()):
        typed = framed[2]
    if not (colon := _COLON.search(typed.partition("#")[0])):
        return None
    name = re.sub(r"^[\W_]*(?:[0-9]+[.)] [\W_]*)?", "", _trimmed(typed[: colon.start()]))
    return name.rstrip("*_"), typed[colon.end() :].removeprefix("**")


def is_quoted(typed: str) -> bool:
    found = _leading_string(typed)
    return found is not None and found[1][:1] in ("", "#")


def read_text(typed: str) -> str:
    found = _leading_string(typed)
    return found[0] if found and is_quoted(typed) else _trimmed(typed.partition("#")[0])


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
