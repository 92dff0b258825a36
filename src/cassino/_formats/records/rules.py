"""The rules in one line: a preset, and what differs from it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

import attrs

from ..._common import instance
from ..._model.cards import plain, quote
from ..._model.errors import NotationError
from ..._model.points import Scoring
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from ..._model.switches import Pack
from ..json.fields import Field
from ..json.settings import read_settings, settings_data
from ..limits import NUMBER
from .bonuses import BONUS, read_bonus, write_bonus

_BETWEEN_RULES = r"""[][,;(){}"'“”‘’*–—]|-(?![0-9])(?<![a-z]-)|\bcass?ino\b"""
_WORDS = {"true": True, "false": False, "yes": True, "no": False, "none": None}


@lru_cache(maxsize=32)
def fields_of(rules: Rules) -> dict[str, object]:
    """As JSON has them, with those of the scoring but for its bonuses."""
    fields = settings_data(rules) | settings_data(rules.scoring)
    return {name: value for name, value in fields.items() if name not in ("scoring", "bonuses")}


def any_of(names: Iterable[str]) -> str:
    """A pattern for them in capitals, with spaces, hyphens or underscores between their words."""
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    return f"(?:{re.sub('[ _-]', '[ _-]', longest_first.upper())})"


_FIELDS = fields_of(CLASSIC)
_NAME = re.compile(rf"(?i)\b{any_of((*PRESETS, *_FIELDS))}\b")


def parse_rules(text: str) -> Rules:
    """Read rules as the ``Rules`` line of a record gives them.

    :param text: A name from :data:`PRESETS`, fields of :class:`Rules` and :class:`Scoring` as
        ``field=value``, or both. A space or a hyphen may stand for an underscore. A :class:`Bonus`
        is ``KH=2``, ``KH+QH=3``, ``all sevens=2`` or ``most diamonds=1``.
    :returns: The rules.
    :raises NotationError: If the text cannot be read, or its rules cannot be played.

    >>> parse_rules("royal, target=11") == ROYAL.replace(target=11)
    True
    """
    text = " ".join(plain(instance(text, str, "text")).lower().split())
    text = re.sub(" ?[=:] ?", "=", text)
    bonuses = [*BONUS.finditer(text)]
    text = _NAME.sub(lambda name: re.sub("[ -]", "_", name[0]), BONUS.sub("", text))
    if not (words := re.sub(_BETWEEN_RULES, " ", text).split()) and not bonuses:
        raise NotationError("Name the rules, such as 'classic'.")
    for name in (word.partition("=")[0] for word in words if "=" in word):
        if name not in _FIELDS:
            raise _unknown_rule(name)
    is_named = words and "=" not in words[0] and (words[0] in PRESETS or words[0] not in _FIELDS)
    preset = PRESETS[Field(words.pop(0)).choice(PRESETS) if is_named else "classic"]
    usual, changes = fields_of(preset), dict[str, object]()
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise _without_value(word)
        if name in changes:
            raise NotationError(f"{quote(name)} is set twice.")
        other = int(value) if re.fullmatch(NUMBER, value) else _WORDS.get(value, value)
        changes[name] = value if isinstance(usual[name], str) else other  # must_capture has a "no"
    if not (changes or bonuses):
        return preset
    fields = usual | changes
    pack = Field(fields["pack"], "pack").member_of(Pack)
    with Field(text).blamed():
        fields["bonuses"] = [settings_data(read_bonus(found, pack)) for found in bonuses]
    scoring = {name: fields.pop(name) for name in attrs.fields_dict(Scoring)}
    return read_settings(Field({**fields, "scoring": scoring}), Rules)


def _unknown_rule(name: str) -> NotationError:
    hint = "A bonus is written as KH=2, all sevens=2 or most diamonds=1."
    if close := get_close_matches(name[:99], _FIELDS, n=1, cutoff=0.75):
        hint = f"Did you mean {close[0]}?"
    return NotationError(f"The rule {quote(name)} is misspelt, or from a newer release. {hint}")


def _without_value(word: str) -> NotationError:
    name = word if word in _FIELDS else "draw"
    value = "yes" if isinstance(_FIELDS[name], bool) else str(_FIELDS[name]).lower()
    hint = " A preset goes first, and only one." * (word in PRESETS)
    return NotationError(
        f"Write {quote(word)} as a field and its value, like {name}={value}.{hint}"
    )


def write_rules(rules: Rules) -> str:
    """By the preset from which they differ least."""
    ways = []
    for name, preset in PRESETS.items():
        usual = fields_of(preset)
        changes = (f"{key}={own}" for key, own in fields_of(rules).items() if own != usual[key])
        ways.append([name, *map(str.lower, changes)])
    shortest = min(ways, key=len)
    return ", ".join(shortest + [write_bonus(bonus, rules.pack) for bonus in rules.scoring.bonuses])
