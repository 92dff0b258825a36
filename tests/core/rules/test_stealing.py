"""Taking cards from a pile: chapter 14 of the manual's rules."""

import random
from unittest import mock

import pytest

import cassino
from cassino import (
    CLASSIC,
    SOUTH_AFRICAN,
    Capture,
    CardSet,
    CardValues,
    Finish,
    InvalidRulesError,
    MustCapture,
    Reason,
    legal_moves,
    position,
)
from cassino._engine import movegen
from tests.core.tables import method, random_table
from tests.support import play, refusal, texts

STEALING = CLASSIC.replace(stealing=True)
LOOSE_RAISE, FIVE = STEALING.replace(raise_with_loose=True), STEALING.replace(five_clears=True)


def beside(pile, hand, table, rules=SOUTH_AFRICAN, own="", **more):
    return position(
        [hand, len(hand.split())], table, rules, piles=[own, pile], last_capturer=1, seed=1, **more
    )


def from_the_top(state):
    return [" ".join(map(str, pile)) for pile in state.ordered_piles]


def test_14_1_a_capture_is_stacked_highest_first_under_the_played_card():
    state = play(beside("", "9H", "4S 5D 9C 2C", own="AD"), "9H x 4S 5D 9C")
    assert from_the_top(state) == ["9H 4S 5D 9C AD", ""]
    assert "pile 5, sweeps 0, from the top 9H 4S 5D 9C AD" in str(state)
    assert position(["9H", "2C"]).ordered_piles is None


def test_14_1_leftovers_are_stacked_in_the_same_way():
    state = position(["2H", ""], "9C AD", SOUTH_AFRICAN, piles=["", "5S"], last_capturer=1)
    assert from_the_top(play(state, "2H")) == ["", "AD 2H 9C 5S"]


def test_the_order_of_a_pile_is_compared_and_cannot_be_a_set():
    one, other = (position(["9H", "2C"], "", STEALING, piles=["", p]) for p in ("3C 4C", "4C 3C"))
    assert (one.piles == other.piles, one == other) == (True, False)
    with pytest.raises(TypeError, match="a pile has an order"):
        position(["9H", "2C"], "", STEALING, piles=["", CardSet("3C 4C")])


def test_14_2_a_run_may_be_legal_where_a_shorter_one_is_not():
    moves = legal_moves(beside("7C 5H", "2S 7S", "7H"))
    assert ("2S + 5H 7C 7H = 7" in moves, "2S + 7C 7H = 7" in moves) == (True, False)


def test_14_6_stolen_cards_go_with_the_other_targets():
    state = play(beside("TH TC 4D", "3D TS", "7C"), "3D + 7C TC TH = 10")
    assert (state.builds[0].cards, state.last_play.stolen) == (
        CardSet("3D 7C TC TH"),
        CardSet("TC TH"),
    )
    assert (from_the_top(state), state.piles[1]) == (["", "4D"], CardSet("4D"))


def test_14_6_only_the_table_decides_a_sweep():
    state = play(beside("6D 4H", "6S", "6H", STEALING), "6S x 6H 6D")
    assert (state.sweeps, from_the_top(state)) == ((1, 0), ["6S 6D 6H", "4H"])


def test_14_7_no_pile_card_is_secured_but_a_sweep_is():
    state = beside(" ".join(map(str, cassino.DECK[:30])), "9H", "", STEALING, sweeps=[0, 2])
    assert (state.running_scores, cassino.score(state)[1].total) == ((0, 2), 11)


@pytest.mark.parametrize(
    "change", [{"finish": Finish.AT_ONCE}, {"must_capture": MustCapture.EQUAL}]
)
def test_14_7_some_rules_cannot_go_with_it(change):
    with pytest.raises(InvalidRulesError, match="stealing"):
        STEALING.replace(**change)


# The rules, the other pile, the hand, the table and the move; the reason, its cards and its words.
REFUSALS = [
    (STEALING, "2D 3D 7C", "7S", "7H", "7S x 7H 7C", "COVERED", "2D 3D", "7C is covered by 2D 3D"),
    (STEALING, "", "8S", "8H", "8S x 8H 8C", "OWN_PILE", "8C", "8C from your own pile"),
    (STEALING, "AD", "7S", "6H", "7S x AD 6H", "NO_BASE", "AD", "needs a base"),
    (STEALING, "7D", "7S", "6H", "7S x 7D", "NO_BASE", "7D", "only pile cards"),
    (STEALING, "AD", "7S 7C", "6H", "7S + AD 6H = 7", "NO_BASE", "AD", "needs a base"),
    (STEALING, "3D 4D", "7S", "7H", "7S x 7H 3D 4D", "PILE_CARDS_TOGETHER", "3D 4D", "only one"),
    (LOOSE_RAISE, "AD", "2S 9S", "6[4C+2C]@1", "2S + 4C 2C AD = 9",
     "RAISES_WITH_PILE_CARD", "AD", "cannot help to raise"),
    (STEALING, "3D", "7S", "7H", "7S x 7H 3D", "DOES_NOT_ADD_UP", "3D 7H", "add up to 10, not 7"),
    (STEALING, "7D", "7S", "7H", "7S x 7H 7D 7C", "NOT_ON_TABLE", "7C", "or in a pile"),
    (STEALING, "KD", "KS", "KH", "KS x KH KD", "FACE_MISMATCH", "KS", "steals nothing"),
    (STEALING, "KD", "7S", "7H", "7S x 7H KD", "FACE_MISMATCH", "KD", "never stolen"),
    (FIVE, "5D", "5S", "7H", "5S x 7H 5D", "DOES_NOT_ADD_UP", "5D 7H", "whole table"),
]  # fmt: skip


@pytest.mark.parametrize("row", REFUSALS, ids=lambda row: row[4])
def test_refusals_say_what_is_in_the_way(row):
    rules, pile, hand, table, text, reason, cards, words = row
    state, move = beside(pile, hand, table, rules, own="8C"), cassino.parse_move(text)
    error = refusal(state, text)
    assert (error.reason.name, error.cards, words in str(error)) == (reason, CardSet(cards), True)
    assert cassino.select(state, move.card, move.targets).why_not(type(move)).reason is error.reason


def test_select_and_the_heaviest_capture_take_pile_cards_in():
    state = beside("6D 4H AC 9C", "6S", "2C 5D 6H")
    assert cassino.select(state, "6S", "6H").addable == CardSet("AC 2C 4H 5D 6D")
    assert cassino.heaviest_capture(state, "6S", {"AC": 1}) == Capture("6S", "AC 2C 4H 5D 6D 6H")
    assert (
        cassino.select(beside("AD", "7S", "6H"), "7S", "AD 6H").why_not().reason is Reason.NO_BASE
    )


@pytest.mark.parametrize("values", CardValues)
@pytest.mark.parametrize("players", [2, 3])
def test_the_methods_and_the_checker_agree_on_larger_tables(values, players):
    rules = LOOSE_RAISE.replace(values=values, players=players, builds_in_sums=True)
    steals = 0
    for seed in range(4):
        rng = random.Random(seed)
        state = random_table(rules, rng, loose=9, builds=2, piled=7)
        with mock.patch.object(movegen, "MAX_LISTED", 10**6):
            listed = list(legal_moves(state))
        with method("counted"):
            counted = legal_moves(state)
        assert texts(counted) == texts(listed)
        for move in rng.sample(listed, min(30, len(listed))):
            assert counted[counted.index(move)] == move
            steals += bool(cassino.apply(state, move).last_play.stolen)
            near = Capture(move.card, move.targets ^ [rng.choice(list(state.loose))])
            assert (near in counted) == (near in listed)
    assert steals


def test_14_7_a_card_that_can_capture_is_not_trailed_but_need_not_steal():
    rules = SOUTH_AFRICAN.replace(must_capture=cassino.MustCapture.IF_ABLE)
    moves = legal_moves(beside("7D", "7S 3H", "7H", rules))
    assert sorted(map(str, moves)) == ["3H", "7S x 7D 7H", "7S x 7H"]
    assert "7S" in legal_moves(
        beside("7D", "7S 3H", "6H", rules)
    )  # a pile card alone is no capture
