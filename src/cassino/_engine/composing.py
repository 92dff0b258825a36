"""Composing a position by hand, and refusing one that could not be played."""

from collections.abc import Callable, Iterable

from .._model.arguments import instance, one_for_each, whole_number
from .._model.builds import TableBuild, in_order
from .._model.cards import Card, CardLike, CardsLike, as_cards, as_ordered_cards
from .._model.cardset import ALL_CARDS, Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Opening
from .._model.presets import CLASSIC
from .._model.rules import HAND_SIZE, Rules, as_seat
from .._model.state import GameState, Origin
from .._model.table_text import WrittenBuild, read_table
from .._model.values import VALUATIONS
from .dealing import open_deal
from .duty import cards_needed, owned_values, unanswered
from .placing import place
from .scoring import read_piles, read_tallies, refuse_repeats, winner_at
from .shuffling import as_seed, chance_from
from .sums import split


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
) -> GameState:
    """Compose a checked position, as deal 1 with an empty log.

    A hand or the stock may be a number: so many cards are drawn from those not named, honouring
    each owner's builds. Cards left over are out of play.

    :param hands: The cards of each seat, or how many it holds.
    :param table: Loose cards and builds, such as ``"4C 9[5D+4H]@1"``.
    :param rules: The rules in force.
    :param to_move: The seat whose turn it is.
    :param dealer: The dealer; by default the seat that would play last. Another seat changes the
        order of dealing, but turns still go round from ``to_move``.
    :param stock: Its cards, top first, or how many it has.
    :param piles: The cards that each side has captured.
    :param sweeps: How many sweeps each side has made.
    :param last_capturer: The seat that captured last.
    :param scores: Each side's points before this deal.
    :param seed: Fixes the cards that are drawn, and later deals.
    :returns: The state. It has no record, since it was never dealt.
    :raises InvalidPositionError: If a card is named twice; a build does not add up, has one card,
        is not answered for by its owner, or is not allowed; the game is already won; or the hands
        and the stock could not be played out in turn.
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
    builds = in_order([_checked_build(rules, build) for build in written])
    *hand_sizes, stock_size = (cards if isinstance(cards, int) else len(cards) for cards in held)
    _check_turns(rules, hand_sizes[to_move:] + hand_sizes[:to_move], stock_size, to_move)
    *dealt, rest = _draw_unnamed(rules, held, builds, ALL_CARDS ^ mask_of(named), seed)
    hand_masks = tuple(map(mask_of, dealt))
    _check_duties(rules, hand_masks, builds)

    plays_last = (to_move + sum(hand_sizes) + stock_size - 1) % rules.players
    opening = Opening(
        dealer=plays_last if dealer is None else as_seat(rules, dealer, "dealer"),
        to_move=to_move,
        scores=read_tallies(rules, scores, "scores"),
        hand_sizes=tuple(hand_sizes),
        stock_size=stock_size,
        loose=mask_of(loose),
        builds=builds,
        piles=tuple(map(mask_of, taken)),
        sweeps=read_tallies(rules, sweeps, "sweeps"),
        last_capturer=(
            None if last_capturer is None else as_seat(rules, last_capturer, "last_capturer")
        ),
    )
    if (winner := winner_at(rules, opening.scores)) is not None:
        raise InvalidPositionError(f"With scores {opening.scores}, side {winner} has already won.")
    return open_deal(rules, opening, (), hand_masks, tuple(rest), Origin(seed, None))


def _cards_or_count(
    given: CardsLike | int, read: Callable[[CardsLike, str], list[Card]], name: str
) -> list[Card] | int:
    if isinstance(given, (Card, Iterable)):
        return read(given, name)
    return whole_number(given, f"the size of {name}", 0, 52)


def _checked_build(rules: Rules, build: WrittenBuild) -> TableBuild:
    if not rules.building:
        raise InvalidPositionError(f"These rules have no builds, but the table has {build.text}.")
    valuation = VALUATIONS[rules.values]
    owner = as_seat(rules, build.owner, f"the owner of {build.text}")
    groups = tuple(map(mask_of, build.groups))
    if faces := sum(groups) & valuation.faces:
        raise InvalidPositionError(f"{build.text} holds {cards_in(faces)}, which has no value.")
    if not (build.value < len(valuation.takers) and valuation.takers[build.value]):
        raise InvalidPositionError(f"No card in this game could capture {build.text}.")
    for group in groups:
        if split(group, (), build.value, build.value == valuation.lone_ace) != (group,):
            raise InvalidPositionError(
                f"In {build.text}, the group '{cards_in(group)}' does not add up to {build.value}."
            )
    if sum(groups).bit_count() < 2:
        raise InvalidPositionError(f"{build.text} has one card, and a build needs at least two.")
    return TableBuild(build.value, owner, sum(groups), groups)


def _check_turns(rules: Rules, sizes: list[int], stock_size: int, to_move: int) -> None:
    """The sizes of the hands start with the seat to move."""
    if not any(sizes):
        raise InvalidPositionError("All hands are empty, so there is nothing to play.")
    if sizes != sorted(sizes, reverse=True) or sizes[0] - sizes[-1] > 1:
        raise InvalidPositionError(
            f"From seat {to_move}, which is to move, the hands hold {sizes} cards: "
            "they could not be played out in turn."
        )
    if rules.draw and stock_size and sizes[0] != sizes[-1]:
        raise InvalidPositionError("With draw, all hands are equal while there is a stock.")
    if not rules.draw and stock_size % (round_size := HAND_SIZE * rules.players):
        raise InvalidPositionError(
            f"The stock must be whole rounds of {round_size} cards, not {stock_size}."
        )


def _draw_unnamed(
    rules: Rules,
    held: list[list[Card] | int],
    builds: tuple[TableBuild, ...],
    unnamed: Mask,
    seed: int,
) -> list[list[Card]]:
    """The hands and then the stock, with cards for those that are given as numbers."""
    sizes = [cards if isinstance(cards, int) else 0 for cards in held]
    if sum(sizes) > unnamed.bit_count():
        raise InvalidPositionError(
            f"{sum(sizes)} cards are to be drawn, but only {unnamed.bit_count()} are not named."
        )
    valuation = VALUATIONS[rules.values]
    needs = [
        cards_needed(valuation, owned_values(builds, seat)) if size else {}
        for seat, size in enumerate(sizes)
    ]
    drawn = place(unnamed if any(sizes) else 0, sizes, needs, chance_from(seed))
    if drawn is None:
        raise InvalidPositionError("No draw gives each owner the cards to capture its builds.")
    return [drawn[at] if isinstance(cards, int) else cards for at, cards in enumerate(held)]


def _check_duties(rules: Rules, hands: tuple[Mask, ...], builds: tuple[TableBuild, ...]) -> None:
    for seat, hand in enumerate(hands):
        if value := unanswered(VALUATIONS[rules.values], hand, owned_values(builds, seat)):
            raise InvalidPositionError(
                f"Seat {seat} owns a build of {value}, but holds no card of its own for it."
            )
