"""Chapter 12, and clause 7.4: when a deal is over, and who has won the game."""

from collections.abc import Sequence

from .._model.board import Board, Ending
from .._model.cardset import ACES, CardSet, Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Deal, Scorecard
from .._model.options import Finish
from .._model.rules import Rules
from . import scoring
from .dealing import seat_after

_AT_ONCE = Finish.AT_ONCE
_ACES_IN_ORDER = [CardSet(ace)._mask for ace in ("AS", "AC", "AH", "AD")]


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
    points = scoring.scorecards(rules, scoring.takings(end), secured=not played_out)
    deal = Deal(
        piles=tuple(map(cards_in, end.piles)),
        sweeps=end.sweeps,
        leftovers=cards_in(board.loose if played_out else 0),
        last_capturer=end.last_capturer,
        scorecards=points,
        log=board,
        opening=board.opening,
    )
    scores = scoring.scores_with(board.opening.scores, points)
    end.ending = Ending((*board.earlier_deals, deal), scores, _winner(board, deal, scores))
    end.to_move = seat_after(rules, board.opening.dealer)
    return end


def _winner(board: Board, deal: Deal, scores: tuple[int, ...]) -> int | None:
    """`board` is as the last play left it, before any leftovers were given."""
    rules = board.rules
    if rules.finish is Finish.IN_ORDER:
        return _first_out(board, deal, [()] * len(scores))
    if rules.finish is Finish.AT_ONCE:
        if (winner := _out_by_running_score(board)) is not None:
            return winner
        secured = zip(scoring.secured_points(board), board.piles, strict=True)
        return _first_out(board, deal, [_items(card, pile) for card, pile in secured])
    if rules.finish is Finish.EXACT and (winner := _exactly_there(board, deal)) is not None:
        return winner
    return _decided(rules, scores)


def _decided(rules: Rules, scores: Sequence[int]) -> int | None:
    """Clauses 7.4 and 12.2: with a side on the target, the sole best score wins."""
    if max(scores) < rules.target:
        return None
    best = min(scores) if rules.finish is Finish.LOWEST else max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


def _out_by_running_score(board: Board) -> int | None:
    """Clause 12.4."""
    return _decided(board.rules, scoring.running_scores(board))


def _items(card: Scorecard, pile: Mask) -> list[int]:
    """Clause 12.3: a side's points in the order in which they are counted."""
    each_ace = card.aces // max(1, (pile & ACES).bit_count())
    aces = [each_ace if pile & ace else 0 for ace in _ACES_IN_ORDER]
    cassinos = card.big_cassino, card.little_cassino
    return [card.cards, card.spades, *cassinos, *aces, card.sweeps, card.last_capture]


def _first_out(board: Board, deal: Deal, counted: Sequence[Sequence[int]]) -> int | None:
    """Clauses 12.3 and 12.4: add each item in turn, less what is `counted` already."""
    in_full = [*map(_items, deal.scorecards, map(mask_of, deal.piles))]
    for done in range(1, len(in_full[0]) + 1):
        scores = [
            before + sum(items[:done]) + sum(early[done:])
            for before, items, early in zip(board.opening.scores, in_full, counted, strict=True)
        ]
        if (winner := _decided(board.rules, scores)) is not None:
            return winner
    return None


def _exactly_there(board: Board, deal: Deal) -> int | None:
    """Clause 12.5: a side that got the one prize that it needed; cards, spades, Big Cassino."""
    got = {
        (bool(card.cards), bool(card.spades)): side
        for side, card in enumerate(deal.scorecards)
        if card.total and scoring.needs_one_prize(board.rules, board.opening.scores[side])
    }
    return got[max(got)] if got else None


def check_not_won(board: Board) -> None:
    """A game cannot start, or a position be composed, when it is already over."""
    scores = board.opening.scores
    if (winner := _decided(board.rules, scores)) is not None:
        raise InvalidPositionError(f"With scores {scores}, side {winner} has already won.")
    if (
        board.rules.finish is Finish.AT_ONCE
        and (winner := _out_by_running_score(board)) is not None
    ):
        running = scoring.running_scores(board)
        raise InvalidPositionError(f"With running scores {running}, side {winner} has already won.")
