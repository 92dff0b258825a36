"""Chapter 7: scoring a deal; and which of its points are secured before its end."""

from collections.abc import Sequence
from typing import NamedTuple

from .._model.board import Board
from .._model.cards import DECK, Suit
from .._model.cardset import ACES, ALL_CARDS, Mask, mask_of
from .._model.history import Scorecard
from .._model.options import EXACT_PRIZES, Finish
from .._model.rules import Rules
from .._model.scoring import BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, Scoring
from .._model.switches import evolve

_SPADES = mask_of(card for card in DECK if card.suit is Suit.SPADES)
_JACK_OF_SPADES, _BIG_CASSINO = mask_of([JACK_OF_SPADES]), mask_of([BIG_CASSINO])
_LITTLE_CASSINO = mask_of([LITTLE_CASSINO])
_NO_POINTS = dict.fromkeys(Scoring()._points(), 0)
_ONE_PRIZE = {
    short: evolve(Scoring(), _NO_POINTS | {prize: short}) for short, prize in EXACT_PRIZES.items()
}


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
        board.add_to_pile(board.last_capturer, board.loose)
        board.loose = 0


def scorecards(rules: Rules, taken: Takings, *, secured: bool = False) -> tuple[Scorecard, ...]:
    """Clause 7.2; or by clause 12.6, only the points that can no longer be lost."""
    in_no_pile = ALL_CARDS ^ sum(taken.piles) if secured else 0
    most_cards = _majority(taken.piles, in_no_pile, ALL_CARDS)
    most_spades = _majority(taken.piles, in_no_pile, _SPADES)
    sweeps = _sweeps_that_score(rules.scoring, taken, secured)
    last_side = None if secured else taken.last_side
    cards = []
    for side, pile in enumerate(taken.piles):
        prizes = _prizes(rules, taken.scores_before[side])
        cards.append(
            Scorecard(
                cards=prizes.most_cards * (side == most_cards),
                spades=prizes.most_spades * (side == most_spades)
                + prizes.each_spade * (pile & _SPADES).bit_count()
                + prizes.jack_of_spades * bool(pile & _JACK_OF_SPADES),
                big_cassino=prizes.big_cassino * bool(pile & _BIG_CASSINO),
                little_cassino=prizes.little_cassino * bool(pile & _LITTLE_CASSINO),
                aces=prizes.ace * (pile & ACES).bit_count(),
                sweeps=prizes.sweep * sweeps[side],
                last_capture=prizes.last_capture * (side == last_side),
            )
        )
    return tuple(cards)


def secured_points(board: Board) -> tuple[Scorecard, ...]:
    """Clause 12.6."""
    if board.ending is not None:
        return board.ending.deals[-1].scorecards
    return scorecards(board.rules, takings(board), secured=True)


def running_scores(board: Board) -> tuple[int, ...]:
    """Clause 12.6."""
    return scores_with(board.opening.scores, secured_points(board))


def _majority(piles: Sequence[Mask], open_cards: Mask, counted: Mask) -> int | None:
    """The side that has most of the counted cards, even if any other gets all the open ones."""
    counts = [(pile & counted).bit_count() for pile in piles]
    second, most = sorted(counts)[-2:]
    return counts.index(most) if most > second + (open_cards & counted).bit_count() else None


def needs_one_prize(rules: Rules, score_before: int) -> bool:
    """Clause 12.5."""
    return rules.target - score_before in EXACT_PRIZES and rules.finish is Finish.EXACT


def _prizes(rules: Rules, score_before: int) -> Scoring:
    """What a side can score. Clause 12.5: close to the target, only what takes it exactly there."""
    if needs_one_prize(rules, score_before):
        return _ONE_PRIZE[rules.target - score_before]
    return rules.scoring


def _sweeps_that_score(scoring: Scoring, taken: Takings, secured: bool) -> list[int]:
    """`sweeps_until` and `sweeps_cancel`."""
    if scoring.sweeps_until is not None and max(taken.scores_before) >= scoring.sweeps_until:
        return [0] * len(taken.sweeps)
    if secured and scoring.sweeps_cancel:
        return [0] * len(taken.sweeps)
    cancelled = min(taken.sweeps) if scoring.sweeps_cancel else 0
    return [count - cancelled for count in taken.sweeps]


def scores_with(before: Sequence[int], points: Sequence[Scorecard]) -> tuple[int, ...]:
    return tuple([score + card.total for score, card in zip(before, points, strict=True)])
