"""Chapter 5: building."""

from collections.abc import Sequence

from .._model.board import Board
from .._model.builds import TableBuild, builds_touched, in_order, on_table
from .._model.cardset import ACES, Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.moves import Build
from .._model.refusal import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.values import VALUATIONS, ValuedCard
from .._sums.choice import Choice
from .._sums.items import Item
from . import duty
from .pattern import MovePattern
from .table import about_build, as_item, builds_among, does_not_add_up, groups_of


def patterns(
    board: Board, hand: Mask, cards: list[ValuedCard], loose_totals: frozenset[int]
) -> list[MovePattern]:
    """Clause 5.2: the card completes a group, or is a group by itself beside another."""
    found: list[MovePattern] = []
    if not board.rules.building:
        return found
    takers, lone_ace = board.valuation.takers, board.valuation.lone_ace
    values = _values_held(cards)
    for_partner = board.rules.add_for_partner and _partners_values(board)
    if for_partner:
        values = sorted({*values, *for_partner})
    for card in cards:
        for value in values if card.worth else ():
            if value < card.worth or not (for_partner or hand & takers[value] & ~card.mask):
                continue
            makes_group = value - card.worth in loose_totals or (
                value in card.table_values
                and (value in loose_totals or (value == lone_ace and board.loose & ACES != 0))
            )
            if board.builds:
                for choice in _choices_among_builds(board, hand, card, value, makes_group):
                    found.append(MovePattern(Build, card.card, choice))
            elif makes_group:
                found.append(MovePattern(Build, card.card, Choice(value, card.worth)))
    return found


def _values_held(cards: list[ValuedCard]) -> list[int]:
    """Clause 6.1: a build needs a card that captures it."""
    values = []
    for card in cards:
        for value in card.capture_values:
            if value not in values:
                values.append(value)
    values.sort()
    return values


def _partners_values(board: Board) -> list[int]:
    return [build.value for build in board.builds if _stays_with_partner(board, build, build.value)]


def _choices_among_builds(
    board: Board, hand: Mask, card: ValuedCard, value: int, makes_group: bool
) -> list[Choice]:
    """Clauses 5.2 and 5.4: the card may go on a build, and builds of the value may join."""
    rules = board.rules
    alike, starts = [], []
    for build in board.builds:
        if build.value == value:
            alike.append(build)
        elif _reaches(rules, build.value + card.worth, value) and _can_raise(board, build):
            starts.append(Item(build.value + card.worth, build._cards))
    if makes_group or (alike and value in card.table_values):
        starts.append(Item(card.worth, 0))

    # The owner depends on whether a partner's build joins, so split by the first one that does.
    partners = [build for build in alike if _stays_with_partner(board, build, value)]
    choices = []
    for start in starts:
        for skipped in range(1 if rules.merge_equal_builds else len(partners) + 1):
            first = partners[skipped : skipped + 1]
            optional = [build for build in alike if build not in partners[: skipped + 1]]
            taken = on_table(start.cards, tuple(first))
            # The mover's own builds of the value have to join, if it could not keep them apart.
            must_shed = not duty.can_keep(board, hand, card, taken) if first else rules.one_build
            for build in optional:
                if rules.merge_equal_builds or (must_shed and build.owner == board.to_move):
                    taken |= build._cards
            if duty.can_keep(board, hand, card, gone=taken, new=0 if first else value) and (
                first or not _second_build(board, taken)
            ):
                extras = tuple([as_item(build) for build in optional if not build._cards & taken])
                choices.append(Choice(value, start.worth, taken, extras))
    return choices


def check(board: Board, card: ValuedCard, targets: Mask, value: int) -> tuple[Mask, ...]:
    """The groups of a build, if the table allows it."""
    rules, valuation = board.rules, board.valuation
    if not rules.building:
        raise refusal(Reason.BUILDING_OFF, "There are no builds in this game.")
    builds, loose = builds_among(board, targets), targets & board.loose
    if faces := (card.mask | loose) & valuation.faces:  # clause 5.1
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
    new = groups_of(valuation, loose, [start], value)  # clause 5.2
    if raised is not None and start.worth != value:
        _check_short_raise(rules, card, raised, loose, value, splits=new is not None)
    if new is None:
        raise does_not_add_up(loose | start.cards, value)
    if len(new) > 1:
        new = tuple(sorted(new, key=lambda group: bool(group & card.mask)))  # the card goes on top
    if not board.builds:
        return new

    left_apart = sum(b._cards for b in board.builds if b.value == value) & ~targets
    if left_apart and rules.merge_equal_builds:  # otherwise clause 5.5
        message = f"In this game a build of {value} must take in every other build of {value}."
        raise refusal(Reason.MUST_MERGE_BUILDS, message, left_apart, value)
    if _owner(board, builds, value) == board.to_move and (other := _second_build(board, targets)):
        message = f"In this game you can own only one build, and you have one of {other.value}."
        raise about_build(Reason.TOO_MANY_BUILDS, message, other)
    return (*(group for build in builds if build is not raised for group in build._groups), *new)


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
    if raised is None or _can_raise(board, raised):
        return raised
    if raised.is_multiple:
        message = f"The build of {raised.value} has several groups, so it cannot be raised."
        raise about_build(Reason.RAISES_MULTIPLE_BUILD, message, raised)
    message = "In this game you cannot raise your own build."
    raise about_build(Reason.RAISES_OWN_BUILD, message, raised)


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


def play(board: Board, card: ValuedCard, targets: Mask, value: int) -> None:
    """Clause 5.1: the parts become one build, and whoever owned them is freed."""
    owner = _owner(board, builds_touched(board.builds, targets), value)
    board.remove(targets)
    build = TableBuild(value, owner, card.mask | targets, board.groups)
    board.builds = in_order([*board.builds, build])


def _owner(board: Board, parts: Sequence[TableBuild], value: int) -> int:
    """Clause 5.1: the builder owns the build; but see clause 11.4."""
    for part in parts:
        if _stays_with_partner(board, part, value):
            return part.owner
    return board.to_move


def _stays_with_partner(board: Board, build: TableBuild, value: int) -> bool:
    """Clause 11.4: a build that takes in a partner's build of its value is the partner's."""
    return (
        board.rules.add_for_partner
        and build.value == value
        and build.owner != board.to_move
        and board.side_of(build.owner) == board.side_of(board.to_move)
    )


def _second_build(board: Board, targets: Mask) -> TableBuild | None:
    """Clause 11.2: a build that stops the mover from getting another with these targets."""
    for build in board.builds if board.rules.one_build else ():
        if build.owner == board.to_move and not build._cards & targets:
            return build
    return None


def _can_raise(board: Board, build: TableBuild) -> bool:
    """Clause 5.4, and `raise_own_build`."""
    return not build.is_multiple and (board.rules.raise_own_build or build.owner != board.to_move)


def _reaches(rules: Rules, raised_to: int, value: int) -> bool:
    """Clause 5.4, and `raise_with_loose`."""
    return raised_to == value or (raised_to < value and rules.raise_with_loose)


def makes_no_build(cards: Mask) -> IllegalMoveError:
    message = f"{cards_in(cards)} cannot be split into groups of any value that can be built."
    return refusal(Reason.DOES_NOT_ADD_UP, message, cards)


def check_composed(rules: Rules, builds: Sequence[TableBuild]) -> None:
    """The builds of a composed position must be ones that play could leave."""
    valuation = VALUATIONS[rules.values]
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
