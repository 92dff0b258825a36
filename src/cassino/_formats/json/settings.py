"""`Rules` and `Scoring` as data, by their declared fields."""

import enum
from typing import TypeVar

import attrs

from ..._model.cards import Card, CardSet
from ..._model.points import MAX_BONUSES, Bonus, Scoring
from ..._model.rules import Rules
from ..._model.switches import evolve
from .fields import TAG, Field

SettingsT = TypeVar("SettingsT", Rules, Scoring)


def settings_data(settings: Rules | Scoring | Bonus) -> dict[str, object]:
    """Every field, so that a client in another language need know no default."""
    fields = attrs.asdict(settings, recurse=False)
    return {name: _as_data(value) for name, value in fields.items()}


def _as_data(value: object) -> object:
    match value:
        case Scoring() | Bonus():
            return settings_data(value)
        case tuple() | CardSet():
            return [*map(_as_data, value)]
        case Card():
            return str(value)
        case enum.Enum():
            return value.value
    return value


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
    if isinstance(default, tuple):
        return [*map(_bonus, data.entries(0, MAX_BONUSES))]
    return None if default is None and data.value is None else data.number(None)


def _bonus(data: Field) -> Bonus:
    data.refuse_other_members(attrs.fields_dict(Bonus))
    cards, points = data["cards"].cards(), data["points"].number(None)
    most = "most" in data.members() and data["most"].flag()
    with data.blamed():
        return Bonus(cards, points, most=most)
