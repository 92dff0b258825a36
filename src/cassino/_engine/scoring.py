"""Asking for a deal's points."""

from collections.abc import Iterable

from .._common import instance
from .._model.cards import CardsLike
from .._model.cardset import mask_of
from .._model.history import Scorecard
from .._model.presets import CLASSIC
from .._model.rules import Rules
from .._rules.scoring import Takings, scorecards, secured_points, takings
from .arguments import read_piles, read_seat, read_tallies, refuse_repeats
from .base import as_position
from .state import GameState
from .view import PlayerView


def score(state: GameState | PlayerView, *, secured: bool = False) -> tuple[Scorecard, ...]:
    """Score the deal as its piles, sweeps and last capture stand.

    :param state: A state or a view.
    :param secured: If true, give only the points that can no longer be lost. These never fall
        during a deal, so they suit a scoreboard.
    :returns: A scorecard for each side. After a deal, these are ``state.deals[-1].scorecards``.

    >>> score(position(["9H", "9S"], piles=["TD AS", "2C"]))[0].total
    7
    """
    board = as_position(state)._board
    if instance(secured, bool, "secured") or board.ending is not None:
        return secured_points(board)
    return scorecards(board.rules, takings(board))


def score_piles(
    piles: Iterable[CardsLike],
    rules: Rules = CLASSIC,
    *,
    sweeps: Iterable[int] | None = None,
    last_capturer: int | None = None,
    scores: Iterable[int] | None = None,
) -> tuple[Scorecard, ...]:
    """Score a deal that was played with real cards.

    :param piles: The cards that each side took.
    :param rules: The rules in force.
    :param sweeps: How many sweeps each side made.
    :param last_capturer: The seat that captured last.
    :param scores: Each side's points before the deal, which ``sweeps_until`` and
        :attr:`Finish.EXACT` look at.
    :returns: A scorecard for each side.
    :raises InvalidPositionError: If a card is named twice, a number is out of range, or a list
        does not have one entry for each side.
    :raises NotationError: If text is not a card.

    >>> [card.total for card in score_piles(["AS AH TD", "2S 3S"], sweeps=[0, 1])]
    [7, 3]
    """
    rules = instance(rules, Rules, "rules")
    cards = read_piles(rules, piles)
    refuse_repeats(card for pile in cards for card in pile)
    last_seat = read_seat(rules, last_capturer, "last_capturer")
    taken = Takings(
        piles=tuple(map(mask_of, cards)),
        sweeps=read_tallies(rules, sweeps, "sweeps"),
        last_side=None if last_seat is None else rules.side_of(last_seat),
        scores_before=read_tallies(rules, scores, "scores"),
    )
    return scorecards(rules, taken)
