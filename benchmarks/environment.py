"""The PettingZoo environment against PettingZoo's own Connect Four, in the same run.

python -m benchmarks.environment
"""

import random
import time
import timeit

import numpy as np
import pettingzoo

import cassino
from cassino.adapters.observations import observe, observe_float32
from cassino.adapters.pettingzoo import env

TURNS = 60  # each contestant runs this often, in turn, so that both meet the same machine
STEPS_A_TURN = 1000
TABLES = (("classic", 2), ("classic", 1), ("partnership", 2), ("south_african", 2))


def random_steps(table, rng):
    """Play whole episodes, observing before each step. Give the number of actions taken."""
    steps = 0
    while steps < STEPS_A_TURN:
        table.reset(seed=rng.getrandbits(32))
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                table.step(rng.choice(np.flatnonzero(observation["action_mask"]).tolist()))
                steps += 1
    return steps


def race(preset, version):
    ours = env(cassino.PRESETS[preset], observation_version=version)
    tables = ours, pettingzoo.make("aec", "classic/connect_four_v3")
    steps, seconds, rng = [0, 0], [0.0, 0.0], random.Random(preset)
    for _ in range(TURNS):
        for lane, table in enumerate(tables):
            start = time.process_time()
            steps[lane] += random_steps(table, rng)
            seconds[lane] += time.process_time() - start
    ours, theirs = steps[0] / seconds[0], steps[1] / seconds[1]
    title = f"{preset}, version {version}"
    print(f"{title:<24}{ours:>10,.0f}{theirs:>14,.0f}{ours / theirs:>8.2f}")


def to_numpy(observer, views):
    def convert():
        for view in views:
            np.asarray(observer(view), np.float32)

    return min(timeit.repeat(convert, timer=time.process_time, number=10, repeat=10))


def main():
    print(f"{'Steps a second of CPU':<24}{'cassino':>10}{'Connect Four':>14}{'ratio':>8}")
    for preset, version in TABLES:
        race(preset, version)
    print(f"(PettingZoo {pettingzoo.__version__})")

    state, rng, views = cassino.new_game(seed=1), random.Random(1), []
    while not state.deal_over:
        views.append(cassino.player_view(state, state.to_move))
        state = cassino.apply(state, rng.choice(cassino.legal_moves(state)))
    ratio = to_numpy(observe, views) / to_numpy(observe_float32, views)
    print(f"A view into a NumPy array: observe_float32 is {ratio:.1f} times as quick as observe")


if __name__ == "__main__":
    main()
