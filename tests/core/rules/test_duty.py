"""An owner must keep a card for each build: chapter 6 of the manual's rules."""

from cassino import (
    DRAW,
    PARTNERSHIP,
    ROYAL,
    CardSet,
    Reason,
    legal_moves,
    new_game,
    position,
)
from tests.core.tables import moves_of_first_card
from tests.support import play, random_deal, refusal, texts

FOR_PARTNER = PARTNERSHIP.replace(add_for_partner=True)


def test_6_1_the_owner_keeps_a_card_for_each_build():
    error = refusal(position(["9H KC", "2C KD"], "9C 9[5D+4H]@0"), "9H x 9C")
    assert (error.reason, str(error)) == (
        Reason.MUST_KEEP_CARD,
        "You must keep a card that can take your build of 9. Any of 9D 9S will do.",
    )


def test_the_last_match_is_not_spent_on_a_build():
    state = position(["6C 8D", "QD QH"], "2S 6[5C+AH]@0")
    assert refusal(state, "6C + 2S = 8").reason is Reason.MUST_KEEP_CARD
    assert refusal(state, "6C + 5C AH = 6").reason is Reason.MUST_KEEP_CARD


def test_6_2_one_card_for_one_value():
    state = position(["7C 3H", "KC KD"], "4D 7[5C+2H]@0")
    assert len(play(state, "3H + 4D = 7").builds) == 2
    aces = position(["AS 6C", "QD QH"], "8D 1[AC|AD]@0", ROYAL)
    assert refusal(aces, "6C + 8D = 14").reason is Reason.NO_CARD_FOR_BUILD


def test_one_ace_does_not_answer_for_a_1_and_a_14():
    state = position(["AS 6C", "QD QH"], "8D 1[AC|AD]@0", ROYAL)
    assert texts(legal_moves(state)) == ["AS x AC AD"]


def test_6_3_the_duty_is_the_seats():
    state = position(["5H KC", "2C KD", "9S 8H", "3C KS"], "4C 8[6D+2D]@2", PARTNERSHIP)
    assert refusal(state, "5H + 4C = 9").reason is Reason.NO_CARD_FOR_BUILD
    assert play(state, "KC").loose == CardSet("4C KC")


def test_6_4_there_is_always_a_move_and_no_build_outlasts_the_hands():
    states = [state for seed in range(10) for state in random_deal(new_game(seed=seed), seed)]
    assert all(legal_moves(state) for state in states if not state.deal_over)
    assert any(state.builds for state in states)
    assert not any(state.builds for state in states if len(state.log) % 8 == 0)


def test_the_duty_is_checked_before_the_draw():
    state = position(["5H KC", "2C KD"], "4C", DRAW, stock="9H 9S")
    assert refusal(state, "5H + 4C = 9").reason is Reason.NO_CARD_FOR_BUILD


def test_11_4_the_last_card_for_ones_own_build_takes_that_along():
    table = "9[5D+4H]@2 9[7D+2H]@0"
    built = [move for move in moves_of_first_card("9H", table, FOR_PARTNER) if "+" in move]
    assert built == ["9H + 2H 4H 5D 7D = 9"]


def test_11_4_raising_ones_own_build_frees_its_card():
    table = "5[3C+2C]@0 10[6D+4D]@0 10[7D+3D]@2"
    assert "5H + 2C 3C 3D 7D = 10" in moves_of_first_card("5H TH", table, FOR_PARTNER)
