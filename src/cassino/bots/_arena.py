"""Games and matches between bots, and the confidence intervals of their results."""

import hashlib
import math
import random
import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor, Future
from functools import partial
from statistics import NormalDist
from typing import NamedTuple, TypeAlias, TypeVar

import attrs
from typing_extensions import final

from cassino import (
    CLASSIC,
    CassinoError,
    GameState,
    IllegalMoveError,
    Move,
    PlayerView,
    Rules,
    apply,
    new_game,
    next_deal,
    player_view,
    write_position,
)
from cassino._common import (
    MAX_SCORELESS_DEALS,
    Immutable,
    as_bot,
    instance,
    whole_number,
    wrong_type,
)

from ._card_worth import direction, lead
from ._interface import Bot, check_points, positive

_SEED_BITS = 128
_NORMAL = NormalDist().inv_cdf(0.975)
_STUDENT_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # by degrees of freedom

_Game: TypeAlias = tuple[GameState, tuple[int, ...]]  # its end, and the bot in each seat
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_Kept = TypeVar("_Kept")


class BotError(CassinoError):
    """A bot raised an error, or returned something other than a legal move.

    To repeat the failure, call the bot with :attr:`view`, which is exactly what it saw. The last
    line of the message is the position for :func:`~cassino.read_position`. That has no history, so
    a bot may choose otherwise there.

    :param message: What happened, naming the bot, the seed and the position.
    :param bot: The bot's name.
    :param seed: The seed of the game.
    :param view: What the bot was shown.

    >>> from cassino.bots import Easy
    >>> try:
    ...     play_game([Easy(), lambda view, rng: None], seed=1)
    ... except BotError as error:
    ...     print(error.seed, error.view.seat)
    1 1
    """

    bot: str
    """The bot's name."""
    seed: int
    """The seed of the game. With the same bots, seats and ``start``, it fails again."""
    view: PlayerView
    """What the bot was shown. Its ``seat`` is the bot's."""

    def __init__(self, message: str, bot: str, seed: int, view: PlayerView) -> None:
        super().__init__(message)
        self.bot, self.seed, self.view = bot, seed, view

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.bot, self.seed, self.view), self.__dict__


def play_game(
    bots: Iterable[Bot],
    rules: Rules | None = None,
    *,
    seed: int | None = None,
    start: GameState | None = None,
    deals: int | None = None,
) -> GameState:
    """Let bots play a whole game, or the rest of one.

    :param bots: A bot for each seat.
    :param rules: The rules to play by. By default they are those of ``start``, or else classic.
    :param seed: Fixes each seat's ``rng``, and the decks as in :func:`~cassino.new_game`.
    :param start: A state to play on from. If it was given a seed, that one fixes the later decks.
    :param deals: Stop after so many deals, if the game has not ended. A deal that is under way in
        ``start`` counts as one.
    :returns: The state after the last play.
    :raises BotError: If a bot raises, or returns anything but a legal move.
    :raises ~cassino.CassinoError: If there is not one bot for each seat, if ``start`` has other
        rules, if ``deals`` is less than 1, or if nobody scores in 200 deals running, as when every
        bot only trails.

    >>> from cassino.bots import Easy, Standard
    >>> play_game([Standard(), Easy()], seed=1).game_over
    True
    >>> len(play_game([Standard(), Easy()], seed=1, deals=1).deals)
    1
    """
    seed = (
        secrets.randbits(_SEED_BITS)
        if seed is None
        else whole_number(seed, "seed", error=CassinoError)
    )
    if start is None:
        state = new_game(CLASSIC if rules is None else rules, seed=seed)
    else:
        state = instance(start, GameState, "start").with_default_seed(seed)
        if rules is not None and instance(rules, Rules, "rules") != state.rules:
            raise CassinoError("A game goes on under the rules of start, so give no others.")
    seated = _one_for_each(bots, state.rules.players, "seat")
    rngs = [_rng_for(seed, seat) for seat in range(len(seated))]
    finished = state.deal_number - (not state.deal_over)
    last_deal = None if deals is None else finished + positive(deals, "deals")
    scoreless = 0
    while True:
        before = state.scores
        while not state.deal_over:
            state = _take_turn(state, seated[state.to_move], rngs[state.to_move], seed)
        if state.game_over or state.deal_number == last_deal:
            return state
        scoreless = scoreless + 1 if state.scores == before else 0
        if scoreless == MAX_SCORELESS_DEALS:
            raise CassinoError(
                f"Nobody scored in {scoreless} deals running, so the game of seed {seed} between "
                f"{' and '.join(map(_name_of, seated))} may never end."
            )
        state = next_deal(state)


@final
@attrs.frozen(match_args=False)
class Estimate(Immutable):
    """A measured mean and its 95% interval. A format applies to all three numbers.

    >>> f"{Estimate(0.62, 0.55, 0.69):.0%}"
    '62% (55% to 69%)'
    """

    mean: float
    """What was measured."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end of the interval."""

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(x, spec or ".2f") for x in (self.mean, self.low, self.high))
        return f"{mean} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


@final
@attrs.frozen(match_args=False)
class MatchResult(Immutable):
    """What :func:`play_match` found. ``str`` gives a table.

    Each tuple has an entry for each bot, in the order in which they were given. The intervals
    allow for the games of one seed sharing their decks. A single seed tells nothing of the
    spread, so its intervals are as wide as can be.

    >>> from cassino.bots import Easy, random_move
    >>> result = play_match([Easy(), random_move], seeds=range(5))
    >>> result.names, result.wins
    (('Easy()', 'random_move'), (10, 0))
    >>> result.margins[0].low > 0  # so Easy's lead is more than luck
    True
    """

    names: tuple[str, ...]
    """What the bots are called."""
    games: int
    """How many games were played."""
    deals: int
    """How many deals those games took."""
    wins: tuple[int, ...]
    """How many games each bot won."""
    win_rates: tuple[Estimate, ...]
    """The share of the games that each bot won, from 0 to 1."""
    points: tuple[Estimate, ...]
    """Each bot's points a deal."""
    margins: tuple[Estimate, ...]
    """Each bot's points a deal, less the mean of the other bots'. Where the lowest score wins
    it is negated, so that more is always better."""

    def __str__(self) -> str:
        rows = [("Bot", "Wins", "Win rate", "Points a deal", "Margin")]
        for name, wins, rate, points, margin in zip(
            self.names, self.wins, self.win_rates, self.points, self.margins, strict=True
        ):
            rows.append((name, str(wins), f"{rate:.1%}", f"{points}", f"{margin:+.2f}"))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([f"{self.games} games, {self.deals} deals, 95% intervals", *lines])


def play_match(
    bots: Iterable[Bot],
    rules: Rules = CLASSIC,
    *,
    seeds: Iterable[int] = range(100),
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[GameState, tuple[int, ...]], object] | None = None,
) -> MatchResult:
    """Measure bots against each other.

    Each seed is played once for each side, with the bots moved on one seat each time, so that
    every bot gets every seat's cards.

    :param bots: A bot for each side. With partnerships, a bot plays both seats of its side.
    :param rules: The rules to play by.
    :param seeds: The seeds to play, all different.
    :param executor: Where to play; by default, in this thread. If the bots keep no state, the
        result does not depend on it. A process pool needs bots that can be pickled.
    :param progress: Called in this thread after each seed, with the number of games played and
        the number in all.
    :param on_game: Called in this thread as ``on_game(state, seating)`` for each finished game, in
        the order of the seeds. ``seating`` has the index in ``bots`` of each seat's bot.
    :returns: Wins and points a deal, with their intervals.
    :raises BotError: If a bot raises, or returns anything but a legal move. The error is that of
        the first such seed, and games that have not started are cancelled.
    :raises ~cassino.CassinoError: If there is not one bot for each side, if there are no seeds or
        one is repeated, or as :func:`play_game` does.

    >>> from cassino.bots import Easy, random_move
    >>> result = play_match([Easy(), random_move], seeds=range(5))
    >>> result.games, result.wins[0] > result.wins[1]
    (10, True)
    """
    check_points(instance(rules, Rules, "rules"))
    entrants = _one_for_each(bots, rules.side_count, "side")
    _check_callback(on_game, "on_game")

    def report(played: tuple[_SeedTotals, list[_Game]]) -> _SeedTotals:
        totals, games = played
        if on_game is not None:
            for game in games:
                on_game(*game)
        return totals

    play = partial(_play_seed, entrants, rules, keeps_games=on_game is not None)
    totals = run_all(play, _distinct(seeds), report, executor, progress, steps_each=len(entrants))
    return _summarize(tuple(map(_name_of, entrants)), totals, direction(rules))


class _SeedTotals(NamedTuple):
    """The games of one seed, added up. The tuples go by bot."""

    deals: int
    wins: tuple[int, ...]
    points: tuple[int, ...]


def _play_seed(
    bots: tuple[Bot, ...], rules: Rules, seed: int, *, keeps_games: bool
) -> tuple[_SeedTotals, list[_Game]]:
    """Play a seed once for each side, with the bots moved on one seat each time.

    :param keeps_games: Whether to return the games too, which a worker would have to pickle.
    """
    sides, games = len(bots), []
    deals, wins, points = 0, [0] * sides, [0] * sides
    for shift in range(sides):
        bot_of = [(side - shift) % sides for side in range(sides)]
        seating = tuple(bot_of[rules.side_of(seat)] for seat in range(rules.players))
        end = play_game([bots[bot] for bot in seating], rules, seed=seed)
        games.append((end, seating))
        deals += len(end.deals)
        for side, bot in enumerate(bot_of):
            wins[bot] += side == end.winner
            points[bot] += end.scores[side]
    return _SeedTotals(deals, tuple(wins), tuple(points)), games if keeps_games else []


def _take_turn(state: GameState, bot: Bot, rng: random.Random, seed: int) -> GameState:
    """Ask a bot for its move and play it. Any fault becomes a `BotError`."""
    view = player_view(state, state.to_move)

    def blame(deed: str) -> BotError:
        return bot_error(
            bot, f", in seat {view.seat} of the game with seed {seed}, {deed}", seed, view
        )

    try:
        move: object = bot(view, rng)
    except Exception as error:
        raise blame(f"raised {type(error).__name__}: {error}") from error
    if not isinstance(move, Move):
        raise blame(f"returned {move!r}, which is not a move.")
    try:
        return apply(state, move)
    except IllegalMoveError as error:
        raise blame(f"played {move}, which is illegal. {error}") from error


def bot_error(bot: Bot, after_name: str, seed: int, view: PlayerView) -> BotError:
    """The error for a bot's fault. `after_name` follows the bot's name in the message."""
    name = _name_of(bot)
    message = (
        f"{name}{after_name}\n{view}\n"
        "error.view repeats this position exactly. Without its history, for read_position, it is:\n"
        f"{write_position(view)}"
    )
    return BotError(message, name, seed, view)


def _rng_for(seed: int, seat: int) -> random.Random:
    """A seat's generator. It gets a digest of the seed, so a bot cannot work out the decks."""
    return random.Random(hashlib.sha256(f"cassino.bots:{seed}:{seat}".encode()).digest())


def _name_of(bot: Bot) -> str:
    if isinstance(bot, partial):
        return _name_of(bot.func)
    # The default repr holds an address, which would make equal matches differ.
    has_repr = type(bot).__repr__ is not object.__repr__
    return getattr(bot, "__name__", None) or (repr(bot) if has_repr else type(bot).__name__)


def _one_for_each(bots: Iterable[Bot], count: int, each: str) -> tuple[Bot, ...]:
    """Check the list of bots. `each` is "seat" or "side"."""
    if isinstance(bots, (str, Set, Mapping)) or not isinstance(bots, Iterable):
        raise wrong_type("bots", f"a list with a bot for each {each}", bots)
    listed = tuple(as_bot(bot, "a bot") for bot in bots)
    if len(listed) != count:
        raise CassinoError(
            f"These rules need {count} bots, one for each {each}, not {len(listed)}."
        )
    return listed


def _distinct(seeds: Iterable[int]) -> list[int]:
    """Check the seeds, and list them."""
    if not isinstance(seeds, Iterable):
        raise wrong_type("seeds", "an iterable of ints, such as range(100)", seeds)
    listed = [whole_number(seed, "a seed", error=CassinoError) for seed in seeds]
    if not listed:
        raise CassinoError("A match needs at least one seed.")
    [(seed, times)] = Counter(listed).most_common(1)
    if times > 1:
        raise CassinoError(f"Seed {seed} is given {times} times, and would count as fresh games.")
    return listed


def _check_callback(function: object, name: str) -> None:
    if not (function is None or callable(function)):
        raise wrong_type(name, "a function", function)


def run_all(
    work: Callable[[_Task], _Result],
    tasks: Sequence[_Task],
    keep: Callable[[_Result], _Kept],
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
    *,
    steps_each: int = 1,
) -> list[_Kept]:
    """Do `work` on each task, here or on the executor, and list what `keep` makes of each result.

    `keep` runs here, in the order of the tasks. Any error cancels the tasks that have not started.
    """
    if not (executor is None or isinstance(executor, Executor)):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    _check_callback(progress, "progress")
    futures: deque[Future[_Result]] = deque()
    kept = []
    try:
        if executor is not None:
            futures.extend(executor.submit(work, task) for task in tasks)
        for task in tasks:
            kept.append(keep(futures.popleft().result() if futures else work(task)))
            if progress is not None:
                progress(len(kept) * steps_each, len(tasks) * steps_each)
    finally:
        for future in futures:
            future.cancel()
    return kept


def _summarize(
    names: tuple[str, ...], totals: Sequence[_SeedTotals], direction: int = 1
) -> MatchResult:
    """The result of a match.

    The games of one seed share their decks, so they are not independent. Every interval takes
    the seed, with all its games, as one observation.
    """
    bots = range(len(names))
    deals = [seed.deals for seed in totals]
    wins = [[seed.wins[bot] for seed in totals] for bot in bots]
    points = [[seed.points[bot] for seed in totals] for bot in bots]
    margins = [[direction * lead(seed.points, bot) for seed in totals] for bot in bots]
    return MatchResult(
        names=names,
        games=len(names) * len(totals),
        deals=sum(deals),
        wins=tuple(map(sum, wins)),
        win_rates=tuple(_wilson_interval(won, len(names)) for won in wins),
        points=tuple(_mean_interval(scored, deals) for scored in points),
        margins=tuple(_mean_interval(margin, deals) for margin in margins),
    )


def _mean_interval(amounts: Sequence[float], counts: Sequence[int]) -> Estimate:
    """The ratio of the two totals, with Student's interval."""
    mean = sum(amounts) / sum(counts)
    if len(amounts) == 1:
        return Estimate(mean, -math.inf, math.inf)
    reach = _student(len(amounts) - 1) * math.sqrt(_variance(amounts, counts))
    return Estimate(mean, mean - reach, mean + reach)


def _wilson_interval(wins: Sequence[int], games_each: int) -> Estimate:
    """The win rate, with Wilson's interval for the effective number of independent games."""
    seeds = len(wins)
    share = sum(wins) / (seeds * games_each)
    if seeds == 1:
        return Estimate(share, 0.0, 1.0)
    if len(set(wins)) == 1:  # no spread to go by, so assume the worst: a seed is one game
        games = float(seeds)
    else:
        games = share * (1 - share) / _variance(wins, [games_each] * seeds)
    pull = _student(seeds - 1) ** 2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Estimate(share, min(low, share), max(high, share))


def _variance(amounts: Sequence[float], counts: Sequence[int]) -> float:
    """The variance of ``sum(amounts) / sum(counts)``, by the delta method."""
    seeds, total = len(amounts), sum(counts)
    mean = sum(amounts) / total
    squares = sum((amount - mean * n) ** 2 for amount, n in zip(amounts, counts, strict=True))
    return squares * seeds / (seeds - 1) / total**2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, and then by Fisher's expansion."""
    z = _NORMAL
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return _STUDENT_FOR_FEW.get(freedom) or sum(t / freedom**n for n, t in enumerate(terms))
