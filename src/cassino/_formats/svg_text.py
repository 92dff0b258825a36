"""Any text, made fit for a picture."""

import html
import re
import unicodedata

# XML cannot hold these even as references, or HTML would read them as other characters.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# These are invisible, and would turn round the words that follow a name.
_OVERRIDES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", " ".join(_OVERRIDES.sub("", text).split()))


def escaped(text: str) -> str:
    """As the content of an element, in ASCII."""
    return html.escape(text, quote=False).encode("ascii", "xmlcharrefreplace").decode()


def ems(text: str) -> float:
    """A guess at the width, in units of the type's size, that is enough for common fonts."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character.isascii():
        return 1 if character in "MWmw@%" else 0.8 if character.isupper() else 0.6
    return 0.8 if character.islower() else 1.25


def shortened(text: str, most: float) -> str:
    """Cut to a width in ems, with an ellipsis to show it."""
    width = 0.0
    for length, character in enumerate(text):
        width += _ems(character)
        if width > most:
            return text[:length] + "\N{HORIZONTAL ELLIPSIS}"
    return text
