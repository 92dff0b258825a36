"""Writing the rules in one line: a preset, and what differs from it."""

from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from ..json.settings import FIELDS_BEFORE_VERSION_3, FIRST_FIELDS
from .rules import fields_of

# The presets and the fields that each earlier release knows.
RELEASED = {
    "1.0.0": ([*PRESETS][:8], FIRST_FIELDS),
    "1.1.0": ([*PRESETS][:12], FIELDS_BEFORE_VERSION_3),
}


def write_rules(rules: Rules) -> str:
    """By a preset of the first release that has these rules, so that it opens the record."""
    used = _changes(rules, CLASSIC).keys()
    names = next((presets for presets, known in RELEASED.values() if used <= known), [*PRESETS])
    ways = (
        [name, *(f"{key}={value}" for key, value in _changes(rules, PRESETS[name]).items())]
        for name in names
    )
    shortest = min(ways, key=len)
    return ", ".join(shortest).lower()


def preset_of(rules: Rules) -> str:
    """The one that they are written by."""
    return write_rules(rules).partition(",")[0]


def _changes(rules: Rules, preset: Rules) -> dict[str, object]:
    usual = fields_of(preset)
    return {key: value for key, value in fields_of(rules).items() if value != usual[key]}
