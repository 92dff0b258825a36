"""From a state to what one seat knows, and back to a state that might be the true one."""

import random

from .._model.arguments import instance
from .._model.builds import TableBuild
from .._model.cardset import Mask, mask_of
from .._model.moves import Build
from .._model.rules import as_seat
from .._model.situation import Situation
from .._model.state import GameState, Origin
from .._model.values import VALUATIONS
from .._model.view import PlayerView
from .duty import cards_needed, owned_values
from .placing import place
from .shuffling import SEED_BITS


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
    known = [0] * len(state._hands)
    known[seat] = state._hands[seat]
    sizes = tuple([hand.bit_count() for hand in state._hands])
    unseen = sum(state._hands) - known[seat] | mask_of(state._stock)
    public = state._loose, state._builds, state._piles, state._sweeps
    turn = state._to_move, state._last_capturer, state._log
    stock_size = len(state._stock)
    return PlayerView(
        state._standing, tuple(known), *public, *turn, seat, sizes, stock_size, unseen
    )


def sample_state(view: PlayerView, rng: random.Random) -> GameState:
    """Draw a state that might be the one behind a view.

    The unseen cards are placed uniformly among the placings that honour what play has proved: a
    seat that owned a build holds a card of its value until it next plays one.

    :param view: The view.
    :param rng: The source of chance, for the cards and for the seed of later deals.
    :returns: A state with that same view. It has no record, since it was never dealt.

    >>> import random
    >>> view = player_view(position(["9H 5H", 2], "9[5D+4H]@1", stock=8), 0)
    >>> guess = sample_state(view, random.Random(1))
    >>> player_view(guess, 0) == view, any(card.rank is Rank.NINE for card in guess.hands[1])
    (True, True)
    """
    view = instance(view, PlayerView, "view")
    rng = instance(rng, random.Random, "rng")
    sizes, needs = [*view.hand_sizes, view.stock_size], [*proved_holdings(view), {}]
    sizes[view.seat], needs[view.seat] = 0, {}
    filled = place(view._unseen, sizes, needs, rng.randrange)
    assert filled is not None, "the true placing always fits"
    *others, stock = filled
    hands = tuple(own | mask_of(cards) for own, cards in zip(view._hands, others, strict=True))
    public = view._loose, view._builds, view._piles, view._sweeps
    turn = view._to_move, view._last_capturer, view._log
    origin = Origin(rng.getrandbits(SEED_BITS), None)
    return GameState(view._standing, hands, *public, *turn, tuple(stock), origin)


def proved_holdings(state: Situation) -> list[dict[Mask, int]]:
    """For each seat, how many cards of each class its builds have shown that it still holds."""
    valuation = VALUATIONS[state.rules.values]
    builds = state._standing.opening.builds
    seats = range(state.rules.players)
    proved = [cards_needed(valuation, owned_values(builds, seat)) for seat in seats]
    for play in state.log:
        move, held = play.move, proved[play.seat]
        played, targets = 1 << move.card._index, move.targets._mask
        for takers in held:
            held[takers] -= bool(takers & played and held[takers])
        if builds:
            builds = tuple(build for build in builds if not build._cards & targets)
        if isinstance(move, Build):
            builds += (TableBuild(move.value, play.seat, played | targets, ()),)
        if builds:
            for takers, count in cards_needed(valuation, owned_values(builds, play.seat)).items():
                held[takers] = max(held.get(takers, 0), count)
    return [{takers: count for takers, count in held.items() if count} for held in proved]
