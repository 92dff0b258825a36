"""Chapter 5: building."""

from collections.abc import Sequence

from .._common import Memo
from .._model.board import Board
from .._model.builds import TableBuild, in_order
from .._model.cardset import Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.moves import Build
from .._model.refusal import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.values import ValuedCard, ValueSet, value_set, values_in
from .._sums.choice import Choice, among_loose
from .._sums.items import Item
from .._sums.totals import USEFUL_TOTALS, at_least
from . import duty, stealing
from .pattern import MovePattern
from .table import about_build, as_item, builds_among, does_not_add_up, groups_of


def needed_in_hand(rules: Rules, card: ValuedCard, totals: ValueSet) -> Mask:
    """With these totals on the table, the card has `patterns` only if the hand has one of these."""
    if not (rules.building and card.worth):
        return 0
    made = _values_made(rules, card, totals) & USEFUL_TOTALS
    takers = rules._valuation.takers_of_any[made] & ~card.mask  # clause 6.1
    needs_no_other = made and rules.add_for_partner and rules.partnerships  # clause 11.4
    return takers | card.mask if needs_no_other else takers


def _values_made(rules: Rules, card: ValuedCard, totals: ValueSet) -> ValueSet:
    """The card adds to a total; or it joins one as a group by itself, or with a pile card."""
    joinable = at_least(card.worth) if rules.stealing else card.table_set
    return (totals << card.worth) | (totals & joinable)


def patterns(
    board: Board, hand: Mask, card: ValuedCard, totals: ValueSet, takers: Mask
) -> list[MovePattern]:
    """Clauses 5.2 and 5.4. `takers` are the cards of the hand that are `needed_in_hand`."""
    announceable = 0
    if board.rules.add_for_partner and takers & card.mask:  # clause 11.4
        takers ^= card.mask
        announceable = value_set([b.value for b in board.builds if _is_partners(board, b)])
    while takers:
        taker = board.valuation.cards[takers.bit_length() - 1]
        takers ^= taker.mask
        announceable |= taker.capture_set
    found = []
    for value in _each_value[announceable & _values_made(board.rules, card, totals)]:
        if board.builds:
            found += _among_builds(board, hand, card, value)
        else:
            found.append(_on_loose_cards[card][value])
    return found


_each_value = Memo(values_in)


def _among_builds(board: Board, hand: Mask, card: ValuedCard, value: int) -> list[MovePattern]:
    found = []
    for build in board.builds:
        made = build.value + card.worth
        reaches = made == value or (made < value and board.rules.raise_with_loose)
        if reaches and not _bar_to_raising(board, build):
            found += _with_equal_builds(board, hand, card, Choice(value, made, build._cards))
    return found + _with_equal_builds(board, hand, card, _on_loose_cards[card][value].targets)


@Memo
def _on_loose_cards(card: ValuedCard) -> Memo[int, MovePattern]:
    """By the value."""
    return Memo(
        lambda value: MovePattern(Build, card.card, among_loose(value, card.worth, card.lone_ace))
    )


def _with_equal_builds(
    board: Board, hand: Mask, card: ValuedCard, start: Choice
) -> list[MovePattern]:
    """Clause 5.2: builds of the value announced may join, and by other clauses must or may not.

    There is a pattern for each partner's build that can be the first to join, and so decide the
    owner, and a last one in which none does.
    """
    rules, value, found = board.rules, start.value, []
    equal = [build for build in board.builds if build.value == value]
    if not equal:
        may_own = _may_own(board, hand, card, start.taken, value)
        return [MovePattern(Build, card.card, start)] if may_own else []
    partners = _partners_builds(board, value)
    for passed, first in enumerate([*partners, None]):
        # The mover's own have to join, if it could not keep them beside the new build.
        sheds = not duty.can_keep(board, hand, card, start.taken) if first else rules.one_build
        taken, optional = start.taken, []
        for build in equal:
            may = _can_add_to(board, build) and build not in partners[:passed]
            is_shed = sheds and build.owner == board.to_move
            if build is first or rules.merge_equal_builds or is_shed:  # otherwise clause 5.5
                if not may:
                    break
                taken |= build._cards
            elif may:
                optional.append(as_item(build))
        else:
            if _may_own(board, hand, card, taken, 0 if first else value):
                targets = Choice(value, start.start, taken, tuple(optional))
                found.append(MovePattern(Build, card.card, targets))
    return found


def _may_own(board: Board, hand: Mask, card: ValuedCard, taken: Mask, new: int) -> bool:
    """Whether the mover may have the builds that are not taken, and one of a new value, if any."""
    return duty.can_keep(board, hand, card, taken, new) and not (
        new and _second_build(board, taken)
    )


def play(board: Board, move: Build, card: ValuedCard) -> Board:
    """Clause 5.1: the parts become one build, and whoever owned them is freed."""
    if not board.rules.building:
        raise refusal(Reason.BUILDING_OFF, "There are no builds in this game.")
    targets, value = move.targets._mask, move.value
    stolen = stealing.stolen_among(board, targets) if board.ordered_piles else 0
    after = board.successor(move, _check(board, card, targets, stolen, value))
    if stolen:
        stealing.lift(after, stolen)
    after.remove(targets)
    build = TableBuild(value, _owner(board, targets, value), card.mask | targets, after.groups)
    after.builds = in_order([*after.builds, build]) if after.builds else (build,)
    return after


def _check(
    board: Board, card: ValuedCard, targets: Mask, stolen: Mask, value: int
) -> tuple[Mask, ...]:
    """The groups of a build, if the table allows it."""
    valuation = board.valuation
    builds, loose = builds_among(board, targets ^ stolen), targets & board.loose
    if faces := (card.mask | loose | stolen) & valuation.faces:  # clause 5.1
        face = max(cards_in(faces))
        message = f"A {face.rank.name.lower()} has no value, so it cannot be part of a build."
        raise refusal(Reason.FACE_IN_BUILD, message, mask_of([face]))
    if not valuation.can_be_captured(value):
        message = f"No card in this game could capture a build of {value}."
        raise refusal(Reason.IMPOSSIBLE_VALUE, message, value=value)

    raised = build_raised(board, builds, value) if builds else None
    if raised is None:
        start = Item(card.worth, card.mask)
    else:
        start = Item(card.worth + raised.value, card.mask | raised._cards)
    new: tuple[Mask, ...] | None
    if stolen:
        others, raising = ([], start) if raised else ([start], None)
        new = stealing.groups(
            board, loose, others, stolen, value, has_base=bool(builds), raising=raising
        )
    else:
        new = groups_of(valuation, loose, [start], value)  # clause 5.2
    if raised is not None and start.worth != value:
        _check_short_raise(board.rules, card, raised, loose, value, splits=new is not None)
    if new is None:
        raise does_not_add_up(valuation, loose | start.cards, value)
    if len(new) > 1:
        new = tuple(sorted(new, key=lambda group: bool(group & card.mask)))  # the card goes on top
    if not board.builds:
        return new
    _check_other_builds(board, targets, value)
    return (*[group for build in builds if build is not raised for group in build._groups], *new)


def _check_other_builds(board: Board, targets: Mask, value: int) -> None:
    """Clauses 5.5, 11.2 and 11.5, and `merge_equal_builds`."""
    merge, left_apart = board.rules.merge_equal_builds, 0
    for build in board.builds:
        if build.value == value and (merge or build._cards & targets):
            if not _can_add_to(board, build):
                message = f"In this game you cannot add to an opponent's build of {value}"
                message += ", nor make another beside it." if merge else "."
                raise about_build(Reason.ADDS_TO_OPPONENT, message, build)
            left_apart |= build._cards & ~targets
    if left_apart:
        message = f"In this game a build of {value} must take in every other build of {value}."
        raise refusal(Reason.MUST_MERGE_BUILDS, message, left_apart, value)
    other = _second_build(board, targets)
    if other and _owner(board, targets, value) == board.to_move:
        message = f"In this game you can own only one build, and you have one of {other.value}."
        raise about_build(Reason.TOO_MANY_BUILDS, message, other)


def build_raised(board: Board, builds: Sequence[TableBuild], value: int) -> TableBuild | None:
    """Clause 5.4: of the builds that a move touches, one may be below the value announced."""
    raised = None
    for build in builds:
        if build.value > value:
            message = f"A build of {build.value} cannot become part of a build of {value}."
            raise about_build(Reason.WRONG_BUILD_VALUE, message, build)
        if build.value < value:
            if raised is not None:
                message, both = "You can raise only one build at a time.", raised._cards
                raise refusal(Reason.RAISES_SEVERAL_BUILDS, message, both | build._cards)
            raised = build
    if raised is not None and (bar := _bar_to_raising(board, raised)):
        raise about_build(*bar, raised)
    return raised


def _check_short_raise(
    rules: Rules, card: ValuedCard, raised: TableBuild, loose: Mask, value: int, *, splits: bool
) -> None:
    """Clause 5.4, and `raise_with_loose`: the card and the build alone do not make the value."""
    if splits and not rules.raise_with_loose:
        message = "Loose cards cannot help to raise a build: only the card from your hand can."
        raise refusal(Reason.RAISES_WITH_LOOSE, message, loose, value)
    if not splits and not (rules.raise_with_loose and loose):
        made = card.worth + raised.value
        message = f"{card.card} on the build of {raised.value} makes {made}, not {value}."
        raise refusal(Reason.DOES_NOT_ADD_UP, message, card.mask | raised._cards, value)


def _owner(board: Board, targets: Mask, value: int) -> int:
    """Clause 5.1: the builder owns the build; but see clause 11.4."""
    for part in _partners_builds(board, value) if board.builds else ():
        if part._cards & targets:
            return part.owner
    return board.to_move


def _partners_builds(board: Board, value: int) -> list[TableBuild]:
    """Clause 11.4: a build that takes in one of these is the partner's, and needs no card."""
    if not board.rules.add_for_partner:
        return []
    return [build for build in board.builds if build.value == value and _is_partners(board, build)]


def _can_add_to(board: Board, build: TableBuild) -> bool:
    """Clause 11.5."""
    return board.rules.add_to_opponent or _is_own_sides(board, build)


def _is_partners(board: Board, build: TableBuild) -> bool:
    return build.owner != board.to_move and _is_own_sides(board, build)


def _is_own_sides(board: Board, build: TableBuild) -> bool:
    return board.side_of(build.owner) == board.side_of(board.to_move)


def _second_build(board: Board, targets: Mask) -> TableBuild | None:
    """Clause 11.2: a build that stops the mover from getting another with these targets."""
    for build in board.builds if board.rules.one_build else ():
        if build.owner == board.to_move and not build._cards & targets:
            return build
    return None


def _bar_to_raising(board: Board, build: TableBuild) -> tuple[Reason, str] | None:
    """Clauses 5.4 and 11.6, and `raise_own_build`."""
    if build.is_multiple:
        message = f"The build of {build.value} has several groups, so it cannot be raised."
        return Reason.RAISES_MULTIPLE_BUILD, message
    if not board.rules.raise_own_build and build.owner == board.to_move:
        return Reason.RAISES_OWN_BUILD, "In this game you cannot raise your own build."
    if not board.rules.raise_partner_build and _is_partners(board, build):
        return Reason.RAISES_PARTNER_BUILD, "In this game you cannot raise your partner's build."
    return None


def makes_no_build(cards: Mask) -> IllegalMoveError:
    message = f"{cards_in(cards)} cannot be split into groups of any value that can be built."
    return refusal(Reason.DOES_NOT_ADD_UP, message, cards)


def check_composed(rules: Rules, builds: Sequence[TableBuild]) -> None:
    """The builds of a composed position must be ones that play could leave."""
    valuation = rules._valuation
    for build in builds:
        if not rules.building:
            raise InvalidPositionError(f"These rules have no builds, but the table has {build}.")
        if faces := build._cards & valuation.faces:
            raise InvalidPositionError(f"{build} holds {cards_in(faces)}, which has no value.")
        if not valuation.can_be_captured(build.value):
            raise InvalidPositionError(f"No card in this game could capture {build}.")
        for group in build._groups:
            if groups_of(valuation, group, (), build.value) != (group,):
                raise InvalidPositionError(
                    f"In {build}, the group '{cards_in(group)}' does not add up to {build.value}."
                )
        if len(build.cards) < 2:
            raise InvalidPositionError(f"{build} has one card, and a build needs at least two.")
        if rules.one_build and sum(other.owner == build.owner for other in builds) > 1:
            raise InvalidPositionError(f"With one_build, seat {build.owner} cannot own two builds.")
