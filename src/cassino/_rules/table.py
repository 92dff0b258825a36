"""Chapter 2: what lies on the table, and its groups. `_model.values` has what each card counts."""

from collections.abc import Sequence

import attrs

from .._model.board import Board
from .._model.builds import TableBuild, builds_touched, on_table
from .._model.cards import ACES, Card, Mask, cards_in
from .._model.language import Message, msg, plural_msg, sentences
from .._model.moves import Build, Capture, Move, build_of, capture_of
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.values import Valuation, ValuedCard, ValueSet
from .._sums.listing import SubsetSums, subset_sums
from .._sums.partitions import (
    ACE_GAIN,
    NO_HIGHER,
    NO_ITEMS,
    UP_TO,
    Groups,
    Item,
    PartitionQuery,
    items_of,
)
from .._sums.splitting import find_group, split


@attrs.define(eq=False, weakref_slot=False)
class MovePattern:
    """All the captures, or all the builds, of one card at one value.

    It stands for a move for each solution of `targets`. No move may belong to two patterns.
    """

    kind: type[Capture] | type[Build]
    card: Card
    targets: PartitionQuery

    def move(self, targets: Mask) -> Move:
        if self.kind is Build:
            return build_of(self.card, targets, self.targets.value)
        return capture_of(self.card, targets)

    def with_groups(self, groups: Groups) -> "MovePattern":
        return MovePattern(self.kind, self.card, attrs.evolve(self.targets, shape=groups))


def reachable_sums(board: Board, hand: Mask) -> tuple[Mask, SubsetSums, ValueSet]:
    """Clause 2.2: the loose cards that could be in a group, their sums, and the table's totals.

    By clauses 4.1, 6.1 and 11.4, a move's value is that of a card in the hand or of a build.
    """
    loose, valuation = board.loose, board.valuation
    if not (valuation.promoted and hand & valuation.promoted):
        reach = NO_HIGHER[(hand & valuation.numbers).bit_length()]
        loose &= reach | UP_TO[board.builds[-1].value] if board.builds else reach
    sums = subset_sums(loose)
    totals = sums.totals
    if board.builds:
        for build in board.builds:
            totals |= totals << build.value
    if valuation.high_aces and loose & ACES:
        totals |= (totals ^ NO_ITEMS) << ACE_GAIN
    return loose, sums, totals & valuation.totals


def groups_of(
    valuation: Valuation, loose: Mask, others: Sequence[Item], value: int
) -> tuple[Mask, ...] | None:
    """Clause 2.2: one way to split these into groups of the value, or None.

    Of the high values of clause 15.1, only an ace's is ever needed in a group. 2S is on the table
    only when nobody can capture a 15, and TD a 16; and 2S as 15 with an ace is 2 with an ace as 14.
    """
    return split(loose, others, value, valuation.high_aces)


def is_group(valuation: Valuation, cards: Mask, value: int) -> bool:
    return groups_of(valuation, cards, (), value) == (cards,)


def some_group(valuation: Valuation, loose: Mask, others: Sequence[Item], value: int) -> Mask:
    """Clause 2.2: one group of the value among these, or 0 if there is none."""
    cards = items_of(loose & ~valuation.faces & UP_TO[value])
    return find_group((*others, *reversed(cards)), value, valuation.high_aces)


def as_item(build: TableBuild) -> Item:
    return Item(build.value, build._cards)


def builds_among(board: Board, targets: Mask) -> tuple[TableBuild, ...]:
    """Clauses 4.1, 4.2 and 5.1: the builds among a move's targets.

    It refuses targets that are anything but loose cards and whole builds.
    """
    if not targets:
        raise refusal(Reason.NO_TARGETS, msg("Choose at least one card on the table."))
    if targets & board.loose == targets:
        return ()
    touched = builds_touched(board.builds, targets)
    if strays := cards_in(targets & ~on_table(board.loose, touched)):
        message = plural_msg(
            "{cards} is not on the table.",
            "{cards} are not on the table.",
            len(strays),
            cards=strays,
        )
        raise refusal(Reason.NOT_ON_TABLE, message, strays.mask)
    for build in touched:
        if build._cards & ~targets:
            message = msg(
                "The build of {value} stays whole: use all of {cards}, or none.",
                value=build.value,
                cards=build.cards,
            )
            raise about_build(Reason.PART_OF_BUILD, message, build)
    return touched


def about_build(reason: Reason, message: Message, build: TableBuild) -> IllegalMoveError:
    return refusal(reason, message, build._cards, build.value)


def does_not_add_up(
    valuation: Valuation, cards: Mask, value: int, taker: Card | None = None
) -> IllegalMoveError:
    """The refusal for cards that make no groups of the value. A capture names its `taker`."""
    valued = valuation.cards_of(cards)
    highest, total = valued[-1], sum(card.worth for card in valued)
    said = {"cards": cards_in(cards), "value": value, "total": total}
    if taker and (len(valued) == 1 or highest.worth > value):
        places = {"card": taker, "value": value, "target": highest.card}
        parts = [
            msg(
                "{card} cannot take {target}: it takes only cards that add up to {value}.", **places
            )
        ]
    elif highest.worth > value:
        parts = [msg("{card} is too high for a build of {value}.", card=highest.card, value=value)]
    elif total < 2 * value and all(len(card.table_values) == 1 for card in valued):
        parts = [msg("{cards} add up to {total}, not {value}.", **said)]
    else:
        parts = [msg("{cards} do not make groups that each add up to {value}.", **said)]
    for card in valued:
        if captures_only_high(card) and card.highest_value <= value:  # so it may have misled
            places = {"card": card.card, "value": card.worth}
            parts.append(msg("On the table or in a build, {card} counts only {value}.", **places))
    return refusal(Reason.DOES_NOT_ADD_UP, sentences(*parts), cards, value)


def captures_only_high(card: ValuedCard) -> bool:
    """Whether it is one of the Nordic cards that never capture at their own number."""
    return bool(card.worth) and card.worth not in card.capture_values
