"""Finding the one legal move that typed text can mean."""

from collections.abc import Callable
from itertools import combinations, product

from .._model.board import Board
from .._model.builds import whole_builds
from .._model.cards import RANK_LETTERS, Card, quote
from .._model.cardset import Mask, cards_in, mask_of, rank_mask
from .._model.errors import NotationError
from .._model.move_text import TypedMove
from .._model.moves import Move
from .._model.refusal import IllegalMoveError, Reason, refusal
from .._rules import dealing
from .base import Position
from .checking import checked

_MOST_READINGS = 200  # of bare ranks; with more, the player is asked for suits


def resolve_own(typed: TypedMove, position: Position) -> Move:
    """A move of a seat whose hand is known."""
    board = position._board
    hand = position._hands[board.to_move]
    cards = cards_named(typed.card)
    if len(typed.card) == 1:
        if board.ending is not None or not hand & cards:
            message = f"You hold no {rank_name(typed.card)}."
            raise dealing.cannot_play(board, hand, cards, message)
        cards &= hand
    return resolve(typed, board, cards, lambda move: checked(position, move))


def resolve(typed: TypedMove, board: Board, cards: Mask, check: Callable[[Move], object]) -> Move:
    """The played card is one of `cards`, and `check` raises for a move that is not legal."""
    legal, errors = [], []
    for card, targets, value in product(cards_in(cards), _targets(typed, board), typed.values):
        move = typed.as_move(card, targets, value)
        try:
            check(move)
        except IllegalMoveError as error:
            errors.append(error)
        else:
            legal.append(move)
    if not legal:
        raise errors[0]
    if len(legal) > 1:
        in_doubt = _in_doubt(legal)
        advice = "Give the suits." if in_doubt else "Give the value as a number."
        more = ", among others" * (len(legal) > 2)
        message = f"{quote(typed.text)} could be {legal[0]} or {legal[1]}{more}. {advice}"
        raise NotationError(message, candidates=cards_in(in_doubt & _bare_ranks(typed)))
    return legal[0]


def cards_named(name: str) -> Mask:
    """One card, or the four of a bare rank."""
    return (
        mask_of([Card.parse(name)]) if len(name) == 2 else rank_mask(RANK_LETTERS.index(name) + 1)
    )


def rank_name(letter: str) -> str:
    return letter.replace("T", "10")


def _in_doubt(moves: list[Move]) -> Mask:
    """The cards that play a part in some of the moves, but not that part in all."""
    first, doubt = moves[0], 0
    for move in moves:
        doubt |= mask_of([move.card]) ^ mask_of([first.card])
        doubt |= move.targets._mask ^ first.targets._mask
    return doubt


def _bare_ranks(typed: TypedMove) -> Mask:
    return sum(cards_named(name) for name in {typed.card, *typed.targets} if len(name) == 1)


def _targets(typed: TypedMove, board: Board) -> list[Mask]:
    """Each set of targets that the names could mean, those of loose cards first."""
    exact = sum(cards_named(name) for name in typed.targets if len(name) == 2)
    readings = [whole_builds(exact, board.builds)]
    ranks = [name for name in typed.targets if len(name) == 1]
    for rank in dict.fromkeys(ranks):
        there = board.table & ~exact & cards_named(rank)
        fitting = [*cards_in(there & board.loose), *cards_in(there & ~board.loose)]
        picks = [mask_of(pick) for pick in combinations(fitting, ranks.count(rank))]
        if not picks:
            message = f"There is no {'further ' * bool(there)}{rank_name(rank)} on the table."
            raise refusal(Reason.NOT_ON_TABLE, message, cards_named(rank))
        grown = (whole_builds(cards | pick, board.builds) for cards in readings for pick in picks)
        readings = list(dict.fromkeys(grown))
        if len(readings) > _MOST_READINGS:
            message = f"{quote(typed.text)} could mean many moves. Give the suits."
            raise NotationError(message, candidates=cards_in(board.table & _bare_ranks(typed)))
    return readings
