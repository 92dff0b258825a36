"""The game's parameters: a preset, each field of `Rules` and `Scoring`, and the observation.

OpenSpiel fills in every default, and holds a parameter to its default's type. So a default is a
value that no field can have, which leaves the field to the preset. True and False have no such
third value, so a switch is a word.
"""

import enum
from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cassino import (
    CLASSIC,
    PRESETS,
    Bonus,
    InvalidRulesError,
    NotationError,
    Pack,
    Rules,
    parse_rules,
)

Parameters: TypeAlias = dict[str, int | str]


def _words_for(value: object) -> Mapping[str, object]:
    """The words for the values of this one's type. A number has none."""
    if isinstance(value, enum.Enum):
        return {member.name.lower(): member for member in type(value)}
    return {"yes": True, "no": False} if isinstance(value, bool) else {}


_FIELDS = attrs.asdict(CLASSIC, recurse=False) | attrs.asdict(CLASSIC.scoring, recurse=False)
del _FIELDS["scoring"]
_WORDS = {name: _words_for(value) for name, value in _FIELDS.items()}
_ALWAYS_SHOWN: Parameters = {"preset": "classic", "players": 0}

DEFAULTS: Parameters = {
    **{name: "" if words else -1 for name, words in _WORDS.items()},
    **_ALWAYS_SHOWN,
    "bonuses": "",
    "observation_version": 2,
}


def in_use(parameters: Parameters) -> Parameters:
    """Without the unset ones, so that a new switch changes no game's name."""
    given = _set(parameters)
    if "bonuses" in given:  # a game is stored by its name, in which these marks mean other things
        given["bonuses"] = str(given["bonuses"]).translate(str.maketrans("=,()", ":;  "))
    return _ALWAYS_SHOWN | given


def rules_of(parameters: Parameters) -> Rules:
    given = _set(parameters)
    preset = given.pop("preset", DEFAULTS["preset"])
    if not (isinstance(preset, str) and preset in PRESETS):
        raise InvalidRulesError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")
    rules = PRESETS[preset]
    changes = {name: _read(name, given[name]) for name in _FIELDS if name in given}
    if "bonuses" in given:
        changes["bonuses"] = _bonuses(str(given["bonuses"]), Pack(changes.get("pack", rules.pack)))
    # The constructors check each value, which a type checker cannot.
    return rules.replace(**changes)  # type: ignore[arg-type]


def _bonuses(text: str, pack: Pack) -> tuple[Bonus, ...]:
    """As a line of rules has them. What "most diamonds" are depends on the pack."""
    try:
        rules = parse_rules(f"pack={pack.name}, {text}")
    except NotationError as error:
        raise InvalidRulesError(f"bonuses cannot be read. {error}") from error
    if rules != Rules(pack=pack).replace(bonuses=rules.scoring.bonuses):
        raise InvalidRulesError(f"bonuses must be like 'KH:2;most diamonds:1', not {text!r}")
    return rules.scoring.bonuses


def _set(parameters: Parameters) -> Parameters:
    return {name: value for name, value in parameters.items() if value != DEFAULTS[name]}


def _read(name: str, value: int | str) -> object:
    words = _WORDS[name]
    if not words:
        return value
    if (word := str(value).lower()) not in words:
        raise InvalidRulesError(f"{name} must be one of {', '.join(words)}, not {value!r}")
    return words[word]
