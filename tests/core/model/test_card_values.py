"""What cards count: chapter 2 of the manual's rules, the Nordic values, and clause 15.1."""

import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DECK,
    FINNISH,
    Capture,
    CardSet,
    CardValues,
    InvalidRulesError,
    MustCapture,
    Rules,
    legal_moves,
    player_view,
    position,
)
from tests.core.tables import assert_agrees_with_naive, is_small, random_table
from tests.support import all_but, refusal, texts

CHOICE = Rules(values=CardValues.CHOICE)


def test_2_1_an_ace_is_one_and_faces_have_no_value():
    values = [CLASSIC.capture_values(card) for card in DECK[::4]]
    assert values == [(n,) for n in range(1, 11)] + [(), (), ()]
    assert values == [CLASSIC.table_values(card) for card in DECK[::4]]


def test_2_2_a_group_is_one_or_more_cards():
    state = position(["6H", "KD"], "6C AC 2C 3C")
    assert texts(legal_moves(state, kind=Capture)) == [
        "6H x 6C",
        "6H x AC 2C 3C",
        "6H x AC 2C 3C 6C",
    ]


def test_nordic_values():
    cards = ["AC", "2C", "2S", "TC", "TD", "KH"]
    assert [FINNISH.capture_values(c) for c in cards] == [(14,), (2,), (15,), (10,), (16,), (13,)]
    assert [FINNISH.table_values(c) for c in cards] == [(1,), (2,), (2,), (10,), (10,), (13,)]


def test_15_1_each_card_has_either_value_and_the_played_card_one_for_the_move():
    state = position(["TD", "KH"], "AC 2H 2S 4D 6C TC", CHOICE)
    assert cassino.groups(state, "TD x AC 2H") == (CardSet("AC 2H"),)
    assert "TD x TC" in legal_moves(state)
    assert "may also capture as 10" in str(refusal(state, "TD x AC 2H TC"))


def test_15_1_a_capture_at_both_values_is_one_move():
    state = position(["2S", "KH"], "AC AD", CHOICE)
    assert texts(legal_moves(state)) == ["2S", "2S x AC AD"]


def test_15_1_the_last_card_for_a_build_may_take_it_in_a_sum_at_its_other_value():
    state = position(["TD", "KH"], "6H 5C 10[7C+3D]@0", CHOICE.replace(builds_in_sums=True))
    assert texts(legal_moves(state)) == ["TD x 3D 6H 7C", "TD x 3D 7C"]


def test_15_1_an_ace_raises_a_two_to_sixteen_in_one_way():
    rules = CHOICE.replace(raise_with_loose=True)
    assert_agrees_with_naive(position(["AS TD", "2D KH"], "AH 2C KC 2[AC+AD]@1", rules))


def test_15_1_each_value_needs_a_card_of_its_own():
    error = refusal(position(["7C TD", "KD KH"], "9H 10[6C+4D]@0", CHOICE), "7C + 9H = 16")
    assert "both a build of 10 and a build of 16" in str(error)
    assert position(["TD TH", 2], "10[6C+4D]@0 16[9H+7C]@0", CHOICE).builds


def test_15_1_a_build_of_sixteen_pins_down_one_card_for_every_seat():
    rules = CHOICE.replace(players=3)
    view = player_view(position(["5S", 1, 1], "10[6C+4D]@1 16[9H+7C]@2 TC", rules), 0)
    assert view.proved == ((), (CardSet("TH TS"),), (CardSet("TD"),))
    samples = [cassino.sample_state(view, random.Random(seed)) for seed in range(20)]
    assert {tuple(map(str, s.hands[1:])) for s in samples} == {("TH", "TD"), ("TS", "TD")}
    with pytest.raises(cassino.IllegalMoveError, match="builds have shown otherwise"):
        cassino.advance(cassino.advance(view, "5S"), "TD x 6C 4D")


@pytest.mark.parametrize("level", [MustCapture.EQUAL, MustCapture.ALL])
def test_15_1_it_is_refused_with_having_to_take_more(level):
    with pytest.raises(InvalidRulesError, match="values=CHOICE needs must_capture"):
        CHOICE.replace(must_capture=level)


@pytest.mark.parametrize("stealing", [False, True])
def test_15_1_with_builds_in_sums_and_raises(stealing):
    rules = CHOICE.replace(builds_in_sums=True, raise_with_loose=True, stealing=stealing)
    rng = random.Random(0)
    tables = (random_table(rules, rng, 4, 2, hand_size=3, piled=3) for _ in range(1000))
    wanted = (s for s in tables if is_small(s) and not s.hands[0].isdisjoint("2S TD"))
    for _ in range(15):
        assert_agrees_with_naive(next(wanted))


def test_15_1_the_fullest_table_is_indexed_across_both_values():
    state = position(["TD", "KH"], all_but("TD KH"), CHOICE)
    moves = legal_moves(state, kind=Capture)
    for move in (moves[0], moves[-1], moves[-(10**9)], Capture("TD", "TC"), Capture("TD", "TC 6C")):
        assert moves[moves.index(move)] == move
