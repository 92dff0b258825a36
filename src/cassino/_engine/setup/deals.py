"""Starting a game or a deal."""

from collections.abc import Iterable

from ..._common import instance
from ..._model.board import Board
from ..._model.cards import Card, CardLike, as_ordered_cards, first_repeat
from ..._model.cardset import Mask, mask_of
from ..._model.errors import InvalidPositionError
from ..._model.presets import CLASSIC
from ..._model.rules import Rules, as_seat
from ..._rules import dealing, scoring, winning
from ..arguments import read_by_side, read_carried
from ..chance.origin import Origin, Source
from ..chance.shuffle import as_seed, shuffled_deck
from ..states.game_state import GameState


def new_game(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    deck: Iterable[CardLike] | None = None,
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    carried: Iterable[int] | None = None,
) -> GameState:
    """Deal the first deal of a game.

    :param rules: The rules to play by.
    :param seed: Fixes every deal of the game, the same on every platform and in every release.
        Without one, 128 bits come from the operating system. A seed that can be guessed gives
        the cards away.
    :param deck: The whole pack for the first deal, top first, in place of the shuffle.
    :param dealer: The seat that deals first, as for a rematch; by default the last.
    :param scores: Each side's points so far, for a game taken over from a score sheet.
    :param carried: With :attr:`Ties.CARRY`, the points that earlier deals left to most cards and
        to most spades.
    :returns: The state before the first play.
    :raises InvalidPositionError: If the deck is not each card once, the seed has over 2048 bits,
        there is no such dealer, or the scores have already won the game.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.

    >>> new_game(deck=DECK).hands
    (CardSet('AC AD AH AS'), CardSet('2C 2D 2H 2S'))
    """
    rules = instance(rules, Rules, "rules")
    origin = Origin(as_seed(seed))
    cards = _deck(rules, deck, origin)
    board = first_board(rules, dealer, scores, dealing.table_of(rules, cards), carried)
    return open_deal(board, Source(cards), origin)


def next_deal(
    state: GameState, *, deck: Iterable[CardLike] | None = None, dealer: int | None = None
) -> GameState:
    """Pass the deal on one seat, and deal again.

    :param state: A state whose deal is over, but not its game.
    :param deck: The whole pack, top first, in place of the shuffle.
    :param dealer: The seat that deals, at a table where the deal does not simply pass on. The seat
        after it leads, and later deals go on from it.
    :returns: The state before the first play of the new deal.
    :raises IllegalMoveError: If the deal is not over, or the game is.
    :raises InvalidPositionError: If the deck is not each card once, or there is no such dealer.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.
    """
    state = instance(state, GameState, "state")
    dealing.next_dealer(state._board)  # a deal that is not due is refused before its deck
    cards = _deck(state.rules, deck, state._origin)
    board = next_board(state._board, dealing.table_of(state.rules, cards), dealer)
    return open_deal(board, Source(cards), state._origin)


def first_board(
    rules: Rules,
    dealer: int | None,
    scores: Iterable[int] | None,
    table: Mask,
    carried: Iterable[int] | None = None,
) -> Board:
    dealer = dealing.first_dealer(rules) if dealer is None else as_seat(rules, dealer, "dealer")
    opening = dealing.dealt_opening(
        rules, dealer, read_by_side(rules, scores, "scores"), table, read_carried(rules, carried)
    )
    board = Board.at(opening, rules, ())
    if scores is not None:
        winning.check_not_won(board)
    return board


def next_board(last: Board, table: Mask, dealer: int | None = None) -> Board:
    rules, in_turn = last.rules, dealing.next_dealer(last)
    assert last.ending is not None
    dealer = in_turn if dealer is None else as_seat(rules, dealer, "dealer")
    carried = scoring.carried_on(rules.scoring, scoring.takings(last))
    opening = dealing.dealt_opening(rules, dealer, last.ending.scores, table, carried)
    return Board.at(opening, rules, last.ending.deals)


def open_deal(board: Board, source: Source, earlier: Origin) -> GameState:
    """The state before the first play. `earlier` has the sources of the deals before this one."""
    hands, stock = dealing.deal_out(board.opening, source.deck)
    return GameState(board, hands, stock, Origin(earlier.seed, (*earlier.sources, source)))


def _deck(rules: Rules, deck: Iterable[CardLike] | None, earlier: Origin) -> tuple[Card, ...]:
    if deck is None:
        return shuffled_deck(earlier.seed, len(earlier.sources) + 1, rules.pack)
    cards, pack = as_ordered_cards(deck, "a deck"), rules.pack.cards
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"The deck holds {repeat} twice.")
    dealing.refuse_outside_pack(rules, mask_of(cards))
    if missing := pack - cards:
        raise InvalidPositionError(
            f"A deck has {len(pack)} cards, not {len(cards)}: it lacks {missing}."
        )
    return tuple(cards)
