"""The bot that searches."""

import random
from typing import final

import attrs

from cassino import GameState, Move, PlayerView, player_view, sample_state

from .._analysis.solving import nothing_is_hidden
from .._arguments import positive
from .._bot import Hint
from .._judging.glance import Glance
from .._judging.guessing import likely_deals
from .._judging.playouts import Playouts, can_play_out
from .._quick.model import QuickModel
from .expert import Expert, by_counting
from .last_round import solved_hints
from .ranking import RankingBot, best_first

_MOST_SEARCHED = 8  # moves that get an estimate
_TRUST_IN_EXPERT = 0.2  # how much of Expert's doubt about a move is added to what the search finds
_ORDINARY_TABLE = 8  # loose cards


def _as_effort(effort: int) -> int:
    return positive(effort, "effort")


@final
@attrs.frozen(kw_only=True)
class Master(RankingBot):
    """Try Expert's best moves in many deals that fit the play so far, to the end of the round.

    With two players it solves the last round exactly, and then ranks a move that wins the game
    above one that scores more. Its estimate of a move is its side's lead in points at the end of
    this deal: assured when solved, and otherwise rough. It answers as :class:`Expert` does in a
    last round that is too crowded to solve, and where a composed hand has over four cards.

    :param effort: How many deals to try for each move. Time grows a little slower than this.
    :raises ~cassino.CassinoError: If ``effort`` is less than 1.

    >>> import random
    >>> view = player_view(position(["KH 5H", "5S 9C"], "KS 5D AC"), 0)
    >>> for hint in Master().hints(view, random.Random(0)):
    ...     print(f"{hint.move}: {hint.estimate:+}")
    5H x 5D: +5
    5H: -4
    KH x KS: -4
    """

    effort: int = attrs.field(default=400, converter=_as_effort)
    """How many deals it tries for each move. On a crowded table it tries fewer."""

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        model = QuickModel(view, counts_cards=True)
        glance = Glance(view, model)
        hints = by_counting(view, model, glance, moves)
        if nothing_is_hidden(view):
            favourites = [hint.move for hint in hints]

            def likely_reply(state: GameState) -> Move:
                return Expert()(player_view(state, state.to_move), rng)

            state = sample_state(view, rng)
            return solved_hints(state, favourites, likely_reply, only_those=bool(moves)) or hints
        if not can_play_out(view):
            return hints

        deals = likely_deals(view, model, glance, self._deal_count(view), rng)
        playouts = Playouts(view, model, glance)
        searched = []
        for hint in hints if moves else hints[:_MOST_SEARCHED]:
            doubt = _TRUST_IN_EXPERT * (hints[0].estimate - hint.estimate)
            searched.append(Hint(hint.move, playouts.value(hint.move, deals) - doubt))
        return best_first(searched)

    def _deal_count(self, view: PlayerView) -> int:
        if sum(view.hand_sizes) == 1:
            return 1  # nobody plays after us in this round
        crowding = max(1.0, len(view.loose) / _ORDINARY_TABLE) ** 2
        return max(1, round(self.effort / crowding))
