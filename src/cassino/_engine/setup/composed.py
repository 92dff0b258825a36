"""Composing a position by hand, and refusing one that could not be played."""

from collections.abc import Callable, Iterable

from ..._common import instance, whole_number
from ..._model.board import Board
from ..._model.builds import TableBuild, in_order
from ..._model.cards import Card, CardLike, CardsLike, as_cards, as_ordered_cards
from ..._model.cardset import Mask, cards_in, mask_of
from ..._model.errors import InvalidPositionError
from ..._model.history import Opening
from ..._model.presets import CLASSIC
from ..._model.rules import Rules, as_seat
from ..._model.table_text import WrittenBuild, read_table
from ..._rules import building, dealing, duty, winning
from ..arguments import (
    one_for_each,
    read_by_side,
    read_carried,
    read_piles,
    refuse_repeats,
)
from ..chance.distributions import Distributions, needs_of
from ..chance.origin import Origin, Source
from ..chance.shuffle import as_seed, chance_from
from ..states.game_state import GameState
from .deals import open_deal


def position(
    hands: Iterable[CardsLike | int],
    table: CardLike | Iterable[CardLike | TableBuild] = "",
    rules: Rules = CLASSIC,
    *,
    to_move: int = 0,
    dealer: int | None = None,
    stock: Iterable[CardLike] | int = (),
    piles: Iterable[CardsLike] | None = None,
    sweeps: Iterable[int] | None = None,
    last_capturer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | None = None,
    rest_unseen: bool | None = None,
    carried: Iterable[int] | None = None,
) -> GameState:
    """Compose a checked position, as deal 1 with an empty log.

    A hand or the stock may be a number: so many cards are drawn from those not named, honouring
    each owner's builds. They are the state's :attr:`~GameState.made_up`.

    :param hands: The cards of each seat, or how many it holds.
    :param table: Loose cards and builds, such as ``"4C 9[5D+4H]@1"``.
    :param rules: The rules in force.
    :param to_move: The seat whose turn it is.
    :param dealer: The dealer; by default the seat that would play last. Another seat changes the
        order of dealing, but turns still go round from ``to_move``.
    :param stock: Its cards, top first, or how many it has.
    :param piles: The cards that each side has captured; with ``stealing``, from the top.
    :param sweeps: How many sweeps each side has made.
    :param last_capturer: The seat that captured last, and so gets the leftovers if nobody captures
        again. It is needed if several sides have piles. If only one has, that side captured last.
    :param scores: Each side's points before this deal.
    :param seed: Fixes the cards that are drawn, and later deals.
    :param rest_unseen: Whether the cards left over stay in every view's ``unseen``, or are known to
        be out of play. By default they are unseen if any card is drawn.
    :param carried: With :attr:`Ties.CARRY`, the points that earlier deals left to most cards and
        to most spades.
    :returns: The state.
    :raises InvalidPositionError: If a card is named twice or is not in the pack; a build does not
        add up, has one card, is not answered for by its owner, or is not allowed; the game is
        already won; ``last_capturer`` is missing; or the hands and the stock could not be played
        out in turn.
    :raises NotationError: If text cannot be read.

    >>> state = position(["9H 5H", 2], "4C 9[5D+4H]@1", stock=16)
    >>> len(state.hands[1]), state.round_number
    (2, 4)
    """
    rules, seed = instance(rules, Rules, "rules"), as_seed(seed)
    to_move = as_seat(rules, to_move, "to_move")
    loose, written = read_table(table)
    taken = [[]] * rules.side_count if piles is None else read_piles(rules, piles)
    seats = one_for_each(hands, rules.players, "hands", "seat")
    held = [_cards_or_count(hand, as_cards, "a hand") for hand in seats]
    held.append(_cards_or_count(stock, as_ordered_cards, "the stock"))

    in_builds = (group for build in written for group in build.groups)
    known = (cards for cards in held if isinstance(cards, list))
    named = [card for cards in (*known, loose, *in_builds, *taken) for card in cards]
    refuse_repeats(named)
    dealing.refuse_outside_pack(rules, mask_of(named))
    *hand_sizes, stock_size = (cards if isinstance(cards, int) else len(cards) for cards in held)
    to_draw = sum(count for count in held if isinstance(count, int))
    unnamed = rules.pack.cards.mask ^ mask_of(named)
    if rest_unseen is None:
        rest_unseen = to_draw > 0

    plays_last = dealing.plays_last(to_move, hand_sizes, stock_size)
    opening = Opening(
        dealer=plays_last if dealer is None else as_seat(rules, dealer, "dealer"),
        to_move=to_move,
        scores=read_by_side(rules, scores, "scores"),
        hand_sizes=tuple(hand_sizes),
        stock_size=stock_size,
        loose=mask_of(loose),
        builds=in_order([_laid(rules, build) for build in written]),
        piles=tuple(map(mask_of, taken)),
        sweeps=read_by_side(rules, sweeps, "sweeps"),
        last_capturer=_last_capturer(rules, last_capturer, taken),
        rest_unseen=instance(rest_unseen, bool, "rest_unseen") and to_draw < unnamed.bit_count(),
        carried=read_carried(rules, carried),
        ordered_piles=tuple(map(tuple, taken)) if rules.stealing else (),
    )
    board = composed_board(rules, opening)
    return open_composed(board, _with_drawn_cards(board, held, unnamed, seed), seed)


def composed_board(rules: Rules, opening: Opening) -> Board:
    """Check all of an opening that is public."""
    places = opening.loose, *opening.piles, *(build._cards for build in opening.builds)
    refuse_repeats(card for cards in places for card in cards_in(cards))
    dealing.refuse_outside_pack(rules, sum(places))
    read_carried(rules, opening.carried)
    building.check_composed(rules, opening.builds)
    dealing.check_opening(rules, opening)
    board = Board.at(opening, rules, ())
    winning.check_not_won(board)
    return board


def open_composed(board: Board, source: Source, seed: int) -> GameState:
    """Check the hidden cards too."""
    refuse_repeats([*source.deck, *cards_in(board.face_up ^ board.loose)])
    dealing.refuse_outside_pack(board.rules, mask_of(source.deck))
    state = open_deal(board, source, Origin(seed))
    duty.check_composed(board, state._hands)
    return state


def _cards_or_count(
    given: CardsLike | int, read: Callable[[CardsLike, str], list[Card]], name: str
) -> list[Card] | int:
    if isinstance(given, (Card, Iterable)):
        return read(given, name)
    return whole_number(given, f"the size of {name}", 0, 52, error=InvalidPositionError)


def _last_capturer(rules: Rules, given: int | None, piles: list[list[Card]]) -> int | None:
    if given is not None:
        return as_seat(rules, given, "last_capturer")
    sides = [side for side, pile in enumerate(piles) if pile]
    if len(sides) > 1:
        raise InvalidPositionError(
            "Several sides have piles, so give last_capturer: the seat that captured last gets "
            "the cards that are left on the table."
        )
    return sides[0] if sides else None  # a side has the number of its first seat


def _laid(rules: Rules, build: WrittenBuild) -> TableBuild:
    owner = as_seat(rules, build.owner, f"the owner of {build.text}")
    groups = tuple(map(mask_of, build.groups))
    return TableBuild(build.value, owner, sum(groups), groups)


def _with_drawn_cards(
    board: Board, held: list[list[Card] | int], unnamed: Mask, seed: int
) -> Source:
    """`held` is the hands and then the stock, some of them only as numbers."""
    sizes = [cards if isinstance(cards, int) else 0 for cards in held]
    if sum(sizes) > unnamed.bit_count():
        raise InvalidPositionError(
            f"{sum(sizes)} cards are to be drawn, but only {unnamed.bit_count()} are not named."
        )
    proofs = duty.proofs(board)
    needs = [needs_of(proofs, at, unnamed) if size else {} for at, size in enumerate(sizes)]
    ways = Distributions(unnamed if any(sizes) else 0, sizes, needs)
    if not ways.exist:
        raise InvalidPositionError("No draw gives each owner the cards to capture its builds.")
    drawn = ways.draw(chance_from(seed))
    *hands, stock = (
        drawn[at] if isinstance(cards, int) else cards for at, cards in enumerate(held)
    )
    made_up = () if ways.is_certain() else (sum(map(mask_of, drawn)),)
    return Source(dealing.gather(board.opening, hands, stock), made_up)
