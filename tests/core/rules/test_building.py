"""Building and raising: chapter 5 of the manual's rules, and the switches that change it."""

import pytest

import cassino
from cassino import (
    DANISH,
    PARTNERSHIP,
    Build,
    CardSet,
    InvalidPositionError,
    Reason,
    Rules,
    legal_moves,
    player_view,
    position,
)
from tests.core.tables import (
    moves_of_first_card,
)
from tests.support import play, refusal

FOR_PARTNER = PARTNERSHIP.replace(add_for_partner=True)
SINGLE, FACES = Rules(multiple_builds=False), Rules(face_builds=True)


def test_5_1_the_mover_owns_the_build_and_frees_the_last_owner():
    state = play(position(["9H 9D", "9S 2C"], "9[5D+4H]@1"), "9D + 5D 4H = 9")
    assert [str(build) for build in state.builds] == ["9[5D+4H|9D]@0"]
    assert cassino.Trail("2C") in legal_moves(state)
    alone = Build("9D", "", 9)
    assert alone not in legal_moves(position(["9H 9D", "9S 2C"]))
    assert (
        refusal(position(["KH KD", "9S 2C"], "KC"), "KH + KC = 10").reason is Reason.FACE_IN_BUILD
    )


@pytest.mark.parametrize(
    ("hand", "table", "move", "laid"),
    [
        ("5H 9C", "4C", "5H + 4C = 9", "9[5H+4C]@0"),
        ("5H 5C", "5S", "5H + 5S = 5", "5[5S|5H]@0"),
        ("9D 9C", "4C 5H", "9D + 4C 5H = 9", "9[5H+4C|9D]@0"),
        ("9D 9C", "9[5H+4C]@0", "9D + 4C 5H = 9", "9[5H+4C|9D]@0"),
    ],
)
def test_5_2_the_parts_split_into_groups_of_the_value(hand, table, move, laid):
    assert str(play(position([hand, "KC KD"], table), move).builds[0]) == laid


def test_5_3_one_group_is_single_and_more_are_multiple():
    state = position(["4D 4S 8C", "KC KD KH"], "4H")
    assert not play(state, "4D + 4H = 8").builds[0].is_multiple
    assert play(state, "4D + 4H = 4").builds[0].is_multiple


def test_5_4_raising():
    state = position(["2H 8C", "6D 8S"], "8D 6[4S+2C]@1 8[5C+3C]@1")
    after = play(state, "2H + 4S 2C 8D 5C 3C = 8")
    assert [str(build) for build in after.builds] == ["8[5C+3C|8D|4S+2H+2C]@0"]
    helped = position(["2H 9C", "6D KS"], "AD 6[4S+2C]@1")
    assert refusal(helped, "2H + AD 4S 2C = 9").reason is Reason.RAISES_WITH_LOOSE
    multiple = position(["2H 6C", "4S KS"], "4[4D|4H]@1")
    assert refusal(multiple, "2H + 4D 4H = 6").reason is Reason.RAISES_MULTIPLE_BUILD


def test_5_5_two_builds_of_one_value_may_stand_apart():
    state = play(position(["2C 8D", "8S KD"], "6D 8[5H+3H]@1"), "2C + 6D = 8")
    assert sorted(build.owner for build in state.builds) == [0, 1]


def test_a_partners_build_may_be_raised_when_ones_own_may_not():
    rules = cassino.PARTNERSHIP.replace(raise_own_build=False)
    state = position(["2H 8C", "KC KD", "6D QC", "KH KS"], "6[4S+2C]@2", rules)
    assert play(state, "2H + 4S 2C = 8").builds[0].owner == 0


def test_11_2_one_build_each():
    state = position(["3H 7C 9H", 3], "4C 6D 9[5D+4H]@0", DANISH, seed=0)
    assert refusal(state, "3H + 4C = 7").reason is Reason.TOO_MANY_BUILDS
    assert refusal(state, "3H + 6D = 9").reason is Reason.TOO_MANY_BUILDS
    assert len(play(state, "3H + 6D 5D 4H = 9").builds) == 1
    with pytest.raises(InvalidPositionError, match="one_build"):
        position(["9H", "2C"], "9[5D+4H]@0 9[6D+3H]@0", DANISH)


def test_11_4_a_build_added_to_for_the_partner_stays_theirs():
    state = position(["3H KC", "9C 2C", "9S 2D", "KD KH"], "6D 9[5D+4H]@2 9[7D+2H]@1", FOR_PARTNER)
    after = play(state, "3H + 6D 5D 4H 7D 2H = 9")
    assert [build.owner for build in after.builds] == [2]
    assert player_view(after, 3).proved[0] == ()
    assert refusal(state, "3H + 6D 7D 2H = 9").reason is Reason.NO_CARD_FOR_BUILD
    assert moves_of_first_card("3H KC", "6[5D+AH]@2", FOR_PARTNER) == ["3H"]
    alone = FOR_PARTNER.replace(partnerships=False)
    assert moves_of_first_card("3H KC", "6D 9[5D+4H]@2", alone) == ["3H"]


def test_11_5_with_merging_nobody_builds_an_opponents_value():
    rules = cassino.Rules(add_to_opponent=False, merge_equal_builds=True)
    state = position(["3C 7D", "7H 2C"], "4H 7[5S+2D]@1", rules)
    error = refusal(state, "3C + 4H = 7")
    assert (error.reason, "make another" in str(error)) == (Reason.ADDS_TO_OPPONENT, True)


def test_11_6_a_partners_build_is_not_raised():
    rules = cassino.PARTNERSHIP.replace(raise_partner_build=False)
    state = position(["2S 9D", "4C 4D", "2C 7D", "TD TH"], "7[4H+3S]@2", rules)
    error = refusal(state, "2S + 4H 3S = 9")
    assert (error.reason, str(error.cards), error.value) == (
        Reason.RAISES_PARTNER_BUILD,
        "3S 4H",
        7,
    )


def test_15_2_every_build_is_single():
    state = position(["5H 9H", "KD KH"], "4C 9D", SINGLE)
    error = refusal(state, "5H + 4C 9D = 9")
    assert (error.reason, error.cards, error.value) == (
        Reason.MULTIPLE_BUILDS_OFF,
        CardSet("4C 5H 9D"),
        9,
    )
    assert cassino.select(state, "5H", "4C").addable == CardSet()
    with pytest.raises(InvalidPositionError, match="Without multiple_builds"):
        position(["9H", "9S"], "9[5D+4H|9D]@1", SINGLE)
