"""Going through a game again, state by state or play by play."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Generic, TypeVar, overload

from typing_extensions import NamedTuple

from .._common import wrong_type
from .._model.history import Play
from .._rules import winning
from .play import apply
from .provenance import Provenance
from .setup import open_deal
from .state import GameState
from .views import PublicView

if TYPE_CHECKING:
    import typing_extensions

    StateT = typing_extensions.TypeVar("StateT", GameState, PublicView, default=GameState)
else:  # the TypeVar of typing-extensions 4.6 fails on Python 3.13 and later
    StateT = TypeVar("StateT", GameState, PublicView)


class Turn(NamedTuple, Generic[StateT]):
    """A play, with the states or public views on either side of it. Get them from :func:`turns`.

    >>> turn = next(turns(apply(position(["9H 5H", "9S 2C"], "4C"), "5H")))
    >>> print(turn.before.loose, "|", turn.play, "|", turn.after.loose)
    4C | Seat 0: 5H | 4C 5H
    """

    before: StateT
    """The position in which the play was made."""
    play: Play
    """The play."""
    after: StateT
    """The position that it led to."""


@overload
def replay(state: GameState) -> Iterator[GameState]: ...
@overload
def replay(state: PublicView) -> Iterator[PublicView]: ...
def replay(state: GameState | PublicView) -> Iterator[GameState] | Iterator[PublicView]:
    """Go through every state of a game, from its first deal's opening to this one.

    Where the deck is not known, as in a sampled state, the earlier hands are reconstructed from the
    plays. Each state's ``made_up`` has the cards that may truly have been elsewhere at that moment.

    :param state: Any state; or a public view, to get the public views that a spectator had.
    :returns: The positions in order: each deal's before its first play, and then after each play.

    >>> state = apply(new_game(deck=DECK), Trail("AS"))
    >>> [len(earlier.loose) for earlier in replay(state)]
    [4, 5]
    >>> next(replay(public_view(state)))
    <PublicView: deal 1, round 1 of 6, seat 0 to move>
    """
    if isinstance(state, GameState):
        return _states(state)
    if isinstance(state, PublicView):
        return _public_views(state)
    raise wrong_type("state", "a GameState or a PublicView", state)


def turns(state: StateT) -> Iterator[Turn[StateT]]:
    """Go through every play of a game, with the positions that :func:`replay` gives.

    :param state: Any state, or a public view.
    :returns: A turn for each play of each deal, in order.

    >>> state = apply(position(["9H 5H", "9S 2C"], "4C"), Build("5H", "4C", 9))
    >>> [(str(before.loose), str(play)) for before, play, after in turns(state)]
    [('4C', 'Seat 0: 5H + 4C = 9')]
    """
    pairs = pairwise(replay(state))
    return (Turn(before, play, after) for before, after in pairs if (play := after.last_play))


def _states(last: GameState) -> Iterator[GameState]:
    provenance = Provenance(last._provenance.seed, (), None, last._provenance.has_given_seed)
    is_seeded = last._given_seed() is not None
    for end, deck in zip(last._board.deal_ends(), last._decks(), strict=True):
        first, *later = end.chain()
        opened = open_deal(first, deck, provenance)
        moves = (board.move for board in later if board.move)
        for plays, state in enumerate(accumulate(moves, apply, initial=opened)):
            if deck.made_up or deck.notes:
                state = state._with_deck(deck.until(plays))
            yield state if is_seeded else state._without_seed()
        provenance = opened._provenance


def _public_views(last: PublicView) -> Iterator[PublicView]:
    for end in last._board.deal_ends():
        if end is last._board:
            in_play = end.face_up | last._unseen
        else:  # an earlier deal keeps its last board as it was before the scoring
            end = winning.finished(end)
            in_play = end.face_up | (end.face_down if end.opening.rest_unseen else 0)
        yield from (PublicView(board, board.face_down & in_play) for board in end.chain())
