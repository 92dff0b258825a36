"""What the library says to players, in their language. The catalogues are in ``cassino/locale``.

Every such text is a `Message`: a whole English sentence with named places, which is translated only
when it is turned into a string. Babel finds them by the calls of `msg` and `plural_msg`.
"""

from __future__ import annotations

import gettext
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache

from .._common import wrong_type
from .errors import CassinoError

LANGUAGES: tuple[str, ...] = ("en", "da", "es", "fi", "nb", "sv")
"""The codes of the languages that ship: English, Danish, Spanish, Finnish, Norwegian, Swedish."""

_ENGLISH = gettext.NullTranslations()
_catalogue: ContextVar[gettext.NullTranslations] = ContextVar("language", default=_ENGLISH)


def language(code: str | gettext.NullTranslations) -> AbstractContextManager[None]:
    """Translate the library's messages for players, inside a ``with`` block.

    It holds for the current thread or task alone. Outside any block the language is English,
    whatever the system's locale. :doc:`/languages` says which texts are translated.

    :param code: One of :data:`LANGUAGES`, perhaps with a region, as in ``sv_SE`` or ``sv-SE``; or a
        catalogue of your own.
    :returns: The context manager.
    :raises CassinoError: If no catalogue ships for the code.

    >>> play = apply(position(["9H", "2C"], "4C"), "9H").last_play
    >>> with language("sv"):
    ...     print(play.describe(["Syd", "Nord"]))
    Syd lade ut 9H.
    """
    if isinstance(code, gettext.NullTranslations):
        return _speaking(code)
    if not isinstance(code, str):
        raise wrong_type("code", "a language's code or a gettext.NullTranslations", code)
    short = code.strip().lower().replace("-", "_").partition("_")[0]
    short = "nb" if short == "no" else short  # as browsers ask for Norwegian
    if short not in LANGUAGES:
        raise CassinoError(f"There is no language {code!r}. There are: {', '.join(LANGUAGES)}.")
    return _speaking(_ENGLISH if short == "en" else _load(short))


@cache
def _load(code: str) -> gettext.NullTranslations:
    package = os.path.dirname(os.path.dirname(__file__))
    return gettext.translation("cassino", os.path.join(package, "locale"), [code])


@contextmanager
def _speaking(catalogue: gettext.NullTranslations) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


class Message:
    """A text for players. ``str`` gives it in the language that is then in force.

    What fills a place is never read as a template, so a name may hold any characters. It may be a
    message itself.
    """

    __slots__ = ("_places", "_plural", "_text")

    def __init__(self, text: str, places: dict[str, object], plural: str = "") -> None:
        self._text, self._places, self._plural = text, places, plural

    def __str__(self) -> str:
        if not self._text:  # from `sentences`; to a catalogue, "" would ask for its header
            return " ".join(map(str, self._places.values()))
        count = self._places.get("count")
        if self._plural and isinstance(count, int):
            template = _catalogue.get().ngettext(self._text, self._plural, count)
        else:
            template = _catalogue.get().gettext(self._text)
        return template.format_map(self._places)

    def __reduce__(self) -> tuple[object, ...]:
        return Message, (self._text, self._places, self._plural)


def msg(text: str, /, **places: object) -> Message:
    """A message, with what fills its named places."""
    return Message(text, places)


def plural_msg(singular: str, plural: str, count: int, /, **places: object) -> Message:
    """A message whose form depends on a number, which fills the place ``{count}``."""
    return Message(singular, {"count": count, **places}, plural)


def sentences(*parts: Message | str | None) -> Message:
    """Several whole sentences as one message, leaving out any that are None."""
    return Message("", {str(at): part for at, part in enumerate(parts) if part})


def in_english(message: Message | str) -> str:
    """The message as stored data has it, whatever the language in force."""
    with _speaking(_ENGLISH):
        return str(message)
