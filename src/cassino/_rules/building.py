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
from .._model.values import VALUATIONS, ValuedCard
from .._sums.choice import Choice, among_loose
from .._sums.items import Item
from . import duty
from .pattern import MovePattern
from .table import about_build, as_item, builds_among, does_not_add_up, groups_of


def patterns(board: Board, hand: Mask, card: ValuedCard, value: int) -> list[MovePattern]:
    """Clauses 5.2 and 5.4: the card makes groups with loose cards, or goes on a build."""
    if not board.rules.building:
        return []
    is_held = (hand ^ card.mask) & board.valuation.takers[value]  # clause 6.1
    if not board.builds:
        return [_on_loose_cards[card][value]] if is_held else []
    found: list[MovePattern] = []
    if is_held or board.rules.add_for_partner:
        for build in board.builds:
            made = build.value + card.worth
            reaches = made == value or (made < value and board.rules.raise_with_loose)
            if reaches and _can_raise(board, build):
                found += _with_equal_builds(board, hand, card, Choice(value, made, build._cards))
        found += _with_equal_builds(board, hand, card, _on_loose_cards[card][value].targets)
    return found


@Memo
def _on_loose_cards(card: ValuedCard) -> Memo[int, MovePattern]:
    """By the value."""
    return Memo(
        lambda value: MovePattern(Build, card.card, among_loose(value, card.worth, card.lone_ace))
    )


def _with_equal_builds(
    board: Board, hand: Mask, card: ValuedCard, start: Choice
) -> list[MovePattern]:
    """Clauses 5.2 and 5.5: builds of the value announced may join, and some may have to."""
    rules, value = board.rules, start.value
    taken = start.taken
    optional, partners = [], []
    for build in board.builds:
        if build.value != value:
            continue
        if _stays_with_partner(board, build, value):
            partners.append(build)
        elif rules.merge_equal_builds or (rules.one_build and build.owner == board.to_move):
            taken |= build._cards
        else:
            optional.append(as_item(build))
    found = _for_partner(board, hand, card, start, partners) if partners else []
    if not (partners and rules.merge_equal_builds) and _may_own(board, hand, card, taken, value):
        if optional or taken != start.taken:
            start = Choice(value, start.start, taken, tuple(optional))
        found.append(MovePattern(Build, card.card, start))
    return found


def _for_partner(
    board: Board, hand: Mask, card: ValuedCard, start: Choice, partners: list[TableBuild]
) -> list[MovePattern]:
    """Clause 11.4: the moves that take in any of these builds, by the first one that they take."""
    merge, found = board.rules.merge_equal_builds, []
    # The mover's own builds of the value have to join, if it cannot keep a card for them.
    must_shed = not duty.can_keep(board, hand, card, gone=start.taken)
    for skipped, first in enumerate(partners[:1] if merge else partners):
        taken, optional = start.taken, []
        for build in board.builds:
            if build.value != start.value or build in partners[:skipped]:
                continue
            if build is first or merge or (must_shed and build.owner == board.to_move):
                taken |= build._cards
            else:
                optional.append(as_item(build))
        if duty.can_keep(board, hand, card, gone=taken):
            targets = Choice(start.value, start.start, taken, tuple(optional))
            found.append(MovePattern(Build, card.card, targets))
    return found


def _may_own(board: Board, hand: Mask, card: ValuedCard, taken: Mask, value: int) -> bool:
    return duty.can_keep(board, hand, card, taken, new=value) and not _second_build(board, taken)


def play(board: Board, move: Build, card: ValuedCard) -> Board:
    """Clause 5.1: the parts become one build, and whoever owned them is freed."""
    targets, value = move.targets._mask, move.value
    after = board.successor(move, _check(board, card, targets, value))
    after.remove(targets)
    build = TableBuild(value, _owner(board, targets, value), card.mask | targets, after.groups)
    after.builds = in_order([*after.builds, build]) if after.builds else (build,)
    return after


def _check(board: Board, card: ValuedCard, targets: Mask, value: int) -> tuple[Mask, ...]:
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

    must_merge = board.builds if rules.merge_equal_builds else ()  # otherwise clause 5.5
    if left_apart := sum([build._cards for build in must_merge if build.value == value]) & ~targets:
        message = f"In this game a build of {value} must take in every other build of {value}."
        raise refusal(Reason.MUST_MERGE_BUILDS, message, left_apart, value)
    other = _second_build(board, targets)
    if other and _owner(board, targets, value) == board.to_move:
        message = f"In this game you can own only one build, and you have one of {other.value}."
        raise about_build(Reason.TOO_MANY_BUILDS, message, other)
    return (*[group for build in builds if build is not raised for group in build._groups], *new)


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


def _owner(board: Board, targets: Mask, value: int) -> int:
    """Clause 5.1: the builder owns the build; but see clause 11.4."""
    for part in board.builds:
        if part._cards & targets and _stays_with_partner(board, part, value):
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
