"""Which cards went where, for a front end to animate."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, overload

from .._common import wrong_type
from .._model.cards import Card, CardSet, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Play
from .._model.moves import Capture
from .._model.refusals import IllegalMoveError
from .._rules import dealing
from .check import board_after
from .play import apply
from .state import GameState, Position, as_position
from .views import PlayerView, PublicView


class Place(NamedTuple):
    """Somewhere that a card can be: the source or the destination of a :class:`Movement`.

    >>> Place("hand", 0)
    Place(area='hand', index=0)
    """

    area: Literal["hand", "table", "pile", "stock"]
    """The kind of place. Builds are on the table."""
    index: int | None = None  # type: ignore[assignment]
    """The seat of a hand, or the side of a pile; otherwise None."""


class Movement(NamedTuple):
    """One card going from one place to another. Get them from :func:`movements`.

    >>> state = position(["9H 5H", "9S 2C"], "4C")
    >>> card, source, destination = movements(state, apply(state, "5H"))[0]
    >>> print(card, source.area, destination.area)
    5H hand table
    """

    card: Card | None
    """The card, or None if the view cannot see it."""
    source: Place
    """Where it was."""
    destination: Place
    """Where it goes."""


_TABLE, _STOCK = Place("table"), Place("stock")


@overload
def movements(before: GameState, after: GameState) -> tuple[Movement, ...]: ...
@overload
def movements(before: PlayerView, after: PlayerView) -> tuple[Movement, ...]: ...
@overload
def movements(before: PublicView, after: PublicView) -> tuple[Movement, ...]: ...
def movements(before: Position, after: Position) -> tuple[Movement, ...]:
    """Tell which cards changed their place, in the order in which they did.

    That includes draws, new rounds and the cards left on the table when a deal ends. So the last
    card of a deal moves twice if it is trailed: to the table, and then to a pile. A new deal starts
    with every card in the stock. With ``stealing``, a capture's cards come in the order in which
    they are stacked, so a stolen one may leave its pile before the one that covered it.

    :param before: A state or a view.
    :param after: The state, or the same viewer's view, one play or one new deal later.
    :returns: The movements which, applied in order to the cards of ``before``, give ``after``'s.
    :raises InvalidPositionError: If ``after`` does not follow from ``before`` in one step.
    :raises TypeError: If the two are not of the same type.

    >>> state = position(["9H 5H", "9S 2C"], "4C")
    >>> movements(state, apply(state, Trail("5H")))[0].destination
    Place(area='table', index=None)
    """
    if type(as_position(before)) is not type(after):
        raise wrong_type("after", f"a {type(before).__name__}, as before is", after)
    play = after.last_play
    if _seat(before) != _seat(after):
        raise InvalidPositionError(f"The views are of seats {_seat(before)} and {_seat(after)}.")
    if play is None and before.deal_over and _history(before) == _history(after):
        return tuple(_of_deal(after))
    if play is not None and _follows(before, play, after):
        return (*_of_play(before, play), *_after_play(before, after))
    raise InvalidPositionError(f"{after!r} is not one play or one new deal after {before!r}.")


def _seat(position: Position) -> int | None:
    return position.seat if isinstance(position, PlayerView) else None


def _history(position: Position) -> object:
    return position.rules, position.deals


def _follows(before: Position, play: Play, after: Position) -> bool:
    seat = _seat(before)
    try:
        if isinstance(before, GameState):
            return apply(before, play.move) == after
        held = before._hands[seat] if seat == before.to_move else None
        board = board_after(before._board, play.move, held)
    except IllegalMoveError:
        return False
    hidden = before._hidden() & ~mask_of([play.move.card])
    if seat is None:
        return PublicView(board, hidden) == after
    hand = (before._hands[seat] | after._hands[seat]) & hidden
    return PlayerView(board, seat, hand, hidden ^ hand) == after


def _of_deal(dealt: Position) -> Iterator[Movement]:
    deck = dealt._decks()[-1].cards if isinstance(dealt, GameState) else None
    as_dealt = deck.index if deck else Card.__hash__
    opening = dealt._board.opening
    for seat in dealing.seats_from(opening.to_move, dealt.rules.players):
        hand: list[Card | None] = [*sorted(cards_in(dealt._hands[seat]), key=as_dealt)]
        for card in hand or [None] * opening.hand_sizes[seat]:
            yield Movement(card, _STOCK, Place("hand", seat))
    for card in sorted(dealt.loose, key=as_dealt):
        yield Movement(card, _STOCK, _TABLE)


def _of_play(before: Position, play: Play) -> list[Movement]:
    move, hand = play.move, Place("hand", play.seat)
    piles = enumerate(before.ordered_piles or ())
    stolen = {
        card: Place("pile", side) for side, pile in piles for card in pile if card in play.stolen
    }
    if not isinstance(move, Capture):
        return [Movement(move.card, hand, _TABLE), *(Movement(*s, _TABLE) for s in stolen.items())]
    pile = Place("pile", before.rules.side_of(play.seat))
    played = Movement(move.card, hand, pile)
    taken = [Movement(card, stolen.get(card, _TABLE), pile) for card in _stacked(move.targets)]
    return [*taken, played] if before.rules.stealing else [played, *taken]


def _after_play(before: Position, after: Position) -> list[Movement]:
    """The movements that follow a play: of the leftovers, or of cards from the stock."""
    if after.deal_over:
        if after.last_capturer is None:
            return []
        pile = Place("pile", after.rules.side_of(after.last_capturer))
        return [Movement(card, _TABLE, pile) for card in _stacked(after.deals[-1].leftovers)]
    seats = dealing.receivers(before._board)
    if isinstance(before, GameState):
        cards: list[Card | None] = [*before.stock[: len(seats)]]
    else:
        own = iter(cards_in(sum(after._hands) & ~sum(before._hands)))
        cards = [next(own) if seat == _seat(before) else None for seat in seats]
    return [Movement(c, _STOCK, Place("hand", seat)) for c, seat in zip(cards, seats, strict=True)]


def _stacked(cards: CardSet) -> list[Card]:
    return sorted(cards, reverse=True)
