"""Chapter 2: what lies on the table, and its groups. `_model.values` has what each card counts."""

from collections.abc import Sequence

from .._model.board import Board
from .._model.builds import TableBuild, builds_touched
from .._model.cardset import Mask, cards_in
from .._model.refusal import IllegalMoveError, Reason, refusal
from .._model.values import Valuation
from .._sums.items import Item
from .._sums.splitting import find_group, split


def groups_of(
    valuation: Valuation, loose: Mask, others: Sequence[Item], value: int
) -> tuple[Mask, ...] | None:
    """Clause 2.2: one way to split these into groups of the value, or None."""
    return split(loose, others, value, value == valuation.lone_ace)


def some_group(valuation: Valuation, loose: Mask, others: Sequence[Item], value: int) -> Mask:
    """Clause 2.2: one group of the value among these, or 0 if there is none."""
    return find_group(loose & ~valuation.faces, others, value, value == valuation.lone_ace)


def as_item(build: TableBuild) -> Item:
    return Item(build.value, build._cards)


def builds_among(board: Board, targets: Mask) -> tuple[TableBuild, ...]:
    """Clauses 4.1, 4.2 and 5.1: a move touches some loose cards and whole builds, and no more."""
    if not targets:
        raise refusal(Reason.NO_TARGETS, "Choose at least one card on the table.")
    if not targets & ~board.loose:
        return ()
    if strays := targets & ~board.table:
        verb = "is" if strays.bit_count() == 1 else "are"
        raise refusal(Reason.NOT_ON_TABLE, f"{cards_in(strays)} {verb} not on the table.", strays)
    touched = builds_touched(board.builds, targets)
    for build in touched:
        if build._cards & ~targets:
            message = f"The build of {build.value} stays whole: use all of {build.cards}, or none."
            raise about_build(Reason.PART_OF_BUILD, message, build)
    return touched


def about_build(reason: Reason, message: str, build: TableBuild) -> IllegalMoveError:
    return refusal(reason, message, build._cards, build.value)


def does_not_add_up(cards: Mask, value: int) -> IllegalMoveError:
    message = f"{cards_in(cards)} cannot be split into groups that each add up to {value}."
    return refusal(Reason.DOES_NOT_ADD_UP, message, cards, value)
