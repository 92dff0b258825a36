"""Starting a game, a deal or a round."""

from collections.abc import Iterable

from .._model.arguments import instance
from .._model.cards import DECK, Card, CardLike, as_ordered_cards, first_repeat
from .._model.cardset import CardSet, Mask, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Deal, Opening
from .._model.presets import CLASSIC
from .._model.rules import HAND_SIZE, TABLE_SIZE, Rules
from .._model.situation import Standing
from .._model.state import GameState, Origin
from . import refusals
from .shuffling import as_seed, shuffled_deck


def new_game(
    rules: Rules = CLASSIC, *, seed: int | None = None, deck: Iterable[CardLike] | None = None
) -> GameState:
    """Deal the first deal of a game.

    :param rules: The rules to play by.
    :param seed: Fixes every deal of the game, the same on every platform and in every release.
        Without one, 128 bits come from the operating system. A seed that can be guessed gives
        the cards away.
    :param deck: The 52 cards of the first deal, top first, in place of the shuffle.
    :returns: The state before the first play.
    :raises InvalidPositionError: If the deck is not each card once, or the seed has over 2048 bits.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.

    >>> new_game(deck=DECK).hands
    (CardSet('AC AD AH AS'), CardSet('2C 2D 2H 2S'))
    """
    rules = instance(rules, Rules, "rules")
    origin = Origin(as_seed(seed), ())
    return _deal(rules, origin, deck, (), (0,) * rules.side_count, dealer=rules.players - 1)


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
    if state.game_over:
        raise refusals.game_over()
    if not state.deal_over:
        raise refusals.deal_not_over()
    dealer = (state.dealer + 1) % state.rules.players
    return _deal(state.rules, state._origin, deck, state.deals, state.scores, dealer)


def deal_hands(
    stock: tuple[Card, ...], players: int, dealer: int
) -> tuple[tuple[Mask, ...], tuple[Card, ...]]:
    """Four cards to each seat, starting with the leader; and what is left of the stock."""
    hands = [0] * players
    for turn in range(players):
        hands[(dealer + 1 + turn) % players] = mask_of(stock[:HAND_SIZE])
        stock = stock[HAND_SIZE:]
    return tuple(hands), stock


def open_deal(
    rules: Rules,
    opening: Opening,
    deals: tuple[Deal, ...],
    hands: tuple[Mask, ...],
    stock: tuple[Card, ...],
    origin: Origin,
) -> GameState:
    """The state before the first play."""
    standing = Standing(rules, opening, deals, opening.scores)
    table = opening.loose, opening.builds, opening.piles, opening.sweeps
    turn = opening.to_move, opening.last_capturer
    return GameState(standing, hands, *table, *turn, None, stock, origin)


def _deal(
    rules: Rules,
    origin: Origin,
    deck: Iterable[CardLike] | None,
    deals: tuple[Deal, ...],
    scores: tuple[int, ...],
    dealer: int,
) -> GameState:
    cards = shuffled_deck(origin.seed, len(deals) + 1) if deck is None else _whole_deck(deck)
    if origin.decks is not None:
        origin = Origin(origin.seed, (*origin.decks, cards))
    hands, rest = deal_hands(cards, rules.players, dealer)
    table, stock = rest[:TABLE_SIZE], rest[TABLE_SIZE:]
    nothing = (0,) * rules.side_count
    opening = Opening(
        dealer=dealer,
        to_move=(dealer + 1) % rules.players,
        scores=scores,
        hand_sizes=(HAND_SIZE,) * rules.players,
        stock_size=len(stock),
        loose=mask_of(table),
        builds=(),
        piles=nothing,
        sweeps=nothing,
        last_capturer=None,
    )
    return open_deal(rules, opening, deals, hands, stock, origin)


def _whole_deck(deck: Iterable[CardLike]) -> tuple[Card, ...]:
    cards = as_ordered_cards(deck, "a deck")
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"The deck holds {repeat} twice.")
    if missing := CardSet(DECK) - cards:
        raise InvalidPositionError(f"A deck has 52 cards, not {len(cards)}: it lacks {missing}.")
    return tuple(cards)
