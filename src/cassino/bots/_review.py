"""Reviewing a game: a verdict on each play, from what its mover could know."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, overload

import attrs
from typing_extensions import final

from cassino import (
    CassinoError,
    GameState,
    Move,
    Play,
    PlayerView,
    Record,
    Rules,
    Turn,
    apply,
    check_move,
    legal_moves,
    player_view,
    sample_state,
    turns,
)
from cassino._common import Immutable, as_bot, whole_number, wrong_type

from ._arena import bot_error, run_all
from ._card_worth import direction, lead
from ._chart import LeadGraph, Mark, Point, draw
from ._interface import Adviser, Hint, check_points
from ._players import Easy, Expert, Master, Standard
from ._solver import Outcome, Solver, TooBigError, nothing_is_hidden, work_to_allow

_COSTLY = 1.0  # points
_WON, _NOT_LOST = 1, 0  # as `Outcome.game`
_MAX_WORK = 1_000_000  # see `Solver.spend`
_SHARE_OF_SOLVING = 1 / 4  # the work of telling only who wins, beside that of solving
_NO_FORECAST = (Easy, Standard, Expert)  # their estimates only compare the moves of one position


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


def _is_costly(verdict: Verdict) -> bool:
    return verdict.decisive or verdict.loss >= _COSTLY


@final
@attrs.frozen(match_args=False, repr=False)
class Review(Immutable, Sequence[Verdict]):
    """What :func:`review` found: a sequence of verdicts, in the order of play.

    ``str`` lists the costly plays: those that are decisive, or lose a point or more. It also
    says how many plays were left out. A notebook draws the expected lead through the
    game, with the costly plays marked.
    """

    _verdicts: tuple[Verdict, ...]
    _graph: LeadGraph
    _left_out: int = 0

    @overload
    def __getitem__(self, index: int) -> Verdict: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Verdict, ...]: ...
    def __getitem__(self, index: int | slice) -> Verdict | tuple[Verdict, ...]:
        return self._verdicts[index]

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self._verdicts)

    def __len__(self) -> int:
        return len(self._verdicts)

    def rows(self) -> list[dict[str, int | float | str | bool]]:
        """Give the verdicts as plain values, for ``pandas.DataFrame``, CSV or JSON.

        :returns: A dict for each verdict, with its fields and ``seat``. Its ``play`` and ``best``
            are the text of the two moves.
        """
        return [
            {
                "deal": verdict.deal,
                "number": verdict.number,
                "seat": verdict.play.seat,
                "play": str(verdict.play.move),
                "best": str(verdict.best),
                "loss": verdict.loss,
                "exact": verdict.exact,
                "decisive": verdict.decisive,
            }
            for verdict in self
        ]

    def __str__(self) -> str:
        return "\n".join([self._headline(), *map(str, filter(_is_costly, self))])

    def __repr__(self) -> str:
        return f"<Review: {self._headline()}>"

    def _headline(self) -> str:
        judged = f"{len(self)} play{'s' * (len(self) != 1)}, {sum(map(_is_costly, self))} costly"
        if self._left_out:
            return f"{judged}; {self._left_out} left out, as the mover's hand is not known"
        return judged

    def _repr_svg_(self) -> str:
        return draw(self._graph, str(self))


def review(
    state: GameState | Record | PlayerView,
    bot: Adviser | None = None,
    *,
    seats: Iterable[int] | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every play of a game by what its seat could know, and not by how the cards lay.

    :param state: Any state, a record or a view. Its plays and earlier hands are those of
        :func:`~cassino.turns`. A play is left out if its mover held a card that is
        :attr:`~cassino.GameState.made_up`, or that the view cannot tell.
    :param bot: Who judges; by default ``Master()``. It is not asked about a forced play.
    :param seats: The seats whose plays are judged; by default all, or a view's own.
    :param seed: Fixes the adviser's ``rng`` for each play.
    :param executor: Where to judge; by default, in this thread. If the adviser keeps no state, the
        result does not depend on it. A process pool needs an adviser that can be pickled.
    :param progress: Called in this thread after each play, with the number of plays judged and
        the number in all.
    :returns: A verdict for each play of those seats, but for any that are left out.
    :raises BotError: If the adviser raises, or does not give the hints that it is asked for. The
        error is that of the first such play, and plays that have not started are cancelled.
    :raises ~cassino.InvalidPositionError: If there is no such seat.
    :raises ~cassino.CassinoError: If points or scores are beyond 10**100.
    :raises TypeError: If ``bot`` has no ``hints``.

    >>> state = apply(position(["KH 5H", "5S 9C"], "KS 5D AC"), Capture("KH", "KS"))
    >>> print(review(state))
    1 play, 1 costly
    Deal 1, play 1, seat 0: KH x KS loses 9 against 5H x 5D
    """
    if isinstance(state, Record):
        state = state.state
    elif isinstance(state, PlayerView):
        seats = [state.seat] if seats is None else seats
        state = sample_state(state, random.Random(0))  # any will do, as no verdict rests on a guess
    elif not isinstance(state, GameState):
        raise wrong_type("state", "a GameState, a Record or a PlayerView", state)
    adviser, seed = _as_adviser(bot), whole_number(seed, "seed", error=CassinoError)
    check_points(state.rules, state.scores)
    judged = _as_seats(state.rules, seats)
    history = list(turns(state))
    wanted = {place: turn for place, turn in enumerate(history) if turn.play.seat in judged}
    cases = {
        place: _Case(len(after.log), player_view(before, play.seat), play)
        for place, (before, play, after) in wanted.items()
        if before.made_up.isdisjoint(before.hands[play.seat])
    }
    findings = run_all(partial(_judge, adviser, seed), list(cases.values()), executor, progress)
    by_place = dict(zip(cases, findings, strict=True))
    graph = _lead_graph(state, history, by_place, forecast=not isinstance(adviser, _NO_FORECAST))
    return Review(tuple(verdict for verdict, _ in findings), graph, len(wanted) - len(cases))


def _as_adviser(bot: object) -> Adviser:
    bot = Master() if bot is None else as_bot(bot, "bot")
    if not isinstance(bot, Adviser):
        raise wrong_type("bot", "an Adviser, which can be called and has hints", bot)
    return bot


def _as_seats(rules: Rules, seats: Iterable[int] | None) -> set[int]:
    if seats is None:
        return set(range(rules.players))
    if isinstance(seats, str) or not isinstance(seats, Iterable):
        raise wrong_type("seats", "a list of seats, such as [0]", seats)
    chosen = set()
    for seat in seats:
        rules.side_of(seat)  # refuses what is no seat
        chosen.add(int(seat))
    return chosen


class _Case(NamedTuple):
    """A play to be judged. It holds no hidden card, so no verdict can rest on one."""

    number: int
    view: PlayerView  # the mover's, before it
    play: Play


def _judge(bot: Adviser, seed: int, case: _Case) -> tuple[Verdict, float | None]:
    """The verdict, and the adviser's estimate of the move played, if it was asked."""
    number, view, play = case
    deal, played = view.deal_number, play.move
    if legal_moves(view).up_to(1):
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
        solver = Solver(state, work_to_allow(state, _MAX_WORK, _SHARE_OF_SOLVING))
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
    """Get the adviser's hint for its favourite, or its hints for the moves, and check them.

    :param may_ban: Whether it may leave out the last of the moves.
    """
    try:
        if moves is None:
            return _checked(list(islice(bot.hints(view, rng, count=1), 1)), view, [])
        hints = list(bot.hints(view, rng, moves=tuple(moves)))
        return _checked(hints, view, moves[:-1] if may_ban and len(hints) < len(moves) else moves)
    except Exception as error:
        where = f"deal {view.deal_number}, play {len(view.log) + 1} of the review with seed {seed}"
        cause = f"{type(error).__name__}: {error}"
        raise bot_error(bot, f" failed on {where}. {cause}", seed, view) from error


def _checked(hints: list[Hint], view: PlayerView, asked: list[Move]) -> list[Hint]:
    """Return the hints, or raise if they are not what an adviser must give."""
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


def _lead_graph(
    last: GameState,
    history: Sequence[Turn],
    findings: Mapping[int, tuple[Verdict, float | None]],
    *,
    forecast: bool,
) -> LeadGraph:
    """The numbers for the chart. `findings` are those of `_judge`, by place in the history."""
    rules = last.rules
    sign = direction(rules)
    judged = {rules.side_of(verdict.play.seat) for verdict, _ in findings.values()}
    points, deal_ends = [], []
    for place, (before, play, after) in enumerate(history):
        plays, side = place + 1, rules.side_of(play.seat)
        verdict, estimate = findings.get(place, (None, None))
        if verdict is not None and estimate is not None:
            expected = sign * lead(before.scores, side) + estimate
            ahead = expected if forecast else sign * lead(after.running_scores, side)
            if forecast and place == 0:
                points.append(Point(place, side, ahead + verdict.loss))  # what it fell from
            mark = Mark(verdict.number, verdict.loss, verdict.decisive, str(verdict))
            points.append(Point(plays, side, ahead, mark if _is_costly(verdict) else None))
        if after.deal_over:
            points += [Point(plays, each, sign * lead(after.scores, each)) for each in judged]
        if after.deal_over or plays == len(history):
            deal_ends.append(plays)
    return LeadGraph(rules, forecast, tuple(deal_ends), tuple(points))
