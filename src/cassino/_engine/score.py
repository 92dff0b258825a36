"""Asking for the points of a game's deal, and why they are what they are."""

from .._common import instance, whole_number
from .._model.board import Board
from .._model.errors import InvalidPositionError
from .._model.history import Scorecard
from .._model.language import Message
from .._rules.score_notes import score_notes
from .._rules.scoring import deal_totals, scorecards, secured_points
from .real_cards import Settlement
from .state import GameState, as_position
from .views import PlayerView, PublicView


def score(
    state: GameState | PlayerView | PublicView, *, secured: bool = False
) -> tuple[Scorecard, ...]:
    """Score the deal as its piles, sweeps and last capture stand.

    :param state: A state or a view.
    :param secured: If true, give only the points that can no longer be lost. These never fall
        during a deal, so they suit a scoreboard.
    :returns: A scorecard for each side. After a deal, these are ``state.deals[-1].scorecards``.

    >>> score(position(["9H", "9S"], piles=["TD AS", "2C"], last_capturer=0))[0].total
    7
    """
    board = as_position(state)._board
    if instance(secured, bool, "secured") or board.ending is not None:
        return secured_points(board)
    return scorecards(board.rules, deal_totals(board))


def explain_score(
    state: GameState | PlayerView | PublicView | Settlement, deal_number: int | None = None
) -> tuple[dict[str, str], ...]:
    """Explain the lines of a finished deal's scorecards that might surprise a player.

    A line gets a note after a tie, where sweeps cancel or no longer score, and where the
    :class:`Finish` withholds points. The note on the bonuses names those that the side won.

    :param state: A state or a view, or what :func:`settle` gave.
    :param deal_number: Which of its finished deals, from 1; by default the latest.
    :returns: For each side, a new dictionary with a note for each such line, by its name in
        :class:`Scorecard`. The notes are in the current :func:`language`.
    :raises InvalidPositionError: If there is no such finished deal.

    >>> state = position(["9H", ""], "9S", piles=["", "2S 3C"])
    >>> explain_score(apply(state, Capture("9H", "9S")))[0]
    {'cards': 'A tie scores for nobody.', 'spades': 'A tie scores for nobody.'}
    """
    if isinstance(state, Settlement):
        if deal_number is not None:
            raise TypeError("a Settlement is of one deal, so it takes no deal_number")
        return _in_words(score_notes(state._rules, state._totals, state.scorecards))
    position = as_position(state)
    if not (count := len(position.deals)):
        raise InvalidPositionError("No deal is finished yet, so there is no score to explain.")
    number = count if deal_number is None else deal_number
    deal = position.deals[
        whole_number(number, "deal_number", 1, count, error=InvalidPositionError) - 1
    ]
    assert isinstance(deal._log, Board)  # as only a deal that was loaded by itself has none
    taken = deal_totals(deal._log, tuple(pile.mask for pile in deal.piles))
    return _in_words(score_notes(position.rules, taken, deal.scorecards))


def _in_words(notes: list[dict[str, Message]]) -> tuple[dict[str, str], ...]:
    return tuple({line: str(note) for line, note in side.items()} for side in notes)
