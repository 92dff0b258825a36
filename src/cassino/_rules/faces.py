"""Clauses 4.3 and 15.3: faces without a value, which go by their rank and need no sums."""

from functools import cache
from itertools import combinations

from .._model.board import Board
from .._model.cards import Card, Mask, cards_in, each_card, mask_of, rank_mask
from .._model.description import FACE_COUNTS
from .._model.language import msg
from .._model.moves import Move, build_of, capture_of
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._model.rules import Rules
from .._model.switches import FaceCapture
from .._model.values import ValuedCard
from . import duty, joining


def moves(board: Board, hand: Mask, face: ValuedCard) -> list[Move]:
    """The captures and builds of a face."""
    found = _of_loose_cards(face, board.loose & face.same_rank, board.rules.faces)
    if not board.rules.face_builds:
        return found
    if built := board.table & face.same_rank & ~board.loose:
        plain = found if duty.can_keep(board, hand, face) else []
        found = plain + _with_build(face, built, found)
    return found + _builds(board, hand, face)


@cache
def _of_loose_cards(face: ValuedCard, alike: Mask, faces: FaceCapture) -> list[Move]:
    """Clause 4.3: a face's captures of the loose cards of its rank."""
    return [
        capture_of(face.card, sum(taken))
        for count in (_counts(faces, alike.bit_count()) if alike else ())
        for taken in combinations(each_card(alike), count)
    ]


def _with_build(face: ValuedCard, built: Mask, of_loose: list[Move]) -> list[Move]:
    """Clause 15.3: a face's captures of a build of its rank, with or without loose cards."""
    loose = 0, *(move.targets.mask for move in of_loose)
    return [capture_of(face.card, built | cards) for cards in loose]


def _builds(board: Board, hand: Mask, card: ValuedCard) -> list[Move]:
    """Clause 15.3: a face's builds."""
    if not (board.rules.building and board.rules.multiple_builds):
        return []
    value, loose = card.card.rank.value, each_card(board.loose & card.same_rank)
    found: list[Move] = []
    for taken, optional in joining.ways(board, hand, card, value, 0):
        parts = [*loose, *(build._cards for build in optional)]
        for count in range(0 if taken else 1, len(parts) + 1):
            ways = combinations(parts, count)
            found += [build_of(card.card, taken | sum(way), value) for way in ways]
    return found


def check_capture(board: Board, face: ValuedCard, targets: Mask) -> tuple[Mask, ...]:
    """Clauses 4.3 and 15.3: the groups of a face's capture, if it is legal."""
    if targets & ~face.same_rank:
        raise mismatch(face.card)
    alike = board.loose & face.same_rank
    if targets == alike and alike.bit_count() == 1:
        return (targets,)
    loose = (targets & alike).bit_count()
    if loose and loose not in _counts(board.rules.faces, alike.bit_count()):
        raise refusal(Reason.FACE_COUNT, FACE_COUNTS[board.rules.faces], face.mask)
    return tuple(each_card(targets))


def check_build(rules: Rules, cards: Mask, stolen: Mask, value: int) -> None:
    """Clauses 5.1, 14.6 and 15.3: check a build that would have a face without a value."""
    face = max(cards_in(cards & rules._valuation.faces))
    said = {"card": face, "needed": face.rank.value, "value": value}
    if not rules.face_builds:
        message = msg("{card} has no value, so it cannot be part of a build.", **said)
        raise refusal(Reason.FACE_IN_BUILD, message, mask_of([face]))
    if stolen or cards & ~rank_mask(face.rank.value):
        message = msg(
            "{card} has no value, so it is built only with table cards of its rank.", **said
        )
        raise refusal(Reason.FACE_IN_BUILD, message, mask_of([face]))
    if value != face.rank.value:
        message = msg("A build with {card} is announced as {needed}, not {value}.", **said)
        raise refusal(Reason.DOES_NOT_ADD_UP, message, cards, value)


def _counts(faces: FaceCapture, there: int) -> tuple[int, ...]:
    """Clause 4.3, and `faces`: how many a face may take, when so many of its rank are loose."""
    if faces is FaceCapture.ONE:
        return (1,)
    if faces is FaceCapture.ALL:
        return (there,)
    return (1, 3) if faces is FaceCapture.ONE_OR_THREE else (1, 2, 3)


def mismatch(face: Card) -> IllegalMoveError:
    message = msg(
        "{card} has no value: it only takes, and is only taken by, a card of its own rank.",
        card=face,
    )
    return refusal(Reason.FACE_MISMATCH, message, mask_of([face]))


def cannot_steal(face: Card) -> IllegalMoveError:
    message = msg("{card} has no value: it steals nothing, and is never stolen.", card=face)
    return refusal(Reason.FACE_MISMATCH, message, mask_of([face]))
