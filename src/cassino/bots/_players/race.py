"""Trying moves in more and more guesses, and dropping those that fall behind."""

import random
from collections import Counter
from contextlib import suppress
from math import sqrt

from cassino import Move

from .._bot import Hint
from .._judging.fitted import LIKELY_PLAY
from .._judging.guessing import likely_hands
from .._judging.heuristic import Heuristic
from .._judging.outlook import Outlook, Prospect
from .._judging.playouts import Playouts, WorkSpentError
from .._judging.weights import USUAL_HAND
from .._quick.model import QuickModel

_TRUST_IN_EXPERT = 0.1  # how much of Expert's doubt about a move is added to what playouts find
_STRIDES = 8, 4, 2, 1  # a heat tries every so-manieth guess
_SMALLEST_HEAT = 12
_STILL_RUNNING = 2.0  # how many points a move may be behind, over the root of the guesses tried
# Of the effort: a guess costs most with a full hand, and one hidden card is soon guessed.
_SHARE_FOR_FULL_HAND, _SHARE_FOR_ONE_CARD = 0.7, 0.25
_ORDINARY_TABLE = 8  # loose cards and builds
_WORK_FOR_A_GUESS, _LEAST_WORK = 100, 40_000  # see `QuickModel.allow_work`
_USUAL_FIELD = 8  # a race of more moves gets more work
_MOST_HELD_TO_LOOK = 2  # with more cards in hand, looking into the last round takes too long


def race(
    model: QuickModel, field: list[Hint], effort: int, rng: random.Random, *, drops: bool
) -> list[Hint]:
    """Rank moves by playouts.

    :param field: The moves, with Expert's estimates, best first.
    :param effort: The most guesses to try.
    :param drops: Whether to save time on moves that fall behind.
    """
    work = max(_LEAST_WORK, effort * _WORK_FOR_A_GUESS) * max(1, len(field) / _USUAL_FIELD)
    likely_play, outlook = Heuristic(model, LIKELY_PLAY[model.stakes.direction]), Outlook(model)
    playouts = Playouts(model, likely_play, outlook, looks_into_last_round=_can_look(model))
    model.allow_work(work / 2)
    guesses = likely_hands(model, likely_play, _guess_count(model, effort), rng)
    model.allow_work(work)

    plays = {hint.move: model.play_of(hint.move) for hint in field}
    doubts = {hint.move: field[0].estimate - hint.estimate for hint in field}
    # Without time for a single heat, Expert's opinion stands.
    start = outlook.between_rounds(model.after(model.now, plays[field[0].move]))
    standings = {move: start.less(doubt) for move, doubt in doubts.items()}
    running = list(plays)
    with suppress(WorkSpentError):
        for stride in _STRIDES:
            heat = guesses[::stride]
            if len(heat) < _SMALLEST_HEAT and stride > 1:
                continue
            counted = list(Counter(heat).items())
            found = {
                move: playouts.prospect(plays[move], counted).less(_TRUST_IN_EXPERT * doubts[move])
                for move in running
            }
            standings = _updated(standings, found)
            if drops:
                least = max(found.values()).merit - _STILL_RUNNING * model.stakes.unit / sqrt(
                    len(heat)
                )
                running = [move for move in running if found[move].merit >= least]
                if len(running) == 1:
                    break
    ranked = sorted(standings, key=standings.__getitem__, reverse=True)
    return [Hint(move, standings[move].lead) for move in ranked]


def _updated(standings: dict[Move, Prospect], found: dict[Move, Prospect]) -> dict[Move, Prospect]:
    """The moves that were dropped stay as far behind the best as they were."""
    was, now = max(standings.values()), max(found.values())
    return {
        move: found.get(move) or Prospect(merit + now.merit - was.merit, lead + now.lead - was.lead)
        for move, (merit, lead) in standings.items()
    }


def _guess_count(model: QuickModel, effort: int) -> int:
    view = model.view
    hidden = sum(view.hand_sizes) - len(view.hand)
    if not hidden:
        return 1
    crowding = max(1.0, (len(view.loose) + len(view.builds)) / _ORDINARY_TABLE) ** 2
    crowding *= max(1.0, min(len(view.hand), view.rules.hand_size) / USUAL_HAND) ** 2
    share = _SHARE_FOR_FULL_HAND if len(view.hand) >= USUAL_HAND else 1
    return max(1, round(effort * (_SHARE_FOR_ONE_CARD if hidden == 1 else share) / crowding))


def _can_look(model: QuickModel) -> bool:
    """Whether the next round is the last of a game for two, and its cards will be known."""
    view, rules = model.view, model.view.rules
    return (
        rules.players == 2
        and not rules.draw
        and len(view.hand) <= _MOST_HELD_TO_LOOK
        and view.stock_size == 2 * USUAL_HAND <= 2 * rules.hand_size
        and len(view.unseen) == view.stock_size + view.hand_sizes[1 - view.seat]
    )
