"""The game's parameters: a preset, each field of `Rules` and `Scoring`, and the observation.

OpenSpiel fills in every default, and holds a parameter to its default's type. So a default is a
value that no field can have, which leaves the field to the preset. True and False have no such
third value, so a switch is a word.
"""

import enum
from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cassino import CLASSIC, PRESETS, InvalidRulesError, Rules

Parameters: TypeAlias = dict[str, int | str]


def _fields(settings: attrs.AttrsInstance) -> dict[str, object]:
    fields = attrs.asdict(settings, recurse=False)
    return {name: value for name, value in fields.items() if not attrs.has(type(value))}


def _words_for(value: object) -> Mapping[str, object]:
    """The words for the values of this one's type. A number has none."""
    if isinstance(value, enum.Enum):
        return {member.name.lower(): member for member in type(value)}
    return {"yes": True, "no": False} if isinstance(value, bool) else {}


_OF_RULES, _OF_SCORING = _fields(CLASSIC), _fields(CLASSIC.scoring)
_WORDS = {name: _words_for(value) for name, value in (_OF_RULES | _OF_SCORING).items()}
_ALWAYS_SHOWN: Parameters = {"preset": "classic", "players": 0}

DEFAULTS: Parameters = {
    **{name: "" if words else -1 for name, words in _WORDS.items()},
    **_ALWAYS_SHOWN,
    "observation_version": 2,
}


def in_use(parameters: Parameters) -> Parameters:
    """Without the unset ones, so that a new switch changes no game's name."""
    return _ALWAYS_SHOWN | _set(parameters)


def rules_of(parameters: Parameters) -> Rules:
    given = _set(parameters)
    preset = given.pop("preset", DEFAULTS["preset"])
    if not (isinstance(preset, str) and preset in PRESETS):
        raise InvalidRulesError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")

    def changes(names: Mapping[str, object]) -> dict[str, object]:
        return {name: _read(name, given[name]) for name in names if name in given}

    rules = PRESETS[preset]
    # The constructors check each value, which a type checker cannot.
    scoring = rules.scoring.replace(**changes(_OF_SCORING))  # type: ignore[arg-type]
    return rules.replace(scoring=scoring, **changes(_OF_RULES))  # type: ignore[arg-type]


def _set(parameters: Parameters) -> Parameters:
    return {name: value for name, value in parameters.items() if value != DEFAULTS[name]}


def _read(name: str, value: int | str) -> object:
    words = _WORDS[name]
    if not words:
        return value
    if (word := str(value).lower()) not in words:
        raise InvalidRulesError(f"{name} must be one of {', '.join(words)}, not {value!r}")
    return words[word]
