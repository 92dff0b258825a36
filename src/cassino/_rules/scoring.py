"""Chapter 7: scoring a deal."""

from collections.abc import Sequence
from typing import NamedTuple

from .._model.board import Board
from .._model.cards import DECK, Suit
from .._model.cardset import ACES, Mask, mask_of
from .._model.history import Scorecard
from .._model.rules import Rules
from .._model.scoring import BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, Scoring
from .capturing import added

_SPADES = mask_of(card for card in DECK if card.suit is Suit.SPADES)
_JACK_OF_SPADES, _BIG_CASSINO = mask_of([JACK_OF_SPADES]), mask_of([BIG_CASSINO])
_LITTLE_CASSINO = mask_of([LITTLE_CASSINO])


class Takings(NamedTuple):
    """All that a deal's points depend on, by side."""

    piles: tuple[Mask, ...]
    sweeps: tuple[int, ...]
    last_side: int | None  # to capture
    scores_before: tuple[int, ...]


def takings(board: Board) -> Takings:
    last_side = None if board.last_capturer is None else board.side_of(board.last_capturer)
    return Takings(board.piles, board.sweeps, last_side, board.opening.scores)


def give_leftovers(board: Board) -> None:
    """Clause 7.1: they go to the side that captured last, if any did. That is no sweep."""
    if board.last_capturer is not None:
        board.piles = added(board.piles, board.side_of(board.last_capturer), board.loose)
        board.loose = 0


def scorecards(rules: Rules, taken: Takings) -> tuple[Scorecard, ...]:
    """Clause 7.2."""
    scoring = rules.scoring
    spades = [(pile & _SPADES).bit_count() for pile in taken.piles]
    most_cards = sole_leader([pile.bit_count() for pile in taken.piles])
    most_spades = sole_leader(spades)
    sweeps = _sweeps_that_score(scoring, taken)
    return tuple(
        Scorecard(
            cards=scoring.most_cards * (side == most_cards),
            spades=scoring.most_spades * (side == most_spades)
            + scoring.each_spade * spades[side]
            + scoring.jack_of_spades * bool(pile & _JACK_OF_SPADES),
            big_cassino=scoring.big_cassino * bool(pile & _BIG_CASSINO),
            little_cassino=scoring.little_cassino * bool(pile & _LITTLE_CASSINO),
            aces=scoring.ace * (pile & ACES).bit_count(),
            sweeps=scoring.sweep * sweeps[side],
            last_capture=scoring.last_capture * (side == taken.last_side),
        )
        for side, pile in enumerate(taken.piles)
    )


def _sweeps_that_score(scoring: Scoring, taken: Takings) -> list[int]:
    """`sweeps_until` and `sweeps_cancel`."""
    if scoring.sweeps_until is not None and max(taken.scores_before) >= scoring.sweeps_until:
        return [0] * len(taken.sweeps)
    cancelled = min(taken.sweeps) if scoring.sweeps_cancel else 0
    return [count - cancelled for count in taken.sweeps]


def sole_leader(counts: Sequence[int]) -> int | None:
    """Clause 7.2: "most" is more than every other side."""
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def scores_with(before: Sequence[int], points: Sequence[Scorecard]) -> tuple[int, ...]:
    return tuple([score + card.total for score, card in zip(before, points, strict=True)])
