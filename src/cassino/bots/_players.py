"""The library's bots, from the weakest to the strongest."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import attrs
from typing_extensions import final

from cassino import (
    Capture,
    Card,
    GameState,
    Move,
    PlayerView,
    TooManyMovesError,
    legal_moves,
    player_view,
    sample_state,
)
from cassino._common import Immutable

from ._bitboards import ALL_CARDS, Mask, bit
from ._candidates import candidates, moves_that_go_out, without_builds
from ._card_worth import direction, prizes_of
from ._evaluation import StaticEvaluator
from ._interface import MAX_RATED, Bot, Hint, check_points, check_turn, checked_moves, positive
from ._monte_carlo import OutOfWorkError, Playouts, successive_elimination
from ._quick_model import QuickModel
from ._replies import MisereEvaluator, ReplyEvaluator
from ._solver import EndgamePlayer, TooBigError, nothing_is_hidden, work_to_allow
from ._stealing_search import EngineEvaluator, EngineSearch
from ._value_function import ValueFunction, ranked_hints

# Expert's limits.
_MAX_WEIGHED = 12  # moves whose replies it weighs
_MAX_PLAYOUT_WORK = 20_000  # in the last round; see `QuickModel.allow_work`
_MAX_TRIED, _GUESSES, _MAX_STEALING_WORK = 5, 6, 8_000  # see `EngineSearch`

# Master's limits.
_MAX_SEARCHED = 8  # moves, unless they are given
_MAX_WORK_ON_SOLVING = 150_000  # see `Solver.spend`
_SHARE_FOR_THE_BEST = 1 / 3  # the work of finding the best move, beside that of solving all
_WORK_FOR_EFFORT, _MIN_WORK, _PLAYS_AHEAD = 55, 2_000, 7  # see `EngineSearch`


def random_move(view: PlayerView, rng: random.Random, /) -> Move:
    """Choose among all legal moves with equal chance. This is the :class:`Bot` to beat first.

    Where there are too many ways to steal to count them, it chooses among the other moves.

    :param view: The view of the seat to move.
    :param rng: The source of random numbers.
    :returns: A legal move.

    >>> view = player_view(new_game(seed=1), 0)
    >>> random_move(view, random.Random(0)) in legal_moves(view)
    True
    """
    check_turn(view, rng)
    try:
        return legal_moves(view).choice(rng)
    except TooManyMovesError:
        piled = [card for pile in view.piles for card in pile]
        return legal_moves(view, excluding=piled).choice(rng)


class _RankingBot(Immutable, ABC):
    """A bot that ranks moves, and plays the first."""

    __slots__ = ()

    @abstractmethod
    def _rank(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterable[Hint]:
        """Hints for the given moves, or else for those that the bot considers, best first."""

    def _ranking(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterator[Hint]:
        """The hints of `_rank`, with any move that wins on the spot put first."""
        winners = moves_that_go_out(view, rng, moves)
        if winners:
            yield from self._rank(view, rng, winners)
        if winners != moves:
            yield from (hint for hint in self._rank(view, rng, moves) if hint.move not in winners)

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        """Choose a move, as :class:`Bot` describes."""
        check_turn(view, rng)
        check_points(view.rules, (*view.scores, *view.carried))
        return next(self._ranking(view, rng, None)).move

    def hints(
        self,
        view: PlayerView,
        rng: random.Random,
        /,
        *,
        count: int = 3,
        moves: Iterable[Move] | None = None,
    ) -> tuple[Hint, ...]:
        """Rate the best few moves, or the given ones, as :meth:`Adviser.hints` describes."""
        check_turn(view, rng)
        check_points(view.rules, (*view.scores, *view.carried))
        if moves is None:
            count = positive(count, "count")
            return tuple(islice(self._ranking(view, rng, None), min(count, MAX_RATED)))
        return tuple(self._ranking(view, rng, checked_moves(view, moves)))


def _best_first(hints: list[Hint]) -> list[Hint]:
    return sorted(hints, key=lambda hint: -hint.estimate)


@final
@attrs.frozen
class Easy(_RankingBot):
    """Make the capture of the most cards, or else trail. Never build.

    Of equally large captures it makes the one with the most points, and it trails the card with the
    fewest. Where the lowest score wins it does the opposite. Under :attr:`~cassino.Finish.EXACT`,
    the cards that it needs to finish come first. Its estimate of a move is the number of table
    cards taken, negated where the lowest score wins.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Easy()(view, random.Random(0)))
    9H x 4C 5D
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        prizes, sign = prizes_of(view, view.side), direction(view.rules)
        point_shares, needed = prizes.point_shares(), prizes.needed

        def points(cards: Mask) -> float:
            return sum([each * (cards & scoring).bit_count() for each, scoring in point_shares])

        def weight(card: Card) -> float:
            """All points weigh less than a card, and all cards less than a needed one."""
            is_needed = bool(bit(card) & needed)
            return sign * (
                ALL_CARDS.bit_count() * is_needed + 1 + points(bit(card)) / (1 + points(ALL_CARDS))
            )

        def merit(move: Move) -> tuple[int, int, float]:
            card = bit(move.card)
            if not isinstance(move, Capture):
                return -bool(card & needed), 0, -sign * points(card)
            taken = card | move.targets.mask
            return (taken & needed).bit_count(), sign * len(move.targets), sign * points(taken)

        if moves is None:
            moves = without_builds(view, size=weight)
        return [Hint(move, merit(move)[1]) for move in sorted(moves, key=merit, reverse=True)]


@final
@attrs.frozen
class Standard(_RankingBot):
    """Go for the cards that score, build when that is safe, and avoid leaving a sweep.

    It remembers nothing, and looks only at its hand and the table. Its estimates are in points,
    and serve to compare the moves of one position.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Standard()(view, random.Random(0)))
    TC x TD
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        if view.rules.stealing:
            evaluator = EngineEvaluator(view, counts_cards=False)
            rated = evaluator.rate(view, moves) if moves else evaluator.best(view)
            return [Hint(move, merit) for merit, move in rated]
        model = QuickModel(view, counts_cards=False)
        return _by_static_evaluation(model, moves or candidates(model))


def _by_static_evaluation(model: QuickModel, moves: Sequence[Move]) -> list[Hint]:
    """Standard's ranking of the moves."""
    plays = list(map(model.play_of, moves))
    merits = StaticEvaluator(model).merits(model.table, plays, model.hand, model.seat)
    return _best_first(list(map(Hint, moves, merits)))


@final
@attrs.frozen
class Expert(_RankingBot):
    """Remember every card that has left play, and weigh what the opponents can take in reply.

    In the last round of a game for two, the count tells it the other hand, and it follows the
    likely replies to the end. Its estimates are in points, and serve to compare the moves of one
    position.

    >>> import random
    >>> view = player_view(position(["5H 9H", 2], "4C QD", stock=8, piles=["", "9C 9D 9S"]), 0)
    >>> print(Expert()(view, random.Random(0)))  # the other nines are gone
    5H + 4C = 9
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        if view.rules.stealing:
            return _expert_with_stealing(view, rng, moves)
        model = QuickModel(view, counts_cards=True)
        hints = _by_replies(model, moves)
        return _played_out(model, hints) if nothing_is_hidden(view) else hints


def _expert_with_stealing(
    view: PlayerView, rng: random.Random, moves: list[Move] | None
) -> list[Hint]:
    search = EngineSearch(view, moves, _MAX_TRIED, _MAX_STEALING_WORK)
    if nothing_is_hidden(view):
        return search.by_guessing(rng, 1, sum(view.hand_sizes))
    return search.by_guessing(rng, _GUESSES, view.rules.players)


def _by_replies(model: QuickModel, moves: list[Move] | None) -> list[Hint]:
    """Expert's ranking of the moves, or else of the candidates that look best."""
    if moves is None:
        best_looking = _by_static_evaluation(model, candidates(model))[:_MAX_WEIGHED]
        moves = [hint.move for hint in best_looking]
    evaluator = ReplyEvaluator(model) if model.scorer.direction > 0 else MisereEvaluator(model)
    return _best_first([Hint(move, evaluator.merit(model.play_of(move))) for move in moves])


def _played_out(model: QuickModel, hints: list[Hint]) -> list[Hint]:
    """Rank the moves again by a playout of the last round, unless that is too much work."""
    hands = tuple(
        model.hand if seat == model.seat else model.unseen if size else 0
        for seat, size in enumerate(model.view.hand_sizes)
    )
    playouts = Playouts(model, StaticEvaluator(model), ValueFunction(model))
    model.allow_work(_MAX_PLAYOUT_WORK)
    try:
        ends = {h.move: playouts.value(model.play_of(h.move), [(hands, 1)]) for h in hints}
    except OutOfWorkError:
        return hints
    return ranked_hints(ends)


def _as_effort(effort: int) -> int:
    return positive(effort, "effort")


@final
@attrs.frozen(kw_only=True)
class Master(_RankingBot):
    """Guess the hidden hands many times, and play out each of Expert's best moves in each guess.

    With two players it solves the last round exactly, as soon as the hands and the table are small
    enough. Near the target it prefers the likelier win to the larger lead.

    Its estimate of a move is the lead in this deal's points that its side can expect, negated
    where the lowest score wins. The lead is the side's points less the mean of the others'.

    :param effort: The most guesses to try for each move.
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
    """The most guesses that it tries for a move. A clear choice or a crowded table gets fewer,
    so time grows more slowly than this."""

    def _rank(
        self, view: PlayerView, rng: random.Random, moves: list[Move] | None
    ) -> Iterable[Hint]:
        if view.rules.stealing:
            return _master_with_stealing(view, rng, moves, self.effort)
        model = QuickModel(view, counts_cards=True)
        hints = _by_replies(model, moves)
        if nothing_is_hidden(view):
            with suppress(TooBigError):
                favourites = [hint.move for hint in hints]
                return _solved(view, rng, favourites, Expert(), only_those=bool(moves))
        searched = hints if moves else hints[:_MAX_SEARCHED]
        return successive_elimination(model, searched, self.effort, rng, drops=not moves)


def _master_with_stealing(
    view: PlayerView, rng: random.Random, moves: list[Move] | None, effort: int
) -> Iterable[Hint]:
    search = EngineSearch(view, moves, _MAX_SEARCHED, max(_MIN_WORK, effort * _WORK_FOR_EFFORT))
    if nothing_is_hidden(view):
        with suppress(TooBigError):
            return _solved(view, rng, search.moves, Standard(), only_those=bool(moves))
        return search.by_search(sample_state(view, rng))
    return search.by_guessing(rng, effort, _PLAYS_AHEAD)


def _solved(
    view: PlayerView, rng: random.Random, favourites: list[Move], rival: Bot, *, only_those: bool
) -> Iterable[Hint]:
    """Exact hints, the best first and the others only when asked for.

    :param rival: The bot whose mistakes the choice between equal moves plays for.
    :param only_those: Whether to rate just the favourites.
    """

    def likely_reply(state: GameState) -> Move:
        return rival(player_view(state, state.to_move), rng)

    state = sample_state(view, rng)
    work = work_to_allow(state, _MAX_WORK_ON_SOLVING, _SHARE_FOR_THE_BEST)
    endgame = EndgamePlayer(state, likely_reply, max_work=work)
    if only_those:
        return endgame.rate(favourites)
    best = endgame.best(favourites)
    return chain([best], endgame.others(best.move, favourites))
