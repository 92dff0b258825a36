"""Sampling and following, beside the plies of the same deals."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import cassino
from cassino import CLASSIC, DRAW, PARTNERSHIP, ROYAL, Rules, apply, legal_moves, player_view

DEALS = 150
SAMPLES = 100  # of each view that is sampled
SAMPLED_VIEWS = 2  # in each deal


def measure(rules: Rules) -> tuple[float, float]:
    """A sample as a multiple of a random ply, and `advance` as a multiple of `apply`."""
    seconds: Counter[str] = Counter()

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        seconds[name] += time.process_time() - start

    rng = random.Random(0)
    for deal in range(DEALS):
        with timed("plies"):
            states = [cassino.new_game(rules, seed=deal)]
            while not states[-1].deal_over:
                states.append(apply(states[-1], rng.choice(legal_moves(states[-1]))))
        seat, moves = deal % rules.players, [play.move for play in states[-1].log]
        received = [new.hands[seat] - old.hands[seat] or () for old, new in pairwise(states)]
        state, view = states[0], player_view(states[0], seat)
        with timed("apply"):
            for move in moves:
                state = apply(state, move)
        with timed("advance"):
            for move, cards in zip(moves, received, strict=True):
                view = cassino.advance(view, move, received=cards)
        for state in rng.sample(states[:-1], SAMPLED_VIEWS):
            view = player_view(state, state.to_move)
            with timed("samples"):
                for _ in range(SAMPLES):
                    cassino.sample_state(view, rng)
    ply = seconds["plies"] / rules.plays_in_a_deal
    return seconds["samples"] / SAMPLES / SAMPLED_VIEWS / ply, seconds["advance"] / seconds["apply"]


def report() -> None:
    print(f"{'':<14}{'sample_state, in plies':>24}{'advance, in applies':>22}")
    presets = {"CLASSIC": CLASSIC, "ROYAL": ROYAL, "DRAW": DRAW, "PARTNERSHIP": PARTNERSHIP}
    for name, rules in presets.items():
        sample, advance = measure(rules)
        print(f"{name:<14}{sample:>24.2f}{advance:>22.2f}")
