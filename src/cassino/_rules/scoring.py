"""Chapters 7 and 16: scoring a deal, its ties, and which points are secured before its end."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import attrs

from .._model.board import Board
from .._model.cards import SPADES, Mask
from .._model.history import NOTHING_CARRIED, Carried, Scorecard
from .._model.points import Bonus, Scoring, card_points
from .._model.rules import Rules
from .._model.switches import EXACT_PRIZES, Finish, Ties, evolve
from . import stealing

_NO_POINTS = {field.name: 0 for field in attrs.fields(Scoring) if type(field.default) is int}
_ONE_PRIZE = {
    short: evolve(Scoring(), _NO_POINTS | {prize: short}) for short, prize in EXACT_PRIZES.items()
}


# Few scorecards differ, and a frozen one is slow to make.
_scorecard = lru_cache(maxsize=1024)(Scorecard)


class DealTotals(NamedTuple):
    """All that a deal's points depend on, by side: from a game, or from real cards."""

    piles: tuple[Mask, ...]  # they need only have the cards of `cards_to_name`
    cards: Sequence[int]
    spades: Sequence[int]
    sweeps: tuple[int, ...]
    last_side: int | None  # the side that captured last
    scores_before: tuple[int, ...]
    carried: Carried


def deal_totals(board: Board, piles: tuple[Mask, ...] | None = None) -> DealTotals:
    piles = piles or board.piles
    return DealTotals(
        piles,
        [pile.bit_count() for pile in piles],
        [(pile & SPADES).bit_count() for pile in piles],
        board.sweeps,
        None if board.last_capturer is None else board.side_of(board.last_capturer),
        board.opening.scores,
        board.opening.carried,
    )


def give_leftovers(board: Board) -> None:
    """Clause 7.1: give the table to the side that captured last, if any did. That is no sweep."""
    if board.last_capturer is not None:
        if board.ordered_piles:
            stealing.stack(board, board.last_capturer, board.loose)
        board.add_to_pile(board.last_capturer, board.loose)
        board.loose = 0


def scorecards(rules: Rules, taken: DealTotals, *, secured: bool = False) -> tuple[Scorecard, ...]:
    """Clause 7.2: each side's points. With `secured`, only those of clause 12.6."""
    pack = rules.pack.cards.mask
    by_cards = _majority(rules.scoring.ties, taken.cards, pack, secured)
    by_spades = _majority(rules.scoring.ties, taken.spades, pack & SPADES, secured)
    carried_cards, carried_spades = taken.carried
    sweeps = sweeps_that_score(rules.scoring, taken, secured)
    last_side = None if secured else taken.last_side
    cards = []
    for side, pile in enumerate(taken.piles):
        prizes = _prizes(rules, taken.scores_before[side])
        lines = {  # in the scorecard's order
            "cards": _share(prizes.most_cards + carried_cards, side, by_cards),
            "spades": _share(prizes.most_spades + carried_spades, side, by_spades),
            "big_cassino": 0,
            "little_cassino": 0,
            "aces": 0,
            "sweeps": prizes.sweep * sweeps[side],
            "last_capture": prizes.last_capture * (side == last_side),
            "bonuses": 0,
        }
        for line, scoring_cards, points in card_points(prizes):
            held = (pile & scoring_cards).bit_count()
            lines[line] += points * (taken.spades[side] if scoring_cards == SPADES else held)
        for bonus in prizes.bonuses:
            if not bonus._is_single and wins_bonus(bonus, taken, side, secured):
                lines["bonuses"] += bonus.points
        cards.append(_scorecard(*lines.values()))
    return tuple(cards)


def wins_bonus(bonus: Bonus, taken: DealTotals, side: int, secured: bool) -> bool:
    """Clauses 16.2 to 16.4: whether the side scores this bonus."""
    cards = bonus.cards.mask
    if not bonus.most:
        return taken.piles[side] & cards == cards
    counts = [(pile & cards).bit_count() for pile in taken.piles]
    return _majority(Ties.NOBODY, counts, cards, secured) == [side]


def cards_to_name(scoring: Scoring) -> Mask:
    """The cards whose pile has to be known. For the others, counting cards and spades is enough."""
    named = [prize.cards for prize in card_points(scoring) if prize.cards != SPADES]
    return reduce(or_, [*named, *(bonus.cards.mask for bonus in scoring.bonuses)], 0)


def secured_points(board: Board) -> tuple[Scorecard, ...]:
    """Clause 12.6: the points that each side can no longer lose."""
    if board.ending is not None:
        return board.ending.deals[-1].scorecards
    safe = (0,) * len(board.piles) if board.rules.stealing else board.piles  # clause 14.7
    return scorecards(board.rules, deal_totals(board, safe), secured=True)


def running_scores(board: Board) -> tuple[int, ...]:
    """Clause 12.6: each side's score before the deal, plus its secured points."""
    return scores_with(board.opening.scores, secured_points(board))


def _majority(ties: Ties, counts: Sequence[int], counted: Mask, secured: bool) -> list[int]:
    """The sides that score for having most of the counted cards. Clauses 7.2, 13.5 and 13.7."""
    second, most = sorted(counts)[-2:]
    in_no_pile = counted.bit_count() - sum(counts) if secured else 0
    if most > second + in_no_pile:
        return [counts.index(most)]
    return leaders(counts) if most and not secured and ties is Ties.SPLIT else []


def leaders(counts: Sequence[int]) -> list[int]:
    return [side for side, count in enumerate(counts) if count == max(counts)]


def _share(points: int, side: int, sides: list[int]) -> int:
    return points // len(sides) if side in sides else 0


def carried_on(scoring: Scoring, taken: DealTotals) -> Carried:
    """Clause 13.6: the points of a tied majority wait for the next deal."""
    if scoring.ties is not Ties.CARRY:
        return NOTHING_CARRIED
    cards, spades = taken.carried
    return (
        scoring.most_cards + cards if len(leaders(taken.cards)) > 1 else 0,
        scoring.most_spades + spades if len(leaders(taken.spades)) > 1 else 0,
    )


def needs_one_prize(rules: Rules, score_before: int) -> bool:
    """Clause 12.5: whether a side is so close to the target that only one prize can score."""
    return rules.target - score_before in EXACT_PRIZES and rules.finish is Finish.EXACT


def _prizes(rules: Rules, score_before: int) -> Scoring:
    """What a side can score. Clause 12.5: close to the target, only what takes it exactly there."""
    if needs_one_prize(rules, score_before):
        return _ONE_PRIZE[rules.target - score_before]
    return rules.scoring


def sweeps_that_score(scoring: Scoring, taken: DealTotals, secured: bool) -> list[int]:
    """How many of each side's sweeps score, after `sweeps_until` and `sweeps_cancel`."""
    if sweeps_have_stopped(scoring, taken.scores_before) or (secured and scoring.sweeps_cancel):
        return [0] * len(taken.sweeps)
    cancelled = min(taken.sweeps) if scoring.sweeps_cancel else 0
    return [count - cancelled for count in taken.sweeps]


def sweeps_have_stopped(scoring: Scoring, scores_before: Sequence[int]) -> bool:
    return scoring.sweeps_until is not None and max(scores_before) >= scoring.sweeps_until


def scores_with(before: Sequence[int], points: Sequence[Scorecard]) -> tuple[int, ...]:
    return tuple([score + card.total for score, card in zip(before, points, strict=True)])
