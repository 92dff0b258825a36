"""JSON of version 2, which every later release must open. Never change a file: add to them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import CardSet, Finish, NotationError, from_dict, player_view, position, to_dict
from tests.support import finish_deal, random_deal, share_of_examples

from .games import assert_says_all_of, through_json


def kept(name):
    return json.loads((Path(__file__).parent / "version_2" / f"{name}.json").read_text())


def test_a_half_known_position_and_its_view():
    state, view = from_dict(kept("half_known")), from_dict(kept("half_known_view"))
    assert (state.hands[1], len(state.stock), len(view.unseen)) == (CardSet("8D"), 8, 47)
    assert player_view(state, 0) == view


def test_a_game_taken_over_in_which_a_side_went_out():
    state = from_dict(kept("went_out"))
    assert (state.rules.finish, state.rules.add_for_partner) == (Finish.AT_ONCE, True)
    assert (state.dealer, state.scores, state.winner) == (1, (20, 21), 1)
    assert (state.hands[0], len(state.log)) == (CardSet("KD"), 46)


@pytest.mark.parametrize("name", ["half_known", "half_known_view", "went_out"])
def test_it_opens_whole(name):
    assert_says_all_of(to_dict(from_dict(kept(name))), kept(name))


def test_rematches_and_half_known_deals_come_back():
    rematch = cassino.new_game(dealer=0)
    half_known = finish_deal(position(["9H", 1], "9D", rest_unseen=True))
    values = [rematch, cassino.new_game(scores=[1, 0]), half_known, half_known.deals[0]]
    values += [player_view(half_known, 0), cassino.next_deal(half_known), player_view(rematch, 0)]
    assert [*map(through_json, values)] == values


@share_of_examples(0.25)
@given(cassino.testing.rules(), st.integers(0, 2**32))
def test_half_known_games_come_back(rules, seed):
    whole = rules.hand_size * rules.players
    hands, stock = [3] * rules.players, rules.plays_in_a_deal % whole or whole * (whole < 20)
    start = position(hands, "2C 3D 4H", rules, stock=stock, seed=seed, rest_unseen=True)
    for state in list(random_deal(start, seed))[::-5]:
        view = player_view(state, seed % rules.players)
        assert (through_json(state), through_json(view)) == (state, view)


def test_scores_that_have_already_won_are_refused():
    data = kept("went_out")
    data["deals"][0]["opening"]["scores"] = [30, 0]
    with pytest.raises(NotationError, match=r"^deals\[0\].opening: With scores"):
        from_dict(data)


def test_whole_floats_are_whole_numbers():
    state = finish_deal(cassino.new_game(seed=1))
    assert from_dict(json.loads(json.dumps(to_dict(state)), parse_int=float)) == state
