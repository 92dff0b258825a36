"""Guiding a player's clicks."""

from .._model.builds import whole_builds
from .._model.cards import CardLike, CardsLike, as_card
from .._model.cardset import as_mask, cards_in
from .._model.errors import IllegalMoveError, Reason
from .._model.moves import Build, Capture, Move, Trail
from .._model.selection import Refusal, Selection
from .._model.situation import Situation, as_situation
from .._model.state import GameState
from .._model.values import VALUATIONS
from .._model.view import PlayerView
from . import refusals
from .answers import answer
from .checking import checked_groups
from .query import Query

# Of the refusals of a build at each value, the one that comes nearest to a legal move is shown.
_NEAREST_FIRST = (
    Reason.MUST_KEEP_CARD,
    Reason.MUST_MERGE_BUILDS,
    Reason.RAISES_WITH_LOOSE,
    Reason.NO_CARD_FOR_BUILD,
)
_VAGUE = (Reason.DOES_NOT_ADD_UP, Reason.WRONG_BUILD_VALUE)


def select(state: GameState | PlayerView, card: CardLike, targets: CardsLike = ()) -> Selection:
    """Tell a front end what can come of one hand card and the table cards chosen so far.

    A hopeless choice is no error: it has no moves and nothing addable, and says why.

    :param state: A state or a view.
    :param card: The chosen card from the hand.
    :param targets: The chosen table cards. One card of a build stands for the build.
    :returns: The legal moves on exactly this choice, and the cards that could join it.
    :raises NotationError: If text is not a card.

    >>> choice = select(position(["9H 5H", "9S 2C"], "4C 5D 8S"), "9H", "4C")
    >>> choice.moves, choice.addable
    ((), CardSet('5D'))
    >>> print(choice.why_not(Capture))
    4C cannot be split into groups that each add up to 9.
    """
    situation, card = as_situation(state), as_card(card)
    chosen = cards_in(whole_builds(as_mask(targets, "targets"), situation._builds))
    takers = VALUATIONS[situation.rules.values].takers
    builds = [Build(card, chosen, value) for value, cards in enumerate(takers) if cards]
    moves: list[Move] = [Trail(card), Capture(card, chosen), *builds]
    tried = {move: _refusal(situation, move) for move in moves}
    if chosen and situation._hands[situation.to_move] >> card._index & 1:
        tried[Trail(card)] = refusals.trail_with_targets()
    why_not = (
        tried[Trail(card)],
        tried[Capture(card, chosen)],
        _why_no_build(situation, {build: tried[build] for build in builds}),
    )
    touched = answer(situation, Query(card._index, including=chosen._mask))._touched()
    return Selection(
        card,
        chosen,
        tuple(move for move, error in tried.items() if error is None),
        cards_in(touched & ~chosen._mask),
        tuple(None if error is None else Refusal(str(error), error.reason) for error in why_not),
    )


def _refusal(state: Situation, move: Move) -> IllegalMoveError | None:
    try:
        checked_groups(state, move)
    except IllegalMoveError as error:
        return error
    return None


def _why_no_build(
    state: Situation, tried: dict[Build, IllegalMoveError | None]
) -> IllegalMoveError | None:
    errors = [error for error in tried.values() if error is not None]
    if len(errors) < len(tried):
        return None
    for reason in _NEAREST_FIRST:
        for error in errors:
            if error.reason is reason:
                return error

    # The values that the player could capture are those that they are likely to mean.
    move = next(iter(tried))
    kept = state._hands[state.to_move] & ~(1 << move.card._index)
    takers = VALUATIONS[state.rules.values].takers
    meant = [error for build, error in tried.items() if error and kept & takers[build.value]]
    for error in meant or errors:
        if error.reason not in _VAGUE:
            return error
    return refusals.makes_no_build(move.targets._mask | 1 << move.card._index)
