"""Guiding a player's clicks: what can come of a half-made choice of cards."""

import attrs
from typing_extensions import final

from .._common import Immutable
from .._model.builds import builds_touched, on_table, whole_builds
from .._model.cards import Card, CardLike, CardSet, CardsLike, as_card, as_mask, cards_in
from .._model.language import Message, in_english, msg
from .._model.moves import KINDS, Build, Capture, Move, Trail, as_kind
from .._model.refusals import VAGUE, IllegalMoveError, Reason, refusal
from .._rules import building
from .._rules.table import as_item, groups_of
from .._sums.partitions import Item
from .check import refusal_of
from .movegen import MoveFilter, find_moves
from .state import GameState, Position, as_playable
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


def select(state: GameState | PlayerView, card: CardLike, targets: CardsLike = ()) -> Selection:
    """Tell a front end what can come of one hand card and the table cards chosen so far.

    A hopeless choice is no error: it has no moves and nothing addable, and says why.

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
    values = [value for value, takers in enumerate(board.valuation.takers) if takers]
    trail, capture = Trail(card), Capture(card, chosen)
    builds = [Build(card, chosen, value) for value in values]
    moves: list[Move] = [trail, capture, *builds]
    tried = {move: refusal_of(position, move) for move in moves}
    if chosen and tried[trail] is None:
        message = msg("A trail touches no table cards. Deselect them to trail.")
        tried[trail] = refusal(Reason.TRAIL_WITH_TARGETS, message, chosen.mask)

    errors = {build.value: error for build in builds if (error := tried[build]) is not None}
    no_build = _why_no_build(position, card, chosen, errors) if len(errors) == len(values) else None
    touched = find_moves(position, MoveFilter(card, including=chosen.mask))._touched()
    return Selection(
        card=card,
        targets=chosen,
        moves=tuple(move for move, error in tried.items() if error is None),
        addable=cards_in(touched & ~chosen.mask),
        refusals=tuple(
            None if error is None else Refusal.of(error)
            for error in (tried[trail], tried[capture], no_build)
        ),
    )


def _why_no_build(
    position: Position, card: Card, chosen: CardSet, errors: dict[int, IllegalMoveError]
) -> IllegalMoveError:
    """The most helpful of the refusals that a build met at each value.

    The player is likeliest to mean a value that the cards add up to, and next one that they could
    capture; and is helped most by a reason that is not vague.
    """
    board, valuation = position._board, position._board.valuation
    played = valuation.cards[card.index]
    builds = builds_touched(board.builds, chosen.mask)
    loose = chosen.mask & ~on_table(0, builds)
    parts = [Item(played.worth, played.mask), *map(as_item, builds)]
    kept = position._hands[board.to_move] & ~played.mask
    held = [value for value in errors if kept & valuation.takers[value]]
    telling = [value for value, error in errors.items() if error.reason not in VAGUE]
    made = [value for value in telling if groups_of(valuation, loose, parts, value)]
    # A build that cannot be raised is refused at any value, so that tells nothing of what is meant.
    unheld = [
        value
        for value in made
        if not any(errors[value].cards >= b.cards and errors[value].value != value for b in builds)
    ]
    for value in (*(value for value in made if value in held), *unheld, *(held or errors)):
        if value in telling:
            return errors[value]

    # The card may be meant to raise a build to a value that nothing captures.
    raised_to = builds[0].value + played.worth if builds else 0
    if builds and groups_of(valuation, loose, (), raised_to) is not None:
        try:
            building.build_raised(board, builds[:1], raised_to)
        except IllegalMoveError as error:
            return error
    return building.makes_no_build(chosen.mask | played.mask)
