"""A seed deals the same cards for good, and fairly."""

import hashlib
from collections import Counter

import pytest

from cassino import DECK, CardSet, Rules, new_game, next_deal
from tests.core.tables import chi_squared
from tests.support import finish_deal


def test_seed_7_is_pinned_for_good():
    state = new_game(seed=7)
    assert [str(cards) for cards in (*state.hands, state.loose)] == [
        "2C 6S 7D QH",
        "3C 9S JC JD",
        "3S 6H 8C 9H",
    ]
    assert " ".join(map(str, state.stock)) == (
        "2S 7H 9D AD JH 8H 4D 6D 5H TH TC AC 7C 2D JS 6C 3D QC 5D 4S "
        "QS 8D 4C AH QD 3H AS 5S 8S 2H KS TS 9C KH 7S KC KD 4H TD 5C"
    )


def as_the_manual_says(seed, deal):
    stream = hashlib.shake_256(f"cassino:{seed}:{deal}".encode("ascii")).digest(416)
    return [card for _, card in sorted((stream[8 * i : 8 * i + 8], DECK[i]) for i in range(52))]


@pytest.mark.parametrize("seed", [0, 7, -7, 2**200])
def test_every_deal_follows_the_documented_method(seed):
    state = new_game(Rules(target=99), seed=seed)
    for deal in (1, 2, 3):
        deck = as_the_manual_says(seed, deal)
        assert (state.hands[state.to_move], state.stock) == (CardSet(deck[:4]), tuple(deck[12:]))
        state = next_deal(finish_deal(state))


def test_a_given_deck_leaves_later_deals_to_the_seed():
    given, shuffled = new_game(seed=7, deck=DECK), new_game(seed=7)
    assert next_deal(finish_deal(given)).stock == next_deal(finish_deal(shuffled)).stock


def test_without_a_seed_games_differ():
    assert len({new_game().stock for _ in range(20)}) == 20


def test_the_shuffle_is_unbiased():
    stocks = [new_game(seed=seed).stock for seed in range(6000)]
    places = Counter((at, card) for stock in stocks for at, card in enumerate(stock))
    orders = Counter(tuple(sorted(range(4), key=stock.__getitem__)) for stock in stocks)
    # Each bound is about four standard deviations from the mean: 2040 ± 64, and 23 ± 7.
    assert 1780 < chi_squared(places, 40 * 52) < 2300
    assert chi_squared(orders, 24) < 52
