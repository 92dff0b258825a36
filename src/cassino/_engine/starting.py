"""Starting a game or a deal."""

from collections.abc import Iterable

from .._common import instance
from .._model.board import Board
from .._model.cards import DECK, Card, CardLike, as_ordered_cards, first_repeat
from .._model.cardset import CardSet, Mask
from .._model.errors import InvalidPositionError
from .._model.presets import CLASSIC
from .._model.rules import Rules, as_seat
from .._rules import dealing, winning
from .arguments import read_tallies
from .shuffling import as_seed, shuffled_deck
from .state import GameState, Origin


def new_game(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    deck: Iterable[CardLike] | None = None,
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
) -> GameState:
    """Deal the first deal of a game.

    :param rules: The rules to play by.
    :param seed: Fixes every deal of the game, the same on every platform and in every release.
        Without one, 128 bits come from the operating system. A seed that can be guessed gives
        the cards away.
    :param deck: The 52 cards of the first deal, top first, in place of the shuffle.
    :param dealer: The seat that deals first, as for a rematch; by default the last.
    :param scores: Each side's points so far, for a game taken over from a score sheet.
    :returns: The state before the first play.
    :raises InvalidPositionError: If the deck is not each card once, the seed has over 2048 bits,
        there is no such dealer, or the scores have already won the game.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.

    >>> new_game(deck=DECK).hands
    (CardSet('AC AD AH AS'), CardSet('2C 2D 2H 2S'))
    """
    rules = instance(rules, Rules, "rules")
    origin = Origin(as_seed(seed), (), dealt=True)
    cards = _deck(deck, origin)
    return open_deal(
        first_board(rules, dealer, scores, dealing.table_of(rules, cards)), cards, origin
    )


def next_deal(state: GameState, *, deck: Iterable[CardLike] | None = None) -> GameState:
    """Pass the deal on one seat, and deal again.

    :param state: A state whose deal is over, but not its game.
    :param deck: The 52 cards, top first, in place of the shuffle.
    :returns: The state before the first play of the new deal.
    :raises IllegalMoveError: If the deal is not over, or the game is.
    :raises InvalidPositionError: If the deck is not each card once.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.
    """
    state = instance(state, GameState, "state")
    dealing.next_dealer(state._board)  # a deal that is not due is refused before its deck
    cards = _deck(deck, state._origin)
    board = next_board(state._board, dealing.table_of(state.rules, cards))
    return open_deal(board, cards, state._origin)


def first_board(
    rules: Rules, dealer: int | None, scores: Iterable[int] | None, table: Mask
) -> Board:
    dealer = dealing.first_dealer(rules) if dealer is None else as_seat(rules, dealer, "dealer")
    opening = dealing.dealt_opening(rules, dealer, read_tallies(rules, scores, "scores"), table)
    board = Board.at(opening, rules, ())
    if scores is not None:
        winning.check_not_won(board)
    return board


def next_board(last: Board, table: Mask) -> Board:
    dealer = dealing.next_dealer(last)
    assert last.ending is not None
    opening = dealing.dealt_opening(last.rules, dealer, last.ending.scores, table)
    return Board.at(opening, last.rules, last.ending.deals)


def open_deal(board: Board, deck: tuple[Card, ...], earlier: Origin) -> GameState:
    """The state before the first play. `earlier` has the decks of the deals before this one."""
    hands, stock = dealing.deal_out(board.opening, deck)
    origin = Origin(earlier.seed, (*earlier.decks, deck), earlier.dealt)
    return GameState(board, hands, stock, origin)


def _deck(deck: Iterable[CardLike] | None, earlier: Origin) -> tuple[Card, ...]:
    if deck is None:
        return shuffled_deck(earlier.seed, len(earlier.decks) + 1)
    cards = as_ordered_cards(deck, "a deck")
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"The deck holds {repeat} twice.")
    if missing := CardSet(DECK) - cards:
        raise InvalidPositionError(f"A deck has 52 cards, not {len(cards)}: it lacks {missing}.")
    return tuple(cards)
