"""Games and matches between bots."""

import hashlib
import random
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from concurrent.futures import Executor
from functools import partial

import cassino
from cassino import CLASSIC, CassinoError, GameState, IllegalMoveError, Move, PlayerView, Rules
from cassino._common import instance, whole_number, wrong_type

from .._arguments import check_points
from .._bot import Bot
from .._points import direction
from .._tasks import run_all
from .results import MatchResult, Tally, summarize

_SEED_BITS = 128
_MOST_SCORELESS_DEALS = 200


class BotError(CassinoError):
    """A bot raised an error, or returned something other than a legal move.

    The message ends with the position in one line, which :func:`~cassino.read_position` reads.

    :param message: What happened, naming the bot, the seed and the position.
    :param bot: The bot's name.
    :param seed: The seed of the game.
    :param view: What the bot was shown.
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
) -> GameState:
    """Let bots play a whole game, or the rest of one.

    :param bots: A bot for each seat.
    :param rules: The rules to play by. By default they are those of ``start``, or else classic.
    :param seed: Fixes each seat's ``rng``, and a new game's decks as in :func:`~cassino.new_game`.
    :param start: A state to play on from. Its own seed fixes the later decks.
    :returns: The final state.
    :raises BotError: If a bot raises, or returns anything but a legal move.
    :raises ~cassino.CassinoError: If there is not one bot for each seat, if ``start`` has other
        rules, or if nobody scores in 200 deals running, as when every bot only trails.

    >>> from cassino.bots import Easy, Standard
    >>> play_game([Standard(), Easy()], seed=1).game_over
    True
    """
    seed = (
        secrets.randbits(_SEED_BITS)
        if seed is None
        else whole_number(seed, "seed", error=CassinoError)
    )
    if start is None:
        state = cassino.new_game(CLASSIC if rules is None else rules, seed=seed)
    else:
        state = instance(start, GameState, "start")
        if rules is not None and instance(rules, Rules, "rules") != state.rules:
            raise CassinoError("A game goes on under the rules of start, so give no others.")
    seated = _one_for_each(bots, state.rules.players, "seat")
    rngs = [_rng_for(seed, seat) for seat in range(len(seated))]
    scoreless = 0
    while True:
        before = state.scores
        while not state.deal_over:
            state = _take_turn(state, seated[state.to_move], rngs[state.to_move], seed)
        if state.game_over:
            return state
        scoreless = scoreless + 1 if state.scores == before else 0
        if scoreless == _MOST_SCORELESS_DEALS:
            raise CassinoError(
                f"Nobody scored in {scoreless} deals running, so the game of seed {seed} between "
                f"{' and '.join(map(name_of, seated))} may never end."
            )
        state = cassino.next_deal(state)


def play_match(
    bots: Iterable[Bot],
    rules: Rules = CLASSIC,
    *,
    seeds: Iterable[int] = range(100),
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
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
    :returns: Wins and points a deal, with their intervals.
    :raises BotError: If a bot raises, or returns anything but a legal move. The error is that of
        the first such seed, and games that have not started are cancelled.
    :raises ~cassino.CassinoError: If there is not one bot for each side, if there are no seeds or
        one is repeated, if points or the target are over 10**100, or as :func:`play_game` does.

    >>> from cassino.bots import Easy, random_move
    >>> result = play_match([Easy(), random_move], seeds=range(5))
    >>> result.games, result.wins[0] > result.wins[1]
    (10, True)
    """
    check_points(instance(rules, Rules, "rules"))
    entrants = _one_for_each(bots, rules.side_count, "side")
    play = partial(_play_seed, entrants, rules)
    tallies = run_all(play, _distinct(seeds), executor, progress, steps_each=len(entrants))
    return summarize(tuple(map(name_of, entrants)), tallies, direction(rules))


def _play_seed(bots: tuple[Bot, ...], rules: Rules, seed: int) -> Tally:
    sides = len(bots)
    deals, wins, points = 0, [0] * sides, [0] * sides
    for shift in range(sides):
        bot_of = [(side - shift) % sides for side in range(sides)]
        seated = [bots[bot_of[rules.side_of(seat)]] for seat in range(rules.players)]
        end = play_game(seated, rules, seed=seed)
        deals += len(end.deals)
        for side, bot in enumerate(bot_of):
            wins[bot] += side == end.winner
            points[bot] += end.scores[side]
    return Tally(deals, tuple(wins), tuple(points))


def _take_turn(state: GameState, bot: Bot, rng: random.Random, seed: int) -> GameState:
    view = cassino.player_view(state, state.to_move)

    def blame(deed: str) -> BotError:
        return failure(
            bot, f", in seat {view.seat} of the game with seed {seed}, {deed}", seed, view
        )

    try:
        move: object = bot(view, rng)
    except Exception as error:
        raise blame(f"raised {type(error).__name__}: {error}") from error
    if not isinstance(move, Move):
        raise blame(f"returned {move!r}, which is not a move.")
    try:
        return cassino.apply(state, move)
    except IllegalMoveError as error:
        raise blame(f"played {move}, which is illegal. {error}") from error


def failure(bot: Bot, after_name: str, seed: int, view: PlayerView) -> BotError:
    name, line = name_of(bot), cassino.write_position(view)
    return BotError(f"{name}{after_name}\n{view}\nFor read_position: {line}", name, seed, view)


def _rng_for(seed: int, seat: int) -> random.Random:
    """A generator gives away what it was seeded with, so it gets only a digest of the seed."""
    return random.Random(hashlib.sha256(f"cassino.bots:{seed}:{seat}".encode()).digest())


def name_of(bot: Bot) -> str:
    if isinstance(bot, partial):
        return name_of(bot.func)
    # The default repr holds an address, which would make equal matches differ.
    has_repr = type(bot).__repr__ is not object.__repr__
    return getattr(bot, "__name__", None) or (repr(bot) if has_repr else type(bot).__name__)


def _one_for_each(bots: Iterable[Bot], count: int, each: str) -> tuple[Bot, ...]:
    if isinstance(bots, (str, Set, Mapping)) or not isinstance(bots, Iterable):
        raise wrong_type("bots", f"a list with a bot for each {each}", bots)
    listed = tuple(bots)
    for bot in listed:
        if isinstance(bot, type):
            raise TypeError(f"a bot must be an instance: write {bot.__name__}(), with brackets")
        if not callable(bot):
            raise wrong_type("a bot", "callable", bot)
    if len(listed) != count:
        raise CassinoError(
            f"These rules need {count} bots, one for each {each}, not {len(listed)}."
        )
    return listed


def _distinct(seeds: Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise wrong_type("seeds", "an iterable of ints, such as range(100)", seeds)
    listed = [whole_number(seed, "a seed", error=CassinoError) for seed in seeds]
    if not listed:
        raise CassinoError("A match needs at least one seed.")
    [(seed, times)] = Counter(listed).most_common(1)
    if times > 1:
        raise CassinoError(f"Seed {seed} is given {times} times, and would count as fresh games.")
    return listed
