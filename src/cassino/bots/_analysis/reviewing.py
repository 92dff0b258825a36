"""Reviewing a game: a verdict on each play."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import overload

import attrs
from typing_extensions import final

from cassino import (
    CassinoError,
    GameState,
    PlayerView,
    Record,
    Rules,
    player_view,
    sample_state,
    turns,
)
from cassino._common import Immutable, whole_number, wrong_type

from .._arguments import check_points
from .._bot import Adviser
from .._players.easy import Easy
from .._players.expert import Expert
from .._players.master import Master
from .._players.standard import Standard
from .._tasks import run_all
from .chart import draw
from .course import Course, course_of
from .verdicts import Case, Verdict, is_costly, judge

_NO_FORECAST = (Easy, Standard, Expert)  # their estimates only compare the moves of one position


@final
@attrs.frozen(match_args=False, repr=False)
class Review(Immutable, Sequence[Verdict]):
    """What :func:`review` found: a sequence of verdicts, in the order of play.

    ``str`` lists the costly plays: those that are decisive, or lose a point or more. It also
    says how many plays were left out. A notebook draws the expected lead through the
    game, with the costly plays marked.
    """

    _verdicts: tuple[Verdict, ...]
    _course: Course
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
        return "\n".join([self._headline(), *map(str, filter(is_costly, self))])

    def __repr__(self) -> str:
        return f"<Review: {self._headline()}>"

    def _headline(self) -> str:
        judged = f"{len(self)} play{'s' * (len(self) != 1)}, {sum(map(is_costly, self))} costly"
        if self._left_out:
            return f"{judged}; {self._left_out} left out, as the mover's hand is not known"
        return judged

    def _repr_svg_(self) -> str:
        return draw(self._course, str(self))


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
        place: Case(len(after.log), player_view(before, play.seat), play)
        for place, (before, play, after) in wanted.items()
        if before.made_up.isdisjoint(before.hands[play.seat])
    }
    findings = run_all(partial(judge, adviser, seed), list(cases.values()), executor, progress)
    by_place = dict(zip(cases, findings, strict=True))
    course = course_of(state, history, by_place, forecast=not isinstance(adviser, _NO_FORECAST))
    return Review(tuple(verdict for verdict, _ in findings), course, len(wanted) - len(cases))


def _as_adviser(bot: object) -> Adviser:
    if bot is None:
        return Master()
    if isinstance(bot, type):
        raise TypeError(f"bot must be an instance: write {bot.__name__}(), with brackets")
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
