"""From a state to what one seat knows, and back to a state that might be the true one."""

import random

from ..._common import instance
from ..._model.cardset import mask_of
from ..._model.rules import as_seat
from ..._rules import duty
from ..chance.distributions import Distributions, needs_of
from ..chance.shuffle import SEED_BITS
from ..states.game_state import GameState, Origin
from ..states.views import PlayerView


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


def sample_state(view: PlayerView, rng: random.Random) -> GameState:
    """Draw a state that might be the one behind a view.

    Every way to deal the unseen cards that honours :attr:`PlayerView.proved` is equally likely.
    Further samples of the same view are quicker than the first.

    :param view: The view.
    :param rng: The source of chance, for the cards and for the seed of later deals.
    :returns: A state with that same view.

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
    origin = Origin(rng.getrandbits(SEED_BITS), (None,) * (len(board.earlier_deals) + 1), False)
    return GameState(board, tuple(hands), tuple(stock), origin)


def _distributions(view: PlayerView) -> Distributions:
    sizes = [*view.hand_sizes, view.stock_size]
    proofs = [proof for proof in duty.proofs(view._board) if proof.seat != view._seat]
    sizes[view._seat] = 0
    return Distributions(view._unseen, sizes, [needs_of(proofs, at) for at in range(len(sizes))])
