"""The observation: a fixed layout, filled from a view alone."""

import random
from array import array
from itertools import islice
from math import prod

import pytest
from hypothesis import given

import cassino
from cassino import DECK, player_view, position, testing
from cassino.adapters import observations
from cassino.adapters.actions import IllegalActionError
from cassino.adapters.observations import LAYOUT, SIZE, observe, observe_float32


def parts(numbers):
    rest = iter(numbers)
    return {name: list(islice(rest, prod(shape))) for name, shape in LAYOUT.items()}


def card_rows(part):
    assert set(part) <= {0, 1}
    rows = {}
    for place, number in enumerate(part):
        if number:
            rows.setdefault(place // 52, []).append(str(DECK[place % 52]))
    return {row: " ".join(cards) for row, cards in rows.items()}


def test_version_1_keeps_its_layout():
    assert (observations.VERSION, SIZE) == (1, 1656)
    assert list(LAYOUT.items()) == [
        *((name, (52,)) for name in ("hand", "unseen", "loose", "build_names", "build_multiple")),
        ("build_values", (16, 52)),
        ("build_owners", (4, 52)),
        ("piles", (4, 52)),
        ("spelled", (123,)),
        *((name, (4,)) for name in ("to_move", "dealer", "last_capturer")),
        *((name, (4,)) for name in ("hand_sizes", "sweeps", "scores")),
        ("stock_size", (1,)),
    ]


def test_version_1_keeps_its_meaning():
    state = position(
        ["9S", "9H 5H", "7C 2C"],
        "4C 9[6D+3S]@0 7[4D+3D|7D]@2",
        cassino.Rules(players=3, target=20),
        to_move=1,
        dealer=0,
        piles=["KS KH", "", "QS QH"],
        sweeps=[6, 0, 3],
        last_capturer=2,
        scores=[5, 10, 0],
    )
    seen = parts(observe(player_view(state, 1), [18, 114]))
    assert {name: card_rows(seen.pop(name)) for name in list(seen)[:8]} == {
        "hand": {0: "5H 9H"},
        "unseen": {0: "2C 7C 9S"},
        "loose": {0: "4C"},
        "build_names": {0: "3D 3S"},
        "build_multiple": {0: "3D 4D 7D"},
        "build_values": {6: "3D 4D 7D", 8: "3S 6D"},
        "build_owners": {1: "3D 4D 7D", 2: "3S 6D"},
        "piles": {1: "QH QS", 2: "KH KS"},
    }
    assert seen == {
        "spelled": [action in (18, 114) for action in range(123)],
        "to_move": [1, 0, 0, 0],
        "dealer": [0, 0, 1, 0],
        "last_capturer": [0, 1, 0, 0],
        "hand_sizes": [0.5, 0.5, 0.25, 0],
        "sweeps": [0, 0.125, 0.25, 0],
        "scores": [0.5, 0, 0.25, 0],
        "stock_size": [0],
    }
    assert observe(player_view(cassino.new_game(seed=1), 0))[-1] == 40 / 52


def test_partners_see_their_pile_first():
    state = position([1, 1, 1, 1], "", cassino.PARTNERSHIP, piles=["KS KH", "QS QH"], seed=1)
    assert card_rows(parts(observe(player_view(state, 3)))["piles"]) == {0: "QH QS", 1: "KH KS"}


@given(testing.states() | testing.states(deal_over=True))
def test_numbers_are_in_range_and_hide_the_unseen_cards(state):
    for seat in range(state.rules.players):
        view = player_view(state, seat)
        numbers = observe(view)
        assert len(numbers) == SIZE
        assert 0 == min(numbers) < max(numbers) == 1
        assert any(parts(numbers)["to_move"]) != state.deal_over
        assert observe(player_view(cassino.sample_state(view, random.Random(0)), seat)) == numbers


def test_the_buffer_holds_the_same_numbers_and_is_the_callers_own():
    view = player_view(position(["9H 5H", 2], "4C 9[6D+3S]@1", stock=8, seed=1), 0)
    for spelled in ([18, 114], []):
        numbers = observe_float32(view, spelled)
        assert (numbers.typecode, numbers) == ("f", array("f", observe(view, spelled)))
        numbers[0] = 7


@pytest.mark.parametrize("observe", [observe, observe_float32])
def test_bad_arguments_are_refused(observe):
    state = cassino.new_game(seed=1)
    with pytest.raises(TypeError, match="must be a PlayerView, not GameState"):
        observe(state)
    with pytest.raises(IllegalActionError, match="from 0 to 122"):
        observe(player_view(state, 0), [123])
