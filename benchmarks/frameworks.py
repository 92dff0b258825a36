"""Random play through PettingZoo, Gymnasium and OpenSpiel, for `calls.py`.

They are imported late, so that the other rows run without them.
"""

from functools import cache

from cassino import PRESETS, bots

from .timing import rng, seed


@cache
def aec_env(name):
    import pettingzoo

    from cassino.adapters.pettingzoo import env

    return env(PRESETS[name]) if name in PRESETS else pettingzoo.make("aec", name)


def aec_steps(table):
    """Play random episodes, observing before each step. Returns the number of actions."""
    steps = 0
    while steps < 100:
        table.reset(seed=seed())
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            over = terminated or truncated
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += not over
    return steps


@cache
def seat_env():
    from cassino.adapters.gymnasium import SeatEnv

    return SeatEnv(bots.random_move)


def seat_steps(env):
    env.reset(seed=seed())
    steps, over = 0, False
    while not over:
        over = env.step(rng.choice(env.action_masks().nonzero()[0].tolist()))[2]
        steps += 1
    return steps


@cache
def spiel_game(name):
    import pyspiel
    from open_spiel.python.games import block_dominoes  # noqa: F401  (registers it)

    from cassino.adapters.openspiel import register

    register()
    return pyspiel.load_game(name)


def spiel_states(name):
    """The states of a random episode at which a player is to act."""
    state, states = spiel_game(name).new_initial_state(), []
    while not state.is_terminal():
        if not state.is_chance_node():
            states.append(state.clone())
        state.apply_action(rng.choice(state.legal_actions()))
    return states


SPIEL_CALLS = {
    "step": lambda state: state.apply_action(rng.choice(state.legal_actions())),
    "`clone`": lambda state: state.clone(),
    "observation": lambda state: state.observation_tensor(),
}
