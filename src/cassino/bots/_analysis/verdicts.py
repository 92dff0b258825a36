"""Judging one play, from what its seat could know."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import attrs
from typing_extensions import final

from cassino import (
    CassinoError,
    Move,
    Play,
    PlayerView,
    apply,
    check_move,
    sample_state,
)
from cassino._common import Immutable

from .._arena.matches import failure
from .._bot import Adviser, Hint
from .sizing import TooBigError, first_moves, work_to_allow
from .solving import Outcome, Solver, nothing_is_hidden

_COSTLY = 1.0  # points
_WON, _NOT_LOST = 1, 0  # as `Outcome.game`
_MOST_WORK = 1_000_000  # see `Solver.moves`
_SHARE_OF_SOLVING = 1 / 4  # that it takes to tell only who wins


@final
@attrs.frozen(match_args=False)
class Verdict(Immutable):
    """What :func:`review` found of one play. ``str`` gives it in a line."""

    deal: int
    """The deal, from 1."""
    number: int
    """The play's place in its deal, from 1."""
    play: Play
    """The play."""
    best: Move
    """The adviser's choice, rated in one call with the move played; or that move, if it is as
    good. After a decisive play, it is a move that keeps the better outcome."""
    loss: float
    """The points that the play gave up against :attr:`best`, never negative. Near the target it
    can be 0 for a decisive play, since the move that wins need not score most."""
    exact: bool
    """Whether the loss is proved: the mover could tell every card, and the adviser's hints were
    exact or the play was forced."""
    decisive: bool
    """Whether the play provably worsened the outcome of the game: with best play by both sides,
    it gave up a win in this deal, or let the other side win in it. That is looked at only where
    the mover can tell every card, and the search is not too big."""

    def __str__(self) -> str:
        where = f"Deal {self.deal}, play {self.number}, seat {self.play.seat}: {self.play.move}"
        if self.best == self.play.move:
            return f"{where} is best"
        cost = f"{self.loss:g}" if self.exact else f"about {self.loss:.1f}"
        return f"{where} loses {cost} against {self.best}{' (decisive)' * self.decisive}"


def is_costly(verdict: Verdict) -> bool:
    return verdict.decisive or verdict.loss >= _COSTLY


class Case(NamedTuple):
    """A play to be judged. It holds no hidden card, so no verdict can rest on one."""

    number: int
    view: PlayerView  # the mover's, before it
    play: Play


def judge(bot: Adviser, seed: int, case: Case) -> tuple[Verdict, float | None]:
    """The verdict, and the adviser's estimate of the move played, if it was asked."""
    number, view, play = case
    deal, played = view.deal_number, play.move
    if _is_forced(view):
        return Verdict(deal, number, play, played, 0.0, nothing_is_hidden(view), False), None

    # Each play has its own chance, so its verdict does not depend on which others are judged.
    rng = random.Random(f"cassino.review:{seed}:{deal}:{number}")
    [favourite] = hints = _ask(bot, view, rng, None, seed)
    rival, saving = favourite.move, False
    for move in _saving_moves(view, played, favourite.move, rng):
        both = _ask(bot, view, rng, [played, move], seed, may_ban=move != favourite.move)
        if len(both) > 1:
            rival, saving, hints = move, True, both
            break
    if rival != played and not saving:
        # Rated afresh: the favourite's first estimate is flattered by having come out on top.
        hints = _ask(bot, view, rng, [played, rival], seed)
    rated = {hint.move: hint for hint in hints}
    gap = float(rated[rival].estimate - rated[played].estimate)
    best = rival if saving or (gap and hints[0].move == rival) else played
    loss = 0.0 if best == played else max(0.0, gap)
    exact = nothing_is_hidden(view) and all(hint.exact for hint in (favourite, *hints))
    verdict = Verdict(deal, number, play, best, loss, exact, saving)
    return verdict, float(rated[played].estimate)


def _is_forced(view: PlayerView) -> bool:
    try:
        return len(first_moves(view, 2)) == 1
    except TooBigError:
        return False


def _saving_moves(
    view: PlayerView, played: Move, favourite: Move, rng: random.Random
) -> Iterator[Move]:
    """The moves whose outcome of the game is provably better than the played one's, best first."""
    if not nothing_is_hidden(view):
        return
    state = sample_state(view, rng)

    def assures(move: Move, game: int) -> bool:
        # Bounds that leave no room for points make the search far smaller than solving.
        bounds = Outcome(game - 1, math.inf), Outcome(game, -math.inf)
        return solver.outcome(apply(state, move), *bounds).game >= game

    with suppress(TooBigError):
        solver = Solver(state, work_to_allow(state, _MOST_WORK, _SHARE_OF_SOLVING))
        for game in (_WON, _NOT_LOST):
            if assures(played, game):
                break
            for move in dict.fromkeys([favourite, *solver.moves(state)]):
                if move != played and assures(move, game):
                    yield move


def _ask(
    bot: Adviser,
    view: PlayerView,
    rng: random.Random,
    moves: list[Move] | None,
    seed: int,
    *,
    may_ban: bool = False,
) -> list[Hint]:
    """The hint for the adviser's favourite, or those for the moves; it may ban the last one."""
    try:
        if moves is None:
            return _checked(list(islice(bot.hints(view, rng, count=1), 1)), view, [])
        hints = list(bot.hints(view, rng, moves=tuple(moves)))
        return _checked(hints, view, moves[:-1] if may_ban and len(hints) < len(moves) else moves)
    except Exception as error:
        where = f"deal {view.deal_number}, play {len(view.log) + 1} of the review with seed {seed}"
        cause = f"{type(error).__name__}: {error}"
        raise failure(bot, f" failed on {where}. {cause}", seed, view) from error


def _checked(hints: list[Hint], view: PlayerView, asked: list[Move]) -> list[Hint]:
    for hint in hints:
        if not isinstance(hint, Hint):
            raise TypeError(f"It gave {hint!r}, which is not a Hint.")
        if not math.isfinite(hint.estimate):
            raise CassinoError(f"Its estimate of {hint.move} is {hint.estimate}, not points.")
        check_move(view, hint.move)
    if not hints:
        raise CassinoError("It gave no hint.")
    if asked and {hint.move for hint in hints} != set(asked):
        raise CassinoError(f"It must rate just the moves given: {' and '.join(map(str, asked))}.")
    return hints
