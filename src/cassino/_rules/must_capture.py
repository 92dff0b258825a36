"""Chapter 10: having to capture. It never limits the choice of a card, or a build move."""

from collections.abc import Callable, Sequence

import attrs

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import Mask, cards_in, lowest_card
from .._model.language import msg
from .._model.moves import Capture
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.switches import MustCapture
from .._model.values import ValuedCard
from .._sums.partitions import Groups
from .table import MovePattern, as_item, some_group

NO = MustCapture.NO  # clause 10.1


def leaves_free(rules: Rules) -> bool:
    """Clause 10.1: whether no card ever has to capture."""
    return rules.must_capture is NO


def bars_trail(
    board: Board, card: ValuedCard, some_capture: Callable[[Board, ValuedCard], Mask]
) -> bool:
    """Clauses 10.2 to 10.4: whether the card may not be trailed, because it could capture."""
    if board.rules.must_capture is MustCapture.EQUAL:
        return bool(_equals(board, card))
    return bool(some_capture(board, card))


def cannot_trail(board: Board, card: ValuedCard, some_capture: Mask) -> IllegalMoveError:
    if board.rules.must_capture is MustCapture.EQUAL:
        some_capture = lowest_card(_equals(board, card))
    places = {"card": card.card, "cards": cards_in(some_capture)}
    message = msg("In this game you cannot trail {card}, because it can take {cards}.", **places)
    return refusal(Reason.MUST_CAPTURE, message, card.mask)


def narrowed(board: Board, card: ValuedCard, captures: list[MovePattern]) -> list[MovePattern]:
    """Clauses 10.2 and 10.4: those of the captures that take as much as they have to."""
    if board.rules.must_capture is MustCapture.EQUAL:
        equals = _equals(board, card)
        queries = [attrs.evolve(each.targets, compulsory=equals) for each in captures]
        return [MovePattern(Capture, card.card, query) for query in queries]
    if board.rules.must_capture is MustCapture.ALL:
        return [each.with_groups(Groups.ALL) for each in captures]
    return captures


def check_capture(
    board: Board, card: ValuedCard, targets: Mask, value: int, open_builds: Sequence[TableBuild]
) -> None:
    """Clauses 10.2 and 10.4: refuse a capture that leaves too much.

    `open_builds` are those that a capture at this value could take.
    """
    left = 0
    if board.rules.must_capture is MustCapture.EQUAL:
        left = _equals(board, card) & ~targets
    elif board.rules.must_capture is MustCapture.ALL:
        builds = [as_item(build) for build in open_builds if not build._cards & targets]
        left = some_group(board.valuation, board.loose & ~targets, builds, value)
    if left:
        said = {"card": card.card, "cards": cards_in(left)}
        if board.rules.must_capture is MustCapture.EQUAL:
            message = msg("In this game {card} must take every equal card, so {cards} too.", **said)
        else:
            message = msg("In this game {card} must take all that it can, so {cards} too.", **said)
        raise refusal(Reason.MUST_CAPTURE_MORE, message, left, value)


def _equals(board: Board, card: ValuedCard) -> Mask:
    """Clause 10.2: the loose cards that this one could capture each by itself."""
    if not card.worth:
        return board.loose & card.same_rank
    return sum(
        other.mask
        for other in board.valuation.cards_of(board.loose)
        if not set(other.table_values).isdisjoint(card.capture_values)
    )
