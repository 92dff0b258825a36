"""Sampling is uniform over what play has left possible."""

import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    DRAW,
    ROYAL,
    CardSet,
    Rank,
    Rules,
    player_view,
    position,
    sample_state,
)
from tests.core.tables import chi_squared
from tests.support import all_but, finish_deal, play, share_of_examples


def samples(view, count):
    rng = random.Random(0)
    return [sample_state(view, rng) for _ in range(count)]


def always_holds(view, seat, rank, count=1):
    held = [sum(card.rank is rank for card in s.hands[seat]) for s in samples(view, 60)]
    return min(held) >= count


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


@share_of_examples(0.1)
@given(st.integers(0, 2**32))
def test_six_seats_that_all_own_builds_are_sampled(seed):
    builds = "5[4C+AC]@1 6[4D+2C]@2 7[4H+3C]@3 8[5C+3D]@4 9[6C+3H]@5 10[8C+2D]@1"
    view = player_view(
        position([6] * 6, builds, Rules(players=6, hand_size=8), stock=0, seed=seed), 0
    )
    assert player_view(cassino.sample_state(view, random.Random(seed)), 0) == view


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
