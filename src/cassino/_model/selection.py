"""A player's half-made choice of cards, and what can come of it."""

from typing import NamedTuple

import attrs
from typing_extensions import final

from .._common import Immutable
from .cards import Card
from .cardset import CardSet
from .moves import KINDS, Move, as_kind
from .refusal import VAGUE, IllegalMoveError, Reason


class Refusal(NamedTuple):
    """An `IllegalMoveError` as a value."""

    message: str
    reason: Reason
    cards: CardSet
    value: int | None

    @staticmethod
    def of(error: IllegalMoveError) -> "Refusal":
        return Refusal(str(error), error.reason, error.cards, error.value)

    def as_error(self) -> IllegalMoveError:
        return IllegalMoveError(self.message, self.reason, cards=self.cards, value=self.value)


@final
@attrs.frozen(match_args=False)
class Selection(Immutable):
    """What can be done with one hand card and some table cards. Get one from :func:`select`."""

    card: Card
    """The chosen card from the hand."""
    targets: CardSet
    """The chosen table cards, with the whole of any build that they touch."""
    moves: tuple[Move, ...]
    """The legal moves of this card on exactly these targets."""
    addable: CardSet
    """Each further table or pile card that some legal move of this card takes with the targets."""
    _refusals: tuple[Refusal | None, ...] = attrs.field(repr=False)  # in the order of KINDS

    def why_not(self, kind: type[Move] | None = None) -> IllegalMoveError | None:
        """Explain why :attr:`moves` has no move of one kind, as for a disabled button.

        :param kind: :class:`Trail`, :class:`Capture` or :class:`Build`. Without one, explain why
            there is no move at all, by the kind that comes nearest to being legal.
        :returns: The error to show, or None if there is such a move.
        :raises TypeError: If ``kind`` is anything else.
        """
        refusal = self._nearest() if kind is None else self._refusals[KINDS.index(as_kind(kind))]
        return None if refusal is None else refusal.as_error()

    def _nearest(self) -> Refusal | None:
        trail, capture, build = self._refusals
        if trail is None or capture is None or build is None:
            return None
        if not self.targets:
            return trail
        is_nearer = capture.reason in VAGUE and build.reason not in (*VAGUE, Reason.BUILDING_OFF)
        return build if is_nearer else capture
