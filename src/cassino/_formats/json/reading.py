"""Plain JSON data as values. docs/json.md is the specification."""

from collections.abc import Callable, Mapping
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, get_args, overload

from ..._engine.selection import Selection
from ..._engine.state import GameState
from ..._engine.views import PlayerView, PublicView
from ..._model.builds import TableBuild
from ..._model.cards import Card, CardSet, cards_in
from ..._model.errors import NotationError
from ..._model.history import Deal, Play, Scorecard
from ..._model.moves import KINDS
from ..._model.points import Scoring
from ..._model.rules import Rules
from . import parts
from .fields import Field
from .games import read_public_view, read_state, read_view
from .settings import read_settings
from .writing import TYPE_NAMES

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

_TYPES = {name: kind for kind, name in TYPE_NAMES.items()}
_READERS: dict[type, Callable[[Field], object]] = {
    GameState: read_state,
    PlayerView: read_view,
    PublicView: read_public_view,
    Rules: lambda data: read_settings(data, Rules),
    Scoring: lambda data: read_settings(data, Scoring),
    **dict.fromkeys(KINDS, parts.read_move),
    Selection: parts.read_selection,
    Card: lambda data: data["card"].card(),
    CardSet: lambda data: cards_in(data["cards"].mask()),
    TableBuild: parts.read_build,
    Play: parts.read_play,
    Deal: parts.read_deal,
    Scorecard: parts.read_scorecard,
}


class NotAnObjectError(NotationError, TypeError):
    """A slip of the programmer's, or what `json.loads` made of bad input: it may be either."""


@overload
def from_dict(data: Mapping[str, object], cls: type[T]) -> T: ...
@overload
def from_dict(data: Mapping[str, object], cls: None = None) -> Any: ...
@overload
def from_dict(data: Mapping[str, object], cls: "TypeForm[T]") -> T: ...
def from_dict(data: Mapping[str, object], cls: object = None) -> object:
    """Read what :func:`to_dict` wrote, in this release or an earlier one.

    The data need not be trusted. A state or a view is played again from its first card, and every
    field must agree with the outcome.

    :param data: The data, as from ``json.loads``.
    :param cls: The class that the result must have, or a union of classes such as ``Move``.
    :returns: The value. A state has its log and deals, and deals the same cards next.
    :raises NotationError: If the data is damaged, impossible, too long, of a newer version or not
        of the class asked for. The message names the field. If ``data`` is no mapping at all, the
        error is a :exc:`TypeError` as well.
    :raises TypeError: If ``cls`` is not a class that can be saved.

    >>> from_dict({"type": "trail", "version": 4, "card": "7H"}, Move)
    Trail('7H')
    >>> state = new_game()
    >>> from_dict(to_dict(state), GameState) == state
    True
    """
    wanted = list(_TYPES) if cls is None else _names(cls)
    if not isinstance(data, Mapping):
        raise NotAnObjectError(f"data must be a dict, as to_dict gives, not {type(data).__name__}")
    root = Field(data)
    parts.check_version(root)
    return _READERS[_TYPES[root["type"].choice(wanted)]](root)


def _names(cls: object) -> list[str]:
    classes = get_args(cls) if isinstance(cls, UnionType) else (cls,)
    if not all(isinstance(kind, type) and kind in TYPE_NAMES for kind in classes):
        given = cls if isinstance(cls, (type, UnionType)) else f"a {type(cls).__name__}"
        raise TypeError(f"cls must be a class that to_dict takes, or a union of them, not {given}")
    return [TYPE_NAMES[kind] for kind in classes]
