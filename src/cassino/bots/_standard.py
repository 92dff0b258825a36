"""The bot that knows what cards are worth, and remembers nothing."""

import random
from typing import final

import attrs

from cassino import PlayerView

from ._bot import Adviser, Hint, best_first
from ._candidates import candidates
from ._instinct import Instinct
from ._sketch import Sketch


@final
@attrs.frozen
class Standard(Adviser):
    """Go for the cards that score, build when that is safe, and avoid leaving a sweep.

    It remembers nothing, and looks only at its hand and the table. Its estimates are in points,
    and serve to compare the moves of one position.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Standard()(view, random.Random(0)))
    TC x TD
    """

    def _rank(self, view: PlayerView, rng: random.Random) -> list[Hint]:
        sketch = Sketch(view, counts_cards=False)
        return at_a_glance(view, sketch, Instinct(view, sketch))


def at_a_glance(view: PlayerView, sketch: Sketch, instinct: Instinct) -> list[Hint]:
    hints = []
    for move in candidates(view, sketch):
        option = sketch.option_for(sketch.table, move, view.seat)
        hints.append(Hint(move, instinct.judge(option, sketch.hand, view.seat)))
    return best_first(hints)
