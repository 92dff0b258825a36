"""Capturing: chapter 4 of the manual's rules, and the five of spades."""

from cassino import (
    CLASSIC,
    Capture,
    CardSet,
    Reason,
    legal_moves,
    position,
)
from tests.core.tables import moves_of_first_card, must
from tests.support import play, refusal, texts


def test_4_1_any_selection_of_groups_and_builds():
    state = position(["9H KC", "9S KD"], "9C 4C 5C 9[6D+3D]@1")
    assert len(legal_moves(state, kind=Capture)) == 2**3 - 1
    after = play(state, "9H x 4C 5C")
    assert (after.loose, after.builds) == (CardSet("9C"), state.builds)


def test_no_card_serves_two_groups():
    state = position(["9C", "KD"], "2C 5D 7S 4H 2H")
    assert refusal(state, "9C x 2C 7S 5D 4H 2H").reason is Reason.DOES_NOT_ADD_UP
    assert refusal(state, "9C x 2C 2H 7S").reason is Reason.DOES_NOT_ADD_UP


def test_a_total_that_divides_is_not_enough():
    state = position(["8D", "KD"], "3S 6H 7C")
    assert refusal(state, "8D x 3S 6H 7C").reason is Reason.DOES_NOT_ADD_UP


def test_4_2_a_build_is_taken_whole_and_at_its_own_value():
    state = position(["6H 4S TH", "6D KD KH"], "4D 6[4H+2C]@1")
    assert refusal(state, "4S x 4H").reason is Reason.PART_OF_BUILD
    assert refusal(state, "TH x 4D 4H 2C").reason is Reason.WRONG_BUILD_VALUE
    assert play(state, "6H x 4H 2C").builds == ()


def test_an_unselected_build_stays():
    state = play(position(["9H KC", "9S KD"], "9[5D+4H]@1 9[6D+3H]@1"), "9H x 5D 4H")
    assert [build.cards for build in state.builds] == [CardSet("6D 3H")]
    assert state.sweeps == (0, 0)


def test_4_4_the_played_card_goes_to_the_pile_too():
    state = play(position(["9H KC", "2C KD"], "4C 5C 7D"), "9H x 4C 5C")
    assert state.piles == (CardSet("9H 4C 5C"), CardSet())


def test_4_5_clearing_the_table_is_a_sweep_even_on_the_last_play():
    state = play(position(["9H", "9S"], ""), "9H", "9S x 9H")
    assert (state.sweeps, [entry.sweep for entry in state.log]) == ((0, 1), [False, True])
    assert play(position(["2H KC", "9S KD"], "2C 9[5D+4H]@1"), "2H x 2C").sweeps == (0, 0)


def test_11_1_the_five_of_spades_clears_the_table():
    rules = CLASSIC.replace(five_clears=True)
    state = play(position(["5S", "9S"], "2C KD 9[5D+4H|9D]@1", rules), "5S x 2C KD 5D 4H 9D")
    assert state.sweeps == (1, 0)
    assert texts(state.last_play.groups) == ["2C", "4H 5D 9D", "KD"]
    assert moves_of_first_card("5S", "2C 3C", rules) == ["5S", "5S x 2C 3C"]
    assert moves_of_first_card("5S 9H", "4C", rules) == ["5S", "5S + 4C = 9", "5S x 4C"]
    assert (moves_of_first_card("5S", "", rules), moves_of_first_card("5H", "KD", rules)) == (
        ["5S"],
        ["5H"],
    )
    assert moves_of_first_card("5S", "KD", must("IF_ABLE", rules)) == ["5S x KD"]
