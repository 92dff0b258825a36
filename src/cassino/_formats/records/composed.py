"""The lines that open a deal from a composed position."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TypeVar

from ..._engine.position import open_composed, position
from ..._engine.state import GameState
from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import ALL_CARDS, Mask, cards_in
from ..._model.errors import NotationError
from ..._model.rules import TABLE_SIZE
from ..._model.table_text import read_table
from ..._rules.dealing import dealt_opening
from .heading import Heading, by_key
from .lines import OTHER, Line
from .notes import Notes
from .values import distinct_cards, read_hands, read_numbers, read_seat, table_text

T = TypeVar("T")

COMPOSING = ("TO MOVE", "SIZES", "STOCK", "PILES", "SWEEPS", "LAST CAPTURE", "REST")


def is_composed(board: Board) -> bool:
    """Whether no deck could have opened its deal."""
    opening = board.opening
    dealt = dealt_opening(board.rules, opening.dealer, opening.scores, opening.loose)
    return opening != dealt or opening.loose.bit_count() != TABLE_SIZE


def public_lines(board: Board) -> Iterator[str]:
    """What everybody saw as the deal opened."""
    opening = board.opening
    yield f"Table: {' '.join(map(str, (*cards_in(opening.loose), *opening.builds))) or '-'}"
    if any(opening.piles):
        yield f"Piles: {' / '.join(str(cards_in(pile) or '-') for pile in opening.piles)}"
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


def read_composed(
    heading: Heading, title: Line, lines: list[Line]
) -> tuple[GameState, Notes | None, list[Line]]:
    """The opening, the notes if any card is made up, and the lines that are still to be checked."""
    rules, names = heading.rules, heading.names
    opening = [*takewhile(lambda line: line.key != OTHER, lines)]
    given = by_key([line for line in opening if line.key in ("TABLE", *COMPOSING)])
    later = [line for line in lines if line is not given.get(line.key)]
    given |= by_key([line for line in opening if line.key == "HANDS"][:1])

    def read(key: str, reader: Callable[[str], T]) -> T | None:
        if key not in given:
            return None
        with given[key].blamed():
            return reader(given[key].text)

    def seat(text: str) -> int:
        return read_seat(text, rules.players, names)

    hands = read("HANDS", lambda text: read_hands(text, rules.players)) or []
    sizes = read("SIZES", lambda text: read_numbers(text, rules.players))
    stock = read("STOCK", _read_stock) or []
    rest = read("REST", lambda text: None if text == "UNSEEN" else distinct_cards(text))
    piles = read("PILES", lambda text: _read_piles(text, rules.side_count))
    sweeps = read("SWEEPS", lambda text: read_numbers(text, rules.side_count))
    to_move, last_capturer = read("TO MOVE", seat) or 0, read("LAST CAPTURE", seat)
    read("TABLE", lambda text: read_table(table_text(text)))

    whole = bool(hands) and all(complete for _, complete in hands)
    if whole and sizes not in (None, [len(cards) for cards, _ in hands]):
        raise given["SIZES"].error("These are not the sizes of the hands.")
    if not whole and (sizes is None or (isinstance(stock, list) and stock)):
        raise title.error(
            "Name every card of every hand in a Hands line. Or else give numbers of cards, "
            "as in 'Sizes: 2 / 2' and 'Stock: 16'."
        )
    all_named = whole and isinstance(stock, list)
    held = [cards for cards, _ in hands]
    with title.blamed():
        state = position(
            held if whole or sizes is None else sizes,
            table_text(given["TABLE"].text) if "TABLE" in given else "",
            rules,
            to_move=to_move,
            dealer=heading.dealer,
            stock=stock,
            piles=piles,
            sweeps=sweeps,
            last_capturer=last_capturer,
            scores=heading.scores,
            seed=heading.seed,
            rest_unseen=rest is None and ("REST" in given or not all_named),
        )
    if all_named:
        left_over = cards_in(ALL_CARDS ^ state._board.face_up ^ state._hidden())
        if rest is not None and left_over != set(rest):
            raise given["REST"].error(f"The cards left over are {left_over or 'none'}.")
        return state, None, later

    notes = Notes(state._board, title, names)
    for line in later:
        notes.add(line)
    with given.get("REST", title).blamed():
        deck = notes.deck(heading.seed or 0, rest or ())
    with title.blamed():
        return open_composed(state._board, deck, state._origin.seed), notes, later


def _read_stock(text: str) -> list[Card] | int:
    if re.fullmatch("[0-9]{1,3}", text):
        return int(text)
    return distinct_cards(text)


def _read_piles(text: str, sides: int) -> list[list[Card]]:
    piles = read_hands(text, sides, "piles")
    if not all(whole for _, whole in piles):
        raise NotationError("Name every card of each pile.")
    return [cards for cards, _ in piles]
