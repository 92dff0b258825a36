"""A policy as a bot: what it is shown, and what becomes of its answers."""

import pickle
import random

import pytest

import cassino
from cassino import bots, player_view, position
from cassino.adapters.actions import NAMES, IllegalActionError, policy_bot

STATE = position(["9H 5H", "9S 2C"], "4C")


def any_legal(numbers, mask, rng):
    return rng.choice([action for action, legal in enumerate(mask) if legal])


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        (cassino.CLASSIC, {}),
        (cassino.CLASSIC, {"observation_version": 1}),
        (cassino.SOUTH_AFRICAN, {}),
        (cassino.parse_rules("values=ace_low"), {}),
        (cassino.parse_rules("south_african, must_capture=if_able"), {}),
    ],
)
def test_it_is_asked_just_what_a_learner_is_asked(rules, version):
    pytest.importorskip("gymnasium")
    from cassino.adapters.gymnasium import SeatEnv

    env = SeatEnv(bots.random_move, rules, seat=0, **version)
    observation, info = env.reset(seed=1)
    over = False

    def policy(numbers, mask, rng):
        nonlocal observation, info, over
        assert (numbers.typecode, numbers.tolist()) == ("f", observation.tolist())
        assert (mask.typecode, mask.tolist()) == ("b", info["action_mask"].tolist())
        action = any_legal(numbers, mask, rng)
        observation, _, over, _, info = env.step(action)
        return action

    bot, rng = policy_bot(policy, **version), random.Random(1)
    while not over:
        before = env.game_state
        move = bot(player_view(before, 0), rng)
        assert env.game_state.log[len(before.log)].move == move


def test_it_plays_in_the_arena_and_can_be_pickled():
    bot = policy_bot(any_legal)
    one, other = (
        bots.play_match([entrant, bots.random_move], cassino.SOUTH_AFRICAN, seeds=[1])
        for entrant in (bot, pickle.loads(pickle.dumps(bot)))
    )
    assert one == other
    assert "policy_bot(any_legal)" in str(one)


def test_a_forbidden_action_is_explained():
    bot = policy_bot(lambda numbers, mask, rng: NAMES.index("done"))
    with pytest.raises(IllegalActionError, match=r"\(done\) cannot come first. Legal actions: 18"):
        bot(player_view(STATE, 0), random.Random(1))


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="policy must be callable, not str"):
        policy_bot("policy.zip")
    with pytest.raises(cassino.CassinoError, match="observation_version must be from 1 to 2"):
        policy_bot(any_legal, observation_version=3)
    bot, rng = policy_bot(any_legal, observation_version=1), random.Random(1)
    with pytest.raises(TypeError, match="view must be a PlayerView, not GameState"):
        bot(STATE, rng)
    with pytest.raises(cassino.IllegalMoveError, match="turn"):
        bot(player_view(STATE, 1), rng)
    with pytest.raises(cassino.CassinoError, match="observation_version=2"):
        bot(player_view(cassino.new_game(cassino.SOUTH_AFRICAN, seed=1), 0), rng)
