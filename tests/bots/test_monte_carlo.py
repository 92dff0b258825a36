"""Master's guesses of the other hands, and the estimates that its playouts give."""

import random
from collections import Counter
from statistics import fmean

import pytest

import cassino
from cassino import (
    position,
)
from cassino.bots import (
    Master,
)
from cassino.bots._evaluation import StaticEvaluator
from cassino.bots._hand_guessing import likely_hands
from cassino.bots._quick_model import QuickModel
from tests.bots.support import estimates, hints, view_of
from tests.support import all_but, play


def test_guesses_hold_what_is_proved_and_are_otherwise_as_likely_as_samples():
    state = position(["5H KH", "9S 2C"], "9[5D+4H]@1", stock="9C 9D 3C 3D 4C 6C 7C 8C")
    model, nines = QuickModel(view_of(state), counts_cards=True), cassino.CardSet("9C 9D 9S").mask
    guesses = likely_hands(model, StaticEvaluator(model), 2000, random.Random(0))
    held = Counter((hands[1] & nines).bit_count() for hands in guesses)
    assert set(held) == {1, 2}
    assert held[2] / 2000 == pytest.approx(3 / 24, abs=0.02)  # 3 pairs of nines, 21 with one


def test_guesses_keep_big_cassino_for_a_16():
    rules = cassino.Rules(values=cassino.CardValues.CHOICE)
    state = position(["5H KH", "TD TH"], "10[6C+4C]@1 16[9C+7C]@1", rules, stock=8, seed=0)
    model = QuickModel(view_of(state), counts_cards=True)
    for _, theirs in likely_hands(model, StaticEvaluator(model), 50, random.Random(0)):
        hand = cassino.CardSet.from_mask(theirs)
        assert "TD" in hand
        assert [card.rank.value for card in hand] == [10, 10]


def test_master_reads_a_trail_as_the_lack_of_a_card():
    """Seat 1 passed up Big Cassino, so it holds no ten, and a build of 10 is safe."""

    def gain_from_building(state):
        found = estimates(Master(), state)
        return found["6H + 4C TD = 10"] - found["TH x TD"]

    stock, hands = "TC TS 7C 7D 7H 8C 8D 8H", ["6H TH", "QC QD"]
    seen = play(position(["6H TH", "QC QD KC"], "TD 4C", stock=stock, to_move=1, dealer=0), "KC")
    unseen = position(hands, "TD 4C KC", stock=stock)
    assert gain_from_building(seen) > gain_from_building(unseen)


def test_a_hint_is_exact_only_when_nothing_is_hidden():
    hands, table = ["KH 5H", "5S 9C"], "KS 5D AC"
    assert all(hint.exact for hint in hints(Master(effort=40), position(hands, table)))
    for hidden in ({"rest_unseen": True}, {"stock": 8, "seed": 0}):
        assert not any(
            hint.exact for hint in hints(Master(effort=40), position(hands, table, **hidden))
        )
    assert not hints(Master(effort=40), position(["KH", "5S"], table, rest_unseen=True, to_move=0))[
        0
    ].exact


def test_a_last_round_too_crowded_to_solve_still_gets_an_estimate_of_the_lead():
    [hint] = hints(Master(effort=40), position(["TC", "KS"], all_but("TC KS")), count=1)
    assert not hint.exact
    assert 8 <= hint.estimate <= 11


def test_estimates_take_in_the_dealer_s_advantage():
    """With nothing taken and little to take, the dealer is ahead by playing last."""

    def last_of_first_round(seed):
        state = position([0, "KC"], "QD", stock=40, to_move=1, dealer=1, seed=seed)
        return hints(Master(effort=40), state)[0].estimate

    assert 0.5 < fmean(map(last_of_first_round, range(3))) < 2
