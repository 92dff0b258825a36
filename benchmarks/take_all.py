"""Counting under `must_capture=ALL`: on the tables that play reaches, and on composed ones."""

import random
import tracemalloc
from collections.abc import Iterator
from functools import partial

import cassino
from cassino import Build, CardValues, GameState, MustCapture, Rules, Trail, legal_moves

from .crowded import RULES, cold_seconds, tables

DEALS = 60  # for each of the rules


def can_take_all(rules: Rules) -> bool:
    return rules.values is not CardValues.CHOICE


def reached() -> Iterator[GameState]:
    """The most crowded table of each deal in which all trail, highest card first, or else build."""
    rng = random.Random(0)
    for rules in filter(can_take_all, RULES):
        for _ in range(DEALS):
            rules = rules.replace(must_capture=MustCapture.ALL, owner_may_trail=rng.random() < 0.5)
            states = [cassino.new_game(rules, seed=rng.getrandbits(32))]
            while not (state := states[-1]).deal_over:
                moves = legal_moves(state, kind=Trail)[-1:] or legal_moves(state, kind=Build)
                states.append(cassino.apply(state, (moves or legal_moves(state)).choice(rng)))
            yield max(states[:-1], key=lambda state: len(state.loose) + len(state.builds))


def composed() -> Iterator[GameState]:
    for state in (state for state in tables() if can_take_all(state.rules)):
        rules = state.rules.replace(must_capture=MustCapture.ALL)
        yield cassino.position(state.hands, [*state.loose, *state.builds], rules)


def count(state: GameState) -> int:
    return len(legal_moves(state))


def report() -> None:
    print("Slowest len with must_capture=ALL, with cold caches")
    for name, states in (("reached", list(reached())), ("composed", list(composed()))):
        seconds, at = max((cold_seconds(partial(count, s)), at) for at, s in enumerate(states))
        most = max(len(state.loose) + len(state.builds) for state in states)
        tracemalloc.start()
        count(states[at])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{len(states)} tables {name}, of up to {most} items: "
            f"{1000 * seconds:.1f} ms, {peak / 1e6:.1f} MB"
        )
