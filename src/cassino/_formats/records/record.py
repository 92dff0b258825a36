"""A game with what people wrote about it."""

from collections.abc import Mapping

import attrs
from typing_extensions import final

from ..._common import Immutable, ReadOnlyMapping
from ..._engine.state import GameState
from ..._model.cards import CardSet


def _tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    return ReadOnlyMapping(tags)


def _comments(comments: Mapping[tuple[int, int], str]) -> Mapping[tuple[int, int], str]:
    return ReadOnlyMapping(comments)


@final
@attrs.frozen(match_args=False, unsafe_hash=False)
class Record(Immutable):
    """One game of a text. Get one from :func:`read_records`, and save it with :func:`write_record`.

    >>> text = write_record(player_view(new_game(), 1), tags={"Date": "3 May"})
    >>> (record,) = read_records(text)
    >>> record.tags["Date"], record.seat
    ('3 May', 1)
    """

    state: GameState
    """The state after the last play. Cards that the text never names are made up."""
    tags: Mapping[str, str] = attrs.field(converter=_tags)
    """The text of each tag, by its name and in the record's order. It is read-only."""
    comments: Mapping[tuple[int, int], str] = attrs.field(converter=_comments)
    """The comments by ``(deal, play)``, both from 1. Play 0 is before the deal's first play. It is
    read-only."""
    seat: int | None = None
    """The seat whose view was written, or None."""

    @property
    def made_up(self) -> CardSet:
        """The :attr:`~GameState.made_up` of its state: the cards that the text does not place."""
        return self.state.made_up

    def __hash__(self) -> int:
        words = frozenset(self.tags.items()), frozenset(self.comments.items())
        return hash((self.state, words, self.seat))
