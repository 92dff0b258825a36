"""Chapters 1 and 13: seats and dealing."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from .._model.board import Board
from .._model.cards import Card, Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import NOTHING_CARRIED, Carried, Opening
from .._model.language import Message, msg
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.rules import MAX_SEATS, Rules

# By the number of players, and then the seat.
SEAT_AFTER = [(*range(1, players), 0) for players in range(MAX_SEATS + 1)]


def seat_after(rules: Rules, seat: int) -> int:
    """Clauses 1.1 and 1.2: the next seat. Turns and the deal both go round by rising seats."""
    return SEAT_AFTER[rules.players][seat]


def first_dealer(rules: Rules) -> int:
    """Clause 1.2: the last seat deals first."""
    return rules.players - 1


def plays_last(to_move: int, hand_sizes: Sequence[int], stock_size: int) -> int:
    """Clause 1.5: the seat that plays the last card. By default it deals a composed position."""
    return (to_move + sum(hand_sizes) + stock_size - 1) % len(hand_sizes)


def dealt_opening(
    rules: Rules,
    dealer: int,
    scores: tuple[int, ...],
    table: Mask,
    carried: Carried = NOTHING_CARRIED,
) -> Opening:
    """Clause 1.3: what all can see before the first play."""
    nothing = (0,) * rules.side_count
    return Opening(
        dealer=dealer,
        to_move=seat_after(rules, dealer),
        scores=scores,
        hand_sizes=(rules.hand_size,) * rules.players,
        stock_size=rules.plays_in_a_deal - _round_size(rules),
        loose=table,
        builds=(),
        piles=nothing,
        sweeps=nothing,
        last_capturer=None,
        carried=carried,
        ordered_piles=((),) * rules.side_count if rules.stealing else (),
    )


def is_dealt(rules: Rules, opening: Opening) -> bool:
    """Whether a deck could have opened the deal like this."""
    dealt = dealt_opening(rules, opening.dealer, opening.scores, opening.loose, opening.carried)
    return opening == dealt and opening.loose.bit_count() == rules.table_size


def _round_size(rules: Rules) -> int:
    return rules.hand_size * rules.players


def refuse_outside_pack(rules: Rules, cards: Mask) -> None:
    """Clause 13.1: the cards that a pack lacks are nowhere."""
    if strays := cards & ~rules.pack.cards.mask:
        raise InvalidPositionError(f"With pack={rules.pack.name} there is no {cards_in(strays)}.")


def table_of(rules: Rules, deck: Sequence[Card]) -> Mask:
    """Clause 1.3: the cards that a deck deals to the table, after the hands."""
    in_hands = _round_size(rules)
    return mask_of(deck[in_hands : in_hands + rules.table_size])


def deal_out(opening: Opening, deck: tuple[Card, ...]) -> tuple[tuple[Mask, ...], tuple[Card, ...]]:
    """Clause 1.3: the hands, starting with the leader's, and the stock."""
    hands, top = [0] * len(opening.hand_sizes), 0
    for seat in seats_from(opening.to_move, len(hands)):
        hands[seat] = mask_of(deck[top : top + opening.hand_sizes[seat]])
        top += opening.hand_sizes[seat]
    return tuple(hands), deck[len(deck) - opening.stock_size :]


def gather(
    opening: Opening, hands: Sequence[Sequence[Card]], stock: Sequence[Card]
) -> tuple[Card, ...]:
    """The deck that `deal_out` would make these hands and this stock from."""
    dealt = [card for seat in seats_from(opening.to_move, len(hands)) for card in hands[seat]]
    return (*dealt, *cards_in(opening.loose), *stock)


def receivers(board: Board) -> tuple[int, ...]:
    """Clauses 1.4 and 13.3, and `draw`: who gets each card from the stock after the next play."""
    if not board.stock_size:
        return ()
    if board.rules.draw:
        return (board.to_move,)
    if board.cards_in_hands > 1:
        return ()
    rules, cards = board.rules, _round_size(board.rules)
    if board.stock_size < cards:
        return _round(board.stock_size, seat_after(rules, board.to_move), rules.players)
    return _round(cards, seat_after(rules, board.opening.dealer), rules.players)


def take_from_stock(before: Board, after: Board) -> None:
    """Clause 1.4, and `draw`: move the cards that are due after a play into the hands."""
    cards = len(receivers(before))
    after.stock_size -= cards
    after.cards_in_hands += cards


@cache
def seats_from(first: int, players: int) -> tuple[int, ...]:
    return (*range(first, players), *range(first))


@cache
def _round(cards: int, first: int, players: int) -> tuple[int, ...]:
    sizes = _level_hands(cards, first, players)
    return tuple(seat for seat in seats_from(first, players) for _ in range(sizes[seat]))


def hand_sizes(board: Board) -> tuple[int, ...]:
    """How many cards each seat holds. Nobody passes, so the next seats have at most one more."""
    if board.previous is None:
        return board.opening.hand_sizes
    next_seat = seat_after(board.rules, board.previous.to_move)
    return _level_hands(board.cards_in_hands, next_seat, board.rules.players)


@cache
def _level_hands(cards: int, next_seat: int, players: int) -> tuple[int, ...]:
    each, more = divmod(cards, players)
    return tuple(each + ((seat - next_seat) % players < more) for seat in range(players))


def round_count(board: Board) -> int:
    """Clause 1.4: how many rounds the deal has. A composed stock may be longer than a dealt one."""
    dealt_stock = board.rules.plays_in_a_deal - _round_size(board.rules)
    return 1 + _rounds_in(board.rules, max(dealt_stock, board.opening.stock_size))


def round_number(board: Board) -> int:
    return round_count(board) - _rounds_in(board.rules, board.stock_size)


def _rounds_in(rules: Rules, stock_size: int) -> int:
    """How many more rounds a stock gives. With `draw`, one starts when the stock is empty."""
    return min(stock_size, 1) if rules.draw else ceil(stock_size / _round_size(rules))


def check_opening(rules: Rules, opening: Opening) -> None:
    """Clauses 1.5 and 13.4: a composed position must be one that can be played out in turn."""
    sizes = [opening.hand_sizes[seat] for seat in seats_from(opening.to_move, rules.players)]
    if not any(sizes):
        raise InvalidPositionError("All hands are empty, so there is nothing to play.")
    if opening.hand_sizes != _level_hands(sum(sizes), opening.to_move, rules.players):
        raise InvalidPositionError(
            f"From seat {opening.to_move}, which is to move, the hands hold {sizes} cards: "
            "they could not be played out in turn."
        )
    if rules.draw and opening.stock_size and sizes[0] != sizes[-1]:
        raise InvalidPositionError("With draw, all hands are equal while there is a stock.")
    whole = _round_size(rules)
    short = rules.plays_in_a_deal % whole
    if not rules.draw and opening.stock_size and opening.stock_size % whole != short:
        last = f" and a last round of {short}, or empty" if short else ""
        raise InvalidPositionError(
            f"The stock must be whole rounds of {whole} cards{last}, not {opening.stock_size}."
        )


def next_dealer(board: Board) -> int:
    """Clause 1.2: the seat that deals next. It refuses unless a deal is due."""
    if board.ending is None:
        raise refusal(Reason.DEAL_NOT_OVER, msg("This deal still has cards to be played."))
    if board.ending.winner is not None:
        raise no_more_plays(board)
    return seat_after(board.rules, board.opening.dealer)


def no_more_plays(board: Board) -> IllegalMoveError:
    if board.ending is not None and board.ending.winner is not None:
        return refusal(Reason.GAME_OVER, msg("The game is over."))
    return refusal(Reason.DEAL_OVER, msg("The deal is over. Start the next one."))


def cannot_play(board: Board, hand: Mask, cards: Mask, message: Message) -> IllegalMoveError:
    """Clause 1.5: the refusal for playing a card that the mover does not hold, or out of turn.

    A view that is out of turn has no `hand`.
    """
    if board.ending is not None:
        return no_more_plays(board)
    if not hand:
        return refusal(Reason.NOT_YOUR_TURN, msg("It is not your turn."))
    return refusal(Reason.NOT_IN_HAND, message, cards)
