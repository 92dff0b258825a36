"""The bot that counts cards."""

import random
from typing import final

import attrs

from cassino import Move, PlayerView

from .._analysis.solving import nothing_is_hidden
from .._bot import Hint
from .._judging.glance import Glance
from .._judging.playouts import Playouts, can_play_out
from .._judging.replies import Replies
from .._quick.model import QuickModel
from .ranking import RankingBot, best_first
from .standard import at_a_glance

_MOST_WEIGHED = 12


@final
@attrs.frozen
class Expert(RankingBot):
    """Remember every card that has left play, and weigh what the opponents can take in reply.

    In the last round of a game for two, the count tells it the other hand, and it follows the
    likely replies to the end. Its estimates are in points, and serve to compare the moves of one
    position.
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        model = QuickModel(view, counts_cards=True)
        return by_counting(view, model, Glance(view, model), moves)


def by_counting(
    view: PlayerView, model: QuickModel, glance: Glance, moves: list[Move] | None
) -> list[Hint]:
    replies = Replies(view, model)
    moves = moves or [hint.move for hint in at_a_glance(view, model, glance, None)[:_MOST_WEIGHED]]
    hints = best_first(
        [Hint(m, replies.judge(model.option_for(model.table, m, view.seat))) for m in moves]
    )
    if not (view.rules.players == 2 and nothing_is_hidden(view) and can_play_out(view)):
        return hints
    hands = tuple(model.hand if seat == view.seat else model.unseen for seat in range(2))
    playouts = Playouts(view, model, glance)
    return best_first([Hint(h.move, playouts.value(h.move, [(hands, 1)])) for h in hints])
