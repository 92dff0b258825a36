"""What a state tells of how it came about."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import Build, CardSet, from_dict, player_view, position, testing, to_dict, turns
from tests.support import finish_deal, play, random_deal, share_of_examples

from .tables import tables


def details(entry):
    return entry, entry.groups, entry.old_builds, entry.new_build


def test_a_play_tells_of_a_stolen_build():
    state = position(["2H 8C", "6C KD"], "8D 6[4S+2C]@1")
    assert state.last_play is None
    after = play(state, "2H + 4S 2C 8D = 8")
    assert details(after.last_play)[1:] == (
        (CardSet("8D"), CardSet("2C 2H 4S")),
        state.builds,
        after.builds[0],
    )
    assert details(player_view(after, 1).last_play) == details(after.log[-1])


@share_of_examples(0.4)
@given(testing.states() | testing.states(deal_over=True))
def test_each_turn_agrees_with_the_states_around_it(state):
    plays = [entry for deal in state.deals for entry in deal.log]
    assert [turn.play for turn in turns(state)] == plays + [*state.log] * (not state.deal_over)
    for before, entry, after in turns(state):
        assert (cassino.apply(before, entry.move), after.last_play) == (after, entry)
        assert entry.groups == cassino.groups(before, entry.move)
        assert set(entry.old_builds) == set(before.builds) - set(after.builds)
        assert {entry.new_build} - {None} == set(after.builds) - set(before.builds)


@share_of_examples(0.4)
@given(tables(), st.integers(0, 99))
def test_a_composed_game_replays_as_it_was_played(start, seed):
    states = list(random_deal(start, seed))
    if not states[-1].game_over:
        states += list(random_deal(cassino.next_deal(states[-1]), seed))[:9]
    assert list(cassino.replay(states[-1])) == states


@share_of_examples(0.5)
@given(testing.states() | testing.states(deal_over=True), st.integers(0, 99))
def test_a_sampled_game_replays_with_hands_that_fit(state, number):
    seat = number % state.rules.players
    sample = cassino.sample_state(player_view(state, seat), random.Random(number))
    made_up, true = list(cassino.replay(sample)), list(cassino.replay(state))
    assert made_up[-1] == sample
    assert [(s.log, s.scores, s.builds) for s in made_up] == [
        (s.log, s.scores, s.builds) for s in true
    ]
    if not state.rules.draw:
        assert [s.hands[seat] for s in made_up] == [s.hands[seat] for s in true]


def test_a_lone_play_is_saved_with_its_details_and_loads_without_them():
    entry = play(position(["2H 8C", "6C KD"], "6[4S+2C]@1"), "2H + 4S 2C = 8").last_play
    data = to_dict(entry)
    assert details(from_dict(data)) == details(entry)
    bare = {name: data[name] for name in ("type", "version", "seat", "move", "sweep")}
    assert details(from_dict(bare)) == (entry, (), (), None)
    deal = finish_deal(cassino.new_game(seed=1)).deals[0]
    assert any(isinstance(entry.move, Build) for entry in deal.log)
    assert [*map(details, from_dict(to_dict(deal)).log)] == [*map(details, deal.log)]


def test_a_game_taken_over():
    state = cassino.new_game(seed=1, dealer=0, scores=[5, 20])
    assert (state.to_move, state.scores) == (1, (5, 20))
    assert state.hands == cassino.new_game(seed=1).hands[::-1]
    assert next(cassino.replay(finish_deal(state))) == state
    with pytest.raises(cassino.InvalidPositionError, match="side 1 has already won"):
        cassino.new_game(scores=[5, 21])
