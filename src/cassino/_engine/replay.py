"""Going through a game again, state by state or play by play."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from .._common import instance
from .._model.history import Play
from .play import apply
from .provenance import Provenance
from .setup import open_deal
from .state import GameState


class Turn(NamedTuple):
    """One play, with the states on either side of it."""

    before: GameState
    """The state in which it was made."""
    play: Play
    """The play."""
    after: GameState
    """The state that it led to."""


def replay(state: GameState) -> Iterator[GameState]:
    """Go through every state of a game, from its first deal's opening to this one.

    Where the deck is not known, as in a sampled state, the earlier hands are worked back from the
    plays. Each state's ``made_up`` has the cards that may truly have been elsewhere at that moment.

    :param state: Any state.
    :returns: The states in order: each deal's before its first play, and then after each play.

    >>> state = apply(new_game(deck=DECK), Trail("AS"))
    >>> [len(earlier.loose) for earlier in replay(state)]
    [4, 5]
    """
    return _states(instance(state, GameState, "state"))


def turns(state: GameState) -> Iterator[Turn]:
    """Go through every play of a game, with the states that :func:`replay` gives.

    :param state: Any state.
    :returns: A turn for each play of each deal, in order.

    >>> state = apply(position(["9H 5H", "9S 2C"], "4C"), Build("5H", "4C", 9))
    >>> [(str(before.loose), str(play)) for before, play, after in turns(state)]
    [('4C', 'Seat 0: 5H + 4C = 9')]
    """
    pairs = pairwise(replay(state))
    return (Turn(before, play, after) for before, after in pairs if (play := after.last_play))


def _states(last: GameState) -> Iterator[GameState]:
    provenance, is_seeded = Provenance(last._provenance.seed), last._given_seed() is not None
    for end, source in zip(last._board.deal_ends(), last._decks(), strict=True):
        first, *later = end.chain()
        opened = open_deal(first, source, provenance)
        moves = (board.move for board in later if board.move)
        for plays, state in enumerate(accumulate(moves, apply, initial=opened)):
            if source.made_up or source.notes:
                state = state._with_deck(source.until(plays))
            yield state if is_seeded else state._without_seed()
        provenance = opened._provenance
