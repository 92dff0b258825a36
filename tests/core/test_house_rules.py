"""A test for each numbered clause of chapters 10 and 11 of the manual's rules."""

import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DANISH,
    LAISTO,
    PARTNERSHIP,
    ROYAL,
    Capture,
    CardSet,
    FaceCapture,
    InvalidPositionError,
    MustCapture,
    Reason,
    legal_moves,
    player_view,
    position,
)
from tests.support import all_but, play, refusal, texts

from .tables import method, random_table

FOR_PARTNER = PARTNERSHIP.replace(add_for_partner=True)


def must(level, rules=CLASSIC, **more):
    return rules.replace(must_capture=MustCapture[level], **more)


def moves(hand, table, rules):
    """Those of the first card, which both methods must agree on."""
    others = [len(hand.split())] * (rules.players - 1)
    state = position([hand, *others], table, rules, seed=0)
    listed = texts(legal_moves(state, card=hand.split()[0]))
    with method("counted"):
        assert texts(legal_moves(state, card=hand.split()[0])) == listed
    return listed


@pytest.mark.parametrize("level", ["EQUAL", "IF_ABLE", "ALL"])
def test_10_it_binds_neither_the_choice_of_card_nor_builds_nor_the_count_of_faces(level):
    rules = must(level, faces=FaceCapture.ANY)
    assert moves("2C 8S", "8D", rules) == ["2C"]
    assert moves("4S 8D", "4H", rules) == ["4S + 4H = 8", "4S x 4H"]
    assert moves("KS", "KC KD", rules) == ["KS x KC", "KS x KC KD", "KS x KD"]


def test_10_1_nothing_has_to_be_taken():
    assert moves("8S", "8C 8D", must("NO")) == ["8S", "8S x 8C", "8S x 8C 8D", "8S x 8D"]


def test_10_2_equals_are_taken_alone_or_inside_sums():
    assert moves("8S", "3D 5H 8C 8D", must("EQUAL")) == ["8S x 3D 5H 8C 8D", "8S x 8C 8D"]
    assert moves("8S", "3D 5H", must("EQUAL")) == ["8S", "8S x 3D 5H"]
    assert moves("8S", "8[5H+3D]@1", must("EQUAL")) == ["8S", "8S x 3D 5H"]
    assert moves("AS", "AH KD", must("EQUAL", ROYAL)) == ["AS x AH", "AS x AH KD"]
    assert moves("5S", "KD", must("EQUAL", five_clears=True)) == ["5S", "5S x KD"]


def test_10_3_a_card_that_can_capture_need_not_take_all():
    assert moves("8S", "3D 5H 8C", must("IF_ABLE")) == ["8S x 3D 5H", "8S x 3D 5H 8C", "8S x 8C"]
    assert moves("8S", "8[5H+3D]@1", must("IF_ABLE")) == ["8S x 3D 5H"]
    assert moves("8S", "2C 6[4H+2D]@1", must("IF_ABLE")) == ["8S"]
    assert moves("8S", "2C 6[4H+2D]@1", must("IF_ABLE", builds_in_sums=True)) == ["8S x 2C 2D 4H"]


def test_10_4_a_capture_leaves_nothing_that_it_could_take():
    assert moves("TS", "2C 3C 5C 5D 7H 8H", must("ALL")) == [
        "TS x 2C 3C 5C",
        "TS x 2C 3C 5C 5D 7H 8H",
        "TS x 2C 3C 5D",
    ]
    assert moves("8S", "8C 8[5H+3D]@1", must("ALL")) == ["8S x 3D 5H 8C"]
    assert moves("8S", "2C 8C 6[4H+2D]@1", must("ALL", builds_in_sums=True)) == ["8S x 2C 2D 4H 8C"]


def test_10_4_a_royal_ace_is_1_only_on_a_build_of_1():
    assert moves("AS", "AH 5D 9C", must("ALL", ROYAL)) == ["AS x AH 5D 9C"]
    assert moves("AS", "5D 9C 1[AC|AD]@1", must("ALL", ROYAL)) == ["AS x 5D 9C", "AS x AC AD"]


def test_10_4_the_five_need_not_clear_the_table():
    assert moves("5S", "5D KD", must("ALL", five_clears=True)) == ["5S x 5D", "5S x 5D KD"]


def test_11_1_the_five_of_spades_clears_the_table():
    rules = CLASSIC.replace(five_clears=True)
    state = play(position(["5S", "9S"], "2C KD 9[5D+4H|9D]@1", rules), "5S x 2C KD 5D 4H 9D")
    assert state.sweeps == (1, 0)
    assert texts(state.last_play.groups) == ["2C", "4H 5D 9D", "KD"]
    assert moves("5S", "2C 3C", rules) == ["5S", "5S x 2C 3C"]
    assert moves("5S 9H", "4C", rules) == ["5S", "5S + 4C = 9", "5S x 4C"]
    assert (moves("5S", "", rules), moves("5H", "KD", rules)) == (["5S"], ["5H"])
    assert moves("5S", "KD", must("IF_ABLE", rules)) == ["5S x KD"]


def test_11_2_one_build_each():
    state = position(["3H 7C 9H", 3], "4C 6D 9[5D+4H]@0", DANISH, seed=0)
    assert refusal(state, "3H + 4C = 7").reason is Reason.TOO_MANY_BUILDS
    assert refusal(state, "3H + 6D = 9").reason is Reason.TOO_MANY_BUILDS
    assert len(play(state, "3H + 6D 5D 4H = 9").builds) == 1
    with pytest.raises(InvalidPositionError, match="one_build"):
        position(["9H", "2C"], "9[5D+4H]@0 9[6D+3H]@0", DANISH)


def test_11_3_an_owner_may_trail_but_keeps_its_card():
    state = position(["2C 9H", 2], "9[5D+4H]@0", CLASSIC.replace(owner_may_trail=True), seed=0)
    assert play(state, "2C").loose == CardSet("2C")
    assert refusal(state, "9H").reason is Reason.MUST_KEEP_CARD


def test_11_4_a_build_added_to_for_the_partner_stays_theirs():
    state = position(["3H KC", "9C 2C", "9S 2D", "KD KH"], "6D 9[5D+4H]@2 9[7D+2H]@1", FOR_PARTNER)
    after = play(state, "3H + 6D 5D 4H 7D 2H = 9")
    assert [build.owner for build in after.builds] == [2]
    assert player_view(after, 3).proved[0] == ()
    assert refusal(state, "3H + 6D 7D 2H = 9").reason is Reason.NO_CARD_FOR_BUILD
    assert moves("3H KC", "6[5D+AH]@2", FOR_PARTNER) == ["3H"]
    alone = FOR_PARTNER.replace(partnerships=False)
    assert moves("3H KC", "6D 9[5D+4H]@2", alone) == ["3H"]


def test_11_4_the_last_card_for_ones_own_build_takes_that_along():
    table = "9[5D+4H]@2 9[7D+2H]@0"
    built = [move for move in moves("9H", table, FOR_PARTNER) if "+" in move]
    assert built == ["9H + 2H 4H 5D 7D = 9"]


def test_11_4_raising_ones_own_build_frees_its_card():
    table = "5[3C+2C]@0 10[6D+4D]@0 10[7D+3D]@2"
    assert "5H + 2C 3C 3D 7D = 10" in moves("5H TH", table, FOR_PARTNER)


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


def test_11_5_with_merging_nobody_builds_an_opponents_value():
    rules = cassino.Rules(add_to_opponent=False, merge_equal_builds=True)
    state = position(["3C 7D", "7H 2C"], "4H 7[5S+2D]@1", rules)
    error = refusal(state, "3C + 4H = 7")
    assert (error.reason, "nor make another" in str(error)) == (Reason.ADDS_TO_OPPONENT, True)


def test_11_6_a_partners_build_is_not_raised():
    rules = cassino.PARTNERSHIP.replace(raise_partner_build=False)
    state = position(["2S 9D", "4C 4D", "2C 7D", "TD TH"], "7[4H+3S]@2", rules)
    error = refusal(state, "2S + 4H 3S = 9")
    assert (error.reason, str(error.cards), error.value) == (
        Reason.RAISES_PARTNER_BUILD,
        "3S 4H",
        7,
    )


def test_11_7_an_owner_trails_once_the_stock_is_empty():
    rules = cassino.Rules(owner_may_trail_last_round=True)
    last, earlier = (position(["3C 8S", "4C 4D"], "8[6H+2D]@0", rules, stock=n) for n in (0, 8))
    assert play(last, "3C").loose == cassino.CardSet("3C")
    assert refusal(last, "8S").reason is Reason.MUST_KEEP_CARD
    assert "until the stock is empty" in str(refusal(earlier, "3C"))
