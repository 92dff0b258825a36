"""Master's search: playouts of each move in many guesses of the other hands.

A playout stops at the end of the round, since play with cards not yet dealt is mostly noise.
"""

import random
from collections import Counter
from contextlib import suppress
from math import sqrt
from typing import TypeAlias

from cassino import Move
from cassino._common import Memo

from ._bitboards import Mask, QuickPlay
from ._evaluation import StaticEvaluator
from ._hand_guessing import Hands, likely_hands
from ._interface import Hint
from ._quick_model import QuickModel, QuickState
from ._value_function import Value, ValueFunction, ranked_hints
from ._weights import LIKELY_PLAY, USUAL_HAND

_PRIOR_WEIGHT = 0.1  # the weight of Expert's estimate of a move, beside what playouts find
_STRIDES = 8, 4, 2, 1  # the stages use every eighth guess, every fourth, and so on
_MIN_STAGE = 12  # guesses; a smaller stage is skipped
_MAX_BEHIND = 2.0  # a move is dropped if it trails by this over the root of the guesses tried
# Shares of the effort: a guess costs most with a full hand, and one hidden card needs few.
_SHARE_FOR_FULL_HAND, _SHARE_FOR_ONE_CARD = 0.7, 0.25
_ORDINARY_TABLE = 8  # loose cards and builds
_WORK_FOR_A_GUESS, _MIN_WORK = 100, 40_000  # see `QuickModel.allow_work`
_USUAL_MOVES = 8  # a search of more moves is allowed more work
_MAX_HELD_TO_LOOK = 2  # with more cards in hand, looking into the last round takes too long

Guesses: TypeAlias = list[tuple[Hands, int]]
"""Guesses of the hands, each with how often it was drawn."""

# With fewer guesses than this, choosing the best play in hindsight would be peeking.
_MIN_TO_CHOOSE = 12
_MAX_TRIED, _WORTH_TRYING = 3, 5.0  # our later plays: how many, and how far behind the best
# Ways to deal the last eight cards to two seats. Each card goes to each seat equally often.
_LAST_HANDS = (0, 2, 4, 6), (1, 3, 5, 7), (0, 1, 4, 5), (2, 3, 6, 7)
_LAST_ROUND_WEIGHT = 0.5  # of playouts of the last round, beside the value function


def successive_elimination(
    model: QuickModel, rated: list[Hint], effort: int, rng: random.Random, *, drops: bool
) -> list[Hint]:
    """Rank moves by playouts in more and more guesses, dropping those that fall behind.

    :param rated: The moves, with Expert's estimates, best first.
    :param effort: The most guesses to try.
    :param drops: Whether to drop any. If not, every move is tried in every guess.
    """
    work = max(_MIN_WORK, effort * _WORK_FOR_A_GUESS) * max(1, len(rated) / _USUAL_MOVES)
    likely_play, value_function = (
        StaticEvaluator(model, LIKELY_PLAY[model.scorer.direction]),
        ValueFunction(model),
    )
    playouts = Playouts(
        model, likely_play, value_function, looks_into_last_round=_can_look_into_last_round(model)
    )
    model.allow_work(work / 2)
    guesses = likely_hands(model, likely_play, _guess_count(model, effort), rng)
    model.allow_work(work)

    plays = {hint.move: model.play_of(hint.move) for hint in rated}
    priors = {hint.move: rated[0].estimate - hint.estimate for hint in rated}
    # Without time for a single stage, Expert's opinion stands.
    start = value_function.between_rounds(model.after(model.now, plays[rated[0].move]))
    values = {move: start.less(prior) for move, prior in priors.items()}
    running = list(plays)
    with suppress(OutOfWorkError):
        for stride in _STRIDES:
            stage = guesses[::stride]
            if len(stage) < _MIN_STAGE and stride > 1:
                continue
            counted = list(Counter(stage).items())
            found = {
                move: playouts.value(plays[move], counted).less(_PRIOR_WEIGHT * priors[move])
                for move in running
            }
            values = _updated(values, found)
            if drops:
                least = max(found.values()).merit - _MAX_BEHIND * model.scorer.unit / sqrt(
                    len(stage)
                )
                running = [move for move in running if found[move].merit >= least]
                if len(running) == 1:
                    break
    return ranked_hints(values)


def _updated(values: dict[Move, Value], found: dict[Move, Value]) -> dict[Move, Value]:
    """The values after a stage. A move that was dropped stays as far behind as it was."""
    was, now = max(values.values()), max(found.values())
    return {
        move: found.get(move) or Value(merit + now.merit - was.merit, lead + now.lead - was.lead)
        for move, (merit, lead) in values.items()
    }


def _guess_count(model: QuickModel, effort: int) -> int:
    """How many guesses to try: fewer where each costs more, or little is hidden."""
    view = model.view
    hidden = sum(view.hand_sizes) - len(view.hand)
    if not hidden:
        return 1
    crowding = max(1.0, (len(view.loose) + len(view.builds)) / _ORDINARY_TABLE) ** 2
    crowding *= max(1.0, min(len(view.hand), view.rules.hand_size) / USUAL_HAND) ** 2
    share = _SHARE_FOR_FULL_HAND if len(view.hand) >= USUAL_HAND else 1
    return max(1, round(effort * (_SHARE_FOR_ONE_CARD if hidden == 1 else share) / crowding))


def _can_look_into_last_round(model: QuickModel) -> bool:
    """Whether the next round is the last of a game for two, and its cards will be known."""
    view, rules = model.view, model.view.rules
    return (
        rules.players == 2
        and not rules.draw
        and len(view.hand) <= _MAX_HELD_TO_LOOK
        and view.stock_size == 2 * USUAL_HAND <= 2 * rules.hand_size
        and len(view.unseen) == view.stock_size + view.hand_sizes[1 - view.seat]
    )


class OutOfWorkError(Exception):
    """A search has done all the work that it may."""


class Playouts:
    """Plays on to the end of the round in many guesses at once.

    The other seats play by the static evaluation. Our seat makes one choice for all the guesses
    that it could not tell apart, so it does not peek.

    :param looks_into_last_round: Whether to play on into it, when its cards are all that is left.
    """

    def __init__(
        self,
        model: QuickModel,
        evaluator: StaticEvaluator,
        value_function: ValueFunction,
        *,
        looks_into_last_round: bool = False,
    ) -> None:
        self._model, self._evaluator, self._value_function = model, evaluator, value_function
        self._looks_into_last_round = looks_into_last_round
        self._round_ends = Memo(self._at_round_end)

    def value(self, play: QuickPlay, guesses: Guesses) -> Value:
        """The mean value after this play of the seat to move."""
        return self._after(self._model.now, play, guesses, sum(times for _, times in guesses))

    def _play_on(self, state: QuickState, guesses: Guesses, weight: int) -> Value:
        """The mean value of playing on from a state. `weight` is the sum of the guesses' counts."""
        table, seat, unplayed = state.table, state.seat, ~state.played
        hand = guesses[0][0][seat] & unplayed
        if not hand:
            return self._round_ends[state]
        if self._model.is_out_of_work():
            raise OutOfWorkError
        choices = self._evaluator.choices
        if seat == self._model.seat:
            if hand & hand - 1 and weight >= _MIN_TO_CHOOSE:
                plays = self._plays_to_try(state, hand)
                return max([self._after(state, play, guesses, weight) for play in plays])
        elif len(guesses) > 1:
            by_play: dict[QuickPlay, Guesses] = {}
            for guess in guesses:
                play = choices[table, guess[0][seat] & unplayed, seat]
                by_play.setdefault(play, []).append(guess)
            merit = lead = 0.0
            for play, alike in by_play.items():
                times = sum([times for _, times in alike])
                value = self._after(state, play, alike, times)
                merit, lead = merit + times * value.merit, lead + times * value.lead
            return Value(merit / weight, lead / weight)
        return self._after(state, choices[table, hand, seat], guesses, weight)

    def _after(self, state: QuickState, play: QuickPlay, guesses: Guesses, weight: int) -> Value:
        model = self._model
        after = model.after(state, play)
        if model.scorer.ends_at_once and play[1]:
            side = model.rules.sides[state.seat]
            if model.scorer.is_out(after.piles, after.sweeps, side):
                return self._value_function.gone_out(after, side)
        return self._play_on(after, guesses, weight)

    def _at_round_end(self, state: QuickState) -> Value:
        if state.is_last_round:
            return self._value_function.at_the_end(state)
        fitted = self._value_function.between_rounds(state)
        if not self._looks_into_last_round:
            return fitted
        start = state._replace(is_last_round=True)
        cards = self._model.rules.singles[self._model.unseen & ~state.played]
        merit, lead = (
            fitted.merit * (1 - _LAST_ROUND_WEIGHT),
            fitted.lead * (1 - _LAST_ROUND_WEIGHT),
        )
        for places in _LAST_HANDS:
            hand = sum(cards[place] for place in places)
            played_out = self._play_on(start, [((hand, sum(cards) ^ hand), 1)], 1)
            merit += played_out.merit * _LAST_ROUND_WEIGHT / len(_LAST_HANDS)
            lead += played_out.lead * _LAST_ROUND_WEIGHT / len(_LAST_HANDS)
        return Value(merit, lead)

    def _plays_to_try(self, state: QuickState, hand: Mask) -> list[QuickPlay]:
        """Our few best plays by the static evaluation."""
        plays = self._model.rules.plays(state.table, hand, state.seat)
        merits = self._evaluator.merits(state.table, plays, hand, state.seat)
        least = max(merits) - _WORTH_TRYING * self._model.scorer.unit
        ranked = sorted(zip(merits, plays, strict=True), reverse=True)
        return [play for merit, play in ranked[:_MAX_TRIED] if merit >= least]
