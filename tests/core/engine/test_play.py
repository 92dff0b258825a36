"""Whole deals and games under all rules, and what a state tells of how it came about."""

import pickle
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    Build,
    CardSet,
    apply,
    from_dict,
    legal_moves,
    new_game,
    player_view,
    position,
    testing,
    to_dict,
    turns,
)
from tests.core.released import game
from tests.core.tables import tables
from tests.support import (
    cases_of,
    finish_deal,
    load_cases,
    play,
    random_deal,
    rules_of,
    share_of_examples,
)


@share_of_examples(0.6)
@given(testing.rules(), st.integers(0, 2**32))
def test_a_whole_deal(rules, seed):
    states = list(random_deal(new_game(rules, seed=seed), seed))
    went_out = rules.finish is cassino.Finish.AT_ONCE and states[-1].game_over
    assert len(states) == 1 + rules.plays_in_a_deal or went_out
    for plays, state in enumerate(states):
        places = [*state.hands, state.loose, state.stock, *state.piles]
        places += [build.cards for build in state.builds]
        assert sorted(card for place in places for card in place) == list(rules.pack.cards)
        assert bool(legal_moves(state)) != state.deal_over
        assert len(state.log) == plays
        assert state.to_move == (0 if state.deal_over else plays % rules.players)
        assert sum(state.sweeps) == sum(entry.sweep for entry in state.log)
        assert state.deal_over or not any(state.scores)
    end = states[-1]
    (deal,) = end.deals
    assert deal.scorecards == cassino.score(end)
    assert end.scores == tuple(card.total for card in deal.scorecards)
    assert (deal.log, deal.piles, deal.sweeps) == (end.log, end.piles, end.sweeps)
    assert (deal.last_capturer, end.deal_number) == (end.last_capturer, 1)


@pytest.mark.parametrize("name", cassino.PRESETS)
def test_every_preset_plays_to_a_winner(name):
    state = finish_deal(new_game(cassino.PRESETS[name], seed=2))
    while not state.game_over:
        state = finish_deal(cassino.next_deal(state), state.deal_number)
    best = min if state.rules.finish is cassino.Finish.LOWEST else max
    assert state.scores[state.winner] == best(state.scores)
    assert max(state.scores) >= state.rules.target
    assert len(state.deals) == state.deal_number
    assert f"side {state.winner} has won" in str(state)


@pytest.mark.parametrize("case", cases_of("games"))
def test_games(case):
    state = None
    for deal in case["deals"]:
        if state is None:
            state = cassino.new_game(rules_of(case), deck=deal["deck"])
        else:
            state = cassino.next_deal(state, deck=deal["deck"])
        for text, legal in zip(deal["moves"], deal["legal"], strict=True):
            assert len(legal_moves(state)) == legal
            state = apply(state, cassino.parse_move(text))
        assert state.deal_over
        assert list(state.sweeps) == deal["sweeps"]
        expected = [{"bonuses": 0} | card for card in deal["scorecards"]]
        assert [attrs.asdict(card) for card in cassino.score(state)] == expected
        assert list(state.scores) == deal["scores"]
    assert state.game_over
    assert state.winner == case["winner"]


@pytest.mark.parametrize("case", load_cases("released"), ids=lambda case: case["game"])
def test_a_game_under_random_rules(case):
    assert game(case["game"]) == {name: case[name] for name in case if name != "saved"}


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


@share_of_examples(0.3)
@given(testing.states())
def test_a_move_that_was_picked_plays_as_one_that_is_checked(state):
    moves = cassino.legal_moves(state)
    for index in range(len(moves[:40])):
        picked = cassino.apply(state, move := moves[index])
        checked = cassino.apply(state, copy_of := pickle.loads(pickle.dumps(move)))
        assert copy_of is not move
        assert picked == checked
        for after in (picked, pickle.loads(pickle.dumps(picked))):
            assert cassino.to_dict(after.last_play) == cassino.to_dict(checked.last_play)


def test_a_move_that_was_picked_in_another_state_is_checked():
    state = cassino.position(["9H 5H", "9S 2C"], "4C 5D")
    moves = cassino.legal_moves(state)
    move = moves[moves.index("9H x 4C 5D")]
    for other in (cassino.position(["9H 5H", "9S 2C"], "4C"), cassino.apply(state, move)):
        with pytest.raises(cassino.IllegalMoveError):
            cassino.apply(other, move)


def test_a_build_that_was_stored_without_its_details_is_still_told_as_one():
    data = {"type": "play", "version": 1, "seat": 0, "sweep": False}
    move = cassino.to_dict(cassino.Build("5H", "4C", 9))
    assert cassino.from_dict(data | {"move": move}).describe() == "Seat 0 built 9 from 5H and 4C."
