"""The rules in one line of a record: a preset, and what differs from it."""

import re

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import PRESETS
from ..._model.rules import Rules
from ..json.fields import Field
from ..json.settings import needs_later_fields, read_settings, settings_data
from ..limits import NUMBER

# A game that 1.0.0 could play is named by its presets, so that it opens the record.
_FIRST_PRESETS = [*PRESETS][:8]
_BETWEEN_RULES = r"""[][,;(){}"'“”‘’*–—]|-(?![0-9])(?<![a-z]-)|\bcass?ino\b"""
_WORDS = {"true": True, "false": False, "yes": True, "no": False, "none": None}


def write_rules(rules: Rules) -> str:
    wanted = _flat(rules).items()
    ways = []
    for name in PRESETS if needs_later_fields(rules) else _FIRST_PRESETS:
        usual = _flat(PRESETS[name])
        ways.append([name, *(f"{key}={value}" for key, value in wanted if value != usual[key])])
    shortest = min(ways, key=len)
    return ", ".join(shortest).lower()


def read_rules(text: str) -> Rules:
    words = re.sub(_BETWEEN_RULES, " ", re.sub(" ?[=:] ?", "=", text.lower())).split()
    if not words:
        raise NotationError("Name the rules, as in 'Rules: classic'.")
    preset = "classic" if "=" in words[0] else Field(words.pop(0)).choice(PRESETS)
    fields, changed = settings_data(PRESETS[preset], in_full=True), set()
    fields["scoring"] = scoring = settings_data(PRESETS[preset].scoring, in_full=True)
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise NotationError(f"Write {quote(word)} as a field and its value, like draw=true.")
        if name in changed:
            raise NotationError(f"{quote(name)} is set twice.")
        if name not in FIELD_NAMES:
            raise NotationError(f"The rule {quote(name)} is misspelt, or from a newer release.")
        changed.add(name)
        group = scoring if name in scoring else fields
        group[name] = value if isinstance(group[name], str) else _value(value)
    return read_settings(Field(fields), Rules)


def _value(word: str) -> object:
    """For a field that has no words of its own, as `must_capture` has its `no`."""
    return int(word) if re.fullmatch(NUMBER, word) else _WORDS.get(word, word)


def _flat(rules: Rules) -> dict[str, object]:
    fields = settings_data(rules, in_full=True)
    del fields["scoring"]
    return fields | settings_data(rules.scoring, in_full=True)


FIELD_NAMES = frozenset(_flat(Rules()))
