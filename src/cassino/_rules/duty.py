"""Chapter 6: the owner's duty to keep a card for its build, and what that proves about a hand."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from .._model.board import Board, HandConstraint
from .._model.builds import TableBuild
from .._model.cards import BIT_OF, Mask, cards_in, each_card, lowest_card
from .._model.errors import InvalidPositionError
from .._model.language import msg, plural_msg, sentences
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.values import Valuation, ValuedCard


def owned_values(builds: Sequence[TableBuild], seat: int, gone: Mask = 0) -> list[int]:
    """Clauses 6.2 and 6.3: the values of the seat's builds, each once, leaving out those `gone`."""
    values = []
    for build in builds:
        if build.owner == seat and not build._cards & gone and build.value not in values:
            values.append(build.value)
    return values


def has_cards_for(valuation: Valuation, hand: Mask, values: Sequence[int]) -> bool:
    """Clauses 6.1 and 6.2: whether the hand has a card of its own for each value."""
    if len(values) == 1:
        return hand & valuation.takers[values[0]] != 0
    for value in sorted(values, reverse=True):  # only 2S is a 15, but it may also be a 2
        takers = hand & valuation.takers[value]
        if not takers:
            return False
        hand ^= lowest_card(takers)
    return True


def can_keep(board: Board, hand: Mask, card: ValuedCard, gone: Mask = 0, new: int = 0) -> bool:
    """Whether the mover still does its duty after playing the card.

    The move may take away the builds that are `gone`, and make one of a `new` value.
    """
    values = owned_values(board.builds, board.to_move, gone)
    if new and new not in values:
        values.append(new)
    return not values or has_cards_for(board.valuation, hand ^ card.mask, values)


def check(before: Board, after: Board, kept: Mask) -> None:
    """Clause 6.1: refuse a move unless the cards that are `kept` can capture the mover's builds."""
    valuation = before.valuation
    owned = owned_values(after.builds, before.to_move)
    if owned and not has_cards_for(valuation, kept, owned):
        raise breach(before, after, partial(has_cards_for, valuation, kept))


def breach(before: Board, after: Board, has_cards: Callable[[list[int]], bool]) -> IllegalMoveError:
    """The refusal that names the build for which the mover has no card.

    `has_cards` tells whether its hand has cards for some values.
    """
    seat, valuation = before.to_move, before.valuation
    owned = owned_values(after.builds, seat)
    standing = owned_values([build for build in after.builds if build in before.builds], seat)
    made = owned_values([build for build in after.builds if build not in before.builds], seat)
    if made and not has_cards(made):
        return _lacks(after, made[0], is_new=made[0] not in owned_values(before.builds, seat))
    for count, value in enumerate(standing, 1):
        if not has_cards(standing[:count]):
            return _lacks(after, value, is_new=False)
    (value,) = set(owned) - set(standing)
    low, high = sorted(v for v in owned if valuation.takers[v] & valuation.takers[value])
    message = msg(
        "To build {value} you need one more card that captures it: "
        "one card cannot be kept for both a build of {low} and a build of {high}.",
        value=value,
        low=low,
        high=high,
    )
    return refusal(Reason.NO_CARD_FOR_BUILD, message, valuation.takers[value], value)


def _lacks(after: Board, value: int, *, is_new: bool) -> IllegalMoveError:
    """The refusal for a build of this value, for which the mover would hold no card."""
    takers = after.valuation.takers[value]
    named = cards_in(takers & after.face_down or takers)  # not the very card that is played
    if is_new:
        reason = Reason.NO_CARD_FOR_BUILD
        rule = msg(
            "To build {value} you need another card in your hand that can take it.", value=value
        )
    else:
        reason = Reason.MUST_KEEP_CARD
        rule = msg("You must keep a card that can take your build of {value}.", value=value)
    # Translators: The cards that could capture the build.
    which = plural_msg("Only {cards} will do.", "Any of {cards} will do.", len(named), cards=named)
    return refusal(reason, sentences(rule, which), takers, value)


def check_composed(board: Board, hands: Sequence[Mask]) -> None:
    """Refuse a composed position in which an owner has no card for its build."""
    for seat, hand in enumerate(hands):
        values = owned_values(board.builds, seat)
        for count, value in enumerate(values, 1):
            if not has_cards_for(board.valuation, hand, values[:count]):
                raise InvalidPositionError(
                    f"Seat {seat} owns a build of {value}, but holds no card of its own for it."
                )


def constraints(board: Board) -> tuple[HandConstraint, ...]:
    """What builds have proved about the hands.

    By clause 6.1 an owner holds a card for its build, until it plays one.
    """
    waiting, start = [], board
    while start.known_constraints is None and start.previous is not None:
        waiting.append((start, start.previous.to_move))
        start = start.previous
    if (known := start.known_constraints) is None:
        known = ()
        for seat in range(start.rules.players) if start.builds else ():
            known = with_constraints(start.valuation, known, seat, owned_values(start.builds, seat))
    for later, seat in reversed(waiting):
        if known and later.move is not None:
            known = discharge(known, seat, BIT_OF[later.move.card.index])
        if later.builds and (values := owned_values(later.builds, seat)):
            known = with_constraints(later.valuation, known, seat, values)
        later.known_constraints = known
    return known


def discharge(
    known: tuple[HandConstraint, ...], seat: int, played: Mask
) -> tuple[HandConstraint, ...]:
    """The constraints left once a seat plays a card, which may be the one that it had to hold."""
    for at, constraint in enumerate(known):
        if constraint.seat == seat and constraint.takers & played:
            return known[:at] + known[at + 1 :]
    return known


def unexplained(board: Board, named: Sequence[Mask]) -> tuple[HandConstraint, ...]:
    """The constraints that are not met by the cards that each seat is known to have had."""
    known = constraints(board)
    for seat, cards in enumerate(named):
        for card in each_card(cards & board.face_down):
            known = discharge(known, seat, card)
    return known


def with_constraints(
    valuation: Valuation, known: tuple[HandConstraint, ...], seat: int, values: Iterable[int]
) -> tuple[HandConstraint, ...]:
    """The constraints, once the seat is seen to own builds of these values.

    A card that one constraint pins down is taken out of the others. For example, a build of 15
    proves that its owner holds the two of spades, so that card cannot be anybody's 2.
    """
    found = [*known]
    unused = [at for at, constraint in enumerate(known) if constraint.seat == seat]
    for value in sorted(values, reverse=True):
        takers = valuation.takers[value]
        at = next((at for at in unused if found[at].takers & takers), None)
        if at is None:
            found.append(HandConstraint(seat, takers))
        else:
            unused.remove(at)
            found[at] = HandConstraint(seat, found[at].takers & takers)
    pinned = sum({takers for _, takers in found if takers.bit_count() == 1})
    return tuple([HandConstraint(who, takers & ~pinned or takers) for who, takers in found])
