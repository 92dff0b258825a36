"""The PettingZoo environment, by PettingZoo's own tests and against the core."""

import copy
import pickle
import random
from functools import partial

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
import pettingzoo
import pettingzoo.test as theirs
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import cassino
from cassino.adapters.actions import NAMES, IllegalActionError, Spelling, encode
from cassino.adapters.observations import observe
from cassino.adapters.pettingzoo import CassinoEnv, env, register
from tests.support import finish_deal

TABLES = {
    **cassino.PRESETS,
    "three": cassino.Rules(players=3),
    "four": cassino.Rules(players=4),
    "six": cassino.Rules(players=6),
    "carried ties": cassino.Rules(players=5, scoring=cassino.Scoring(ties=cassino.Ties.CARRY)),
    "at once": cassino.Rules(finish=cassino.Finish.AT_ONCE, target=3),
}


def started(*args, seed=7, **options):
    table = env(*args, **options)
    table.reset(seed=seed)
    return table


def play_out(table):
    """Play at random to the end, and give each agent's rewards in all."""
    rng, rewards = random.Random(0), dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        rewards[agent] += reward
        legal = observation["action_mask"].nonzero()[0]
        table.step(None if terminated or truncated else rng.choice(legal))
    return list(rewards.values())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("episode", ["deal", pytest.param("game", marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TABLES)
def test_pettingzoos_own_tests(name, episode):
    make = partial(env, TABLES[name], episode=episode)
    table = make()
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    theirs.api_test(table)
    theirs.seed_test(make)


def test_pettingzoos_render_test():
    theirs.render_test(env)


@pytest.mark.parametrize(
    ("rules", "asked", "version"),
    [
        (cassino.ROYAL.replace(players=3), {"observation_version": 1}, 1),
        (cassino.CLASSIC, {}, 2),
        (cassino.SOUTH_AFRICAN, {}, 2),
        (cassino.parse_rules("values=ace_low"), {"observation_version": 1}, 1),
        (cassino.parse_rules("south_african, must_capture=if_able"), {}, 2),
    ],
)
def test_it_plays_the_game_of_its_seed_and_shows_each_agent_its_view(rules, asked, version):
    table, state = started(rules, **asked), cassino.new_game(rules, seed=7)
    rng = random.Random(1)
    while not state.deal_over:
        move, spelling = rng.choice(cassino.legal_moves(state)), Spelling(state)
        for action in encode(state, move):
            assert (table.agent_selection, table.game_state) == (f"player_{state.to_move}", state)
            for seat, agent in enumerate(table.agents):
                seen, moving = table.observe(agent), seat == state.to_move
                view = cassino.player_view(state, seat)
                numbers = observe(view, spelling.actions * moving, version=version)
                assert np.array_equal(seen["observation"], np.float32(numbers))
                assert seen["action_mask"].dtype == np.int8
                assert tuple(seen["action_mask"].nonzero()[0]) == spelling.legal_actions * moving
            table.step(np.int64(action))
            spelling = spelling.then(action)
        state = cassino.apply(state, move)
    assert all(table.terminations.values())


def test_a_deal_pays_the_lead_in_points():
    table = started(cassino.PARTNERSHIP)
    rewards, (ours, theirs) = play_out(table), table.game_state.scores
    assert ours != theirs
    assert rewards == [ours - theirs, theirs - ours] * 2

    table = started(TABLES["three"])
    rewards, (a, b, c) = play_out(table), table.game_state.scores
    assert rewards == [a - (b + c) / 2, b - (a + c) / 2, c - (a + b) / 2]


@pytest.mark.parametrize(("players", "loss"), [(2, -1), (3, -0.5)])
def test_a_game_pays_the_winner(players, loss):
    table = started(cassino.Rules(players=players, target=12), episode="game")
    rewards, end = play_out(table), table.game_state
    assert len(end.deals) > 1
    assert rewards == [1 if seat == end.winner else loss for seat in range(players)]


def test_where_points_are_bad_the_lower_score_is_paid():
    table = started(cassino.LAISTO)
    rewards, (a, b) = play_out(table), table.game_state.scores
    assert rewards == [b - a, a - b] != [0, 0]

    table = started(cassino.LAISTO, episode="game")
    rewards, scores = play_out(table), table.game_state.scores
    assert rewards == [1 if score == min(scores) else -1 for score in scores]


@pytest.mark.parametrize(("episode", "reward"), [("deal", 3), ("game", 1)])
def test_going_out_ends_the_episode_with_cards_in_hand(episode, reward):
    rules = TABLES["at once"]
    table = env(rules, episode=episode)
    table.reset(options={"state": cassino.position(["AS 9H", "2C 3C"], "AC", rules)})
    for action in encode(table.game_state, cassino.Capture("AS", "AC")):
        table.step(action)
    assert all(table.game_state.hands)
    assert not any(table.observe(agent)["action_mask"].any() for agent in table.agents)
    assert play_out(table) == [reward, -reward]


def test_a_seed_fixes_later_episodes_which_differ():
    def three_deals(table):
        return [table.game_state, *(table.reset() or table.game_state for _ in range(2))]

    assert three_deals(started(seed=np.int64(7))) == three_deals(started())
    assert len({*three_deals(started())}) == 3
    assert started(seed=None).game_state != started(seed=None).game_state


@pytest.mark.parametrize(
    ("action", "error"),
    [(122, IllegalActionError), (500, IllegalActionError), (None, TypeError), (1.0, TypeError)],
)
def test_a_bad_action_changes_nothing(action, error):
    table = started()
    table.step(table.last()[0]["action_mask"].argmax())
    before = table.last()[0]
    with pytest.raises(error):
        table.step(action)
    assert all(np.array_equal(table.last()[0][key], before[key]) for key in before)


def test_a_wrapper_can_punish_a_bad_action_instead():
    table = TerminateIllegalWrapper(env(), illegal_reward=-35)
    table.reset(seed=7)
    table.step(NAMES.index("done"))
    assert play_out(table) == [-35, 0]


def test_copies_go_on_alone():
    table = started()
    table.step(table.last()[0]["action_mask"].argmax())
    copies = copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    assert [play_out(one) for one in copies] == [play_out(table)] * 2


@pytest.mark.parametrize("resets", [0, 1])
def test_copies_that_were_never_seeded_deal_different_cards(resets):
    table = started(seed=None) if resets else env()
    copies = table, copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    assert len({one.reset() or one.game_state for one in copies}) == 3


def test_copies_of_a_seeded_table_deal_what_version_1_dealt():
    second = cassino.new_game(seed=random.Random(7).getrandbits(128))
    for one in (started(), copy.deepcopy(started()), pickle.loads(pickle.dumps(started()))):
        one.reset()
        assert one.game_state == second


def test_an_episode_can_start_from_a_state():
    table, state = env(), cassino.position(["9H", "AS"], "AC", to_move=1)
    table.reset(seed=7, options={"state": state, "a wrapper's": 1})
    assert (table.game_state, table.agent_selection) == (state, "player_1")
    for move in (cassino.Capture("AS", "AC"), cassino.Trail("9H")):
        for action in encode(table.game_state, move):
            table.step(action)
    assert table.rewards == {"player_0": -7, "player_1": 7}  # cards, spades, two aces and a sweep
    table.reset()
    assert table.game_state == cassino.new_game(seed=random.Random(7).getrandbits(128))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"state": cassino.new_game(cassino.ROYAL)}, cassino.CassinoError, "other rules"),
        ({"state": finish_deal(cassino.new_game())}, cassino.CassinoError, "deal is over"),
        ({"state": cassino.player_view(cassino.new_game(), 0)}, TypeError, "not PlayerView"),
        (cassino.new_game(), TypeError, "options must be a dict, not GameState"),
    ],
)
def test_a_bad_start_is_refused_and_changes_nothing(options, error, message):
    table = started()
    with pytest.raises(error, match=message):
        table.reset(seed=8, options=options)
    assert table.game_state == started().game_state


def test_an_observation_is_the_callers_own():
    table = started()
    table.last()[0]["observation"][:] = 0
    assert table.last()[0]["observation"][:52].sum() == 4


@pytest.mark.filterwarnings("error")
def test_pettingzoo_can_make_it_once_it_is_registered():
    assert "cassino-v1" not in pettingzoo.aec_registry
    register()
    register()
    for name, size in ("cassino_v1", 1656), ("cassino_v2", 1574):
        table = pettingzoo.make("aec", name, rules=cassino.PARTNERSHIP)
        assert (type(table), str(table), table.max_num_agents) == (CassinoEnv, name, 4)
        assert table.observation_space("player_0")["observation"].shape == (size,)
        del pettingzoo.aec_registry[name.replace("_", "-")]


def test_rendering(capsys):
    table, shown = started(render_mode="ansi"), started(render_mode="human")
    start = table.game_state
    assert capsys.readouterr().out == f"{start}\n\n"
    card = min(start.hands[0])
    for step, action in enumerate(encode(start, cassino.Trail(card))):
        assert table.render() == str(start) + f"\nSpelled so far: hand {card}" * step
        table.step(action)
        shown.step(action)
    assert table.render() == f"Seat 0: {card}\n{table.game_state}"
    assert capsys.readouterr().out == f"{table.render()}\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert started().render() is None


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="rules must be a Rules, not str"):
        env("royal")
    with pytest.raises(cassino.CassinoError, match="episode must be"):
        env(episode="round")
    with pytest.raises(cassino.CassinoError, match="render_mode must be"):
        env(render_mode="rgb_array")
    with pytest.raises(cassino.CassinoError, match="player_0, player_1, not 'player_2'"):
        started().observe("player_2")
    with pytest.raises(AttributeError, match="before reset"):
        env().last()
    with pytest.raises(TypeError, match="seed"):
        started(seed="7")


def test_a_game_in_which_nobody_ever_scores_is_truncated(monkeypatch):
    monkeypatch.setattr("cassino.adapters._episode.MAX_SCORELESS_DEALS", 3)
    table = started(cassino.Rules(table_size=12), episode="game")
    ends = []
    for _ in table.agent_iter():
        reward, terminated, truncated = table.last(observe=False)[1:4]
        if terminated or truncated:
            ends.append((reward, terminated, truncated))
            table.step(None)
        else:
            state = table.game_state
            for action in encode(state, cassino.Trail(min(state.hands[state.to_move]))):
                table.step(action)
    assert (ends, len(table.game_state.deals)) == ([(0, False, True)] * 2, 3)
