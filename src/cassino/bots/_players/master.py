"""The bot that searches."""

import random
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

import attrs
from typing_extensions import final

from cassino import GameState, Move, PlayerView, player_view, sample_state

from .._analysis.sizing import TooBigError, work_to_allow
from .._analysis.solving import nothing_is_hidden
from .._arguments import positive
from .._bot import Bot, Hint
from .._general.lookahead import Lookahead
from .._quick.known import is_known
from .._quick.model import QuickModel
from .expert import Expert, by_counting
from .last_round import LastRound
from .race import race
from .ranking import RankingBot
from .standard import Standard

_MOST_SEARCHED = 8  # moves, unless they are given
_MOST_WORK_ON_SOLVING = 150_000  # see `Solver.moves`
_SHARE_FOR_THE_BEST = 1 / 3  # of the work of solving every move
_WORK_FOR_EFFORT, _LEAST_WORK = 120, 2_000  # see `Lookahead`
_PLAYS_AHEAD = 7


def _as_effort(effort: int) -> int:
    return positive(effort, "effort")


@final
@attrs.frozen(kw_only=True)
class Master(RankingBot):
    """Try Expert's best moves in many deals that fit the play so far, to the end of the round.

    With two players it solves the last round exactly, from where the hands and the table are small
    enough. Near the target it prefers the likelier win to the larger lead.

    Its estimate of a move is the lead in this deal's points that its side can expect, negated
    where the lowest score wins. The lead is the side's points less the mean of the others'.

    :param effort: The most deals to try for each move. Time grows more slowly than this.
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
    """The most deals that it tries for a move. A clear choice or a crowded table gets fewer."""

    def _rank(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterable[Hint]:
        if not is_known(view.rules):
            return _on_the_engine(view, rng, moves, self.effort)
        model = QuickModel(view, counts_cards=True)
        hints = by_counting(model, moves)
        if nothing_is_hidden(view):
            with suppress(TooBigError):
                favourites = [hint.move for hint in hints]
                return _solved(view, rng, favourites, Expert(), only_those=bool(moves))
        field = hints if moves else hints[:_MOST_SEARCHED]
        return race(model, field, self.effort, rng, drops=not moves)


def _on_the_engine(
    view: PlayerView, rng: random.Random, moves: list[Move] | None, effort: int
) -> Iterable[Hint]:
    lookahead = Lookahead(view, moves, _MOST_SEARCHED, max(_LEAST_WORK, effort * _WORK_FOR_EFFORT))
    if nothing_is_hidden(view):
        with suppress(TooBigError):
            return _solved(view, rng, lookahead.moves, Standard(), only_those=bool(moves))
        return lookahead.by_search(sample_state(view, rng))
    return lookahead.by_guessing(rng, effort, _PLAYS_AHEAD)


def _solved(
    view: PlayerView, rng: random.Random, favourites: list[Move], rival: Bot, *, only_those: bool
) -> Iterable[Hint]:
    def likely_reply(state: GameState) -> Move:
        return rival(player_view(state, state.to_move), rng)

    state = sample_state(view, rng)
    work = work_to_allow(state, _MOST_WORK_ON_SOLVING, _SHARE_FOR_THE_BEST)
    last_round = LastRound(state, likely_reply, most_work=work)
    if only_those:
        return last_round.rate(favourites)
    best = last_round.best(favourites)
    return chain([best], last_round.others(best.move, favourites))
