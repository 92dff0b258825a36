"""A view gives nothing away, and sampling is uniform over what play has left possible."""

import pickle
import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import DRAW, ROYAL, CardSet, Rank, player_view, position, sample_state, testing
from tests.support import all_but, finish_deal, play

from .test_shuffle import chi_squared


def faces_of(view):
    return view, hash(view), repr(view), str(view), pickle.dumps(view), cassino.to_dict(view)


def samples(view, count):
    rng = random.Random(0)
    return [sample_state(view, rng) for _ in range(count)]


def always_holds(view, seat, rank, count=1):
    held = [sum(card.rank is rank for card in s.hands[seat]) for s in samples(view, 60)]
    return min(held) >= count


def test_what_a_view_shows():
    state = position(["9H 5H", "9S 2C"], "4C", DRAW, stock="KC KD")
    view = player_view(state, 1)
    assert (view.seat, view.side, view.hand_sizes, view.stock_size) == (1, 1, (2, 2), 2)
    assert (view.hand, view.unseen) == (CardSet("9S 2C"), CardSet("9H 5H KC KD"))
    assert "Seat 0: ?? ??" in str(view)
    assert not hasattr(view, "hands")
    assert not hasattr(view, "stock")
    assert not cassino.legal_moves(view)


@given(testing.states() | testing.states(deal_over=True), st.integers(0, 99))
def test_a_view_does_not_depend_on_the_unseen_cards_or_the_seed(state, number):
    seat = number % state.rules.players
    view = player_view(state, seat)
    other = sample_state(view, random.Random(number))
    assert faces_of(player_view(other, seat)) == faces_of(view)
    assert sorted(card for cards in (*other.hands, other.stock) for card in cards) == sorted(
        view.hand | view.unseen
    )
    public = {name for name in dir(state) if not name.startswith("_")} - {
        "hands",
        "stock",
        "made_up",
    }
    assert all(getattr(view, name) == getattr(state, name) for name in public)
    assert cassino.score(view) == cassino.score(state)
    assert finish_deal(other).deal_over


def test_games_dealt_apart_give_the_same_view():
    deck = list(cassino.DECK)
    swapped = [*deck[:5], deck[30], *deck[6:30], deck[5], *deck[31:]]
    games = cassino.new_game(seed=1, deck=deck), cassino.new_game(seed=2, deck=swapped)
    one, other = (play(game, "AC", "2C") for game in games)
    assert faces_of(player_view(one, 0)) == faces_of(player_view(other, 0))
    assert player_view(one, 1) != player_view(other, 1)


def test_views_compare_with_their_log():
    start = position(["2C 3C KC", "7D 8D KD"])
    one, other = play(start, "2C", "7D", "3C", "8D"), play(start, "3C", "8D", "2C", "7D")
    assert one == other
    assert player_view(one, 0) != player_view(other, 0)
    assert player_view(one, 0) != one


def test_a_proof_outlives_the_build():
    state = position(["9H KC KD", "5H 9S 2C"], "4C", stock=16, to_move=1, seed=1)
    state = play(state, "5H + 4C = 9", "9H x 5H 4C")
    assert always_holds(player_view(state, 0), 1, Rank.NINE)
    assert always_holds(player_view(play(state, "2C"), 0), 1, Rank.NINE)
    assert not always_holds(player_view(play(state, "9S"), 0), 1, Rank.NINE)


def test_a_composed_build_is_a_proof_too():
    state = play(position(["9H KC", "9S 2C"], "9[5D+4H]@1", stock=16, seed=1), "9H x 5D 4H")
    assert always_holds(player_view(state, 0), 1, Rank.NINE)


def test_playing_a_match_while_still_an_owner_proves_another():
    state = position(["9H KC KD", "9S 9D 2C"], "9C 9[5D+4H]@1", stock=16, to_move=1, seed=1)
    assert player_view(state, 0).unseen >= CardSet("9S 9D")
    state = play(state, "9S x 9C", "9H x 5D 4H")
    assert always_holds(player_view(state, 0), 1, Rank.NINE)


def test_a_later_build_does_not_hide_an_earlier_proof():
    state = position(["3H 7H 9H", "5H 9S 9D 2C"], "4C 4D 9C", stock=16, to_move=1, seed=1)
    state = play(state, "5H + 4C = 9", "3H + 4D = 7", "9S x 9C")
    assert always_holds(player_view(state, 0), 1, Rank.NINE)


def test_a_1_and_a_14_prove_two_aces():
    state = position([3, 3], "1[AC|AD]@1 14[9C+5C]@1", ROYAL, stock=32, seed=1)
    assert always_holds(player_view(state, 0), 1, Rank.ACE, count=2)


@pytest.mark.parametrize("table", ["", "9[5D+4H]@1 9[6D+3H]@2 8[7D+AH]@1"])
def test_sampling_is_uniform_over_the_placings_that_fit(table):
    rules = DRAW.replace(players=3)
    state = position(["KC KD", "9S 8S", "9D 2C"], table, rules, stock="9C 8C")
    view = player_view(state, 0)

    def fits(hands):
        return all(any(c.rank.value == b.value for c in hands[b.owner]) for b in state.builds)

    placings = {
        (hands, order[4:])
        for order in permutations(view.unseen)
        if fits(hands := (view.hand, CardSet(order[:2]), CardSet(order[2:4])))
    }
    seen = Counter((s.hands, s.stock) for s in samples(view, 25 * len(placings)))
    assert set(seen) == placings
    freedom = len(placings) - 1
    assert chi_squared(seen, len(placings)) < freedom + 4 * (2 * freedom) ** 0.5


def test_sampling_finds_the_one_placing_in_millions():
    hand, rest = "7S 8S 9S TS", all_but("7S 8S 9S TS KC KD KH KS")
    builds = "7[6C+AC]@1 8[6D+2D]@1 9[6H+3H]@1 10[6S+4S]@1"
    table = [builds, *(card for card in rest if 7 <= card.rank.value <= 10)]
    view = player_view(position(["KC KD KH KS", hand], table, stock=24, seed=1), 0)
    assert {sample.hands[1] for sample in samples(view, 10)} == {CardSet(hand)}


def test_a_sample_gets_its_seed_from_the_rng():
    view = player_view(finish_deal(cassino.new_game(seed=1)), 0)
    stocks = [cassino.next_deal(sample_state(view, random.Random(n))).stock for n in (1, 1, 2)]
    assert stocks[0] == stocks[1] != stocks[2]
