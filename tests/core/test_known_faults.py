"""Faults that other Cassino programs have shipped."""

import pytest

from cassino import ROYAL, CardSet, IllegalMoveError, Reason, legal_moves, next_deal, position
from tests.support import play, refusal, texts


def test_no_card_serves_two_groups():
    state = position(["9C", "KD"], "2C 5D 7S 4H 2H")
    assert refusal(state, "9C x 2C 7S 5D 4H 2H").reason is Reason.DOES_NOT_ADD_UP
    assert refusal(state, "9C x 2C 2H 7S").reason is Reason.DOES_NOT_ADD_UP


def test_a_total_that_divides_is_not_enough():
    state = position(["8D", "KD"], "3S 6H 7C")
    assert refusal(state, "8D x 3S 6H 7C").reason is Reason.DOES_NOT_ADD_UP


def test_a_face_does_not_count_as_zero():
    state = position(["9H 5H", "2C 3C"], "9C 4C KD")
    assert refusal(state, "9H x 9C KD").reason is Reason.FACE_MISMATCH
    assert refusal(state, "5H + 4C KD = 9").reason is Reason.FACE_IN_BUILD


def test_the_last_match_is_not_spent_on_a_build():
    state = position(["6C 8D", "QD QH"], "2S 6[5C+AH]@0")
    assert refusal(state, "6C + 2S = 8").reason is Reason.MUST_KEEP_CARD
    assert refusal(state, "6C + 5C AH = 6").reason is Reason.MUST_KEEP_CARD


def test_one_ace_does_not_answer_for_a_1_and_a_14():
    state = position(["AS 6C", "QD QH"], "8D 1[AC|AD]@0", ROYAL)
    assert texts(legal_moves(state)) == ["AS x AC AD"]


def test_an_unselected_build_stays():
    state = play(position(["9H KC", "9S KD"], "9[5D+4H]@1 9[6D+3H]@1"), "9H x 5D 4H")
    assert [build.cards for build in state.builds] == [CardSet("6D 3H")]
    assert state.sweeps == (0, 0)


def test_nothing_leaks_into_the_next_deal():
    over = play(position(["AH", "AD"], ""), "AH", "AD x AH")
    assert (over.sweeps, over.scores) == ((0, 1), (0, 6))
    fresh = next_deal(over)
    assert (fresh.sweeps, fresh.scores, fresh.last_capturer, fresh.log) == (
        (0, 0),
        (0, 6),
        None,
        (),
    )
    assert fresh.piles == (CardSet(), CardSet())


def test_play_stops_at_21():
    won = play(position(["AH", "AD"], "", scores=[0, 15]), "AH", "AD x AH")
    assert (won.scores, won.winner, len(legal_moves(won))) == ((0, 21), 1, 0)
    assert refusal(won, "AH").reason is Reason.GAME_OVER
    with pytest.raises(IllegalMoveError) as refused:
        next_deal(won)
    assert refused.value.reason is Reason.GAME_OVER
