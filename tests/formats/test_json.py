"""What is written comes back."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import Build, Capture, Move, Trail, from_dict, testing, to_dict
from tests.support import finish_deal, play, share_of_examples

from .games import any_states, assert_same_game, composed_states, play_on, through_json

DRAW_GAMES = testing.rules().map(lambda rules: rules.replace(draw=True, building=True))


@share_of_examples(0.4)
@given(any_states())
def test_a_dealt_state_goes_on_as_it_would_have(state):
    restored = through_json(state)
    assert_same_game(restored, state)
    assert cassino.write_record(restored) == cassino.write_record(state)


@share_of_examples(0.4)
@given(composed_states())
def test_a_composed_state_and_its_views_come_back(state):
    assert_same_game(through_json(state), state)
    view = cassino.player_view(state, 1)
    assert through_json(view) == view


@share_of_examples(0.6)
@given(any_states() | testing.states(DRAW_GAMES), st.integers(0, 11))
def test_a_view_and_its_samples_come_back(state, number):
    view = cassino.player_view(state, number % state.rules.players)
    restored = through_json(view)
    assert (restored, restored.deals) == (view, view.deals)
    sample = play_on(cassino.sample_state(restored, random.Random(number)), number)
    assert to_dict(through_json(sample)) == to_dict(sample)


@share_of_examples(0.3)
@given(testing.states())
def test_the_data_of_a_view_hides_the_unseen_cards_and_the_seed(state):
    view = cassino.player_view(state, 0)
    other = cassino.player_view(cassino.sample_state(view, random.Random(1)), 0)
    assert json.dumps(to_dict(other)) == json.dumps(to_dict(view))


@share_of_examples(0.3)
@given(any_states())
def test_the_parts_come_back(state):
    card = next(iter(state.hands[state.to_move]), cassino.DECK[0])
    selections = [cassino.select(state, card, list(state.loose)[:size]) for size in range(3)]
    points = cassino.score(state)
    parts = [state.rules, state.rules.scoring, state.loose, card, *selections, *points]
    for part in (*parts, *state.builds, *state.deals, *state.log[-3:]):
        assert through_json(part) == part


def test_with_draw_a_card_kept_for_a_build_may_be_played_late():
    """The 9H is played last, yet it must have been in the first hand."""
    state = cassino.position(["5H 9H", "9S KD"], "4C", cassino.DRAW, stock="2C QC 3C QD")
    state = play(state, "5H + 4C = 9", "9S x 4C 5H", "2C", "QC", "3C", "QD")
    for now in (state, play(state, "9H"), cassino.player_view(state, 1)):
        assert through_json(now) == now


def test_a_deal_without_a_capture_comes_back():
    state = play(cassino.position(["9H", "2C"], "KS"), "9H", "2C")
    assert through_json(state).deals == state.deals == (through_json(state.deals[0]),)


@pytest.mark.parametrize("seed", [0, -5, 2**53 + 1, 2**2048 - 1, None])
def test_the_seed_is_exact(seed):
    state = cassino.new_game(seed=seed, deck=cassino.DECK)
    assert isinstance(to_dict(state)["seed"], str)
    assert_same_game(through_json(state), state)


def test_the_form_of_a_move():
    data = {"type": "build", "version": 4, "card": "5H", "targets": ["4C", "9D"], "value": 9}
    assert to_dict(Build("5H", "9D 4C", 9)) == data


def test_a_move_inside_other_data_can_be_sent_back():
    selection = cassino.select(cassino.position(["9H", "2C"], "9D"), "9H", "9D")
    assert from_dict(to_dict(selection)["moves"][0], Move) == Capture("9H", "9D")


def test_a_trail_may_leave_out_its_targets():
    assert from_dict({"type": "trail", "version": 1, "card": "7H"}) == Trail("7H")


def test_a_missing_rule_has_its_default():
    data = {"type": "rules", "version": 1, "draw": True, "scoring": {"sweep": 0}}
    assert from_dict(data) == cassino.Rules(draw=True, scoring=cassino.Scoring(sweep=0))
    state = cassino.new_game(seed=1)
    assert from_dict(to_dict(state) | {"rules": {}}) == state


def test_a_result_may_have_more_fields_and_its_sets_any_order():
    view = cassino.player_view(cassino.new_game(seed=1), 0)
    data = to_dict(view) | {"clock": 30}
    for name in ("hand", "loose", "unseen"):
        data[name].reverse()
    assert from_dict(data) == view


def test_a_build_may_be_grouped_in_another_way():
    state = play(cassino.position(["5H 9H", "2C 3C"], "4C 4D 5D"), "5H + 4C 4D 5D = 9")
    for groups in ([["4C", "5D"], ["4D", "5H"]], [["4D", "5D"], ["4C", "5H"]]):
        data = to_dict(state)
        data["builds"][0]["groups"] = groups
        assert from_dict(data) == state


def test_the_data_is_the_callers_own():
    state = finish_deal(cassino.new_game(seed=1))
    first, text = to_dict(state), json.dumps(to_dict(state))
    first["rules"]["scoring"].clear()
    first["deals"][0]["log"][0]["move"]["targets"].append("AS")
    assert json.dumps(to_dict(state)) == text


@pytest.mark.parametrize("value", [None, "7H", [Trail("7H")], cassino.Rank.ACE, cassino.Rules])
def test_other_values_are_refused(value):
    with pytest.raises(TypeError, match="value must be a state, a view, rules, a move"):
        to_dict(value)


@pytest.mark.parametrize("cls", [dict, "state", [Trail], Trail | None, [10**5000]])
def test_other_classes_are_refused(cls):
    with pytest.raises(TypeError, match="cls must be"):
        from_dict(to_dict(Trail("7H")), cls)
