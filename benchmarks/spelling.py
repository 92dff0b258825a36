"""How long one step of a spelling takes, mask included, on ordinary tables and on crowded ones.

python -m benchmarks.spelling
"""

import random
import time
from contextlib import suppress
from statistics import fmean

import cassino
from cassino import CLASSIC, FINNISH, ROYAL, SOUTH_AFRICAN, Build, InvalidPositionError, Trail
from cassino.adapters.actions import Spelling

from . import stealing

LOOSEST = {"builds_in_sums": True, "raise_with_loose": True, "building": True}
RULES = {
    "Classic": CLASSIC,
    "Royal, loosest building": ROYAL.replace(**LOOSEST),
    "Nordic, loosest building": FINNISH.replace(**LOOSEST),
    "South African": SOUTH_AFRICAN,
}


def walk(state, rng):
    """Spell a move at random. Give the move, and the CPU seconds of each step."""
    start, spelling = time.process_time(), Spelling(state)
    seconds = [time.process_time() - start]
    while spelling.move is None:
        # Low items leave the most to ask about, so they are favoured.
        action = rng.choice(spelling.legal_actions[: 3 if len(spelling.actions) > 1 else None])
        start, spelling = time.process_time(), spelling.then(action)
        seconds.append(time.process_time() - start)
    return spelling.move, seconds


def ordinary_steps(rules, seed):
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        move, seconds = walk(state, rng)
        state = cassino.apply(state, move)
        yield from seconds


def crowded_steps(rules, seed):
    """Walks from the 20th play on, in a deal of trails that ends in a round of builds."""
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        if len(state.log) >= 20:
            yield from walk(state, rng)[1]
        liked = cassino.legal_moves(state, kind=Trail if state.stock else Build)
        state = cassino.apply(state, next(iter(liked or cassino.legal_moves(state))))


def steps_beside_piles(rules, seed):
    """Walks on a composed table of most of the pack, but for those past the limit on counting."""
    rng = random.Random(seed)
    state = stealing.compose(rules, stealing.random_layout(rules, rng))
    for _ in range(3):
        with suppress(InvalidPositionError):
            yield from walk(state, rng)[1]


def report(name, rules, tables, steps, seeds):
    taken = [1000 * seconds for seed in range(seeds) for seconds in steps(rules, seed)]
    print(f"| {name} | {tables} | {len(taken)} | {fmean(taken):.2f} | {max(taken):.0f} |")


def main():
    print("| Rules | Tables | Steps | Mean ms | Worst ms |\n|---|---|---|---|---|")
    for name, rules in RULES.items():
        report(name, rules, "random play", ordinary_steps, 50)
        report(name, rules, "crowded", crowded_steps, 8)
    for name, rules in (
        ("South African", SOUTH_AFRICAN),
        ("Royal, with stealing", ROYAL.replace(stealing=True)),
    ):
        report(name, rules, "crowded, beside deep piles", steps_beside_piles, 12)


if __name__ == "__main__":
    main()
