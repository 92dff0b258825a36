"""Chapter 5, and clause 15.2: building. `joining` has the builds of equal value."""

from collections.abc import Sequence

from .._common import Memo
from .._model.board import Board
from .._model.builds import TableBuild, in_order
from .._model.cards import Mask, cards_in, each_card
from .._model.errors import InvalidPositionError
from .._model.language import Message, msg
from .._model.moves import Build
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.values import HIGH_ACE, ValuedCard, ValueSet, values_in
from .._sums.partitions import Groups, Item, PartitionQuery, among_loose, at_least, items_of
from . import faces, joining, stealing
from .table import (
    MovePattern,
    about_build,
    as_item,
    builds_among,
    does_not_add_up,
    groups_of,
    is_group,
)


def needed_in_hand(rules: Rules, totals: ValueSet) -> list[Mask]:
    """For each card, the cards that could capture a build that it makes on a table with these sums.

    The card can build only if the hand holds one of them.
    """
    valuation, needed = rules._valuation, []
    may_need_no_other = rules.add_for_partner and rules.partnerships  # clause 11.4
    values, takers, made = None, 0, 0
    for card in valuation.cards:
        if card.table_set != values:  # the cards of a rank mostly count alike
            values = card.table_set
            made = _values_made(rules, card, totals) if rules.building and card.worth else 0
            made &= valuation.totals
            takers = valuation.takers_of_any[made]  # clause 6.1
        needed.append(takers | card.mask if made and may_need_no_other else takers & ~card.mask)
    return needed


def _values_made(rules: Rules, card: ValuedCard, totals: ValueSet) -> ValueSet:
    """The values that the card could build on a table with these sums.

    It adds to a sum; or it joins one as a group by itself, or together with a pile card.
    """
    joinable = at_least(card.worth) if rules.stealing else card.table_set
    made = (totals << card.worth) | (totals & joinable)
    return made | totals << HIGH_ACE if card.high_aces and card.worth == 1 else made


def patterns(
    board: Board, hand: Mask, card: ValuedCard, totals: ValueSet, takers: Mask
) -> list[MovePattern]:
    """Clauses 5.2 and 5.4: the card's builds. `takers` is the hand's part of `needed_in_hand`."""
    rules, valuation = board.rules, board.valuation
    announceable = 0
    if rules.add_for_partner and takers & card.mask:  # clause 11.4
        takers ^= card.mask
        announceable = joining.partners_values(board) & valuation.totals
    while takers:
        taker = valuation.cards[takers.bit_length() - 1]
        takers ^= taker.mask
        announceable |= taker.capture_set
    found = []
    for value in _each_value[announceable & _values_made(rules, card, totals)]:
        if board.builds:
            found += _among_builds(board, hand, card, value)
        else:
            found.append(_on_loose_cards[card][value])
    return found if rules.multiple_builds else [each.with_groups(Groups.ONE) for each in found]


_each_value = Memo(values_in)


def _among_builds(board: Board, hand: Mask, card: ValuedCard, value: int) -> list[MovePattern]:
    """The card's builds of one value, on a table that already has builds."""
    starts = []
    for build in board.builds:
        if build.value + card.worth <= value:
            starts += _raises(board, card, build, value)
    found = []
    for start in (*starts, _on_loose_cards[card][value].targets):
        for taken, optional in joining.ways(board, hand, card, value, start.taken):
            targets = start
            if optional or taken != start.taken:
                extras = tuple(map(as_item, optional))
                targets = PartitionQuery(value, start.high_aces, start.start, taken, extras)
            found.append(MovePattern(Build, card.card, targets))
    return found


def _raises(board: Board, card: ValuedCard, build: TableBuild, value: int) -> list[PartitionQuery]:
    """Clause 5.4, and `raise_with_loose`: the ways to start raising a build to this value."""
    made, found = build.value + card.worth, []
    if is_high := _raises_as_high_ace(card, build, value):
        found.append(PartitionQuery(value, True, value, build._cards))
    if made == value or board.rules.raise_with_loose:
        # A way in which the one other ace is high regroups into a way in which this one is.
        found.append(PartitionQuery(value, card.high_aces and not is_high, made, build._cards))
    return [] if not found or _bar_to_raising(board, build) else found


def _raises_as_high_ace(card: ValuedCard, build: TableBuild, value: int) -> bool:
    """Clause 15.1: whether the card is an ace that raises a build of 2 to 16."""
    return card.high_aces and card.worth == 1 and build.value + HIGH_ACE == value


@Memo
def _on_loose_cards(card: ValuedCard) -> Memo[int, MovePattern]:
    """The card's builds from loose cards alone, by their value."""
    return Memo(
        lambda value: MovePattern(Build, card.card, among_loose(value, card.high_aces, card.worth))
    )


def play(board: Board, move: Build, card: ValuedCard) -> Board:
    """Clause 5.1: the parts become one build, and whoever owned them is freed."""
    if not board.rules.building:
        raise refusal(Reason.BUILDING_OFF, msg("There are no builds in this game."))
    targets, value = move.targets.mask, move.value
    stolen = stealing.stolen_among(board, targets) if board.ordered_piles else 0
    groups = _check(board, card, targets, stolen, value)
    after = board.successor(move, groups)
    if not board.rules.multiple_builds and len(groups) > 1:  # clause 15.2
        message = msg("In this game a build is only one group, but these cards make several.")
        raise refusal(Reason.MULTIPLE_BUILDS_OFF, message, card.mask | targets, value)
    if stolen:
        stealing.lift(after, stolen)
    after.remove(targets)
    owner = joining.owner(board, targets, value) if board.builds else board.to_move
    build = TableBuild(value, owner, card.mask | targets, groups)
    after.builds = in_order([*after.builds, build]) if after.builds else (build,)
    return after


def _check(
    board: Board, card: ValuedCard, targets: Mask, stolen: Mask, value: int
) -> tuple[Mask, ...]:
    """The groups of a build, if the table allows it."""
    valuation = board.valuation
    builds, loose = builds_among(board, targets ^ stolen), targets & board.loose
    if (card.mask | targets) & valuation.faces:
        faces.check_build(board.rules, card.mask | targets, stolen, value)
        joining.check(board, targets, value)
        return (*each_card(targets & ~loose), *each_card(loose), card.mask)
    if not (valuation.can_be_captured(value) and valuation.takers[value] & valuation.numbers):
        if valuation.can_be_captured(value):
            message = msg("In this game no card could capture a sum of {value}.", value=value)
        else:
            message = msg("In this game no card could capture a build of {value}.", value=value)
        raise refusal(Reason.IMPOSSIBLE_VALUE, message, value=value)

    raised = build_raised(board, builds, value) if builds else None
    if raised is None:
        start = Item(card.worth, card.mask)
    else:
        start = Item(card.worth + raised.value, card.mask | raised._cards)
        if _raises_as_high_ace(card, raised, value):
            total = sum(item.worth for item in (start, *items_of(loose | stolen)))
            start = start._replace(worth=value) if total % value else start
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
        new = tuple(sorted(new, key=card.mask.__and__))  # the card goes on top
    if not board.builds:
        return new
    joining.check(board, targets, value)
    return (*[group for build in builds if build is not raised for group in build._groups], *new)


def build_raised(board: Board, builds: Sequence[TableBuild], value: int) -> TableBuild | None:
    """Clause 5.4: the build that a move raises, if any. It is the one below the value announced."""
    raised = None
    for build in builds:
        if build.value > value:
            places = {"old": build.value, "value": value}
            message = msg("A build of {old} cannot become part of a build of {value}.", **places)
            raise about_build(Reason.WRONG_BUILD_VALUE, message, build)
        if build.value < value:
            if raised is not None:
                message, both = msg("You can raise only one build at a time."), raised._cards
                raise refusal(Reason.RAISES_SEVERAL_BUILDS, message, both | build._cards)
            raised = build
    if raised is not None and (bar := _bar_to_raising(board, raised)):
        raise about_build(*bar, raised)
    return raised


def _check_short_raise(
    rules: Rules, card: ValuedCard, raised: TableBuild, loose: Mask, value: int, *, splits: bool
) -> None:
    """Clause 5.4, and `raise_with_loose`: check a raise that needs more than the played card."""
    if splits and not rules.raise_with_loose:
        message = msg("Loose cards cannot help to raise a build: only the card from your hand can.")
        raise refusal(Reason.RAISES_WITH_LOOSE, message, loose, value)
    if not splits and not (rules.raise_with_loose and loose):
        message = msg(
            "{card} on the build of {old} makes {total}, not {value}.",
            card=card.card,
            old=raised.value,
            total=card.worth + raised.value,
            value=value,
        )
        raise refusal(Reason.DOES_NOT_ADD_UP, message, card.mask | raised._cards, value)


def _bar_to_raising(board: Board, build: TableBuild) -> tuple[Reason, Message] | None:
    """Clauses 5.4 and 11.6, and `raise_own_build`: why the mover may not raise it, or None."""
    if build.is_multiple:
        message = msg(
            "The build of {value} has several groups, so it cannot be raised.", value=build.value
        )
        return Reason.RAISES_MULTIPLE_BUILD, message
    if not board.rules.raise_own_build and build.owner == board.to_move:
        return Reason.RAISES_OWN_BUILD, msg("In this game you cannot raise your own build.")
    if not board.rules.raise_partner_build and joining.is_partners(board, build):
        return Reason.RAISES_PARTNER_BUILD, msg(
            "In this game you cannot raise your partner's build."
        )
    return None


def makes_no_build(cards: Mask) -> IllegalMoveError:
    message = msg("{cards} make no build that a card could capture.", cards=cards_in(cards))
    return refusal(Reason.DOES_NOT_ADD_UP, message, cards)


def check_composed(rules: Rules, builds: Sequence[TableBuild]) -> None:
    """Refuse the builds of a composed position, unless play could have left them."""
    valuation = rules._valuation
    for build in builds:
        if not rules.building:
            raise InvalidPositionError(f"These rules have no builds, but the table has {build}.")
        takers = valuation.takers[build.value] if valuation.can_be_captured(build.value) else 0
        if strays := build._cards & valuation.faces & ~takers:
            raise InvalidPositionError(f"{build} holds {cards_in(strays)}, which has no value.")
        if not takers or (takers & valuation.faces and build._cards & ~takers):
            raise InvalidPositionError(f"No card in this game could capture {build}.")
        for group in build._groups:
            if not is_group(valuation, group, build.value):
                raise InvalidPositionError(
                    f"In {build}, the group '{cards_in(group)}' does not add up to {build.value}."
                )
        if len(build.cards) < 2:
            raise InvalidPositionError(f"{build} has one card, and a build needs at least two.")
        if build.is_multiple and not rules.multiple_builds:
            raise InvalidPositionError(f"Without multiple_builds, {build} has too many groups.")
        if rules.one_build and sum(other.owner == build.owner for other in builds) > 1:
            raise InvalidPositionError(f"With one_build, seat {build.owner} cannot own two builds.")
