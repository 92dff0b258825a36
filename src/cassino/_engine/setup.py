"""The first state of a deal: dealt from a deck, or composed by hand and checked."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from .._common import instance, whole_number
from .._model.board import Board
from .._model.builds import TableBuild, in_order
from .._model.cards import (
    Card,
    CardLike,
    CardsLike,
    Mask,
    as_cards,
    as_ordered_cards,
    cards_in,
    first_repeat,
    mask_of,
)
from .._model.errors import InvalidPositionError
from .._model.history import Carried, Opening
from .._model.notation import WrittenBuild, read_table
from .._model.presets import CLASSIC
from .._model.rules import Rules, as_seat
from .._rules import building, dealing, duty, scoring, winning
from .arguments import (
    one_for_each,
    read_by_side,
    read_carried,
    read_piles,
    read_seat,
    refuse_repeats,
)
from .provenance import DealDeck, Provenance
from .sampling import Sampler, needs_of
from .shuffle import as_seed, seeded_random, shuffled_deck
from .state import GameState


def new_game(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    deck: Iterable[CardLike] | None = None,
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    carried: Iterable[int] | None = None,
) -> GameState:
    """Start a game: shuffle, and deal the first hands and the table.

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
    provenance = Provenance(as_seed(seed), has_given_seed=seed is not None)
    cards = _deck(rules, deck, provenance)
    board = first_board(rules, dealer, scores, dealing.table_of(rules, cards), carried)
    return open_deal(board, DealDeck(cards), provenance)


def next_deal(
    state: GameState, *, deck: Iterable[CardLike] | None = None, dealer: int | None = None
) -> GameState:
    """Start the next deal of a game, with the next seat as the dealer.

    :param state: A state whose deal is over, but not its game.
    :param deck: The whole pack, top first, in place of the shuffle.
    :param dealer: The seat that deals, at a table where the deal does not simply pass on. The seat
        after it leads, and later deals go on from it.
    :returns: The state before the first play of the new deal.
    :raises IllegalMoveError: If the deal is not over, or the game is.
    :raises InvalidPositionError: If the deck is not each card once, or there is no such dealer.
    :raises NotationError: If text is not a card.
    :raises TypeError: If the deck is a set, which has no order.

    >>> end = apply(position(["9H", ""], "9S"), "9H x 9S")
    >>> end.deal_over, next_deal(end)
    (True, <GameState: deal 2, round 1 of 6, seat 0 to move>)
    """
    state = instance(state, GameState, "state")
    dealing.next_dealer(state._board)  # a deal that is not due is refused before its deck
    cards = _deck(state.rules, deck, state._provenance)
    board = next_board(state._board, dealing.table_of(state.rules, cards), dealer)
    return open_deal(board, DealDeck(cards), state._provenance)


def first_board(
    rules: Rules,
    dealer: int | None,
    scores: Iterable[int] | None,
    table: Mask,
    carried: Iterable[int] | None = None,
) -> Board:
    """The board on which a game starts, with these cards on the table."""
    dealer = dealing.first_dealer(rules) if dealer is None else as_seat(rules, dealer, "dealer")
    opening = dealing.dealt_opening(
        rules, dealer, read_by_side(rules, scores, "scores"), table, read_carried(rules, carried)
    )
    board = Board.at(opening, rules, ())
    if scores is not None:
        winning.check_not_won(board)
    return board


def next_board(last: Board, table: Mask, dealer: int | None = None) -> Board:
    """The board on which the next deal starts, with these cards on the table."""
    rules, in_turn = last.rules, dealing.next_dealer(last)
    assert last.ending is not None
    dealer = in_turn if dealer is None else as_seat(rules, dealer, "dealer")
    carried = scoring.carried_on(rules.scoring, scoring.deal_totals(last))
    opening = dealing.dealt_opening(rules, dealer, last.ending.scores, table, carried)
    return Board.at(opening, rules, last.ending.deals)


def open_deal(board: Board, deck: DealDeck, earlier: Provenance) -> GameState:
    """The state before the first play. `earlier` has the decks of the deals before this one."""
    hands, stock = dealing.deal_out(board.opening, deck.cards)
    provenance = Provenance(earlier.seed, (*earlier.decks, deck), None, earlier.has_given_seed)
    return GameState(board, hands, stock, provenance)


def _deck(rules: Rules, deck: Iterable[CardLike] | None, earlier: Provenance) -> tuple[Card, ...]:
    if deck is None:
        return shuffled_deck(earlier.seed, len(earlier.decks) + 1, rules.pack)
    cards, pack = as_ordered_cards(deck, "a deck"), rules.pack.cards
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"The deck holds {repeat} twice.")
    dealing.refuse_outside_pack(rules, mask_of(cards))
    if missing := pack - cards:
        raise InvalidPositionError(
            f"A deck has {len(pack)} cards, not {len(cards)}: it lacks {missing}."
        )
    return tuple(cards)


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
    """Set up a position of your own, as for a test or a puzzle, and check that it can be played.

    A hand or the stock may be a number. That many cards are then drawn at random from those not
    named, so that each build's owner can capture it. They are the state's
    :attr:`~GameState.made_up`.

    :param hands: The cards of each seat, or how many it holds.
    :param table: Loose cards and builds, such as ``"4C 9[5D+4H]@1"``.
    :param rules: The rules in force.
    :param to_move: The seat whose turn it is.
    :param dealer: The dealer; by default the seat that would play last. Naming another changes
        the order of dealing, but turns still go round from ``to_move``.
    :param stock: Its cards, top first, or how many it has.
    :param piles: The cards that each side has captured; with ``stealing``, from the top.
    :param sweeps: How many sweeps each side has made.
    :param last_capturer: The seat that captured last, and so gets the leftovers if nobody captures
        again. It is needed if several sides have piles. If only one has, that side captured last.
    :param scores: Each side's points before this deal.
    :param seed: Fixes the cards that are drawn, and later deals.
    :param rest_unseen: What the players know of the cards that are left over. If true, those stay
        in every view's ``unseen``; if false, they are known to be out of play. By default it is
        true if any card is drawn.
    :param carried: With :attr:`Ties.CARRY`, the points that earlier deals left to most cards and
        to most spades.
    :returns: The state, in deal 1 and with an empty log.
    :raises InvalidPositionError: If a card is named twice or is not in the pack; a build does not
        add up, has one card, or is not allowed; a build's owner holds no card to capture it; the
        game is already won; ``last_capturer`` is missing; or the hands and the stock could not be
        played out in turn.
    :raises NotationError: If text cannot be read.

    >>> state = position(["9H 5H", 2], "4C 9[5D+4H]@1", stock=16)
    >>> len(state.hands[1]), state.round_number
    (2, 4)
    """
    rules = instance(rules, Rules, "rules")
    provenance = Provenance(as_seed(seed), has_given_seed=seed is not None)
    loose, builds = read_table(table)
    taken = [[]] * rules.side_count if piles is None else read_piles(rules, piles)
    seats = one_for_each(hands, rules.players, "hands", "seat")
    held = [_cards_and_count(hand, as_cards, "a hand") for hand in seats]
    stock, stock_size = _cards_and_count(stock, as_ordered_cards, "the stock")
    if last_capturer is None and (last_capturer := sole_capturer(taken)) is None and any(taken):
        raise InvalidPositionError(
            "Several sides have piles, so give last_capturer: the seat that captured last gets "
            "the cards that are left on the table."
        )
    if rest_unseen is None:
        rest_unseen = any(len(cards) < size for cards, size in (*held, (stock, stock_size)))
    setup = Setup(
        rules=rules,
        hands=[cards for cards, _ in held],
        hand_sizes=tuple([size for _, size in held]),
        stock=stock,
        stock_size=stock_size,
        loose=loose,
        builds=builds,
        piles=taken,
        sweeps=read_by_side(rules, sweeps, "sweeps"),
        last_capturer=read_seat(rules, last_capturer, "last_capturer"),
        to_move=as_seat(rules, to_move, "to_move"),
        dealer=read_seat(rules, dealer, "dealer"),
        scores=read_by_side(rules, scores, "scores"),
        carried=read_carried(rules, carried),
        rest_unseen=instance(rest_unseen, bool, "rest_unseen"),
    )
    return composed_state(setup, provenance)


def _cards_and_count(
    given: CardsLike | int, read: Callable[[CardsLike, str], list[Card]], name: str
) -> tuple[list[Card], int]:
    """The cards that are named for a hand or the stock, and how many it has."""
    if isinstance(given, (str, Card, Iterable)):
        return (cards := read(given, name)), len(cards)
    return [], whole_number(given, f"the size of {name}", 0, 52, error=InvalidPositionError)


def sole_capturer(piles: Sequence[object]) -> int | None:
    """The first seat of the one side that has a pile, which by default captured last."""
    sides = [side for side, pile in enumerate(piles) if pile]
    return sides[0] if len(sides) == 1 else None


class Setup(NamedTuple):
    """A position as somebody composed it. Each value is in range, but they may not fit together."""

    rules: Rules
    hands: Sequence[Sequence[Card]]  # the cards that are named, which may be fewer than the size
    hand_sizes: tuple[int, ...]
    stock: Sequence[Card]  # all of it, or none
    stock_size: int
    loose: Sequence[Card]
    builds: Sequence[WrittenBuild]
    piles: Sequence[Sequence[Card]]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    to_move: int
    dealer: int | None
    scores: tuple[int, ...]
    carried: Carried
    rest_unseen: bool
    out_of_play: Mask = 0  # the cards left over, if they are named
    rest_made_up: bool = False

    def named(self) -> list[Card]:
        """Every card that has a place in play."""
        in_builds = [group for build in self.builds for group in build.groups]
        return [*chain(*self.hands, self.stock, self.loose, *in_builds, *self.piles)]

    @property
    def to_draw(self) -> int:
        """How many cards of the hands and the stock are not named."""
        return sum(self.hand_sizes) - sum(map(len, self.hands)) + self.stock_size - len(self.stock)


def checked_setup(setup: Setup) -> tuple[Board, Mask]:
    """The board of a set-up that is possible, and the cards that it does not name."""
    rules, cards, to_draw = setup.rules, setup.named(), setup.to_draw
    if (named := mask_of(cards)).bit_count() < len(cards):
        refuse_repeats(cards)
    dealing.refuse_outside_pack(rules, named)
    unnamed = rules.pack.cards.mask ^ named
    has_rest = to_draw < unnamed.bit_count()
    plays_last = dealing.plays_last(setup.to_move, setup.hand_sizes, setup.stock_size)
    opening = Opening(
        dealer=plays_last if setup.dealer is None else setup.dealer,
        to_move=setup.to_move,
        scores=setup.scores,
        hand_sizes=setup.hand_sizes,
        stock_size=setup.stock_size,
        loose=mask_of(setup.loose),
        builds=in_order([_laid(rules, build) for build in setup.builds]),
        piles=tuple(map(mask_of, setup.piles)),
        sweeps=setup.sweeps,
        last_capturer=setup.last_capturer,
        rest_unseen=setup.rest_unseen and has_rest,
        rest_made_up=setup.rest_made_up and has_rest,
        carried=setup.carried,
        ordered_piles=tuple(map(tuple, setup.piles)) if rules.stealing else (),
    )
    board = _playable_board(rules, opening)
    if to_draw > unnamed.bit_count():
        raise InvalidPositionError(
            f"{to_draw} cards are to be drawn, but only {unnamed.bit_count()} are not named."
        )
    return board, unnamed & ~setup.out_of_play


def _laid(rules: Rules, build: WrittenBuild) -> TableBuild:
    owner = as_seat(rules, build.owner, f"the owner of {build.text}")
    groups = tuple(map(mask_of, build.groups))
    return TableBuild(build.value, owner, sum(groups), groups)


def composed_state(setup: Setup, provenance: Provenance) -> GameState:
    """The state of a set-up, with cards drawn for the places that it leaves open."""
    board, unnamed = checked_setup(setup)
    hands, stock, made_up = setup.hands, setup.stock, 0
    if to_draw := setup.to_draw:
        places = zip((*hands, stock), (*setup.hand_sizes, setup.stock_size), strict=True)
        sizes = [size - len(cards) for cards, size in places]
        wanted = duty.unexplained(board, [*map(mask_of, hands)]) if board.builds else ()
        needs = [
            needs_of(wanted, at, unnamed) if wanted and n else {} for at, n in enumerate(sizes)
        ]
        if not (ways := Sampler(unnamed, sizes, needs)).exist:
            raise InvalidPositionError("No draw gives each owner the cards to capture its builds.")
        drawn = ways.draw(seeded_random(provenance.seed))
        *hands, stock = ([*own, *more] for own, more in zip((*hands, stock), drawn, strict=True))
        made_up = 0 if ways.is_certain else sum(map(mask_of, drawn))
        if made_up and to_draw < unnamed.bit_count() and not setup.rest_unseen:
            board = Board.at(board.opening._replace(rest_made_up=True), setup.rules, ())
    deck = DealDeck(dealing.gather(board.opening, hands, stock), (made_up,) if made_up else ())
    return _opened(board, deck, provenance)


def composed_board(rules: Rules, opening: Opening) -> Board:
    """The board of an opening that was saved, with all that is public checked."""
    places = opening.loose, *opening.piles, *(build._cards for build in opening.builds)
    refuse_repeats(card for cards in places for card in cards_in(cards))
    dealing.refuse_outside_pack(rules, sum(places))
    read_carried(rules, opening.carried)
    return _playable_board(rules, opening)


def _playable_board(rules: Rules, opening: Opening) -> Board:
    building.check_composed(rules, opening.builds)
    dealing.check_opening(rules, opening)
    board = Board.at(opening, rules, ())
    winning.check_not_won(board)
    return board


def open_composed(board: Board, deck: DealDeck, provenance: Provenance) -> GameState:
    """The state of a composed board and a deck that was saved, with the hidden cards checked."""
    refuse_repeats([*deck.cards, *cards_in(board.face_up ^ board.loose)])
    dealing.refuse_outside_pack(board.rules, mask_of(deck.cards))
    return _opened(board, deck, provenance)


def _opened(board: Board, deck: DealDeck, provenance: Provenance) -> GameState:
    state = open_deal(board, deck, provenance)
    if board.builds:
        duty.check_composed(board, state._hands)
    return state
