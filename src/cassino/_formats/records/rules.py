"""Reading the rules in one line: a preset, and what differs from it."""

import re
from functools import lru_cache

from ..._common import instance
from ..._model.cards import plain, quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from ..json.fields import Field
from ..json.settings import read_settings, settings_data
from ..limits import NUMBER

_BETWEEN_RULES = r"""[][,;(){}"'“”‘’*–—]|-(?![0-9])(?<![a-z]-)|\bcass?ino\b"""
_WORDS = {"true": True, "false": False, "yes": True, "no": False, "none": None}


@lru_cache(maxsize=32)
def fields_of(rules: Rules) -> dict[str, object]:
    """With those of the scoring."""
    fields = settings_data(rules)
    del fields["scoring"]
    return fields | settings_data(rules.scoring)


_NAMES = "|".join(sorted((*PRESETS, *fields_of(CLASSIC)), key=len, reverse=True))
_NAME = re.compile(rf"\b(?:{_NAMES.replace('_', '[ -]')})\b")


def parse_rules(text: str) -> Rules:
    """Read rules as the ``Rules`` line of a record gives them.

    :param text: A name from :data:`PRESETS`, fields of :class:`Rules` and :class:`Scoring` as
        ``field=value``, or both. A space or a hyphen may stand for an underscore.
    :returns: The rules.
    :raises NotationError: If the text cannot be read, or its rules cannot be played.

    >>> parse_rules("royal, target=11") == ROYAL.replace(target=11)
    True
    """
    text = " ".join(plain(instance(text, str, "text")).lower().split())
    text = _NAME.sub(lambda name: re.sub("[ -]", "_", name[0]), text)
    words = re.sub(_BETWEEN_RULES, " ", re.sub(" ?[=:] ?", "=", text)).split()
    if not words:
        raise NotationError("Name the rules, such as 'classic'.")
    preset = PRESETS["classic" if "=" in words[0] else Field(words.pop(0)).choice(PRESETS)]
    usual, changes = fields_of(preset), dict[str, object]()
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            hint = " A preset goes first, and only one." * (word in PRESETS)
            raise NotationError(
                f"Write {quote(word)} as a field and its value, like draw=true.{hint}"
            )
        if name in changes:
            raise NotationError(f"{quote(name)} is set twice.")
        if name not in usual:
            raise NotationError(f"The rule {quote(name)} is misspelt, or from a newer release.")
        other = int(value) if re.fullmatch(NUMBER, value) else _WORDS.get(value, value)
        changes[name] = value if isinstance(usual[name], str) else other  # must_capture has a "no"
    if not changes:
        return preset
    fields = usual | changes
    scoring = {name: fields.pop(name) for name in settings_data(preset.scoring)}
    return read_settings(Field({**fields, "scoring": scoring}), Rules)


def rules_in(words: str) -> Rules | None:
    try:
        return parse_rules(words)
    except NotationError:
        return None
