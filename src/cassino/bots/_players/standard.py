"""The bot that knows what cards are worth, and remembers nothing."""

import random

import attrs
from typing_extensions import final

from cassino import Move, PlayerView

from .._bot import Hint
from .._general.glance import Glance
from .._judging.heuristic import Heuristic
from .._quick.known import is_known
from .._quick.model import QuickModel
from .candidates import candidates
from .ranking import RankingBot, best_first


@final
@attrs.frozen
class Standard(RankingBot):
    """Go for the cards that score, build when that is safe, and avoid leaving a sweep.

    It remembers nothing, and looks only at its hand and the table. Its estimates are in points,
    and serve to compare the moves of one position.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Standard()(view, random.Random(0)))
    TC x TD
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        if not is_known(view.rules):
            glance = Glance(view, counts_cards=False)
            rated = glance.rate(view, moves) if moves else glance.best(view)
            return [Hint(move, merit) for merit, move in rated]
        model = QuickModel(view, counts_cards=False)
        return at_a_glance(model, moves or candidates(model))


def at_a_glance(model: QuickModel, moves: list[Move]) -> list[Hint]:
    plays = list(map(model.play_of, moves))
    merits = Heuristic(model).merits(model.table, plays, model.hand, model.seat)
    return best_first(list(map(Hint, moves, merits)))
