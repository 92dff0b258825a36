"""The bot that counts cards."""

import random

import attrs
from typing_extensions import final

from cassino import Move, PlayerView

from .._analysis.solving import nothing_is_hidden
from .._bot import Hint
from .._general.lookahead import Lookahead
from .._judging.heuristic import Heuristic
from .._judging.outlook import Outlook
from .._judging.playouts import Playouts, WorkSpentError
from .._judging.replies import Replies
from .._judging.shedding import Shedding
from .._quick.known import is_known
from .._quick.model import QuickModel
from .candidates import candidates
from .ranking import RankingBot, best_first
from .standard import at_a_glance

_MOST_WEIGHED = 12
_MOST_WORK = 20_000  # on following the last round; see `QuickModel.allow_work`
_MOST_TRIED, _GUESSES, _MOST_WORK_ON_THE_ENGINE = 5, 6, 8_000  # see `Lookahead`


@final
@attrs.frozen
class Expert(RankingBot):
    """Remember every card that has left play, and weigh what the opponents can take in reply.

    In the last round of a game for two, the count tells it the other hand, and it follows the
    likely replies to the end. Its estimates are in points, and serve to compare the moves of one
    position.
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        if not is_known(view.rules):
            return _on_the_engine(view, rng, moves)
        model = QuickModel(view, counts_cards=True)
        hints = by_counting(model, moves)
        return _played_out(model, hints) if nothing_is_hidden(view) else hints


def _on_the_engine(view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
    lookahead = Lookahead(view, moves, _MOST_TRIED, _MOST_WORK_ON_THE_ENGINE)
    if nothing_is_hidden(view):
        return lookahead.by_guessing(rng, 1, sum(view.hand_sizes))
    return lookahead.by_guessing(rng, _GUESSES, view.rules.players)


def by_counting(model: QuickModel, moves: list[Move] | None) -> list[Hint]:
    """Each of the moves, or else the likeliest candidates, weighed by the replies to them."""
    if moves is None:
        moves = [hint.move for hint in at_a_glance(model, candidates(model))[:_MOST_WEIGHED]]
    judge = Replies(model).judge if model.stakes.direction > 0 else Shedding(model).judge
    return best_first([Hint(move, judge(model.play_of(move))) for move in moves])


def _played_out(model: QuickModel, hints: list[Hint]) -> list[Hint]:
    hands = tuple(
        model.hand if seat == model.seat else model.unseen if size else 0
        for seat, size in enumerate(model.view.hand_sizes)
    )
    playouts = Playouts(model, Heuristic(model), Outlook(model))
    model.allow_work(_MOST_WORK)
    try:
        ends = {h.move: playouts.prospect(model.play_of(h.move), [(hands, 1)]) for h in hints}
    except WorkSpentError:
        return hints
    return [
        Hint(move, ends[move].lead) for move in sorted(ends, key=ends.__getitem__, reverse=True)
    ]
