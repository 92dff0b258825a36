"""Chapter 7: scoring a deal, its ties, and which of its points are secured before its end."""

from collections.abc import Sequence
from typing import NamedTuple

from .._model.board import Board
from .._model.cardset import ACES, SPADES, Mask, mask_of
from .._model.history import NOTHING_CARRIED, Carried, Scorecard
from .._model.options import EXACT_PRIZES, Finish, Ties
from .._model.rules import Rules
from .._model.scoring import BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, Scoring
from .._model.switches import evolve
from . import stealing

_JACK_OF_SPADES, _BIG_CASSINO = mask_of([JACK_OF_SPADES]), mask_of([BIG_CASSINO])
_LITTLE_CASSINO = mask_of([LITTLE_CASSINO])
_NO_POINTS = dict.fromkeys(Scoring()._points(), 0)
_ONE_PRIZE = {
    short: evolve(Scoring(), _NO_POINTS | {prize: short}) for short, prize in EXACT_PRIZES.items()
}


class Takings(NamedTuple):
    """All that a deal's points depend on, by side."""

    piles: tuple[Mask, ...]  # of which only the cards that score by themselves have to be known
    cards: Sequence[int]
    spades: Sequence[int]
    sweeps: tuple[int, ...]
    last_side: int | None  # to capture
    scores_before: tuple[int, ...]
    carried: Carried


def takings(board: Board, piles: tuple[Mask, ...] | None = None) -> Takings:
    piles = piles or board.piles
    return Takings(
        piles,
        [pile.bit_count() for pile in piles],
        [(pile & SPADES).bit_count() for pile in piles],
        board.sweeps,
        None if board.last_capturer is None else board.side_of(board.last_capturer),
        board.opening.scores,
        board.opening.carried,
    )


def give_leftovers(board: Board) -> None:
    """Clause 7.1: they go to the side that captured last, if any did. That is no sweep."""
    if board.last_capturer is not None:
        if board.ordered_piles:
            stealing.stack(board, board.last_capturer, board.loose)
        board.add_to_pile(board.last_capturer, board.loose)
        board.loose = 0


def scorecards(rules: Rules, taken: Takings, *, secured: bool = False) -> tuple[Scorecard, ...]:
    """Clause 7.2; or by clause 12.6, only the points that can no longer be lost."""
    pack = rules.pack.cards._mask
    by_cards = _majority(rules.scoring, taken.cards, pack, secured)
    by_spades = _majority(rules.scoring, taken.spades, pack & SPADES, secured)
    carried_cards, carried_spades = taken.carried
    sweeps = sweeps_that_score(rules.scoring, taken, secured)
    last_side = None if secured else taken.last_side
    cards = []
    for side, pile in enumerate(taken.piles):
        prizes = _prizes(rules, taken.scores_before[side])
        cards.append(
            Scorecard(
                cards=_share(prizes.most_cards + carried_cards, side, by_cards),
                spades=_share(prizes.most_spades + carried_spades, side, by_spades)
                + prizes.each_spade * taken.spades[side]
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
    safe = (0,) * len(board.piles) if board.rules.stealing else board.piles  # clause 14.7
    return scorecards(board.rules, takings(board, safe), secured=True)


def running_scores(board: Board) -> tuple[int, ...]:
    """Clause 12.6."""
    return scores_with(board.opening.scores, secured_points(board))


def _majority(scoring: Scoring, counts: Sequence[int], counted: Mask, secured: bool) -> list[int]:
    """The sides that score for having most of the counted cards. Clauses 7.2, 13.5 and 13.7."""
    second, most = sorted(counts)[-2:]
    in_no_pile = counted.bit_count() - sum(counts) if secured else 0
    if most > second + in_no_pile:
        return [counts.index(most)]
    return leaders(counts) if most and not secured and scoring.ties is Ties.SPLIT else []


def leaders(counts: Sequence[int]) -> list[int]:
    return [side for side, count in enumerate(counts) if count == max(counts)]


def _share(points: int, side: int, sides: list[int]) -> int:
    return points // len(sides) if side in sides else 0


def carried_on(scoring: Scoring, taken: Takings) -> Carried:
    """Clause 13.6: the points of a tied majority wait for the next deal."""
    if scoring.ties is not Ties.CARRY:
        return NOTHING_CARRIED
    cards, spades = taken.carried
    return (
        scoring.most_cards + cards if len(leaders(taken.cards)) > 1 else 0,
        scoring.most_spades + spades if len(leaders(taken.spades)) > 1 else 0,
    )


def needs_one_prize(rules: Rules, score_before: int) -> bool:
    """Clause 12.5."""
    return rules.target - score_before in EXACT_PRIZES and rules.finish is Finish.EXACT


def _prizes(rules: Rules, score_before: int) -> Scoring:
    """What a side can score. Clause 12.5: close to the target, only what takes it exactly there."""
    if needs_one_prize(rules, score_before):
        return _ONE_PRIZE[rules.target - score_before]
    return rules.scoring


def sweeps_that_score(scoring: Scoring, taken: Takings, secured: bool) -> list[int]:
    """`sweeps_until` and `sweeps_cancel`."""
    if sweeps_have_stopped(scoring, taken.scores_before) or (secured and scoring.sweeps_cancel):
        return [0] * len(taken.sweeps)
    cancelled = min(taken.sweeps) if scoring.sweeps_cancel else 0
    return [count - cancelled for count in taken.sweeps]


def sweeps_have_stopped(scoring: Scoring, scores_before: Sequence[int]) -> bool:
    return scoring.sweeps_until is not None and max(scores_before) >= scoring.sweeps_until


def scores_with(before: Sequence[int], points: Sequence[Scorecard]) -> tuple[int, ...]:
    return tuple([score + card.total for score, card in zip(before, points, strict=True)])
