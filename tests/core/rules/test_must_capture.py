"""Having to capture: chapter 10 of the manual's rules."""

import random

import pytest

import cassino
from cassino import (
    LAISTO,
    ROYAL,
    Capture,
    FaceCapture,
    legal_moves,
    position,
)
from tests.core.tables import method, moves_of_first_card, must, random_table
from tests.support import all_but, texts


@pytest.mark.parametrize("level", ["EQUAL", "IF_ABLE", "ALL"])
def test_10_it_binds_neither_the_choice_of_card_nor_builds_nor_the_count_of_faces(level):
    rules = must(level, faces=FaceCapture.ANY)
    assert moves_of_first_card("2C 8S", "8D", rules) == ["2C"]
    assert moves_of_first_card("4S 8D", "4H", rules) == ["4S + 4H = 8", "4S x 4H"]
    assert moves_of_first_card("KS", "KC KD", rules) == ["KS x KC", "KS x KC KD", "KS x KD"]


def test_10_1_nothing_has_to_be_taken():
    assert moves_of_first_card("8S", "8C 8D", must("NO")) == [
        "8S",
        "8S x 8C",
        "8S x 8C 8D",
        "8S x 8D",
    ]


def test_10_2_equals_are_taken_alone_or_inside_sums():
    assert moves_of_first_card("8S", "3D 5H 8C 8D", must("EQUAL")) == [
        "8S x 3D 5H 8C 8D",
        "8S x 8C 8D",
    ]
    assert moves_of_first_card("8S", "3D 5H", must("EQUAL")) == ["8S", "8S x 3D 5H"]
    assert moves_of_first_card("8S", "8[5H+3D]@1", must("EQUAL")) == ["8S", "8S x 3D 5H"]
    assert moves_of_first_card("AS", "AH KD", must("EQUAL", ROYAL)) == ["AS x AH", "AS x AH KD"]
    assert moves_of_first_card("5S", "KD", must("EQUAL", five_clears=True)) == ["5S", "5S x KD"]


def test_10_3_a_card_that_can_capture_need_not_take_all():
    assert moves_of_first_card("8S", "3D 5H 8C", must("IF_ABLE")) == [
        "8S x 3D 5H",
        "8S x 3D 5H 8C",
        "8S x 8C",
    ]
    assert moves_of_first_card("8S", "8[5H+3D]@1", must("IF_ABLE")) == ["8S x 3D 5H"]
    assert moves_of_first_card("8S", "2C 6[4H+2D]@1", must("IF_ABLE")) == ["8S"]
    assert moves_of_first_card("8S", "2C 6[4H+2D]@1", must("IF_ABLE", builds_in_sums=True)) == [
        "8S x 2C 2D 4H"
    ]


def test_10_4_a_capture_leaves_nothing_that_it_could_take():
    assert moves_of_first_card("TS", "2C 3C 5C 5D 7H 8H", must("ALL")) == [
        "TS x 2C 3C 5C",
        "TS x 2C 3C 5C 5D 7H 8H",
        "TS x 2C 3C 5D",
    ]
    assert moves_of_first_card("8S", "8C 8[5H+3D]@1", must("ALL")) == ["8S x 3D 5H 8C"]
    assert moves_of_first_card("8S", "2C 8C 6[4H+2D]@1", must("ALL", builds_in_sums=True)) == [
        "8S x 2C 2D 4H 8C"
    ]


def test_10_4_a_royal_ace_is_1_only_on_a_build_of_1():
    assert moves_of_first_card("AS", "AH 5D 9C", must("ALL", ROYAL)) == ["AS x AH 5D 9C"]
    assert moves_of_first_card("AS", "5D 9C 1[AC|AD]@1", must("ALL", ROYAL)) == [
        "AS x 5D 9C",
        "AS x AC AD",
    ]


def test_10_4_the_five_need_not_clear_the_table():
    assert moves_of_first_card("5S", "5D KD", must("ALL", five_clears=True)) == [
        "5S x 5D",
        "5S x 5D KD",
    ]


@pytest.mark.parametrize("rules", [must("ALL"), must("ALL", ROYAL), LAISTO, must("EQUAL", ROYAL)])
def test_the_methods_agree_on_larger_tables(rules):
    for seed in range(8):
        state = random_table(rules.replace(builds_in_sums=True), random.Random(seed), 10, 3)
        with method("counted"):
            counted = legal_moves(state)
        assert texts(counted) == texts(legal_moves(state))
        assert [counted.index(move) for move in counted] == [*range(len(counted))]


def test_taking_everything_on_a_full_table():
    state, rng = position(["TD", "KH"], all_but("TD KH"), must("ALL")), random.Random(0)
    found = legal_moves(state)
    for move in (found[0], found[-1], *(found.choice(rng) for _ in range(20))):
        assert found[found.index(move)] == move
        left = position(["TD", "KH"], state.loose - move.targets)
        assert not legal_moves(left, kind=Capture)
    assert len(cassino.heaviest_capture(state, "TD", lambda card: 1).targets) == 39
    assert cassino.heaviest_capture(state, "TD", lambda card: -1) in found
