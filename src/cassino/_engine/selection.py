"""Guiding a player's clicks: what can come of a half-made choice of cards."""

from collections.abc import Mapping
from itertools import chain, filterfalse

import attrs
from typing_extensions import final

from .._common import Immutable, Memo
from .._model.board import Board
from .._model.builds import builds_touched, on_table, whole_builds
from .._model.cards import BIT_OF, Card, CardLike, CardSet, CardsLike, as_card, as_mask, cards_in
from .._model.language import Message, in_english, msg
from .._model.moves import KINDS, Move, Trail, as_kind, build_of, capture_of
from .._model.refusals import VAGUE, IllegalMoveError, Reason, refusal
from .._rules import building
from .._rules.table import as_item, groups_of
from .._sums.partitions import Item
from .check import refusal_of
from .movegen import MoveFilter, find_moves
from .state import GameState, as_playable
from .views import PlayerView


@attrs.frozen
class Refusal(Immutable):
    """An `IllegalMoveError` as a value, in no language yet. One that was loaded has only text."""

    message: Message | str = attrs.field(eq=in_english)
    reason: Reason
    cards: CardSet
    value: int | None

    @staticmethod
    def of(error: IllegalMoveError) -> "Refusal":
        return Refusal(error._message, error.reason, error.cards, error.value)

    def as_error(self) -> IllegalMoveError:
        return IllegalMoveError(str(self.message), self.reason, cards=self.cards, value=self.value)


@final
@attrs.frozen(match_args=False)
class Selection(Immutable):
    """What can be done with one hand card and some table cards. Get one from :func:`select`.

    >>> choice = select(position(["9H 5H", "9S 2C"], "4C 9D"), "5H", "4C")
    >>> choice.moves, choice.addable
    ((Build('5H', '4C', 9),), CardSet('9D'))
    """

    card: Card
    """The chosen card from the hand."""
    targets: CardSet
    """The chosen table cards, with the whole of any build that they touch."""
    moves: tuple[Move, ...]
    """The legal moves of this card on exactly these targets."""
    addable: CardSet
    """The table or pile cards that could be chosen next, and still lead to a legal move."""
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


def select(state: GameState | PlayerView, card: CardLike, targets: CardsLike = ()) -> Selection:
    """Tell a front end what can come of one hand card and the table cards chosen so far.

    A choice that can lead to no move is not an error: :meth:`Selection.why_not` explains it.

    :param state: A state or a view.
    :param card: The chosen card from the hand.
    :param targets: The chosen table and pile cards. One card of a build stands for the build.
    :returns: The legal moves on exactly this choice, and the cards that could join it.
    :raises NotationError: If text is not a card.

    >>> choice = select(position(["9H 5H", "9S 2C"], "4C 5D 8S"), "9H", "4C")
    >>> choice.moves, choice.addable
    ((), CardSet('5D'))
    >>> print(choice.why_not(Capture))
    9H cannot take 4C: it takes only cards that add up to 9.
    """
    position, card = as_playable(state), as_card(card)
    board = position._board
    chosen = cards_in(whole_builds(as_mask(targets, "targets"), board.builds))
    trail, capture = Trail(card), capture_of(card, chosen.mask)
    no_trail, no_capture = refusal_of(position, trail), refusal_of(position, capture)
    if chosen and no_trail is None:
        message = msg("A trail touches no table cards. Deselect them to trail.")
        no_trail = refusal(Reason.TRAIL_WITH_TARGETS, message, chosen.mask)
    moves: list[Move] = [trail] * (no_trail is None) + [capture] * (no_capture is None)

    # Only a value that the mover can capture, or that a partner has built, can be legal.
    errors = Memo[int, IllegalMoveError | None](
        lambda value: refusal_of(position, build_of(card, chosen.mask, value))
    )
    kept = position._hands[board.to_move] & ~BIT_OF[card.index]
    held = [value for value, takers in enumerate(board.valuation.takers) if takers & kept]
    values = sorted({*held, *(build.value for build in board.builds)}) if chosen else []
    builds = [build_of(card, chosen.mask, value) for value in values if errors[value] is None]
    no_build = None if builds else _why_no_build(board, card, chosen, held, errors)

    touched = find_moves(position, MoveFilter(card, including=chosen.mask))._touched()
    return Selection(
        card=card,
        targets=chosen,
        moves=(*moves, *builds),
        addable=cards_in(touched & ~chosen.mask),
        refusals=tuple([Refusal.of(e) if e else None for e in (no_trail, no_capture, no_build)]),
    )


def _why_no_build(
    board: Board,
    card: Card,
    chosen: CardSet,
    held: list[int],
    errors: Mapping[int, IllegalMoveError | None],
) -> IllegalMoveError:
    """The most helpful of the refusals that a build met at each value.

    The player is likeliest to mean a value that the cards add up to, and next one that they could
    capture; and is helped most by a reason that is not vague.
    """
    valuation = board.valuation
    played = valuation.cards[card.index]
    builds = builds_touched(board.builds, chosen.mask)
    loose = chosen.mask & ~on_table(0, builds)
    parts = [Item(played.worth, played.mask), *map(as_item, builds)]
    values = [value for value, takers in enumerate(valuation.takers) if takers]
    tried = values if chosen else ()  # without targets, every value meets the same refusal
    made = [value for value in tried if groups_of(valuation, loose, parts, value)]

    def bars_any_raise(value: int) -> bool:
        """Whether a chosen build cannot be raised at all, which says nothing about this value."""
        error = errors[value]
        return bool(error and error.value != value and any(error.cards >= b.cards for b in builds))

    likeliest = filter(held.__contains__, made), filterfalse(bars_any_raise, made), held or values
    for value in chain(*likeliest):
        if (error := errors[value]) and error.reason not in VAGUE:
            return error

    # The card may be meant to raise a build to a value that nothing captures.
    raised_to = builds[0].value + played.worth if builds else 0
    if builds and groups_of(valuation, loose, (), raised_to) is not None:
        try:
            building.build_raised(board, builds[:1], raised_to)
        except IllegalMoveError as barred:
            return barred
    return building.makes_no_build(chosen.mask | played.mask)
