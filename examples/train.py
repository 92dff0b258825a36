"""Train a policy that beats Easy, save it, and measure it in the arena.

The policy learns to copy one of the library's bots. It is a model of sb3-contrib's MaskablePPO,
so it can go on learning by play. It needs sb3-contrib, which brings Gymnasium and PyTorch.

    python examples/train.py --save policy.zip
    python examples/train.py --load policy.zip --opponent standard
    python examples/train.py --load policy.zip --steps 100000 --workers 4 --save better.zip
"""

import argparse
import io
import json
import os
import pickle
import random
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecEnv

import cassino
from cassino import PlayerView, Rules
from cassino.adapters.actions import NAMES, Spelling, encode, policy_bot
from cassino.adapters.observations import observe_float32
from cassino.bots import Bot, Easy, Expert, Standard, play_match, random_move

BOTS: dict[str, Bot] = {
    "random": random_move,
    "easy": Easy(),
    "standard": Standard(),
    "expert": Expert(),
}
SLIPS = 0.1  # the share of random moves in a lesson, so that the policy meets positions gone wrong
LESSONS = 3000
PASSES = 6
BATCH = 256
FIRST_TEST_SEED = 2**200  # training's deals have seeds of at most 128 bits

Choice = tuple[torch.Tensor, torch.Tensor, torch.Tensor]  # the numbers, the mask and the action


def choices_in(view: PlayerView, move: cassino.Move) -> Iterator[Choice]:
    """Each step of a move at which another could have been taken."""
    spelling = Spelling(view)
    for action in encode(view, move):
        if len(spelling.legal_actions) > 1:
            numbers = observe_float32(view, spelling.actions)
            mask = torch.zeros(len(NAMES), dtype=torch.bool)
            mask[list(spelling.legal_actions)] = True
            # Half the precision is enough, and the lessons fill most of the memory.
            yield torch.frombuffer(numbers, dtype=torch.float32).half(), mask, torch.tensor(action)
        spelling = spelling.then(action)


def watch(teacher: Bot, rules: Rules, deals: int, rng: random.Random) -> Iterator[Choice]:
    """The teacher's choices in games against itself."""
    state = None
    for _ in range(deals):
        if state is None or state.game_over:
            state = cassino.new_game(rules, seed=rng.getrandbits(128))
        else:
            state = cassino.next_deal(state)
        while not state.deal_over:
            view = cassino.player_view(state, state.to_move)
            move = teacher(view, rng)
            yield from choices_in(view, move)
            state = cassino.apply(state, random_move(view, rng) if rng.random() < SLIPS else move)


def imitate(model: MaskablePPO, choices: list[Choice], rng: random.Random) -> None:
    """Make the teacher's choices likelier."""
    starts = range(0, len(choices), BATCH)
    optimizer = torch.optim.AdamW(model.policy.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, PASSES * len(starts))
    for _ in range(PASSES):
        rng.shuffle(choices)
        for start in starts:
            batch = choices[start : start + BATCH]
            numbers, masks, actions = map(torch.stack, zip(*batch, strict=True))
            guess = model.policy.get_distribution(numbers.float(), masks)
            optimizer.zero_grad()
            (-guess.log_prob(actions).mean()).backward()
            optimizer.step()
            schedule.step()


@dataclass
class Policy:
    """A model's likeliest action, as `policy_bot` asks for it."""

    model: MaskablePPO

    def __call__(self, numbers: Sequence[float], mask: Sequence[int], rng: random.Random) -> int:
        seen, legal = np.asarray(numbers), np.asarray(mask)
        action, _ = self.model.predict(seen, action_masks=legal, deterministic=True)
        return int(action)


def tables(opponent: Bot, rules: Rules, workers: int, seed: int) -> VecEnv:
    """An environment for each worker. With its module in the id, a new process can find it."""
    # Without a render_mode it would ask for images, with a warning.
    keywords = {"opponent": opponent, "rules": rules, "render_mode": None}
    return make_vec_env(
        "cassino.adapters.gymnasium:Cassino-v2",
        n_envs=workers,
        seed=seed,
        env_kwargs=keywords,
        vec_env_cls=SubprocVecEnv if workers > 1 else DummyVecEnv,
    )


def new_model(envs: VecEnv, seed: int) -> MaskablePPO:
    return MaskablePPO(
        "MlpPolicy",
        envs,
        policy_kwargs={"net_arch": {"pi": [256, 256], "vf": [64]}, "activation_fn": torch.nn.ReLU},
        gamma=1.0,  # a move that takes more steps to spell is worth no less
        learning_rate=5e-5,  # larger steps undo the lessons
        batch_size=BATCH,
        n_epochs=4,
        seed=seed,
        device="cpu",  # where the lessons are; the network is too small to gain from a GPU
    )


def load(path: Path) -> tuple[dict[str, torch.Tensor], str]:
    """A policy's weights, and its preset if it names one.

    `MaskablePPO.load` would unpickle the file, and so run any code that it holds.
    """
    try:
        with zipfile.ZipFile(path) as file:
            weights = torch.load(io.BytesIO(file.read("policy.pth")), "cpu", weights_only=True)
            return weights, json.loads(file.read("data")).get("preset", "")
    except (OSError, KeyError, ValueError, zipfile.BadZipFile, pickle.UnpicklingError) as error:
        sys.exit(f"{path} cannot be read as a saved policy: {error}")


def save(model: MaskablePPO, preset: str, path: Path) -> Path:
    """Never over another file: if the name has been taken meanwhile, a number is added."""
    model.preset = preset  # every attribute is saved
    for number in count():
        name = path.with_stem(f"{path.stem}-{number}") if number else path
        with suppress(FileExistsError), name.open("xb") as file:
            model.save(file)
            break
    return name


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train a policy, and measure it against a bot.")
    add = parser.add_argument
    add("--preset", choices=cassino.PRESETS, help="by default classic, or the loaded policy's")
    add("--teacher", choices=BOTS, default="standard", help="the bot to copy")
    add("--lessons", type=int, help=f"deals of it to watch: {LESSONS}, or none after --load")
    add("--opponent", choices=BOTS, default="easy")
    add("--steps", type=int, default=0, help="choices to learn from by playing the opponent")
    add("--workers", type=int, default=1, help="processes that play those steps")
    add("--games", type=int, default=400, help="to measure the policy on")
    add("--seed", type=int, default=1, help="fixes the training, and the games of the match")
    add("--load", type=Path, metavar="FILE", help="a saved policy to go on from")
    add("--save", type=Path, metavar="FILE", help="a new file; by default, one in this folder")
    options = parser.parse_args()
    if options.lessons is None:
        options.lessons = 0 if options.load else LESSONS
    for name, least in {"lessons": 0, "steps": 0, "workers": 1, "games": 1, "seed": 0}.items():
        if getattr(options, name) < least:
            parser.error(f"--{name} must be at least {least}")
    if options.save and os.path.lexists(options.save):
        parser.error(f"{options.save} exists already: remove it, or save under another name")
    if options.save and not options.save.parent.is_dir():
        parser.error(f"there is no folder {options.save.parent}")
    if not options.save and (options.lessons or options.steps):
        options.save = Path(time.strftime("policy-%Y%m%d-%H%M%S.zip"))
    return options


def main() -> None:
    options = read_options()
    torch.set_num_threads(1)  # the network is too small to gain from more
    torch.set_flush_denormal(True)  # tiny numbers would slow the optimizer down
    weights, trained_on = load(options.load) if options.load else (None, "classic")
    preset = options.preset or trained_on
    if preset not in cassino.PRESETS:
        sys.exit(f"{options.load} does not say which rules it was trained on. Give --preset.")
    print(f"Rules: {preset}")
    opponent, rules = BOTS[options.opponent], cassino.PRESETS[preset]
    rng = random.Random(options.seed)

    envs = tables(opponent, rules, options.workers, options.seed)
    model = new_model(envs, options.seed)
    if weights is not None:
        try:
            model.policy.load_state_dict(weights)
        except RuntimeError:
            envs.close()
            sys.exit(f"{options.load} holds another network than the one that this script trains.")
    if options.lessons:
        print(f"Watching {options.teacher} play {options.lessons:,} deals", flush=True)
        choices = list(watch(BOTS[options.teacher], rules, options.lessons, rng))
        print(f"Learning its {len(choices):,} choices", flush=True)
        imitate(model, choices, rng)
    if options.steps:
        print(f"Playing {options.opponent} for {options.steps:,} steps", flush=True)
        model.learn(options.steps)
    envs.close()
    if options.save:
        saved = save(model, preset, options.save)
        print(f"Saved {saved}, after {time.process_time():.0f} s of CPU", flush=True)

    ours = policy_bot(Policy(model))
    first = FIRST_TEST_SEED + (options.seed - 1) * 2**64
    seeds = range(first, first + options.games, rules.side_count)
    print(play_match([ours, *[opponent] * (rules.side_count - 1)], rules, seeds=seeds))


if __name__ == "__main__":
    main()
