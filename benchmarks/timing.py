"""The inputs of `calls.py`, and how a call is timed beside its yardstick."""

import random
import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import cassino
from cassino import CLASSIC, DECK, GameState, apply, legal_moves

LONG_GAME = 50  # deals
BARE_TABLE, CROWDED_TABLE = 4, 20  # loose cards
ENDLESS = CLASSIC.replace(target=1000)

rng = random.Random(0)

# A source makes new inputs for each turn, so that no call finds its own answer in a cache.
Source = Callable[[], list]


class Work(NamedTuple):
    """A call to time. Its arguments are made from each input before the clock starts."""

    call: Callable
    arguments: Callable[..., tuple] = lambda given: (given,)
    # How many plays or steps one call stands for, from its input and its result.
    units: Callable[..., int] = lambda given, result: 1
    source: Source | None = None  # by default, that of the row's size
    times_itself: bool = False  # the call returns its CPU seconds, as another process spent them


def turn(work: Work, source: Source) -> tuple[float, int]:
    """The CPU seconds and the units of one batch of new inputs."""
    call, inputs = work.call, (work.source or source)()
    batch = [work.arguments(given) for given in inputs]
    start = time.process_time()
    results = [call(*arguments) for arguments in batch]
    seconds = time.process_time() - start
    return sum(results) if work.times_itself else seconds, sum(map(work.units, inputs, results))


def race(ours: Work, yardstick: Work, source: Source, seconds: float) -> list[float]:
    """The CPU seconds for a unit of each. They take turns, so that both meet the same machine."""
    lanes: tuple[list, list] = [], []
    end = time.perf_counter() + seconds
    while not lanes[0] or time.perf_counter() < end:
        for lane, work in zip(lanes, (ours, yardstick), strict=True):
            lane.append(turn(work, source))
    # The first turn pays for imports and lookup tables, so it counts only if it is alone.
    totals = [map(sum, zip(*(lane[1:] or lane), strict=True)) for lane in lanes]
    return [spent / units for spent, units in totals]


def seed() -> int:
    return rng.getrandbits(32)


def play_deal(state: GameState) -> list[GameState]:
    """Each state of a deal that is played at random, the last included."""
    states = [state]
    while not state.deal_over:
        states.append(state := apply(state, rng.choice(legal_moves(state))))
    return states


def game(deals: int) -> GameState:
    """A random game, at the end of that many deals."""
    state = first_deal()[-1]
    while state.deal_number < deals:
        state = play_deal(cassino.next_deal(state))[-1]
    return state


_earlier_deals = cache(game)


def first_deal() -> list[GameState]:
    return play_deal(cassino.new_game(ENDLESS, seed=seed()))


def last_deal() -> list[GameState]:
    before = _earlier_deals(LONG_GAME - 1)
    return play_deal(cassino.next_deal(before, deck=rng.sample(DECK, len(DECK))))


def tables(loose: int) -> list[GameState]:
    decks = (rng.sample(DECK, len(DECK)) for _ in range(24))
    return [cassino.position([d[:4], d[4:8]], d[8 : 8 + loose], seed=seed()) for d in decks]


# Each pair is a small source and a large one.
DEALS = lambda: first_deal()[:-1], lambda: last_deal()[:-1]
ENDS = lambda: [first_deal()[-1] for _ in range(8)], lambda: [last_deal()[-1] for _ in range(8)]
TABLES = lambda: tables(BARE_TABLE), lambda: tables(CROWDED_TABLE)
GAMES = lambda: [game(1) for _ in range(4)], lambda: [game(LONG_GAME)]
LENGTHS = lambda: [1], lambda: [LONG_GAME]
