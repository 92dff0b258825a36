"""Clauses 5.2 and 5.5, and chapter 11: which equal builds join a new one, and who owns it."""

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import Mask
from .._model.language import msg, sentences
from .._model.refusals import Reason, refusal
from .._model.values import ValuedCard, ValueSet, value_set
from . import duty
from .table import about_build


def ways(
    board: Board, hand: Mask, card: ValuedCard, value: int, raised: Mask
) -> list[tuple[Mask, list[TableBuild]]]:
    """Clause 5.2: the ways in which builds on the table can join a new one.

    Each way is a pair: the cards of the builds that must join, and the builds that may. There is
    one for each partner's build that can be the first to join, and so decide the owner, and a last
    one in which none does.
    """
    for build in board.builds:
        if build.value == value:
            return _ways_with_equals(board, hand, card, value, raised)
    return [(raised, [])] if _may_own(board, hand, card, raised, value) else []


def _ways_with_equals(
    board: Board, hand: Mask, card: ValuedCard, value: int, raised: Mask
) -> list[tuple[Mask, list[TableBuild]]]:
    equal = [build for build in board.builds if build.value == value]
    may_join = [b for b in equal if board.rules.multiple_builds and _can_add_to(board, b)]
    found = []
    for partners in [*_partners_builds(board, value), None]:
        must_join = _must_join(board, hand, card, equal, raised, partners)
        taken = raised | sum([build._cards for build in must_join])
        own_value = 0 if partners else value
        if all(b in may_join for b in must_join) and _may_own(board, hand, card, taken, own_value):
            found.append((taken, [build for build in may_join if not build._cards & taken]))
        may_join = [build for build in may_join if build is not partners]
    return found


def _must_join(
    board: Board,
    hand: Mask,
    card: ValuedCard,
    equal: list[TableBuild],
    raised: Mask,
    partners: TableBuild | None,
) -> list[TableBuild]:
    """The equal builds that have to join a new one.

    By clause 5.5 none has to; but the mover's own do, if it could not keep them beside it.
    """
    if board.rules.merge_equal_builds:
        return equal
    keeps_own = duty.can_keep(board, hand, card, raised) if partners else not board.rules.one_build
    return [b for b in equal if b is partners or (b.owner == board.to_move and not keeps_own)]


def _may_own(board: Board, hand: Mask, card: ValuedCard, taken: Mask, new: int) -> bool:
    """Whether the mover may have the builds that are not taken, and one of a new value, if any."""
    return duty.can_keep(board, hand, card, taken, new) and not (
        new and _second_build(board, taken)
    )


def check(board: Board, targets: Mask, value: int) -> None:
    """Clauses 5.5, 11.2 and 11.5, and `merge_equal_builds`: check what a new build takes in."""
    merge, left_apart = board.rules.merge_equal_builds, 0
    for build in board.builds:
        if build.value == value and (merge or build._cards & targets):
            if not _can_add_to(board, build):
                message = sentences(
                    msg(
                        "In this game you cannot add to an opponent's build of {value}.",
                        value=value,
                    ),
                    # Translators: Another build of that value. It follows the message above.
                    msg("Nor can you make another beside it.") if merge else None,
                )
                raise about_build(Reason.ADDS_TO_OPPONENT, message, build)
            left_apart |= build._cards & ~targets
    if left_apart:
        message = msg(
            "In this game a build of {value} must take in every other build of {value}.",
            value=value,
        )
        raise refusal(Reason.MUST_MERGE_BUILDS, message, left_apart, value)
    other = _second_build(board, targets)
    if other and owner(board, targets, value) == board.to_move:
        message = msg(
            "In this game you can own only one build, and you have one of {value}.",
            value=other.value,
        )
        raise about_build(Reason.TOO_MANY_BUILDS, message, other)


def owner(board: Board, targets: Mask, value: int) -> int:
    """Clauses 5.1 and 11.4: who owns a new build. It is the builder, or else its partner."""
    for part in _partners_builds(board, value) if board.rules.add_for_partner else ():
        if part._cards & targets:
            return part.owner
    return board.to_move


def partners_values(board: Board) -> ValueSet:
    return value_set([build.value for build in board.builds if is_partners(board, build)])


def _partners_builds(board: Board, value: int) -> list[TableBuild]:
    """Clause 11.4: the partner's builds of this value, to which the mover may add freely."""
    if not board.rules.add_for_partner:
        return []
    return [build for build in board.builds if build.value == value and is_partners(board, build)]


def _can_add_to(board: Board, build: TableBuild) -> bool:
    """Clause 11.5: whether the mover may add to this build."""
    return board.rules.add_to_opponent or _is_own_sides(board, build)


def is_partners(board: Board, build: TableBuild) -> bool:
    return build.owner != board.to_move and _is_own_sides(board, build)


def _is_own_sides(board: Board, build: TableBuild) -> bool:
    return board.side_of(build.owner) == board.side_of(board.to_move)


def _second_build(board: Board, targets: Mask) -> TableBuild | None:
    """Clause 11.2: a build that stops the mover from getting another with these targets."""
    for build in board.builds if board.rules.one_build else ():
        if build.owner == board.to_move and not build._cards & targets:
            return build
    return None
