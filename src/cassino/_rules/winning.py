"""When a deal is over, and who has won the game (clause 7.4)."""

from collections.abc import Sequence

from .._model.board import Board, Ending
from .._model.cardset import cards_in
from .._model.errors import InvalidPositionError
from .._model.history import Deal
from .._model.rules import Rules
from . import scoring
from .dealing import seat_after


def ends_deal(board: Board) -> bool:
    """Clause 1.4: a deal lasts until the last card is played."""
    return not (board.cards_in_hands or board.stock_size)


def finished(board: Board) -> Board:
    """The board on which the deal that this play ends is scored."""
    rules, end = board.rules, board.copy()
    scoring.give_leftovers(end)
    points = scoring.scorecards(rules, scoring.takings(end))
    scores = scoring.scores_with(board.opening.scores, points)
    deal = Deal(
        piles=tuple(map(cards_in, end.piles)),
        sweeps=end.sweeps,
        leftovers=cards_in(board.loose),
        last_capturer=end.last_capturer,
        scorecards=points,
        log=board,
        opening=board.opening,
    )
    end.ending = Ending((*board.earlier_deals, deal), scores, _side_out(rules, scores))
    end.to_move = seat_after(rules, board.opening.dealer)
    return end


def _side_out(rules: Rules, scores: Sequence[int]) -> int | None:
    """Clause 7.4: the side that has at least the target, and more than every other."""
    return scoring.sole_leader(scores) if max(scores) >= rules.target else None


def check_not_won(board: Board) -> None:
    """A game cannot start, or a position be composed, when it is already over."""
    scores = board.opening.scores
    if (winner := _side_out(board.rules, scores)) is not None:
        raise InvalidPositionError(f"With scores {scores}, side {winner} has already won.")
