"""Chapter 4: capturing."""

from collections.abc import Iterator

from .._common import Memo
from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import ALL_CARDS, Card, Mask, cards_in, each_card
from .._model.language import msg, sentences
from .._model.moves import Capture, Move, capture_of
from .._model.refusals import VAGUE, IllegalMoveError, Reason, reworded
from .._model.rules import Rules
from .._model.values import ValuedCard, ValueSet
from .._sums.partitions import Item, PartitionQuery, among_loose
from . import duty, faces, must_capture, stealing
from .table import (
    MovePattern,
    about_build,
    as_item,
    builds_among,
    captures_only_high,
    does_not_add_up,
    groups_of,
    some_group,
)

_FIVE_OF_SPADES = Card.parse("5S")


def needed_on_table(rules: Rules, card: ValuedCard) -> Mask:
    """The cards that this one could take without a sum: as a face, or by `clearing`."""
    if _clears(rules, card):
        return ALL_CARDS
    return 0 if card.worth else card.same_rank


def clearing(board: Board, card: ValuedCard) -> list[Move]:
    """Clause 11.1: the five of spades' capture of the whole table, unless it is an ordinary one."""
    table = board.table
    is_new = _takes_all_with_five(board, card, table) and not _is_ordinary(board, card, table)
    return [capture_of(card.card, table)] if is_new else []


def needed_totals(card: ValuedCard) -> ValueSet:
    """The sums that this card captures. It has no `patterns` unless the table makes one of them."""
    return card.capture_set


def patterns(board: Board, hand: Mask, card: ValuedCard) -> list[MovePattern]:
    """Clause 4.1: a card takes any builds of its value, and any groups of it."""
    for build in board.builds:
        if build.value in card.capture_values or board.rules.builds_in_sums:
            found = _among_builds(board, hand, card)
            break
    else:  # a card that can take no build is not being kept for one
        found = of_loose_cards[card]
    if board.rules.must_capture is not must_capture.NO:
        return must_capture.narrowed(board, card, found)
    return found


@Memo
def of_loose_cards(card: ValuedCard) -> list[MovePattern]:
    """The card's captures on a table where it can take no build."""
    queries = [among_loose(card.highest_value, card.high_aces)]
    if low := _own_low_value(card):
        queries.append(PartitionQuery(low, card.high_aces, not_at=card.highest_value))
    return [MovePattern(Capture, card.card, query) for query in queries]


def _own_low_value(card: ValuedCard) -> int:
    """Clause 15.1: the low value of 2S or TD, where it captures at two values; otherwise 0.

    An ace's is not needed: it takes at 14 all that it could at 1, but for a build.
    """
    return card.worth if len(card.capture_values) > 1 and card.worth > 1 else 0


def _among_builds(board: Board, hand: Mask, card: ValuedCard) -> list[MovePattern]:
    found = []
    for value in reversed(card.capture_values):
        builds = _open_builds(board, value)
        if (owed := _owed(board, hand, card, builds)) is None:
            continue
        if value != card.highest_value:
            for query in _only_low(board.rules, card, builds, owed):
                found.append(MovePattern(Capture, card.card, query))
        else:
            found.append(MovePattern(Capture, card.card, _query(card, value, builds, owed)))
    return found


def _owed(board: Board, hand: Mask, card: ValuedCard, builds: list[TableBuild]) -> Mask | None:
    """Clause 6.1: the mover's own builds that this card must take, as it is the last card for them.

    It is None if the card cannot be played even so. `builds` are those that it can take.
    """
    if duty.can_keep(board, hand, card):
        return 0
    for value in reversed(card.capture_values):
        own = 0
        for build in builds:
            if build.value == value and build.owner == board.to_move:
                own |= build._cards
        if own and duty.can_keep(board, hand, card, gone=own):
            return own
    return None


def _query(card: ValuedCard, value: int, builds: list[TableBuild], owed: Mask) -> PartitionQuery:
    taken, extras = 0, []
    for build in builds:
        if build.value == value and build._cards & owed:
            taken |= build._cards
        else:
            extras.append(as_item(build))
    return PartitionQuery(value, card.high_aces, 0, taken, tuple(extras), owed ^ taken)


def _only_low(
    rules: Rules, card: ValuedCard, builds: list[TableBuild], owed: Mask
) -> Iterator[PartitionQuery]:
    """Clause 15.1: the captures that are legal at a card's low value, but not at its high one.

    Either they have a build that is out of reach at the high value, or their sums fail there.
    """
    low, high = card.capture_values
    for first in [build for build in builds if not _can_take(rules, build, high)]:
        yield _query(card, low, builds, owed | first._cards)
        if first._cards & owed:
            return
        builds = [build for build in builds if build is not first]
    if _own_low_value(card):
        extras = tuple(map(as_item, builds))
        yield PartitionQuery(low, card.high_aces, extras=extras, compulsory=owed, not_at=high)


def some_capture(board: Board, card: ValuedCard) -> Mask:
    """Something that the card could capture from the table; 0 if there is nothing."""
    if not card.worth:
        return board.table & card.same_rank
    for value in card.capture_values:
        builds = [*map(as_item, _open_builds(board, value))]
        if group := some_group(board.valuation, board.loose, builds, value):
            return group
    return board.table if _takes_all_with_five(board, card, board.table) else 0


def play(board: Board, move: Capture, card: ValuedCard, is_legal: bool = False) -> Board:
    """Clauses 4.4 and 4.5, and `last_round_sweeps`. A move that `is_legal` is not checked again."""
    targets = move.targets.mask
    after = board.successor(move, _groups if is_legal else _groups(board, move))
    if board.ordered_piles:
        stealing.lift(after, targets & sum(board.piles))
        stealing.stack(after, board.to_move, targets, card.mask)
    after.remove(targets)
    after.last_capturer = board.to_move
    after.add_to_pile(board.to_move, card.mask | targets)
    cleared = not (after.loose or after.builds)
    if cleared and (board.stock_size or board.rules.scoring.last_round_sweeps):
        after.add_sweep(board.to_move)
    return after


def _groups(board: Board, move: Move) -> tuple[Mask, ...]:
    """The groups of a capture, if the table and the piles allow it."""
    card, targets = board.valuation.cards[move.card.index], move.targets.mask
    stolen = stealing.stolen_among(board, targets) if board.ordered_piles else 0
    try:
        return _check(board, card, targets, stolen)
    except IllegalMoveError as error:
        return _check_special(board, card, targets, stolen, error)


def _check(
    board: Board, card: ValuedCard, targets: Mask, stolen: Mask = 0, at_other_value: bool = False
) -> tuple[Mask, ...]:
    """Clauses 4.1 to 4.3: the groups of a capture, if the table allows it."""
    builds = builds_among(board, targets ^ stolen)
    if not card.worth:
        if stolen:  # clause 14.6
            raise faces.cannot_steal(card.card)
        return faces.check_capture(board, card, targets)
    if unvalued := targets & board.valuation.faces:
        raise (faces.cannot_steal if unvalued & stolen else faces.mismatch)(max(cards_in(unvalued)))

    value = _value_played(card, builds) if builds else card.highest_value
    if at_other_value:
        value = sum(card.capture_values) - value
    loose = targets & board.loose
    whole: tuple[Mask, ...] = ()
    summed: list[Item] = []
    for build in builds:
        if not _can_take(board.rules, build, value):
            raise _wrong_value(board.rules, card, value, build)
        if build.value == value:
            whole += build._groups
        else:
            summed.append(as_item(build))
    if stolen:
        return whole + stealing.groups(
            board, loose, summed, stolen, value, has_base=bool(whole), taker=card.card
        )
    rest = groups_of(board.valuation, loose, summed, value)
    if rest is None:
        cards = loose + sum(item.cards for item in summed)
        raise does_not_add_up(board.valuation, cards, value, card.card)
    if board.rules.must_capture is not must_capture.NO:
        must_capture.check_capture(board, card, targets, value, _open_builds(board, value))
    return whole + rest


def _check_special(
    board: Board, card: ValuedCard, targets: Mask, stolen: Mask, error: IllegalMoveError
) -> tuple[Mask, ...]:
    """Clauses 11.1 and 15.1: try a card's second way to capture, after `_check` has refused."""
    if _takes_all_with_five(board, card, targets):
        return (*(build._cards for build in board.builds), *each_card(board.loose))
    if _own_low_value(card):
        try:
            return _check(board, card, targets, stolen, at_other_value=True)
        except IllegalMoveError as other:
            error = other if error.reason in VAGUE and other.reason not in VAGUE else error
    raise _with_special_rule(board, card, error) from None


def _takes_all_with_five(board: Board, card: ValuedCard, targets: Mask) -> bool:
    """Clause 11.1: whether this is the five of spades taking the whole table."""
    return _clears(board.rules, card) and 0 < targets == board.table


def _clears(rules: Rules, card: ValuedCard) -> bool:
    return rules.five_clears and card.card is _FIVE_OF_SPADES


def _is_ordinary(board: Board, card: ValuedCard, targets: Mask) -> bool:
    try:
        _check(board, card, targets)
    except IllegalMoveError:
        return False
    return True


def _open_builds(board: Board, value: int) -> list[TableBuild]:
    """The builds that a capture at this value could take."""
    return [build for build in board.builds if _can_take(board.rules, build, value)]


def _value_played(card: ValuedCard, builds: tuple[TableBuild, ...]) -> int:
    """The value at which a card takes these builds.

    Clause 10.4: a Royal ace takes at 14 whatever it could take at 1, but for a build of 1.
    """
    lowest = card.capture_values[0]
    return lowest if builds[0].value == lowest else card.highest_value


def _can_take(rules: Rules, build: TableBuild, value: int) -> bool:
    """Clause 4.2, and `builds_in_sums`: whether a capture at this value can take the build."""
    return build.value == value or (
        rules.builds_in_sums and build.value < value and not build.is_multiple
    )


def _with_special_rule(board: Board, card: ValuedCard, error: IllegalMoveError) -> IllegalMoveError:
    """The refusal, with what is special about the card, which the player may not know."""
    said = {"card": card.card, "low": card.worth, "value": card.highest_value}
    if _clears(board.rules, card) and error.reason in (*VAGUE, Reason.FACE_MISMATCH):
        rule = msg("{card} may also take the whole table, but only all of it.", **said)
    elif captures_only_high(card) and error.reason is Reason.DOES_NOT_ADD_UP:
        rule = msg("In this game {card} captures only as {value}.", **said)
    elif _own_low_value(card) and error.reason is Reason.DOES_NOT_ADD_UP:
        rule = msg("{card} may also capture as {low}, but that does not fit either.", **said)
    else:
        return error
    return reworded(error, sentences(error._message, rule))


def _wrong_value(rules: Rules, card: ValuedCard, value: int, build: TableBuild) -> IllegalMoveError:
    said = {"card": card.card, "value": value, "other": build.value}
    if build.value in card.capture_values:
        message = msg(
            "{card} has one value in a move: it cannot be both {value} and {other}.", **said
        )
    else:
        message = msg("{card} captures as {value}, so it cannot take the build of {other}.", **said)
        if build.value < value and rules.builds_in_sums:
            message = sentences(message, msg("A build of several groups is never part of a sum."))
        elif build.value < value:
            message = sentences(message, msg("A build is never part of a sum."))
    return about_build(Reason.WRONG_BUILD_VALUE, message, build)
