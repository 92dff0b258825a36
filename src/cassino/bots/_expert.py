"""The bot that counts cards."""

import random
from typing import final

import attrs

from cassino import PlayerView

from ._bot import Adviser, Hint, best_first
from ._instinct import Instinct
from ._playouts import Playouts, can_play_out
from ._replies import Replies
from ._sketch import Sketch
from ._standard import at_a_glance

_MOST_WEIGHED = 12


@final
@attrs.frozen
class Expert(Adviser):
    """Remember every card that has left play, and weigh what the opponents can take in reply.

    In the last round of a game for two, the count tells it the other hand, and it follows the
    likely replies to the end. Its estimates are in points, and serve to compare the moves of one
    position.
    """

    def _rank(self, view: PlayerView, rng: random.Random) -> list[Hint]:
        sketch = Sketch(view, counts_cards=True)
        return by_counting(view, sketch, Instinct(view, sketch))


def nothing_is_hidden(view: PlayerView) -> bool:
    return view.rules.players == 2 and not view.stock_size


def by_counting(view: PlayerView, sketch: Sketch, instinct: Instinct) -> list[Hint]:
    replies = Replies(view, sketch)
    moves = [hint.move for hint in at_a_glance(view, sketch, instinct)[:_MOST_WEIGHED]]
    hints = best_first(
        [Hint(m, replies.judge(sketch.option_for(sketch.table, m, view.seat))) for m in moves]
    )
    if not (nothing_is_hidden(view) and can_play_out(view)):
        return hints
    hands = tuple(sketch.hand if seat == view.seat else sketch.unseen for seat in range(2))
    playouts = Playouts(view, sketch, instinct)
    return best_first([Hint(h.move, playouts.value(h.move, [(hands, 1)])) for h in hints])
