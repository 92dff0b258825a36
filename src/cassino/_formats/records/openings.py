"""Writing the lines that open a deal from a composed position."""

from collections.abc import Iterator

from ..._model.board import Board
from ..._model.cardset import Mask, cards_in
from ..._rules.dealing import dealt_opening


def is_composed(board: Board) -> bool:
    """Whether no deck could have opened its deal."""
    opening = board.opening
    dealt = dealt_opening(
        board.rules, opening.dealer, opening.scores, opening.loose, opening.carried
    )
    return opening != dealt or opening.loose.bit_count() != board.rules.table_size


def public_lines(board: Board) -> Iterator[str]:
    """What everybody saw as the deal opened."""
    opening = board.opening
    yield f"Table: {' '.join(map(str, (*cards_in(opening.loose), *opening.builds))) or '-'}"
    if any(opening.piles):
        piles = opening.ordered_piles or map(cards_in, opening.piles)
        yield f"Piles: {' / '.join(' '.join(map(str, pile)) or '-' for pile in piles)}"
    if any(opening.sweeps):
        yield f"Sweeps: {' / '.join(map(str, opening.sweeps))}"
    if opening.last_capturer is not None:
        yield f"Last capture: seat {opening.last_capturer}"
    yield f"To move: seat {opening.to_move}"
    if opening.rest_unseen:
        yield "Rest: unseen"


def hidden_lines(board: Board, out_of_play: Mask) -> Iterator[str]:
    """What a view knows in place of the hands and the stock."""
    opening = board.opening
    if not opening.rest_unseen:
        yield f"Rest: {cards_in(out_of_play) or '-'}"
    yield f"Sizes: {' / '.join(map(str, opening.hand_sizes))}"
    yield f"Stock: {opening.stock_size}"
