"""`Rules` and `Scoring` as data, by their declared fields."""

import enum
from typing import TypeVar

import attrs

from ..._model.rules import Rules
from ..._model.scoring import Scoring
from ..._model.switches import evolve
from .fields import TAG, Field

SettingsT = TypeVar("SettingsT", Rules, Scoring)

# Version 1.0.0 writes all of its fields, and refuses any other. So each field that is declared
# after these is written only when it differs from its default.
FIRST_FIELDS = frozenset(
    (
        *("players", "partnerships", "values", "faces", "building", "draw", "target", "scoring"),
        *("raise_own_build", "raise_with_loose", "builds_in_sums", "merge_equal_builds"),
        *("most_cards", "most_spades", "big_cassino", "little_cassino", "ace", "sweep"),
        *("last_capture", "each_spade", "jack_of_spades"),
        *("sweeps_cancel", "last_round_sweeps", "sweeps_until"),
    )
)
FIELDS_BEFORE_VERSION_3 = FIRST_FIELDS | {
    *("must_capture", "five_clears", "one_build", "owner_may_trail", "add_for_partner", "finish")
}
SEATS_BEFORE_VERSION_3 = 4


def settings_data(settings: Rules | Scoring, *, in_full: bool = False) -> dict[str, object]:
    data: dict[str, object] = {}
    for field in attrs.fields(Rules if isinstance(settings, Rules) else Scoring):
        value = getattr(settings, field.name)
        if isinstance(value, Scoring):
            data[field.name] = settings_data(value, in_full=in_full)
        elif in_full or field.name in FIRST_FIELDS or value != field.default:
            data[field.name] = value.value if isinstance(value, enum.Enum) else value
    return data


def needs_version_3(settings: Rules | Scoring) -> bool:
    """Whether 1.1.0 could not play by these settings."""
    if isinstance(settings, Rules) and (
        settings.players > SEATS_BEFORE_VERSION_3 or needs_version_3(settings.scoring)
    ):
        return True
    return not settings_data(settings).keys() <= FIELDS_BEFORE_VERSION_3


def read_settings(data: Field, kind: type[SettingsT]) -> SettingsT:
    """A field that is missing has its default: the data may be older than the field."""
    defaults: dict[str, object] = {field.name: field.default for field in attrs.fields(kind)}
    data.refuse_other_members((*TAG, *defaults))
    given = {
        name: _setting(data[name], defaults[name]) for name in defaults if name in data.members()
    }
    with data.blamed():
        return evolve(kind(), given)


def _setting(data: Field, default: object) -> object:
    if isinstance(default, Scoring):
        return read_settings(data, Scoring)
    if isinstance(default, enum.Enum):
        return data.member_of(type(default))
    if isinstance(default, bool):
        return data.flag()
    return None if default is None and data.value is None else data.number(None)
