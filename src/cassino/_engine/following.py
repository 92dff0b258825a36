"""Following a game that somebody else deals, by moving one seat's view on."""

from collections.abc import Iterable, Sequence
from functools import partial

from .._common import instance
from .._model.board import Board, HandConstraint
from .._model.cards import BIT_OF, CardSet, CardsLike, Mask, as_cards, cards_in, each_card, mask_of
from .._model.errors import InvalidPositionError
from .._model.language import msg
from .._model.moves import KINDS, Move
from .._model.notation import CARDS_NAMED, read_move
from .._model.presets import CLASSIC
from .._model.refusals import IllegalMoveError, Reason, refusal, reworded
from .._model.rules import Rules, as_seat
from .._rules import dealing, duty
from .arguments import refuse_repeats
from .check import board_after
from .sampling import can_meet
from .setup import first_board, next_board
from .typed_moves import rank_name, read_own, resolve
from .views import PlayerView

_COLLECTIONS = (tuple, CardSet, list, str)  # which need no reading if they are empty


def new_view(
    seat: int,
    hand: CardsLike,
    table: CardsLike,
    rules: Rules = CLASSIC,
    *,
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    carried: Iterable[int] | None = None,
) -> PlayerView:
    """Give what a seat sees as a deal starts. This is :func:`new_game` without the deck.

    :param seat: The seat whose view it is.
    :param hand: Its cards.
    :param table: The cards on the table.
    :param rules: The rules to play by.
    :param dealer: The seat that deals; by default the last.
    :param scores: Each side's points before this deal.
    :param carried: With :attr:`Ties.CARRY`, the points that earlier deals left to most cards and
        to most spades.
    :returns: The view before the first play.
    :raises InvalidPositionError: If the hand or the table has the wrong size, a card is named
        twice or is not in the pack, there is no such seat, or the scores have already won.
    :raises NotationError: If text is not a card.

    >>> new_view(1, "3C 9S JC JD", "3S 6H 8C 9H")
    <PlayerView of seat 1: deal 1, round 1 of 6, seat 0 to move>
    """
    rules = instance(rules, Rules, "rules")
    seat = as_seat(rules, seat)
    held, loose = _read_deal(rules, hand, table)
    board = first_board(rules, dealer, scores, loose, carried)
    return PlayerView(board, seat, held, board.face_down ^ held)


def next_view(
    view: PlayerView, hand: CardsLike, table: CardsLike, *, dealer: int | None = None
) -> PlayerView:
    """Give what the seat sees as the next deal starts. This is :func:`next_deal` for a view.

    :param view: A view whose deal is over, but not its game.
    :param hand: The seat's new cards.
    :param table: The cards on the table.
    :param dealer: The seat that deals, at a table where the deal does not simply pass on. The seat
        after it leads, and later deals go on from it.
    :returns: The view before the first play of the new deal.
    :raises IllegalMoveError: If the deal is not over, or the game is.
    :raises InvalidPositionError: If the hand or the table has the wrong size, a card is named
        twice or is not in the pack, or there is no such dealer.
    :raises NotationError: If text is not a card.

    >>> view = advance(player_view(position(["9H", ""], "9S"), 0), "9H x 9S")
    >>> next_view(view, "3C 9S JC JD", "3S 6H 8C 9H")
    <PlayerView of seat 0: deal 2, round 1 of 6, seat 0 to move>
    """
    view = instance(view, PlayerView, "view")
    dealing.next_dealer(view._board)  # a deal that is not due is refused before its cards
    held, loose = _read_deal(view.rules, hand, table)
    board = next_board(view._board, loose, dealer)
    return PlayerView(board, view._seat, held, board.face_down ^ held)


def advance(view: PlayerView, move: Move | str, *, received: CardsLike = ()) -> PlayerView:
    """Check any seat's play, and give the view after it. This is :func:`apply` for a view.

    Another seat's play is accepted if it is legal with some hand that the seat could have.

    :param view: Any view.
    :param move: The play of the seat to move, or its text as :func:`parse_move` reads it.
    :param received: The cards that the view's own seat is then dealt or draws: as many as
        :attr:`PlayerView.cards_due`. They are ignored if the play ends the game.
    :returns: The next view.
    :raises IllegalMoveError: If the play is not legal.
    :raises InvalidPositionError: If ``received`` has the wrong size, or a card that has been seen
        or that another seat must hold.
    :raises NotationError: If text cannot be read, or could mean several moves.

    >>> view = advance(new_view(1, "3C 9S JC JD", "3S 6H 8C 9H"), "6s x 6")
    >>> view.last_play.move, view.piles[0], view.to_move
    (Capture('6S', '6H'), CardSet('6H 6S'), 1)
    """
    view = instance(view, PlayerView, "view")
    board, seat, unseen = view._board, view._seat, view._unseen
    hand, own_turn = view._hands[seat], board.to_move == seat or board.ending is not None
    if not isinstance(move, KINDS):
        is_hidden = isinstance(move, str) and not own_turn
        move = _resolve_hidden(move, view) if is_hidden else read_own(move, view)
    after = board_after(board, move, hand) if own_turn else _after_hidden(view, move)
    played = BIT_OF[move.card.index]
    hand, unseen = hand & ~played, unseen & ~played

    if after.ending is not None and after.ending.winner is not None:
        return PlayerView(after, seat, hand, unseen)
    due = dealing.receivers(board).count(seat) if after.stock_size < board.stock_size else 0
    if due or type(received) not in _COLLECTIONS or received:
        new = _read_received(after, seat, unseen, received, due)
        hand, unseen = hand | new, unseen ^ new
    return PlayerView(after, seat, hand, unseen)


def _read_deal(rules: Rules, hand: CardsLike, table: CardsLike) -> tuple[Mask, Mask]:
    held, loose = as_cards(hand, "hand"), as_cards(table, "table")
    refuse_repeats([*held, *loose])
    dealing.refuse_outside_pack(rules, mask_of([*held, *loose]))
    for name, cards, size in (("hand", held, rules.hand_size), ("table", loose, rules.table_size)):
        if len(cards) != size:
            raise InvalidPositionError(
                f"A deal starts with {size} cards in {name}, not {len(cards)}. "
                "To join a deal that is under way, take a view of a position()."
            )
    return mask_of(held), mask_of(loose)


def _read_received(after: Board, seat: int, unseen: Mask, received: CardsLike, due: int) -> Mask:
    cards = as_cards(received, "received")
    if len(cards) != due:
        raise InvalidPositionError(
            f"After this play seat {seat} gets {due} new card{'s' * (due != 1)}, "
            f"but received has {len(cards)}."
        )
    refuse_repeats(cards)
    new = mask_of(cards)
    dealing.refuse_outside_pack(after.rules, new)
    if seen := new & ~unseen:
        raise InvalidPositionError(
            f"Seat {seat} cannot receive {cards_in(seen)}: not among the unseen cards."
        )
    constraints = _of_others(duty.constraints(after), seat)
    if constraints and not can_meet(constraints, unseen ^ new, dealing.hand_sizes(after)):
        raise InvalidPositionError(
            f"Seat {seat} cannot receive {cards_in(new)}: builds prove that another seat has it."
        )
    return new


def _of_others(constraints: Iterable[HandConstraint], seat: int) -> list[HandConstraint]:
    return [constraint for constraint in constraints if constraint.seat != seat]


def _fits(view: PlayerView, played: Mask, constraints: Sequence[HandConstraint]) -> bool:
    """Whether the hidden hands can meet the constraints, after the play and before any draw."""
    sizes = [*dealing.hand_sizes(view._board)]
    sizes[view._board.to_move] -= 1
    return can_meet(_of_others(constraints, view._seat), view._unseen ^ played, sizes)


def _can_hold(view: PlayerView, card: Mask) -> bool:
    if not view._unseen & card:
        return False
    constraints = duty.constraints(view._board)
    return not constraints or _fits(
        view, card, duty.discharge(constraints, view._board.to_move, card)
    )


def _after_hidden(view: PlayerView, move: Move) -> Board:
    """The board after a play of a seat whose hand is not known. Raises if no hand allows it."""
    board, played = view._board, BIT_OF[move.card.index]
    if not _can_hold(view, played):
        said = {"seat": board.to_move, "card": move.card}
        if view._unseen & played:
            message = msg("Seat {seat} cannot hold {card}: builds have shown otherwise.", **said)
        else:
            message = msg(
                "Seat {seat} cannot hold {card}: it has been seen, or is out of play.", **said
            )
        raise refusal(Reason.NOT_IN_HAND, message, played)
    after = board_after(board, move, None)
    if after.builds and not _fits(view, played, duty.constraints(after)):
        raise _breach(view, after, played)
    return after


def _breach(view: PlayerView, after: Board, played: Mask) -> IllegalMoveError:
    """The refusal of a play that no possible hand allows, as it would lack a card for a build."""
    board, seat = view._board, view._board.to_move
    known = duty.discharge(duty.constraints(board), seat, played)

    def has_cards(values: list[int]) -> bool:
        return _fits(view, played, duty.with_constraints(board.valuation, known, seat, values))

    error = duty.breach(board, after, has_cards)
    said = {"seat": seat, "value": error.value}
    return reworded(
        error, msg("Seat {seat} cannot have a card left for a build of {value}.", **said)
    )


def _resolve_hidden(text: str, view: PlayerView) -> Move:
    """The move that text means, for a seat whose hand is not known."""
    typed = read_move(text)
    cards = named = CARDS_NAMED[typed.card]
    if len(typed.card) == 1:
        cards = sum(card for card in each_card(named) if _can_hold(view, card))
    if not cards:
        said = {"seat": view.to_move, "rank": rank_name(typed.card)}
        message = msg("Seat {seat} can hold no {rank}.", **said)
        raise refusal(Reason.NOT_IN_HAND, message, named)
    return resolve(typed, view._board, cards, partial(_after_hidden, view))
