"""Chapter 12, and clause 7.4: when a deal is over, and who has won the game."""

from collections.abc import Sequence

from .._model.board import Board, Ending
from .._model.cards import ACES, CardSet, Mask, cards_in
from .._model.errors import InvalidPositionError
from .._model.history import Deal, Scorecard
from .._model.rules import Rules
from .._model.switches import Finish
from . import scoring
from .dealing import seat_after
from .scoring import DealTotals

_AT_ONCE = Finish.AT_ONCE
_ACES_IN_ORDER = [CardSet(ace).mask for ace in ("AS", "AC", "AH", "AD")]


def ends_deal(board: Board) -> bool:
    """Clause 1.4: the last card ends a deal. By clause 12.4, so may any play."""
    if not (board.cards_in_hands or board.stock_size):
        return True
    return board.rules.finish is _AT_ONCE and _out_by_running_score(board) is not None


def finished(board: Board) -> Board:
    """The board on which the deal that this play ends is scored."""
    rules, end = board.rules, board.copy()
    played_out = not (board.cards_in_hands or board.stock_size)
    if played_out:
        scoring.give_leftovers(end)
    taken = scoring.deal_totals(end)
    points = scoring.scorecards(rules, taken, secured=not played_out)
    deal = Deal(
        piles=tuple(map(cards_in, end.piles)),
        sweeps=end.sweeps,
        leftovers=cards_in(board.loose if played_out else 0),
        last_capturer=end.last_capturer,
        scorecards=points,
        log=board,
        opening=board.opening,
    )
    if rules.finish is _AT_ONCE:
        winner = _out_at_once(board, taken, points)
    else:
        winner = winner_after_deal(rules, taken, points)
    scores = scoring.scores_with(board.opening.scores, points)
    end.ending = Ending((*board.earlier_deals, deal), scores, winner)
    end.to_move = seat_after(rules, board.opening.dealer)
    return end


def winner_after_deal(rules: Rules, taken: DealTotals, points: Sequence[Scorecard]) -> int | None:
    """The side that has won after a whole deal, or None. `AT_ONCE` is counted as `IN_ORDER`."""
    if rules.finish in (Finish.IN_ORDER, Finish.AT_ONCE):
        return _first_out(rules, taken, points, [()] * len(points))
    if (
        rules.finish is Finish.EXACT
        and (winner := _exactly_there(rules, taken, points)) is not None
    ):
        return winner
    return _decided(rules, scoring.scores_with(taken.scores_before, points))


def _out_at_once(board: Board, taken: DealTotals, points: Sequence[Scorecard]) -> int | None:
    """Clause 12.4: the side that is out, or None. `board` is from before the leftovers."""
    if (winner := _out_by_running_score(board)) is not None:
        return winner
    secured = map(_items, scoring.secured_points(board), board.piles)
    return _first_out(board.rules, taken, points, [*secured])


def _decided(rules: Rules, scores: Sequence[int]) -> int | None:
    """Clauses 7.4 and 12.2: the side with the sole best score, once any side is on the target."""
    if max(scores) < rules.target:
        return None
    best = min(scores) if rules.finish is Finish.LOWEST else max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


def _out_by_running_score(board: Board) -> int | None:
    """Clause 12.4: the side that is out by its running score, or None."""
    return _decided(board.rules, scoring.running_scores(board))


def _items(card: Scorecard, pile: Mask) -> list[int]:
    """Clause 12.3: a side's points in the order in which they are counted."""
    each_ace = card.aces // max(1, (pile & ACES).bit_count())
    aces = [each_ace if pile & ace else 0 for ace in _ACES_IN_ORDER]
    cassinos = card.big_cassino, card.little_cassino
    return [card.cards, card.spades, *cassinos, *aces, card.bonuses, card.sweeps, card.last_capture]


def _first_out(
    rules: Rules, taken: DealTotals, points: Sequence[Scorecard], counted: Sequence[Sequence[int]]
) -> int | None:
    """Clauses 12.3 and 12.4: the first side to be out as the items are added in turn.

    `counted` has the items that were secured already.
    """
    in_full = [*map(_items, points, taken.piles)]
    for done in range(1, len(in_full[0]) + 1):
        scores = [
            before + sum(items[:done]) + sum(early[done:])
            for before, items, early in zip(taken.scores_before, in_full, counted, strict=True)
        ]
        if (winner := _decided(rules, scores)) is not None:
            return winner
    return None


def _exactly_there(rules: Rules, taken: DealTotals, points: Sequence[Scorecard]) -> int | None:
    """Clause 12.5: the side that got the one prize that it needed, or None.

    If several did, most cards comes first, then most spades, and then Big Cassino.
    """
    got = {
        (bool(card.cards), bool(card.spades)): side
        for side, card in enumerate(points)
        if card.total and scoring.needs_one_prize(rules, taken.scores_before[side])
    }
    return got[max(got)] if got else None


def check_not_won(board: Board) -> None:
    """Refuse to start a game, or compose a position, that is already over."""
    check_scores_not_won(board.rules, board.opening.scores)
    if (
        board.rules.finish is Finish.AT_ONCE
        and (winner := _out_by_running_score(board)) is not None
    ):
        running = scoring.running_scores(board)
        raise InvalidPositionError(f"With running scores {running}, side {winner} has already won.")


def check_scores_not_won(rules: Rules, scores: tuple[int, ...]) -> None:
    if (winner := _decided(rules, scores)) is not None:
        raise InvalidPositionError(f"With scores {scores}, side {winner} has already won.")
