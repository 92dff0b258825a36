"""Reading the lines that open a deal from a composed position."""

import re
from contextlib import nullcontext

from ..._engine.setup import composed_board, open_composed, position
from ..._engine.state import GameState
from ..._model.cards import Card, cards_in, mask_of
from ..._model.errors import NotationError
from ..._model.notation import read_table
from .heading import Heading
from .lines import COMPOSING, Given, Line
from .notes import source_from_notes
from .values import distinct_cards, read_hands, read_numbers, unpunctuated


def read_composed(heading: Heading, opening: list[Line], later: list[Line]) -> GameState:
    """The state before the first play, which `later` starts with."""
    given = Given(line for line in opening if line.key in ("TABLE", "HANDS", *COMPOSING))
    rules, read = heading.rules, given.read
    hands = read("HANDS", lambda text: read_hands(text, rules.players)) or []
    sizes = read("SIZES", lambda text: read_numbers(text, rules.players))
    stock = read("STOCK", _read_stock) or []
    rest = read("REST", lambda text: None if text == "UNSEEN" else distinct_cards(text))
    piles = read("PILES", lambda text: _read_piles(text, rules.side_count))
    capturer = read(
        "LAST CAPTURE", lambda text: None if text == "NOBODY" else heading.read_seat(text)
    )
    read("TABLE", lambda text: read_table(unpunctuated(text)))

    # Earlier releases left the line out for nobody, but always named the dealer and the mover.
    is_old = heading.is_old and heading.dealer is not None and "TO MOVE" in given
    by_nobody = capturer is None and ("LAST CAPTURE" in given or is_old)
    if capturer is None and not by_nobody and sum(map(bool, piles or ())) > 1:
        raise given["PILES"].error(
            "Several sides have piles, so say who captured last and would get the cards left on "
            "the table, as in 'Last capture: seat 0'."
        )
    whole = bool(hands) and all(complete for _, complete in hands)
    for (cards, complete), size in zip(hands, sizes or (), strict=False):
        if complete and len(cards) != size:
            raise given["SIZES"].error("These are not the sizes of the hands.")
    named_stock = stock if isinstance(stock, list) else []
    if not whole and (sizes is None or (named_stock and later)):
        raise NotationError(
            "Name every card of every hand in a Hands line. Or else give numbers of cards, "
            "as in 'Sizes: 2 / 2' and 'Stock: 16'."
        )
    all_named = whole and isinstance(stock, list)
    state = position(
        [cards for cards, _ in hands] if whole or sizes is None else sizes,
        unpunctuated(given["TABLE"].text) if "TABLE" in given else "",
        rules,
        to_move=read("TO MOVE", heading.read_seat) or 0,
        dealer=heading.dealer,
        stock=stock,
        piles=piles,
        sweeps=read("SWEEPS", lambda text: read_numbers(text, rules.side_count)),
        last_capturer=0 if by_nobody else capturer,
        scores=heading.scores,
        carried=heading.carried,
        seed=heading.seed,
        rest_unseen=rest is None and ("REST" in given or not all_named),
    )
    board, source = state._board, state._decks()[-1]
    if by_nobody:  # which `position` cannot be told
        board = composed_board(rules, board.opening._replace(last_capturer=None))
    with given["REST"].blamed() if "REST" in given else nullcontext():
        if not all_named:
            body, out = opening + later, mask_of(rest or ())
            source = source_from_notes(heading, board, "the position", body, out, named_stock)
        elif rest is not None and mask_of(rest) != (left := board.face_down ^ state._hidden()):
            raise NotationError(f"The cards left over are {cards_in(left) or 'none'}.")
    return open_composed(board, source, state._provenance._replace(decks=()))


def _read_stock(text: str) -> list[Card] | int:
    return int(text) if re.fullmatch("[0-9]{1,3}", text) else distinct_cards(text)


def _read_piles(text: str, sides: int) -> list[list[Card]]:
    piles = read_hands(text, sides, "piles")
    if not all(whole for _, whole in piles):
        raise NotationError("Name every card of each pile.")
    return [cards for cards, _ in piles]
