"""Play a policy against one of the library's bots, in the PettingZoo environment.

The policy here is a stand-in for yours: it sees the numbers and the mask, and picks at random.

    python examples/pettingzoo_play.py --preset royal --episodes 20
"""

import argparse
import random
from collections.abc import Iterator
from statistics import fmean

import cassino
from cassino.adapters.actions import encode
from cassino.adapters.pettingzoo import CassinoEnv, Observation, env
from cassino.bots import Standard

LEARNER = "player_0"


def policy(observation: Observation, rng: random.Random) -> int:
    """A network would read observation["observation"] as well."""
    legal: list[int] = observation["action_mask"].nonzero()[0].tolist()
    return rng.choice(legal)


def play_episode(table: CassinoEnv, rng: random.Random) -> float:
    """Play to the end, and return the learner's reward."""
    bot, earned = Standard(), 0.0
    steps: Iterator[int] = iter(())  # what is left of the bot's move
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        if agent == LEARNER:
            earned += reward
        if terminated or truncated:
            action = None
        elif agent == LEARNER:
            action = policy(observation, rng)
        elif (action := next(steps, None)) is None:
            view = cassino.player_view(table.game_state, table.game_state.to_move)
            steps = iter(encode(view, bot(view, rng)))
            action = next(steps)
        table.step(action)
    return earned


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a random policy against Standard.")
    parser.add_argument("--preset", choices=cassino.PRESETS, default="classic")
    parser.add_argument("--episodes", type=int, default=10, help="each is one deal")
    parser.add_argument("--watch", action="store_true", help="print the table after each move")
    options = parser.parse_args()
    if options.episodes < 1:
        parser.error("--episodes must be at least 1")

    table = env(cassino.PRESETS[options.preset], render_mode="human" if options.watch else None)
    rewards = []
    for seed in range(options.episodes):
        table.reset(seed=seed)
        rewards.append(play_episode(table, random.Random(seed)))
        print(f"Deal {seed + 1}: points {table.game_state.scores}, reward {rewards[-1]:+g}")
    table.close()
    print(f"Mean reward of {LEARNER}: {fmean(rewards):+.1f}")


if __name__ == "__main__":
    main()
