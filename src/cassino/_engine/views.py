"""What a seat or a spectator can know of a state, and the way back to a state that fits."""

import random

from typing_extensions import final

from .._common import instance
from .._model.board import Board
from .._model.cards import CardSet, Mask, cards_in, mask_of
from .._model.rules import as_seat
from .._rules import dealing, duty
from .provenance import Provenance, Sample
from .sampling import Sampler, needs_of
from .shuffle import SEED_BITS
from .state import GameState, Playable, Position, as_position


class View(Position):
    """A position that never held the cards which it cannot see."""

    __slots__ = ("_unseen",)
    _unseen: Mask

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return dealing.hand_sizes(self._board)

    @property
    def stock_size(self) -> int:
        """How many cards are still to be dealt or drawn."""
        return self._board.stock_size

    @property
    def unseen(self) -> CardSet:
        """The cards that may be in a hidden hand or in the stock, as one set.

        In a position with :term:`rest_unseen`, that includes the cards that were left over.
        """
        return cards_in(self._unseen)

    def _hidden(self) -> Mask:
        return self._unseen | sum(self._hands)

    def _hidden_key(self) -> tuple[object, ...]:
        return self._board.cards_in_hands, self._board.stock_size, self._unseen

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View) or type(other) is not type(self):
            return NotImplemented
        return self._key() == other._key() and self._board.has_same_log(other._board)

    __hash__ = Position.__hash__  # without the log, which would make it ten times as slow

    def __str__(self) -> str:
        hands = zip(self._hands, self.hand_sizes, strict=True)
        return self._picture([str(cards_in(h) or " ".join(["??"] * size)) for h, size in hands])


@final
class PublicView(View):
    """A position as a spectator sees it. Get one from :func:`public_view`.

    It has no hand, and nothing in it depends on where the unseen cards lie, or on the seed. So it
    is safe to show to anybody, the players included. Besides the attributes below, it has the
    :ref:`shared ones <shared-attributes>`.

    >>> view = public_view(position(["9H 5H", "9S 2C"], "4C"))
    >>> view.loose, view.hand_sizes, view.unseen
    (CardSet('4C'), (2, 2), CardSet('2C 5H 9H 9S'))
    """

    __slots__ = ()

    def __init__(self, board: Board, unseen: Mask) -> None:
        self._board = board
        self._hands = (0,) * board.rules.players
        self._unseen = unseen

    def __reduce__(self) -> tuple[object, ...]:
        return PublicView, (self._board, self._unseen)

    def __repr__(self) -> str:
        return f"<PublicView: {self._headline()}>"


@final
class PlayerView(View, Playable):
    """A position as one seat sees it. Get one from :func:`player_view`.

    Nothing in a view depends on where the unseen cards lie, or on the seed, so it is safe to hand
    to a bot or send to a player. Besides the attributes below, it has the
    :ref:`shared ones <shared-attributes>`. Views compare as states do, except that their logs must
    be equal too.

    >>> print(player_view(position(["9H 5H", "9S 2C"], "4C"), 0))
    Deal 1, round 6 of 6, seat 0 to move
    Table: 4C
    Seat 0: 5H 9H
    Seat 1: ?? ?? (dealer)
    Stock: 0
    Side 0: score 0, pile 0, sweeps 0
    Side 1: score 0, pile 0, sweeps 0
    """

    __slots__ = ("_known_sampler", "_made_up_hand", "_seat")

    def __init__(
        self, board: Board, seat: int, hand: Mask, unseen: Mask, made_up: Mask = 0
    ) -> None:
        hands = [0] * board.rules.players
        hands[seat] = hand
        self._board = board
        self._hands = tuple(hands)
        self._seat = seat
        self._made_up_hand = made_up
        self._unseen = unseen
        self._known_sampler: Sampler | None = None  # kept for the next sample

    @property
    def seat(self) -> int:
        """The seat whose view this is."""
        return self._seat

    @property
    def side(self) -> int:
        """The side that the seat scores for."""
        return self._board.side_of(self._seat)

    @property
    def hand(self) -> CardSet:
        """The seat's own cards."""
        return cards_in(self._hands[self.seat])

    @property
    def made_up(self) -> CardSet:
        """The cards of :attr:`hand` that were :attr:`~GameState.made_up` in the state.

        ``==`` ignores this. After :func:`advance` they count as the real ones.

        >>> view = player_view(position([2, "9S 2C"], "4C"), 0)
        >>> view.made_up == view.hand
        True
        """
        return cards_in(self._made_up_hand)

    @property
    def proved(self) -> tuple[tuple[CardSet, ...], ...]:
        """What builds have given away about the hands: for each seat, some sets of cards.

        The seat holds at least one card of each set. For example, a seat that builds a 9 must hold
        a nine until it next plays one, so it gets the set of the nines that it might have. One card
        never counts for two sets.

        >>> player_view(position(["9H 5H", 2], "9C 9[5D+4H]@1", stock=32, seed=1), 0).proved
        ((), (CardSet('9D 9S'),))
        """
        proved: list[tuple[CardSet, ...]] = [()] * len(self._hands)
        for seat, takers in sorted(duty.constraints(self._board)):
            possible = self._hands[seat] if seat == self._seat else self._unseen
            proved[seat] += (cards_in(takers & possible),)
        return tuple(proved)

    @property
    def cards_due(self) -> int:
        """How many cards this seat is dealt, or draws, after the next play. See :func:`advance`."""
        return 0 if self.deal_over else dealing.receivers(self._board).count(self._seat)

    def _made_up(self) -> Mask:
        return self._made_up_hand

    def _hidden_key(self) -> tuple[object, ...]:
        return self._seat, View._hidden_key(self)

    def __reduce__(self) -> tuple[object, ...]:
        hand = self._hands[self._seat]
        return PlayerView, (self._board, self._seat, hand, self._unseen, self._made_up_hand)

    def __str__(self) -> str:
        return super().__str__() + f"\nMade up: {self.made_up}" * bool(self._made_up_hand)

    def __repr__(self) -> str:
        return f"<PlayerView of seat {self.seat}: {self._headline()}>"


def player_view(state: GameState, seat: int) -> PlayerView:
    """Give what one seat can know of a state.

    :param state: The state.
    :param seat: The seat whose view it is.
    :returns: Its view, which holds nothing of where the unseen cards are, nor of the seed.
    :raises InvalidPositionError: If there is no such seat.

    >>> view = player_view(position(["9H 5H", "9S 2C"], "4C"), 0)
    >>> view.hand, view.unseen, view.hand_sizes
    (CardSet('5H 9H'), CardSet('2C 9S'), (2, 2))
    """
    state = instance(state, GameState, "state")
    seat = as_seat(state.rules, seat)
    hand = state._hands[seat]
    return PlayerView(state._board, seat, hand, state._hidden() ^ hand, state._made_up() & hand)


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
    """Deal a view's unseen cards at random, to get a state that can be played on.

    Every way to deal the unseen cards that fits :attr:`PlayerView.proved` is equally likely.
    Further samples of the same view are quicker than the first.

    :param view: The view.
    :param rng: The source of chance, for the cards and for the seed of later deals.
    :returns: A state with that same view. Its ``made_up`` has the cards that were drawn, and the
        view's own.

    >>> import random
    >>> view = player_view(position(["9H 5H", 2], "9[5D+4H]@1", stock=8), 0)
    >>> guess = sample_state(view, random.Random(1))
    >>> player_view(guess, 0) == view, any(card.rank is Rank.NINE for card in guess.hands[1])
    (True, True)
    """
    view = instance(view, PlayerView, "view")
    rng = instance(rng, random.Random, "rng")
    board = view._board
    if view._known_sampler is None:
        view._known_sampler = _sampler(view)
    *others, stock = view._known_sampler.draw(rng.randrange)
    hands = [*map(mask_of, others)]
    hands[view._seat] = view._hands[view._seat]
    # Even if the unseen cards can lie in only one way, it may be a guess which cards those are.
    is_guess = view._made_up_hand or view._is_rest_made_up()
    is_certain = view._known_sampler.is_certain and not is_guess
    made_up = 0 if is_certain else view._unseen | view._made_up_hand
    sample = Sample(board, view._seat, view._unseen, tuple(hands), tuple(stock), made_up)
    decks = (None,) * len(board.earlier_deals) + (sample,)
    provenance = Provenance(rng.getrandbits(SEED_BITS), decks, board, has_given_seed=False)
    return GameState(board, sample.hands, sample.stock, provenance)


def _sampler(view: PlayerView) -> Sampler:
    sizes = [*view.hand_sizes, view.stock_size]
    constraints = [
        constraint for constraint in duty.constraints(view._board) if constraint.seat != view._seat
    ]
    sizes[view._seat] = 0
    needs = [needs_of(constraints, at, view._unseen) for at in range(len(sizes))]
    return Sampler(view._unseen, sizes, needs)
