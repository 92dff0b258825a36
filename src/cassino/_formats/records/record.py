"""A game with what people wrote about it."""

from collections.abc import Mapping
from typing import final

import attrs

from ..._common import Immutable
from ..._engine.states.game_state import GameState
from ..._model.cardset import NO_CARDS, CardSet


@final
@attrs.frozen(match_args=False, unsafe_hash=False)
class Record(Immutable):
    """One game of a text. Get one from :func:`read_records`.

    >>> text = write_record(player_view(new_game(), 1), tags={"Date": "3 May"})
    >>> (record,) = read_records(text)
    >>> record.tags["Date"], record.seat
    ('3 May', 1)
    """

    state: GameState
    """The state after the last play. Cards that the text never names are made up."""
    tags: Mapping[str, str]
    """The text of each tag, by its name and in the record's order. It is read-only."""
    comments: Mapping[tuple[int, int], str]
    """The comment on each play that has one, by ``(deal, play)``, both from 1. It is read-only."""
    seat: int | None
    """The seat whose view was written, or None."""
    made_up: CardSet = NO_CARDS
    """The cards of the last deal whose place the text does not give. In :attr:`state` they lie
    somewhere that fits the plays."""

    def __hash__(self) -> int:
        words = frozenset(self.tags.items()), frozenset(self.comments.items())
        return hash((self.state, words, self.seat))
