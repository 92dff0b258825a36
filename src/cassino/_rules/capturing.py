"""Chapter 4: capturing."""

from itertools import combinations

from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import Card
from .._model.cardset import ACES, Mask, cards_in, each_card, mask_of
from .._model.faces import FACE_COUNT_WORDS, FaceCapture
from .._model.moves import Capture, Move, capture_of
from .._model.refusal import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.values import ValuedCard
from .._sums.choice import Choice
from .._sums.items import Item
from . import duty, must_capture
from .pattern import MovePattern
from .table import about_build, as_item, builds_among, does_not_add_up, groups_of, some_group

_FIVE_OF_SPADES = Card.parse("5S")


def moves(board: Board, cards: list[ValuedCard]) -> list[Move]:
    """The captures that need no sums. Clause 4.3: a face takes loose cards of its rank."""
    found: list[Move] = []
    for card in cards:
        if not card.worth and (alike := board.loose & card.same_rank):
            for count in _face_counts(board.rules, alike.bit_count()):
                for taken in combinations(each_card(alike), count):
                    found.append(capture_of(card.card, sum(taken)))
    if board.rules.five_clears:
        for card in cards:
            if _clears(board, card, board.table):
                found.append(capture_of(card.card, board.table))
    return found


def patterns(
    board: Board, hand: Mask, cards: list[ValuedCard], loose_totals: frozenset[int]
) -> list[MovePattern]:
    """Clause 4.1: a card takes any builds of its value, and any groups of it."""
    found = []
    for card in cards:
        for value in card.capture_values:
            taken, extras = _builds_open(board, hand, card, value) if board.builds else (0, ())
            if taken is None or (value != card.highest_value and not taken):
                continue
            lone_aces = value == board.valuation.lone_ace and board.loose & ACES
            if value in loose_totals or taken or extras or lone_aces:
                targets = Choice(value, 0, taken, extras)
                if board.rules.must_capture is not must_capture.NO:
                    must_capture.narrow(board, card, targets)
                found.append(MovePattern(Capture, card.card, targets))
    return found


def _builds_open(
    board: Board, hand: Mask, card: ValuedCard, value: int
) -> tuple[Mask | None, tuple[Item, ...]]:
    """The builds that a capture at this value must take, or None if none will do; and may take."""
    taken, extras = 0, []
    for build in board.builds:
        if build.value == value and (
            value != card.highest_value  # see _value_played; there is one such build at most
            or (build.owner == board.to_move and not duty.can_keep(board, hand, card))
        ):
            taken |= build._cards
        elif _can_take(board.rules, build, value):
            extras.append(as_item(build))
    if not duty.can_keep(board, hand, card, gone=taken):
        return None, ()
    return taken, tuple(extras)


def can_capture(board: Board, card: ValuedCard) -> bool:
    """Whether the card has any capture."""
    if not card.worth:
        return bool(board.loose & card.same_rank)
    return _clears(board, card, board.table) or any(
        some_group(board.valuation, board.loose, _within_reach(board, value), value)
        for value in card.capture_values
    )


def check(board: Board, card: ValuedCard, targets: Mask) -> tuple[Mask, ...]:
    """The groups of a capture, if the table allows it."""
    if board.rules.five_clears and _clears(board, card, targets):
        return (*(build._cards for build in board.builds), *each_card(board.loose))
    return _check_by_value(board, card, targets)


def _check_by_value(board: Board, card: ValuedCard, targets: Mask) -> tuple[Mask, ...]:
    """Clauses 4.1 and 4.2."""
    builds = builds_among(board, targets)
    if not card.worth:
        return _check_face(board, card, targets)
    loose = targets & board.loose
    if faces := loose & board.valuation.faces:
        raise _face_mismatch(max(cards_in(faces)))

    value = _value_played(card, builds)
    whole: tuple[Mask, ...] = ()
    summed = []
    for build in builds:
        if not _can_take(board.rules, build, value):
            raise _wrong_value(board.rules, card, value, build)
        if build.value == value:
            whole += build._groups
        else:
            summed.append(as_item(build))
    rest = groups_of(board.valuation, loose, summed, value)
    if rest is None:
        raise does_not_add_up(loose + sum(item.cards for item in summed), value)
    if board.rules.must_capture is not must_capture.NO:
        must_capture.check_capture(board, card, targets, value, _within_reach(board, value))
    return whole + rest


def _check_face(board: Board, face: ValuedCard, targets: Mask) -> tuple[Mask, ...]:
    """Clause 4.3."""
    alike = board.loose & face.same_rank
    if targets & ~alike:
        raise _face_mismatch(face.card)
    if targets.bit_count() not in _face_counts(board.rules, alike.bit_count()):
        rank, count = face.card.rank.name.lower(), FACE_COUNT_WORDS[board.rules.faces]
        raise refusal(Reason.FACE_COUNT, f"A {rank} takes {count} of its rank.", face.mask)
    return tuple(each_card(targets))


def play(board: Board, card: ValuedCard, targets: Mask) -> None:
    """Clauses 4.4 and 4.5, and `last_round_sweeps`."""
    board.remove(targets)
    board.last_capturer = board.to_move
    side = board.side_of(board.to_move)
    board.piles = added(board.piles, side, card.mask | targets)
    cleared = not (board.loose or board.builds)
    if cleared and (board.stock_size or board.rules.scoring.last_round_sweeps):
        board.sweeps = added(board.sweeps, side, 1)


def added(tallies: tuple[int, ...], side: int, gain: int) -> tuple[int, ...]:
    changed = [*tallies]
    changed[side] += gain
    return tuple(changed)


def _clears(board: Board, card: ValuedCard, targets: Mask) -> bool:
    """Clause 11.1: whether this takes the whole table, and could not as an ordinary five."""
    if board.rules.five_clears and card.card is _FIVE_OF_SPADES and 0 < targets == board.table:
        try:
            _check_by_value(board, card, targets)
        except IllegalMoveError:
            return True
    return False


def _within_reach(board: Board, value: int) -> list[Item]:
    return [as_item(build) for build in board.builds if _can_take(board.rules, build, value)]


def _value_played(card: ValuedCard, builds: tuple[TableBuild, ...]) -> int:
    """Clause 10.4: a Royal ace takes at 14 whatever it could take at 1, but for a build of 1."""
    lowest = card.capture_values[0]
    return lowest if builds and builds[0].value == lowest else card.highest_value


def _can_take(rules: Rules, build: TableBuild, value: int) -> bool:
    """Clause 4.2, and `builds_in_sums`."""
    return build.value == value or (
        rules.builds_in_sums and build.value < value and not build.is_multiple
    )


def _face_counts(rules: Rules, there: int) -> tuple[int, ...]:
    """Clause 4.3, and `faces`: how many a face may take, when so many of its rank are loose."""
    if there == 1 or rules.faces is FaceCapture.ONE:
        return (1,)
    if rules.faces is FaceCapture.ALL:
        return (there,)
    return (1, 3) if rules.faces is FaceCapture.ONE_OR_THREE else (1, 2, 3)


def _face_mismatch(face: Card) -> IllegalMoveError:
    rank = face.rank.name.lower()
    message = f"A {rank} has no value: it only takes, and is only taken by, another {rank}."
    return refusal(Reason.FACE_MISMATCH, message, mask_of([face]))


def _wrong_value(rules: Rules, card: ValuedCard, value: int, build: TableBuild) -> IllegalMoveError:
    name = card.card
    if build.value in card.capture_values:
        message = f"{name} has one value in a move: it cannot be both {value} and {build.value}."
    else:
        message = f"{name} captures as {value}, so it cannot take the build of {build.value}."
        if build.value < value:
            which = "A multiple build" if rules.builds_in_sums else "A build"
            message += f" {which} is never part of a sum."
    return about_build(Reason.WRONG_BUILD_VALUE, message, build)
