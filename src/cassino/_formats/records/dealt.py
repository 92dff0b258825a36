"""Reading the cards of a deal that was dealt: from a deck, from the seed or from its plays."""

from functools import partial

from ..._engine.setup import new_game, next_deal
from ..._engine.state import GameState
from ..._model.board import Board
from ..._model.cards import Mask, mask_of, read_cards
from ..._model.errors import NotationError
from ..._model.rules import Rules
from ..._rules.dealing import refuse_outside_pack
from .heading import Heading
from .lines import Line
from .notes import source_from_notes
from .values import distinct_cards, unpunctuated


def read_dealt(
    heading: Heading, before: GameState | None, opening: list[Line], later: list[Line], kind: str
) -> GameState:
    """The state before the first play. `kind` is what follows the deal's number."""
    body = opening + later
    if before:
        dealers = (line.read(heading.read_seat) for line in opening if line.key == "DEALER")
        deal = partial(next_deal, before, dealer=next(dealers, None))
    else:
        deal = partial(new_game, heading.rules, seed=heading.seed, dealer=heading.dealer)
        deal = partial(deal, scores=heading.scores, carried=heading.carried)
    by_seed, table = deal(), next((line for line in body if line.key == "TABLE"), None)
    if deck := [line for line in body if line.key == "DECK"]:
        halves = (line.read(lambda text: read_cards(unpunctuated(text))) for line in deck)
        with deck[0].blamed():
            state = deal(deck=[card for half in halves for card in half])
        if heading.seed is not None and kind == "FROM SEED" and state != by_seed:
            raise NotationError(
                "The seed does not give this deck, so one of them has been changed. "
                "If that was meant, delete 'from seed'."
            )
        return state
    if heading.seed is not None and (kind == "FROM SEED" or not table):
        return by_seed
    if heading.rules.table_size and not table:
        raise NotationError("A deal needs a Table line or a Deck line, unless there is a Seed.")
    board = by_seed._board
    loose = table.read(partial(_opening_table, board.rules)) if table else 0
    board = Board.at(board.opening._replace(loose=loose), board.rules, board.earlier_deals)
    source = source_from_notes(heading, board, table.place if table else "", body)
    return deal(deck=source.cards)._with_deck(source)


def _opening_table(rules: Rules, text: str) -> Mask:
    loose = mask_of(distinct_cards(text))
    refuse_outside_pack(rules, loose)
    if (count := loose.bit_count()) != rules.table_size:
        raise NotationError(f"A deal starts with {rules.table_size} table cards, not {count}.")
    return loose
