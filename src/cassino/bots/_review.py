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
_FAVOURITES = 3  # the adviser's best moves, which a play is compared with
_WON, _NOT_LOST = 1, 0  # as `Outcome.game`
_MAX_WORK = 1_000_000  # see `Solver.spend`
_SHARE_OF_SOLVING = 1 / 4  # the work of telling only who wins, beside that of solving
_NO_FORECAST = (Easy, Standard, Expert)  # their estimates only compare the moves of one position


@final
@attrs.frozen(match_args=False)
class Verdict(Immutable):
    """What :func:`review` found of one play. ``str`` gives it in a line.

    >>> [verdict] = review(apply(position(["KH 5H", "5S 9C"], "KS 5D AC"), "KH x KS"))
    >>> print(verdict)
    Deal 1, play 1, seat 0: KH x KS loses 9 against 5H x 5D
    >>> verdict.view.hand
    CardSet('5H KH')
    >>> [(str(hint.move), hint.estimate) for hint in verdict.hints]
    [('5H x 5D', 5), ('5H', -4), ('KH x KS', -4)]
    """

    deal: int
    """The deal, from 1."""
    number: int
    """The play's place in its deal, from 1."""
    play: Play
    """The play."""
    best: Move
    """The move that the adviser rates highest, or the move played if that is as good. If the play
    is :attr:`decisive`, it is a move that would have kept the better outcome."""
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
    view: PlayerView = attrs.field(repr=False)
    """What the mover could see before the play."""
    hints: tuple[Hint, ...] = attrs.field(repr=False)
    """The moves that the adviser rated, best first: its three favourites, the move played and
    :attr:`best`, which comes first. There are none if the play was forced."""

    def __str__(self) -> str:
        where = f"Deal {self.deal}, play {self.number}, seat {self.play.seat}: {self.play.move}"
        if self.best == self.play.move:
            return f"{where} is best"
        return f"{where} loses {self._cost()}{' (decisive)' * self.decisive}"

    def _cost(self) -> str:
        points = f"{self.loss:g}" if self.exact else f"about {self.loss:.1f}"
        return f"{points} against {self.best}"


def _is_costly(verdict: Verdict) -> bool:
    return verdict.decisive or verdict.loss >= _COSTLY


@final
@attrs.frozen(match_args=False, repr=False)
class Review(Immutable, Sequence[Verdict]):
    """What :func:`review` found: a sequence of verdicts, in the order of play.

    ``str`` lists the costly plays: those that are decisive, or lose a point or more. It also
    says how many plays were left out. A notebook draws the expected lead through the
    game, with the costly plays marked.

    >>> state = position(["KH 5H", "5S 9C"], "KS 5D AC")
    >>> found = review(apply(apply(state, "KH x KS"), "5S x 5D"))
    >>> [verdict.loss for verdict in found]
    [9.0, 0.0]
    >>> found.comments()
    {(1, 1): 'Loses 9 against 5H x 5D.'}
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

        :returns: A dict for each verdict, with ``deal``, ``number``, ``seat``, ``play``, ``best``,
            ``loss``, ``exact`` and ``decisive``. The two moves are given as text.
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

    def comments(self) -> dict[tuple[int, int], str]:
        """Give a comment for each costly play, for :func:`~cassino.write_record`'s ``comments``.

        :returns: The text of each, by its deal and the number of its play.
        """
        return {
            (each.deal, each.number): f"Loses {each._cost()}.{' Decisive.' * each.decisive}"
            for each in filter(_is_costly, self)
        }

    def __str__(self) -> str:
        return "\n".join([self._headline(), *map(str, filter(_is_costly, self))])

    def __repr__(self) -> str:
        return f"<Review: {self._headline()}>"

    def _headline(self) -> str:
        judged = f"{len(self)} play{'s' * (len(self) != 1)}, {sum(map(_is_costly, self))} costly"
        if self._left_out:
            return f"{judged}; {self._left_out} left out, as some cards are only a guess"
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

    A play is left out if its mover's hand, or the set of cards that its mover had not seen, depends
    on a guess: on a card that is :attr:`~cassino.GameState.made_up`, or that a view cannot tell.

    :param state: Any state, a record or a view.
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
        if before.made_up.isdisjoint(before.hands[play.seat]) and not before.rest_made_up
    }
    judge = partial(_judge, adviser, seed)
    verdicts = run_all(judge, list(cases.values()), lambda verdict: verdict, executor, progress)
    by_place = dict(zip(cases, verdicts, strict=True))
    graph = _lead_graph(state, history, by_place, forecast=not isinstance(adviser, _NO_FORECAST))
    return Review(tuple(verdicts), graph, len(wanted) - len(cases))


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


def _judge(bot: Adviser, seed: int, case: _Case) -> Verdict:
    """Compare a play with the adviser's favourites, and with any move that saves the game."""
    number, view, play = case
    played, verdict = play.move, partial(Verdict, view.deal_number, number, play, view=view)
    if legal_moves(view).up_to(1):
        return verdict(played, 0.0, nothing_is_hidden(view), False, hints=())

    # Each play has its own chance, so its verdict does not depend on which others are judged.
    rng = random.Random(f"cassino.review:{seed}:{view.deal_number}:{number}")
    hints = _ask(bot, view, rng, seed)
    favourite, saving = hints[0], None
    compared = list(dict.fromkeys([played, *(hint.move for hint in hints)]))
    for move in _saving_moves(view, played, favourite.move, rng):
        hints = _ask(bot, view, rng, seed, compared, move)
        if move in (hint.move for hint in hints):
            saving = move
            break
    if not saving and favourite.move != played:
        # Rated afresh: the favourites' first estimates are flattered by having come out on top.
        hints = _ask(bot, view, rng, seed, compared)
    rated, rival = {hint.move: hint for hint in hints}, saving or hints[0].move
    gap = float(rated[rival].estimate - rated[played].estimate)
    best = rival if saving or gap else played
    exact = nothing_is_hidden(view) and all(
        h.exact for h in (favourite, rated[rival], rated[played])
    )
    hints.sort(key=lambda hint: hint.move != best)
    return verdict(best, max(0.0, gap), exact, bool(saving), hints=tuple(hints))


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
    seed: int,
    moves: Sequence[Move] = (),
    optional: Move | None = None,
) -> list[Hint]:
    """Get the adviser's hints for the moves, or else for its favourites, and check them.

    :param optional: One more move to rate, which an adviser with a house rule may leave out.
    """
    try:
        if not moves:
            favourites = islice(bot.hints(view, rng, count=_FAVOURITES), _FAVOURITES)
            return _checked(list(favourites), view, ())
        asked = tuple(dict.fromkeys(filter(None, [*moves, optional])))
        hints = list(bot.hints(view, rng, moves=asked))
        return _checked(hints, view, moves if len(hints) < len(asked) else asked)
    except Exception as error:
        where = f"deal {view.deal_number}, play {len(view.log) + 1} of the review with seed {seed}"
        cause = f"{type(error).__name__}: {error}"
        raise bot_error(bot, f" failed on {where}. {cause}", seed, view) from error


def _checked(hints: list[Hint], view: PlayerView, asked: Sequence[Move]) -> list[Hint]:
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
    verdicts: Mapping[int, Verdict],
    *,
    forecast: bool,
) -> LeadGraph:
    """The numbers for the chart. The verdicts are by their plays' places in the history."""
    rules = last.rules
    sign = direction(rules)
    judged = {rules.side_of(verdict.play.seat) for verdict in verdicts.values()}
    points, deal_ends = [], []
    for place, (before, play, after) in enumerate(history):
        plays, side = place + 1, rules.side_of(play.seat)
        if (verdict := verdicts.get(place)) and verdict.hints:
            estimate = next(float(h.estimate) for h in verdict.hints if h.move == play.move)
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
