"""The refusal of a move, and its reasons."""

import enum

from .cards import NO_CARDS, CardSet, CardsLike, Mask, cards_in
from .errors import CassinoError
from .language import Message


class Reason(enum.Enum):
    """Why a move was refused. Later releases may add members.

    Each member says what the :class:`IllegalMoveError` has as its ``cards`` and its ``value``.
    Where it does not, ``cards`` is empty and ``value`` is None.
    """

    GAME_OVER = "game_over"
    """The game has been won."""
    DEAL_OVER = "deal_over"
    """Every card has been played, and the next deal is due."""
    DEAL_NOT_OVER = "deal_not_over"
    """The next deal was asked for too early."""
    NOT_YOUR_TURN = "not_your_turn"
    """The view belongs to a seat that is not to move."""
    NOT_IN_HAND = "not_in_hand"
    """The seat to move does not hold the card. Who does hold it is not given away.
    ``cards`` is that card, or all four if only its rank was typed."""
    NOT_ON_TABLE = "not_on_table"
    """A target is not on the table, nor in a pile to steal from. ``cards`` has the missing
    targets. If only a rank was typed, it has the cards of that rank that are not there."""
    NO_TARGETS = "no_targets"
    """A capture or a build names no table card."""
    TRAIL_WITH_TARGETS = "trail_with_targets"
    """The card could be trailed, but table cards are selected. ``cards`` has the selected ones."""
    PART_OF_BUILD = "part_of_build"
    """The targets hold some of a build's cards, but not all.
    ``cards`` and ``value`` are that build's."""
    OWNER_CANNOT_TRAIL = "owner_cannot_trail"
    """The seat owns a build, so it may not trail. ``cards`` and ``value`` are that build's."""
    FACE_MISMATCH = "face_mismatch"
    """A face without a value pairs only with loose cards of its rank. ``cards`` is the face."""
    FACE_COUNT = "face_count"
    """The rules do not let a face take this many cards. ``cards`` is the face that is played."""
    WRONG_BUILD_VALUE = "wrong_build_value"
    """A build among the targets does not have the value that the move needs.
    ``cards`` and ``value`` are that build's."""
    DOES_NOT_ADD_UP = "does_not_add_up"
    """The move's cards do not split into groups of its value. ``cards`` has the cards that had to
    add up, and ``value`` is the sum that they had to make, or None if no value would do."""
    BUILDING_OFF = "building_off"
    """These rules have no builds."""
    FACE_IN_BUILD = "face_in_build"
    """A face without a value cannot be part of a build, or with ``face_builds`` only with faces of
    its rank. ``cards`` is the face."""
    IMPOSSIBLE_VALUE = "impossible_value"
    """No card in the pack could capture such a build. ``value`` is the value announced."""
    RAISES_SEVERAL_BUILDS = "raises_several_builds"
    """Only one build can be raised in a move. ``cards`` has the cards of two such builds."""
    RAISES_MULTIPLE_BUILD = "raises_multiple_build"
    """A build of several groups is never raised. ``cards`` and ``value`` are that build's."""
    RAISES_OWN_BUILD = "raises_own_build"
    """These rules do not let a seat raise its own build.
    ``cards`` and ``value`` are that build's."""
    RAISES_WITH_LOOSE = "raises_with_loose"
    """These rules do not let loose cards help to raise a build.
    ``cards`` has the loose targets, and ``value`` is the value announced."""
    MUST_MERGE_BUILDS = "must_merge_builds"
    """These rules make a build take in every other build of its value.
    ``cards`` and ``value`` are those of the builds that the move leaves apart."""
    NO_CARD_FOR_BUILD = "no_card_for_build"
    """The seat would hold no card to capture the build that it announces.
    ``value`` is the build's, and ``cards`` has every card of the pack that would capture it."""
    MUST_KEEP_CARD = "must_keep_card"
    """The seat would hold no card to capture a build that it already owns.
    ``value`` is the build's, and ``cards`` has every card of the pack that would capture it."""
    MUST_CAPTURE = "must_capture"
    """These rules do not let the card be trailed, since it can capture. ``cards`` is that card."""
    MUST_CAPTURE_MORE = "must_capture_more"
    """These rules do not let a capture leave so much behind. ``cards`` has the equal cards, or one
    group, that it also has to take, and ``value`` is the value at which it captures."""
    TOO_MANY_BUILDS = "too_many_builds"
    """These rules let a seat own only one build.
    ``cards`` and ``value`` are those of the build that it already owns."""
    ADDS_TO_OPPONENT = "adds_to_opponent"
    """These rules do not let a build take in another side's build of its value, and this one does
    or would have to. ``cards`` and ``value`` are those of the other side's build."""
    RAISES_PARTNER_BUILD = "raises_partner_build"
    """These rules do not let a seat raise its partner's build.
    ``cards`` and ``value`` are that build's."""
    OWN_PILE = "own_pile"
    """A side cannot steal from its own pile. ``cards`` has the targets that are in that pile."""
    COVERED = "covered"
    """A pile card is stolen only with all the cards on top of it.
    ``cards`` has the cards on top of it that the move leaves out."""
    NO_BASE = "no_base"
    """A move that steals needs a *base*: a build of its value, or a group of that value with a
    table card and no pile card. ``cards`` has the stolen cards. ``value`` is the move's value, or
    None if no table card is chosen."""
    PILE_CARDS_TOGETHER = "pile_cards_together"
    """The cards add up only with two pile cards in one group.
    ``cards`` has the stolen cards, and ``value`` is the move's value."""
    RAISES_WITH_PILE_CARD = "raises_with_pile_card"
    """A pile card cannot help to raise a build.
    ``cards`` has the stolen cards, and ``value`` is the move's value."""
    MULTIPLE_BUILDS_OFF = "multiple_builds_off"
    """These rules let a build have only one group.
    ``cards`` and ``value`` are those of the build that the move would make."""


# These say only that the value does not fit. Any other reason is more use to a player.
VAGUE = (Reason.DOES_NOT_ADD_UP, Reason.WRONG_BUILD_VALUE)


class IllegalMoveError(CassinoError):
    """A move is not legal, or a new deal is not due. The message is fit to show a player.

    :param message: The cause, in words fit to show a player.
    :param reason: The cause, for a program.
    :param cards: The cards that the message is about.
    :param value: The value that the message is about.

    >>> try:
    ...     apply(position(["9H", "2C"], "4C"), "9H x 4C")
    ... except IllegalMoveError as error:
    ...     print(error.reason, error.cards, error.value)
    Reason.DOES_NOT_ADD_UP 4C 9
    """

    reason: Reason
    """The cause, for a program to tell refusals apart."""
    cards: CardSet
    """The cards that the message is about. :class:`Reason` says which they are."""
    value: int | None
    """The value that the message is about, or None."""

    def __init__(
        self, message: str, reason: Reason, *, cards: CardsLike = NO_CARDS, value: int | None = None
    ) -> None:
        super().__init__(message)
        self._message: Message | str = message  # so that it can be said again in another language
        self.reason = reason
        self.cards = cards if isinstance(cards, CardSet) else CardSet(cards)
        self.value = value

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason), self.__dict__


def refusal(
    reason: Reason, message: Message, cards: Mask = 0, value: int | None = None
) -> IllegalMoveError:
    """Make the error for an illegal move. It must not give away a hidden card."""
    error = IllegalMoveError(str(message), reason, cards=cards_in(cards), value=value)
    error._message = message
    return error


def reworded(error: IllegalMoveError, message: Message) -> IllegalMoveError:
    """The same refusal with another message."""
    return refusal(error.reason, message, error.cards.mask, error.value)
