"""The public ways to ask for legal moves: all of them, some, just one, or the best capture."""

from collections.abc import Callable, Mapping
from itertools import chain
from numbers import Real
from typing import TypeVar, cast, overload

from .._common import whole_number, wrong_type
from .._model.builds import whole_builds
from .._model.cards import (
    Card,
    CardLike,
    CardSet,
    CardsLike,
    Mask,
    as_card,
    as_mask,
    cards_in,
    indices,
    mask_of,
)
from .._model.errors import CassinoError, NotationError
from .._model.moves import Capture, Move, as_kind
from .check import checked
from .movegen import MoveFilter, all_moves, find_moves
from .movelist import LegalMoves
from .state import GameState, Playable, as_playable
from .typed_moves import read_own
from .views import PlayerView

MoveT = TypeVar("MoveT", bound=Move)

_HEAVIEST = 1e300  # so that no sum of weights overflows


@overload
def legal_moves(
    state: GameState | PlayerView,
    *,
    card: CardLike | None = None,
    kind: None = None,
    value: int | None = None,
    including: CardsLike | None = None,
    excluding: CardsLike | None = None,
) -> LegalMoves[Move]: ...
@overload
def legal_moves(
    state: GameState | PlayerView,
    *,
    card: CardLike | None = None,
    kind: type[MoveT],
    value: int | None = None,
    including: CardsLike | None = None,
    excluding: CardsLike | None = None,
) -> LegalMoves[MoveT]: ...
def legal_moves(
    state: GameState | PlayerView,
    *,
    card: CardLike | None = None,
    kind: object = None,
    value: int | None = None,
    including: CardsLike | None = None,
    excluding: CardsLike | None = None,
) -> LegalMoves[Move]:
    """Give every legal move of the seat to move, or those that pass the filters.

    :param state: A state or a view. There are no moves after a deal, or in a view out of turn.
    :param card: Only the moves of this card. A card that is not held has none.
    :param kind: Only :class:`Trail`, :class:`Capture` or :class:`Build` moves. It narrows the
        type of the result.
    :param value: Only builds that announce this value.
    :param including: Only moves that have all of these cards among their targets.
    :param excluding: Only moves that have none of these cards among their targets.
    :returns: A lazy sequence, which is complete on any table. With ``stealing``, counting has
        :doc:`a limit </performance>`.
    :raises NotationError: If text is not a card.

    >>> state = position(["9H 5H", "9S 2C"], "4C 9D")
    >>> legal_moves(state, card="5H")
    <LegalMoves: 5H, 5H + 4C = 9, 5H + 4C 9D = 9>
    >>> legal_moves(state, kind=Build, excluding="9D")
    <LegalMoves: 5H + 4C = 9>
    """
    if not isinstance(state, Playable):
        as_playable(state)
    if card is None and kind is None and value is None and including is excluding is None:
        return all_moves(state)
    builds = state._board.builds
    wanted = MoveFilter(
        card=None if card is None else as_card(card),
        kind=None if kind is None else as_kind(kind),
        value=None if value is None else whole_number(value, "value", error=NotationError),
        including=0 if including is None else whole_builds(as_mask(including, "including"), builds),
        excluding=0 if excluding is None else whole_builds(as_mask(excluding, "excluding"), builds),
    )
    return find_moves(state, wanted)


def check_move(state: GameState | PlayerView, move: Move | str) -> None:
    """Check a move without playing it. An illegal one raises the error that :func:`apply` would.

    :param state: A state or a view.
    :param move: The move, or its text as :func:`parse_move` reads it.
    :raises IllegalMoveError: If the move is not legal.
    :raises NotationError: If text cannot be read, or could mean several moves.

    >>> check_move(position(["9H 5H", "9S 2C"], "4C"), Capture("9H", "4C"))
    Traceback (most recent call last):
    cassino.IllegalMoveError: 9H cannot take 4C: it takes only cards that add up to 9.
    """
    checked(as_playable(state), read_own(move, state))


def groups(state: GameState | PlayerView, move: Move | str) -> tuple[CardSet, ...]:
    """Show one way in which a legal move's cards split into groups.

    :param state: A state or a view.
    :param move: A legal move, or its text.
    :returns: The groups of its targets and, in a build, of the played card. A trail has none.
    :raises IllegalMoveError: If the move is not legal.
    :raises NotationError: If text cannot be read, or could mean several moves.

    >>> groups(position(["9H", "2C"], "4C 5D 9S"), Capture("9H", "4C 5D 9S"))
    (CardSet('9S'), CardSet('4C 5D'))
    """
    return tuple(map(cards_in, checked(as_playable(state), read_own(move, state)).groups))


def heaviest_capture(
    state: GameState | PlayerView,
    card: CardLike,
    weights: Mapping[Card, float] | Mapping[str, float] | Callable[[Card], float],
) -> Capture | None:
    """Find a card's best capture, by weights that you give to the cards that it could take.

    It is quick even on a :term:`crowded table`, whose captures it never lists.

    :param state: A state or a view.
    :param card: The card from the hand.
    :param weights: The weight of each card that could be taken, in a build or a pile too: a
        function of the card, or a mapping in which a missing card weighs 0. It may be negative.
    :returns: A heaviest capture, always the same one among equals; None if the card has none.
    :raises CassinoError: If a weight is not finite or is beyond 1e300, or text is not a card.

    >>> state = position(["9H", "2C"], "AS 8C 4D 4H")
    >>> heaviest_capture(state, "9H", lambda card: 1)
    Capture('9H', 'AS 4D 4H')
    >>> heaviest_capture(state, "9H", {"8C": 0.5})
    Capture('9H', 'AS 8C')
    """
    position = as_playable(state)
    captures = find_moves(position, MoveFilter(as_card(card), Capture))
    weight_of = _read_weights(
        weights, position._board.table | mask_of(chain(*position._board.ordered_piles))
    )

    def weigh(cards: Mask) -> float:
        return sum(weight_of[index] for index in indices(cards))

    contenders = (move for move in captures._contenders(weigh) if isinstance(move, Capture))
    return max(contenders, key=lambda move: weigh(move.targets.mask), default=None)


def _read_weights(weights: object, targets: Mask) -> dict[int, float]:
    if isinstance(weights, Mapping):
        given = {as_card(card): weight for card, weight in weights.items()}
    elif callable(weights):
        given = {card: weights(card) for card in cards_in(targets)}
    else:
        raise wrong_type("weights", "a mapping or a function of a card", weights)
    weight_of = dict.fromkeys(indices(targets), 0.0)
    for card, weight in given.items():
        if not isinstance(weight, (int, float, Real)):
            raise wrong_type(f"the weight of {card}", "a number", weight)
        if not abs(cast("float", weight)) < _HEAVIEST:  # NaN too
            raise CassinoError(f"the weight of {card} must be finite, and under {_HEAVIEST:.0e}")
        weight_of[card.index] = cast("float", weight)
    return weight_of
