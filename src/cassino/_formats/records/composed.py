"""Reading the lines that open a deal from a composed position."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import TypeVar

from ..._engine.setup.composed import open_composed, position
from ..._engine.states.game_state import GameState
from ..._model.cards import Card
from ..._model.cardset import Mask, cards_in, mask_of
from ..._model.errors import NotationError
from ..._model.table_text import read_table
from .heading import Heading
from .lines import COMPOSING, Line, by_key
from .notes import deck_from_notes
from .values import distinct_cards, read_hands, read_numbers, table_text

T = TypeVar("T")


def read_composed(
    heading: Heading, title: Line, lines: list[Line]
) -> tuple[GameState, Mask, list[Line]]:
    """The opening, the cards that no line places, and the lines that are still to be checked."""
    rules = heading.rules
    opening = [*takewhile(lambda line: not line.play, lines)]
    given = by_key([line for line in opening if line.key in ("TABLE", *COMPOSING)])
    later = [line for line in lines if line is not given.get(line.key)]
    given |= by_key([line for line in opening if line.key == "HANDS"][:1])

    def read(key: str, reader: Callable[[str], T]) -> T | None:
        return given[key].read(reader) if key in given else None

    hands = read("HANDS", lambda text: read_hands(text, rules.players)) or []
    sizes = read("SIZES", lambda text: read_numbers(text, rules.players))
    stock = read("STOCK", _read_stock) or []
    rest = read("REST", lambda text: None if text == "UNSEEN" else distinct_cards(text))
    piles = read("PILES", lambda text: _read_piles(text, rules.side_count))
    sweeps = read("SWEEPS", lambda text: read_numbers(text, rules.side_count))
    to_move = read("TO MOVE", heading.read_seat) or 0
    last_capturer = read("LAST CAPTURE", heading.read_seat)
    read("TABLE", lambda text: read_table(table_text(text)))

    whole = bool(hands) and all(complete for _, complete in hands)
    if whole and sizes not in (None, [len(cards) for cards, _ in hands]):
        raise given["SIZES"].error("These are not the sizes of the hands.")
    if not whole and (sizes is None or (isinstance(stock, list) and stock)):
        raise NotationError(
            "Name every card of every hand in a Hands line. Or else give numbers of cards, "
            "as in 'Sizes: 2 / 2' and 'Stock: 16'."
        )
    all_named = whole and isinstance(stock, list)
    held = [cards for cards, _ in hands]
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
        carried=heading.carried,
        seed=heading.seed,
        rest_unseen=rest is None and ("REST" in given or not all_named),
    )
    if all_named:
        left_over = cards_in(state._board.face_down ^ state._hidden())
        if rest is not None and left_over != set(rest):
            raise given["REST"].error(f"The cards left over are {left_over or 'none'}.")
        return state, 0, later

    board = state._board
    with given.get("REST", title).blamed():
        source, unnamed = deck_from_notes(heading, board, title.number, later, mask_of(rest or ()))
    return open_composed(board, source, state._origin.seed), unnamed, later


def _read_stock(text: str) -> list[Card] | int:
    if re.fullmatch("[0-9]{1,3}", text):
        return int(text)
    return distinct_cards(text)


def _read_piles(text: str, sides: int) -> list[list[Card]]:
    piles = read_hands(text, sides, "piles")
    if not all(whole for _, whole in piles):
        raise NotationError("Name every card of each pile.")
    return [cards for cards, _ in piles]
