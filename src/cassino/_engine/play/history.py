"""Going through a game again."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..._common import instance
from ..._model.board import Board
from ..._model.history import Opening, Play
from ..chance.decks import Sighting, work_back
from ..setup.deals import open_deal
from ..states.base import Position
from ..states.game_state import GameState
from .apply import state_after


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
    plays. They are the true ones, except that with ``draw`` a card may arrive at another time.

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


def first_opening(position: Position) -> Opening:
    """How the game's first deal began."""
    return position.deals[0]._opening if position.deals else position._board.opening


def _states(last: GameState) -> Iterator[GameState]:
    finished = [deal._log for deal in last._board.earlier_deals if isinstance(deal._log, Board)]
    origin = last._origin._replace(decks=())
    for board, deck in zip([*finished, last._board], last._origin.decks, strict=True):
        if deck is None and board is last._board:
            plays = len(last.log)
            held = [Sighting(plays, seat, hand) for seat, hand in enumerate(last._hands)]
            deck = work_back(board, held, last.stock)
        boards = board.chain()
        state = open_deal(boards[0], deck or work_back(board), origin)
        origin = state._origin
        yield state
        for after in boards[1:]:
            assert after.move is not None
            state = state_after(state, after.move)
            yield state
