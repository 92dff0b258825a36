"""Train a policy for one seat with sb3-contrib's MaskablePPO, and measure its lead.

It needs the gymnasium extra and sb3-contrib, which installs PyTorch.

    python examples/train.py --opponent random --steps 20000
"""

import argparse
from math import sqrt
from statistics import fmean, stdev

import torch
from sb3_contrib import MaskablePPO

import cassino
from cassino.adapters.gymnasium import SeatEnv
from cassino.bots import Bot, Easy, Expert, Standard, random_move

OPPONENTS: dict[str, Bot] = {
    "random": random_move,
    "easy": Easy(),
    "standard": Standard(),
    "expert": Expert(),
}
FIRST_TEST_SEED = 10**9  # far from any that training was given


def lead(model: MaskablePPO, env: SeatEnv, seed: int) -> float:
    """The policy's lead in points over one deal."""
    observation, _ = env.reset(seed=seed)
    while True:
        action, _ = model.predict(observation, action_masks=env.action_masks(), deterministic=True)
        observation, reward, over, _, _ = env.step(int(action))
        if over:
            return reward


def report(title: str, model: MaskablePPO, env: SeatEnv, deals: int) -> None:
    leads = [lead(model, env, FIRST_TEST_SEED + deal) for deal in range(deals)]
    margin = 1.96 * stdev(leads) / sqrt(deals)
    print(f"{title}: {fmean(leads):+.1f} points a deal, within {margin:.1f} (95%)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO against one of the bots.")
    parser.add_argument("--preset", choices=cassino.PRESETS, default="classic")
    parser.add_argument("--opponent", choices=OPPONENTS, default="random")
    parser.add_argument("--steps", type=int, default=20_000, help="choices to learn from")
    parser.add_argument("--deals", type=int, default=400, help="to measure the lead on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="where to keep the trained model")
    options = parser.parse_args()
    for name, least in (("steps", 1), ("deals", 2), ("seed", 0)):
        if getattr(options, name) < least:
            parser.error(f"--{name} must be at least {least}")

    torch.set_num_threads(1)  # the network is too small to gain from more
    opponent, rules = OPPONENTS[options.opponent], cassino.PRESETS[options.preset]
    # No discount: a move that takes more steps to spell is worth no less.
    model = MaskablePPO("MlpPolicy", SeatEnv(opponent, rules), gamma=1.0, seed=options.seed)
    test_env = SeatEnv(opponent, rules)
    report("Untrained", model, test_env, options.deals)
    model.learn(options.steps)
    report(f"After {model.num_timesteps:,} steps", model, test_env, options.deals)
    if options.save:
        model.save(options.save)


if __name__ == "__main__":
    main()
