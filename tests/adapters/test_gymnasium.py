"""The one-seat environment, by Gymnasium's own check and against the core."""

import copy
import pickle
import random
import subprocess
import sys
from statistics import fmean

import pytest

pytest.importorskip("gymnasium")

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from hypothesis import given

import cassino
from cassino import bots, player_view, position, testing
from cassino.adapters.actions import NAMES, IllegalActionError, Spelling
from cassino.adapters.gymnasium import SeatEnv, register
from cassino.adapters.observations import observe
from tests.support import share_of_examples

FULL_ID = "cassino.adapters.gymnasium:Cassino-v2"
DONE = NAMES.index("done")
THREE = cassino.Rules(players=3)
TABLES = {**cassino.PRESETS, "six": cassino.Rules(players=6)}


def started(*args, seed=7, state=None, opponent=bots.random_move, **options):
    env = SeatEnv(opponent, *args, **options)
    env.reset(seed=seed, options={"state": state})
    return env


def play_out(env):
    """Play at random to the end, and give the reward, which only the last step may pay."""
    rng = random.Random(0)
    while True:
        _, reward, over, truncated, info = env.step(rng.choice(env.action_masks().nonzero()[0]))
        assert truncated is info["forfeited"] is False
        if over:
            return reward
        assert reward == 0


@pytest.mark.filterwarnings("error", "ignore:An action that the mask forbids")
@pytest.mark.parametrize("episode", ["deal", pytest.param("game", marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TABLES)
def test_gymnasiums_own_check(name, episode):
    register()
    options = {"opponent": bots.Easy(), "rules": TABLES[name], "episode": episode}
    check_env(gymnasium.make("Cassino-v2", **options).unwrapped)


def test_the_learner_is_shown_its_own_view_and_only_where_it_has_a_choice():
    asked = []

    def opponent(view, rng):
        asked.append((view.seat, bots.random_move(view, rng)))
        return asked[-1][1]

    env, rng, over = SeatEnv(opponent, THREE, seat=1), random.Random(1), False
    observation, info = env.reset(seed=7)
    assert env.game_state.hands[1] == cassino.new_game(THREE, seed=7).hands[1]
    while not over:
        view, spelled = player_view(env.game_state, 1), observation[676:799].nonzero()[0]
        # A spelling is in rising order, but for its second step.
        spelling = Spelling(view, [*spelled[:1], *spelled[1:][-1:], *spelled[1:-1]])
        assert np.array_equal(observation, np.float32(observe(view, spelled)))
        assert tuple(env.action_masks().nonzero()[0]) == spelling.legal_actions
        assert np.array_equal(info["action_mask"], env.action_masks())
        assert len(spelling.legal_actions) > 1
        observation, reward, over, _, info = env.step(rng.choice(spelling.legal_actions))
    a, b, c = env.game_state.scores
    assert reward == b - (a + c) / 2 != 0
    assert asked == [(play.seat, play.move) for play in env.game_state.log if play.seat != 1]
    assert not env.action_masks().any()


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seat_is_paid_whoever_moves_last(seat):
    env = started(seat=seat, opponent=bots.Easy())
    reward, scores = play_out(env), env.game_state.scores
    assert reward == scores[seat] - scores[1 - seat] < 0


@share_of_examples(0.4)
@given(testing.states())
def test_a_deal_from_any_state_under_any_rules_pays_the_lead(state):
    env = started(state.rules, state=state)
    reward, points = play_out(env), [card.total for card in env.game_state.deals[-1].scorecards]
    lead = points.pop(state.rules.side_of(state.to_move)) - fmean(points)
    assert reward == pytest.approx(-lead if state.rules.finish is cassino.Finish.LOWEST else lead)


def test_the_bot_going_out_ends_the_episode():
    rules = cassino.Rules(finish=cassino.Finish.AT_ONCE, target=2)
    env = started(rules, state=position(["9H KH", "AS 3C"], "AC", rules), opponent=bots.Easy())
    assert env.step(NAMES.index("hand KH"))[1:3] == (-2, True)
    assert all(env.game_state.hands)


def test_a_game_pays_the_winner():
    paid = set()
    for seed in range(4):
        env = started(episode="game", seed=seed)
        paid.add((play_out(env), env.game_state.winner == env.seat))
        assert len(env.game_state.deals) > 1
    assert paid == {(1, True), (-1, False)}


def test_the_learner_gets_every_seat_and_a_seed_fixes_all_that_follows():
    def episodes(env):
        return [env.reset() and (env.seat, env.game_state) for _ in range(12)]

    first = episodes(started(THREE))
    assert first == episodes(started(THREE))
    assert ({seat for seat, _ in first}, len({*first})) == ({0, 1, 2}, 12)


@pytest.mark.parametrize("read", ["render_mode", "np_random_seed", "np_random"])
@pytest.mark.parametrize("resets", [0, 1])
def test_copies_that_were_never_seeded_deal_different_cards(resets, read):
    env = started(seed=None, seat=0) if resets else SeatEnv(seat=0)
    getattr(env, read)
    copies = env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert len({one.reset() and one.game_state for one in copies}) == 3


def test_np_random_seed_replays_each_unseeded_episode():
    env = SeatEnv(bots.random_move, THREE)
    seeds = [env.np_random_seed]
    for _ in range(3):
        env.reset()
        seeds.append(env.np_random_seed)
        again = started(THREE, seed=env.np_random_seed)
        assert play_out(again) == play_out(env)
        assert (again.seat, again.game_state.log) == (env.seat, env.game_state.log)
    assert seeds[0] == seeds[1]
    assert len({*seeds}) == 3


def test_a_seed_or_a_generator_that_was_given_is_kept():
    env = started(seed=7)
    env.reset()
    assert env.np_random_seed == 7
    env = SeatEnv(seat=0)
    env.np_random = np.random.default_rng(1)
    copies = env, copy.deepcopy(env)
    assert len({one.reset() and one.reset() and one.game_state for one in copies}) == 1


def test_copies_go_on_alone():
    env = started()
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env
    assert len({(play_out(one), one.game_state) for one in copies}) == 1


def test_an_episode_can_start_from_a_state():
    state = position(["9H", "AS"], "AC", to_move=1)
    env = started(state=state)
    assert (env.seat, env.game_state) == (1, state)
    assert [NAMES[one] for one in env.action_masks().nonzero()[0]] == ["trail", "capture"]
    assert env.step(NAMES.index("capture"))[1:3] == (7, True)
    with pytest.raises(cassino.CassinoError, match="other rules"):
        started(cassino.ROYAL, state=state)


def test_an_episode_without_a_choice_is_paid_all_the_same():
    env = started(state=position(["9H", "AS"], "AC", to_move=1), seat=0, opponent=bots.Easy())
    assert env.action_masks().nonzero()[0].tolist() == [DONE]
    assert env.step(DONE)[1:3] == (-7, True)


@pytest.mark.parametrize(
    ("rules", "episode", "least"),
    [
        (cassino.CLASSIC, "deal", -35),
        (THREE, "deal", -17.5),
        (cassino.LAISTO.replace(players=3), "deal", -34),
        (cassino.CLASSIC, "game", -1),
    ],
)
def test_a_forbidden_action_forfeits_for_the_least_reward(rules, episode, least):
    env = started(rules, episode=episode)
    with pytest.warns(UserWarning, match="forfeited"):
        _, reward, over, _, info = env.step(DONE)
    assert (reward, over, info["forfeited"]) == (least, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded, match="is over"):
        env.step(0)


def test_a_forfeit_costs_the_carried_points_too():
    rules = cassino.Rules(scoring=cassino.Scoring(ties=cassino.Ties.CARRY))
    env = started(rules, state=cassino.new_game(rules, seed=1, carried=(6, 1)))
    with pytest.warns(UserWarning, match="forfeited"):
        assert env.step(DONE)[1] == -35 - 7


@pytest.mark.filterwarnings("ignore:.*Cassino-v1 is out of date")
@pytest.mark.parametrize(
    ("make", "size"),
    [
        (SeatEnv, 1574),
        (lambda: SeatEnv(observation_version=1), 1656),
        (lambda: gymnasium.make("Cassino-v1").unwrapped, 1656),
        (lambda: gymnasium.make("Cassino-v2").unwrapped, 1574),
    ],
)
def test_the_observation_is_of_version_2_unless_1_is_asked_for(make, size):
    env = pickle.loads(pickle.dumps(make()))
    assert env.reset(seed=1)[0].shape == env.observation_space.shape == (size,)


@pytest.mark.parametrize(("action", "error"), [(123, IllegalActionError), (1.0, TypeError)])
def test_what_is_no_action_changes_nothing(action, error):
    env = started()
    with pytest.raises(error):
        env.step(action)
    assert play_out(env) == play_out(started())


def test_the_learner_never_gets_the_turn_of_a_bot_that_failed():
    env = started(seat=0, opponent=lambda view, rng: cassino.Trail(min(view.unseen)))
    with pytest.raises(cassino.IllegalMoveError):
        play_out(env)
    assert not env.action_masks().any()


def test_a_new_process_finds_it_by_its_module():
    code = f"import gymnasium; print(gymnasium.make({FULL_ID!r}).reset()[0].shape)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "(1574,)"


@pytest.mark.parametrize(
    "options",
    [
        {},
        pytest.param(
            {"vectorization_mode": "async", "vector_kwargs": {"context": "spawn"}},
            marks=pytest.mark.slow,
        ),
    ],
    ids=["one process", "several"],
)
def test_it_runs_in_a_vector(options):
    envs, ended = gymnasium.make_vec(FULL_ID, 2, opponent=bots.Easy(), **options), 0
    _, info = envs.reset(seed=1)
    while ended < 4:
        _, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not info["forfeited"].any()
        ended += over.sum()
    envs.close()


def test_rendering(capsys):
    env = started(seat=1, render_mode="ansi")
    assert env.render() == f"{env.game_state.log[0]}\n{env.game_state}"
    started(seat=1, render_mode="human")
    assert capsys.readouterr().out == f"{cassino.new_game(seed=7)}\n\n{env.render()}\n\n"


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"write Easy\(\), with brackets"):
        SeatEnv(bots.Easy)
    with pytest.raises(TypeError, match="opponent must be callable, not Rules"):
        SeatEnv(cassino.ROYAL)
    with pytest.raises(cassino.CassinoError, match="seat must be from 0 to 1"):
        SeatEnv(seat=2)
    with pytest.raises(cassino.CassinoError, match="Use version 2: observation_version=2"):
        SeatEnv(rules=cassino.SOUTH_AFRICAN, observation_version=1)
    with pytest.raises(cassino.CassinoError, match="episode must be"):
        SeatEnv(episode="round")
    for kind in (cassino.CassinoError, TypeError):  # Stable-Baselines3 tries again after the second
        with pytest.raises(kind, match="render_mode must be"):
            SeatEnv(render_mode="rgb_array")
    for use in (lambda env: env.step(0), lambda env: env.seat, SeatEnv.action_masks):
        with pytest.raises(gymnasium.error.ResetNeeded, match="Call reset"):
            use(SeatEnv())


def test_a_game_in_which_nobody_ever_scores_is_truncated(monkeypatch):
    def trails(view, rng):
        return cassino.Trail(min(view.hand))

    monkeypatch.setattr("cassino.adapters._episode.MAX_SCORELESS_DEALS", 2)
    env, end = started(opponent=trails, episode="game"), (0, False, False)
    while end == (0, False, False):
        mask, trail = env.action_masks(), NAMES.index("trail")
        end = env.step(trail if mask[trail] else mask.argmax())[1:4]
    assert (end, len(env.game_state.deals)) == ((0, False, True), 2)
