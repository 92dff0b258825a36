"""States and the other values are immutable, and compare by what matters for play."""

import copy
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given

import cassino
from cassino import apply, legal_moves, new_game, position, testing
from tests.support import finish_deal, play, random_deal, share_of_examples


def everything_in(state):
    """All that a user can read of a state."""
    names = [name for name in dir(state) if not name.startswith("_")]
    return {name: getattr(state, name) for name in names if name != "with_default_seed"}, str(state)


@given(testing.states())
def test_nothing_changes_a_state_or_the_global_random_state(state):
    before, chance = everything_in(state), random.getstate()
    for move in legal_moves(state)[:5]:
        apply(state, move)
        cassino.select(state, move.card, move.targets)
    with pytest.raises(cassino.IllegalMoveError):
        apply(state, cassino.Capture(move.card, [move.card]))
    cassino.sample_state(cassino.player_view(state, 0), random.Random(1))
    new_game(state.rules)
    assert everything_in(state) == before
    assert random.getstate() == chance


def recomposed(state):
    return position(
        state.hands,
        [*state.loose, *reversed(state.builds)],
        state.rules,
        to_move=state.to_move,
        dealer=state.dealer,
        stock=state.stock,
        piles=state.ordered_piles or state.piles,
        carried=state.carried,
        sweeps=state.sweeps,
        last_capturer=state.last_capturer,
        scores=state.scores,
    )


@given(testing.states())
def test_equality_ignores_the_route(state):
    twin = recomposed(state)
    assert (twin, hash(twin)) == (state, hash(state))
    assert cassino.score(twin) == cassino.score(state)
    assert list(legal_moves(twin)[:50]) == list(legal_moves(state)[:50])
    assert (twin.round_number, twin.round_count) == (state.round_number, state.round_count)
    assert apply(state, legal_moves(state)[0]) != state


def test_two_routes_make_one_key():
    start = position(["2C 3C KC", "7D 8D KD"])
    assert len({play(start, "2C", "7D", "3C", "8D"), play(start, "3C", "8D", "2C", "7D")}) == 1
    one, other = (position(["9H", "9S"], f"9[{g}]@1") for g in ("5C+4C|5D+4D", "5C+4D|5D+4C"))
    assert (one, hash(one)) == (other, hash(other))
    assert one.builds[0].groups != other.builds[0].groups


@pytest.mark.parametrize(
    "change",
    [
        {"hands": ["9H", "9D"]},
        {"table": "4D 9[5D+4H]@1"},
        {"table": "4C 9[5D+4H]@0"},
        {"rules": cassino.DRAW.replace(target=11)},
        {"to_move": 1},
        {"dealer": 0},
        {"stock": "KD KC"},
        {"piles": ["", "QC"]},
        {"sweeps": [1, 0]},
        {"last_capturer": 0},
        {"scores": [1, 0]},
    ],
)
def test_equality_sees_everything_else(change):
    usual = {"hands": ["9H", "9S"], "table": "4C 9[5D+4H]@1", "stock": "KC KD", "dealer": 1}
    usual["rules"] = cassino.DRAW
    assert position(**usual) != position(**usual | change)


def values_from(state):
    view = cassino.player_view(state, state.to_move)
    moves = legal_moves(view)
    values = [state, view, state.rules, state.rules.scoring, state.loose, moves, moves[1:4]]
    values += [*state.builds, *state.log[-3:], *state.deals, *cassino.score(state), *moves[:9]]
    return [*values, cassino.DECK[7], cassino.select(view, next(iter(view.hand), "AS"))]


@share_of_examples(0.3)
@given(testing.states() | testing.states(deal_over=True))
def test_values_are_frozen_hashable_and_picklable(state):
    for value in values_from(state):
        assert copy.copy(value) is value
        assert copy.deepcopy(value) is value
        for protocol in (2, pickle.HIGHEST_PROTOCOL):
            twin = pickle.loads(pickle.dumps(value, protocol))
            assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
        assert value != object()
        fields = attrs.fields_dict(type(value)) if attrs.has(type(value)) else {}
        for name in [*fields, "anything"]:
            with pytest.raises(AttributeError):
                setattr(value, name, None)
    assert everything_in(pickle.loads(pickle.dumps(state))) == everything_in(state)
    assert type(state) is cassino.GameState


def test_another_process_agrees_whatever_its_hash_seed():
    states = [list(random_deal(new_game(rules, seed=3)))[20] for rules in cassino.PRESETS.values()]
    states.append(position(["TD 3H AS", 3], cassino.DECK[12:36], cassino.ROYAL, seed=1))
    script = (
        "import pickle, sys, cassino\n"
        "states = pickle.load(sys.stdin.buffer)\n"
        "assert all(s in {pickle.loads(pickle.dumps(s))} for s in states)\n"
        "moves = [list(cassino.legal_moves(s)[:300]) for s in states]\n"
        "pickle.dump((set(states), moves), sys.stdout.buffer)"
    )
    expected = set(states), [list(legal_moves(state)[:300]) for state in states]
    for hash_seed in ("1", "2"):
        output = subprocess.check_output(
            [sys.executable, "-c", script],
            input=pickle.dumps(states),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        assert pickle.loads(output) == expected


def test_threads_can_share_a_state():
    start = new_game(cassino.ROYAL, seed=5)
    with ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(finish_deal, [start] * 16, range(16)))
    assert ends == [finish_deal(start, seed) for seed in range(16)]


@pytest.mark.parametrize("name", ["Rules", "Scoring", "Bonus", "Card", "Trail", "GameState"])
def test_a_subclass_is_refused(name):
    with pytest.raises(TypeError, match=f"^{name} is final"):
        type("Mine", (getattr(cassino, name),), {})
