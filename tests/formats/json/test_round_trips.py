"""What is written comes back."""

import gettext
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    Build,
    Capture,
    Move,
    Rules,
    Trail,
    from_dict,
    player_view,
    position,
    testing,
    to_dict,
)
from tests.formats.games import any_states, assert_same_game, composed_states, play_on, through_json
from tests.support import finish_deal, play, random_deal, share_of_examples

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
    view = player_view(state, 1)
    assert through_json(view) == view


@share_of_examples(0.6)
@given(any_states() | testing.states(DRAW_GAMES), st.integers(0, 11))
def test_a_view_and_its_samples_come_back(state, number):
    view = player_view(state, number % state.rules.players)
    restored = through_json(view)
    assert (restored, restored.deals) == (view, view.deals)
    sample = play_on(cassino.sample_state(restored, random.Random(number)), number)
    assert to_dict(through_json(sample)) == to_dict(sample)


@share_of_examples(0.3)
@given(testing.states())
def test_the_data_of_a_view_hides_the_unseen_cards_and_the_seed(state):
    view = player_view(state, 0)
    other = player_view(cassino.sample_state(view, random.Random(1)), 0)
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


def test_rematches_and_half_known_deals_come_back():
    rematch = cassino.new_game(dealer=0)
    half_known = finish_deal(position(["9H", 1], "9D", rest_unseen=True))
    values = [rematch, cassino.new_game(scores=[1, 0]), half_known, half_known.deals[0]]
    values += [player_view(half_known, 0), cassino.next_deal(half_known), player_view(rematch, 0)]
    assert [*map(through_json, values)] == values


@share_of_examples(0.25)
@given(testing.rules(), st.integers(0, 2**32))
def test_half_known_games_come_back(rules, seed):
    whole = rules.hand_size * rules.players
    hands, stock = [3] * rules.players, rules.plays_in_a_deal % whole or whole * (whole < 20)
    start = position(hands, "2C 3D 4H", rules, stock=stock, seed=seed, rest_unseen=True)
    for state in list(random_deal(start, seed))[::-5]:
        view = player_view(state, seed % rules.players)
        assert (through_json(state), through_json(view)) == (state, view)


def test_a_build_of_the_fifth_seat_comes_back():
    (build,) = position([1] * 5, "9[5D+4H]@4", Rules(players=5)).builds
    assert through_json(build) == build


@share_of_examples(0.15)
@given(testing.states(deal_over=True))
def test_any_game_with_a_named_dealer_comes_back(end):
    state = end if end.game_over else cassino.next_deal(end, dealer=end.dealer)
    for value in (state, player_view(state, 1), end.deals[-1]):
        assert to_dict(through_json(value)) == to_dict(value)


@pytest.mark.parametrize("rest_unseen", [False, True])
def test_guesses_stay_guesses(rest_unseen):
    state = position([2, "9S 2C"], "4C", rest_unseen=rest_unseen)
    assert through_json(state).rest_made_up is not rest_unseen
    views = [through_json(player_view(state, seat)) for seat in (0, 1)]
    assert [view.made_up for view in views] == [state.hands[0], cassino.CardSet()]
    assert cassino.sample_state(views[1], random.Random(1)).rest_made_up is not rest_unseen


def test_a_sample_of_a_known_position_does_not_become_a_guess_at_the_rest():
    view = player_view(position(["9H", "9S"], "4C", Rules(hand_size=1), stock="2C 3C"), 0)
    sample = through_json(cassino.sample_state(view, random.Random(1)))
    assert (len(sample.made_up), sample.rest_made_up) == (3, False)


class Shouting(gettext.NullTranslations):
    def gettext(self, message):
        return f"{message}!"


def test_a_selection_is_stored_in_english():
    state = position(["9H 5H", "9S 2C"], "4C 9[5D+4H|9D]@1")
    english = to_dict(cassino.select(state, "5H", "4C"))
    with cassino.language(Shouting()):
        selection = cassino.select(state, "5H", "4C")
        assert "!" in str(selection.why_not(Capture))
        assert to_dict(selection) == english
        assert from_dict(english) == selection


def test_whole_floats_are_whole_numbers():
    state = finish_deal(cassino.new_game(seed=1))
    assert from_dict(json.loads(json.dumps(to_dict(state)), parse_int=float)) == state


def test_with_draw_a_card_kept_for_a_build_may_be_played_late():
    """The 9H is played last, yet it must have been in the first hand."""
    state = position(["5H 9H", "9S KD"], "4C", cassino.DRAW, stock="2C QC 3C QD")
    state = play(state, "5H + 4C = 9", "9S x 4C 5H", "2C", "QC", "3C", "QD")
    for now in (state, play(state, "9H"), player_view(state, 1)):
        assert through_json(now) == now


def test_a_deal_without_a_capture_comes_back():
    state = play(position(["9H", "2C"], "KS"), "9H", "2C")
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
    selection = cassino.select(position(["9H", "2C"], "9D"), "9H", "9D")
    assert from_dict(to_dict(selection)["moves"][0], Move) == Capture("9H", "9D")


def test_a_trail_may_leave_out_its_targets():
    assert from_dict({"type": "trail", "version": 1, "card": "7H"}) == Trail("7H")


def test_a_missing_rule_has_its_default():
    data = {"type": "rules", "version": 1, "draw": True, "scoring": {"sweep": 0}}
    assert from_dict(data) == Rules(draw=True, scoring=cassino.Scoring(sweep=0))
    state = cassino.new_game(seed=1)
    assert from_dict(to_dict(state) | {"rules": {}}) == state


def test_a_result_may_have_more_fields_and_its_sets_any_order():
    view = player_view(cassino.new_game(seed=1), 0)
    data = to_dict(view) | {"clock": 30}
    for name in ("hand", "loose", "unseen"):
        data[name].reverse()
    assert from_dict(data) == view


def test_a_build_may_be_grouped_in_another_way():
    state = play(position(["5H 9H", "2C 3C"], "4C 4D 5D"), "5H + 4C 4D 5D = 9")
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


@pytest.mark.parametrize("value", [None, "7H", [Trail("7H")], cassino.Rank.ACE, Rules])
def test_other_values_are_refused(value):
    with pytest.raises(TypeError, match="value must be a state, a view, rules, a move"):
        to_dict(value)


@pytest.mark.parametrize("cls", [dict, "state", [Trail], Trail | None, [10**5000]])
def test_other_classes_are_refused(cls):
    with pytest.raises(TypeError, match="cls must be"):
        from_dict(to_dict(Trail("7H")), cls)
