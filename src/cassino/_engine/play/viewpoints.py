"""From a state to what a seat or a spectator knows, and back to one that might be true."""

import random

from ..._common import instance
from ..._model.cardset import mask_of
from ..._model.rules import as_seat
from ..._rules import duty
from ..chance.distributions import Distributions, needs_of
from ..chance.origin import Origin, Sample
from ..chance.shuffle import SEED_BITS
from ..states.base import as_position
from ..states.game_state import GameState
from ..states.views import PlayerView, PublicView


def player_view(state: GameState, seat: int) -> PlayerView:
    """Give what one seat can know of a state.

    :param state: The state.
    :param seat: The seat that looks.
    :returns: Its view, which holds nothing of where the unseen cards are, nor of the seed.
    :raises InvalidPositionError: If there is no such seat.

    >>> view = player_view(position(["9H 5H", "9S 2C"], "4C"), 0)
    >>> view.hand, view.unseen, view.hand_sizes
    (CardSet('5H 9H'), CardSet('2C 9S'), (2, 2))
    """
    state = instance(state, GameState, "state")
    seat = as_seat(state.rules, seat)
    hand = state._hands[seat]
    return PlayerView(state._board, seat, hand, state._hidden() ^ hand)


def public_view(state: GameState | PlayerView | PublicView) -> PublicView:
    """Give what a spectator can know of a state.

    :param state: A state, or any view of it: they all give the same.
    :returns: Its public view, which holds no hand, nothing of the stock's order, and no seed.

    >>> view = public_view(new_game())
    >>> view.hand_sizes, view.stock_size, len(view.unseen)
    ((4, 4), 40, 48)
    """
    position = as_position(state)
    return PublicView(position._board, position._hidden())


def sample_state(view: PlayerView, rng: random.Random) -> GameState:
    """Draw a state that might be the one behind a view.

    Every way to deal the unseen cards that honours :attr:`PlayerView.proved` is equally likely.
    Further samples of the same view are quicker than the first.

    :param view: The view.
    :param rng: The source of chance, for the cards and for the seed of later deals.
    :returns: A state with that same view. The cards that were drawn are its ``made_up``.

    >>> import random
    >>> view = player_view(position(["9H 5H", 2], "9[5D+4H]@1", stock=8), 0)
    >>> guess = sample_state(view, random.Random(1))
    >>> player_view(guess, 0) == view, any(card.rank is Rank.NINE for card in guess.hands[1])
    (True, True)
    """
    view = instance(view, PlayerView, "view")
    rng = instance(rng, random.Random, "rng")
    board = view._board
    if view._known_distributions is None:
        view._known_distributions = _distributions(view)
    *others, stock = view._known_distributions.draw(rng.randrange)
    hands = [*map(mask_of, others)]
    hands[view._seat] = view._hands[view._seat]
    sample = Sample(board, view._seat, view._unseen, tuple(hands), tuple(stock))
    sources = (None,) * len(board.earlier_deals) + (sample,)
    return GameState(board, sample.hands, sample.stock, Origin(rng.getrandbits(SEED_BITS), sources))


def _distributions(view: PlayerView) -> Distributions:
    sizes = [*view.hand_sizes, view.stock_size]
    proofs = [proof for proof in duty.proofs(view._board) if proof.seat != view._seat]
    sizes[view._seat] = 0
    needs = [needs_of(proofs, at, view._unseen) for at in range(len(sizes))]
    return Distributions(view._unseen, sizes, needs)
