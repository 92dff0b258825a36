"""Writing the rules in one line: a preset, and what differs from it."""

from ..._model.presets import PRESETS
from ..._model.rules import Rules
from .rules import fields_of


def write_rules(rules: Rules) -> str:
    ways = (
        [name, *(f"{key}={value}" for key, value in _changes(rules, PRESETS[name]).items())]
        for name in PRESETS
    )
    shortest = min(ways, key=len)
    return ", ".join(shortest).lower()


def preset_of(rules: Rules) -> str:
    """The one that they are written by."""
    return write_rules(rules).partition(",")[0]


def _changes(rules: Rules, preset: Rules) -> dict[str, object]:
    usual = fields_of(preset)
    return {key: value for key, value in fields_of(rules).items() if value != usual[key]}
