"""Chapters 15 and 16: other tables' values, builds and points."""

import pickle
import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    Bonus,
    Capture,
    CardSet,
    CardValues,
    Finish,
    InvalidPositionError,
    InvalidRulesError,
    MustCapture,
    Pack,
    Reason,
    Rules,
    Tally,
    Ties,
    legal_moves,
    player_view,
    position,
    score,
    score_piles,
)
from tests.formats.games import through_json
from tests.support import all_but, play, refusal, texts

from .tables import assert_agrees_with_naive, is_small, random_table

CHOICE = Rules(values=CardValues.CHOICE)
SINGLE, FACES = Rules(multiple_builds=False), Rules(face_builds=True)
SEVENS, DIAMONDS = "7C 7D 7H 7S", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD"


def test_15_1_each_card_has_either_value_and_the_played_card_one_for_the_move():
    state = position(["TD", "KH"], "AC 2H 2S 4D 6C TC", CHOICE)
    assert cassino.groups(state, "TD x AC 2H") == (CardSet("AC 2H"),)
    assert "TD x TC" in legal_moves(state)
    assert "captures as 10 or as 16" in str(refusal(state, "TD x AC 2H TC"))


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
    assert "another 10: one cannot answer for both a 10 and a 16" in str(error)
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


def test_15_3_faces_are_built_on_their_rank_and_captured_by_it():
    state = cassino.apply(position(["QS QC", "5H 7D"], "QH QD 7C", FACES), "qs + qh")
    assert str(state.builds[0]) == "12[QH|QS]@0"
    assert refusal(state, "5H + QH QS 7C = 12").reason is Reason.FACE_IN_BUILD
    assert refusal(state, "5H + 7C = 12").reason is Reason.IMPOSSIBLE_VALUE
    assert texts(legal_moves(play(state, "5H"))) == ["QC x QD QH QS", "QC x QH QS"]
    assert through_json(state) == state
    assert "Build 12" in cassino.to_svg(state)


def test_15_3_the_refusals_name_the_rule():
    state = position(["QS 5C", "5H 7D"], "QH KH", FACES)
    assert "announced as 12" in str(refusal(state, "QS + QH = 10"))
    assert "only with kings" in str(refusal(state, "QS + KH = 12"))
    assert "you need a queen" in str(cassino.select(state, "QS", "QH").why_not(cassino.Build))
    for table in ("12[5D+7C]@0", "12[KH|KD]@0", "12[QH+QD]@0"):
        with pytest.raises(InvalidPositionError):
            position(["QS", "5H"], table, FACES)


def test_16_1_a_bonus_is_a_value_and_bonuses_have_no_order():
    one, other = Bonus("kh", 2), Bonus(SEVENS, 2, most=True)
    rules = CLASSIC.replace(bonuses=[one, other])
    assert rules == CLASSIC.replace(bonuses={other, one}) == pickle.loads(pickle.dumps(rules))
    assert eval(repr(rules), vars(cassino)) == through_json(rules) == rules
    assert f"2 for KH, 2 for most of {SEVENS}" in rules.describe()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Bonus("", 1), "at least one card"),
        (lambda: Bonus("KH", 0), "at least 1"),
        (lambda: CLASSIC.replace(bonuses=[Bonus("KH", 1)] * 53), "at most 52"),
        (lambda: CLASSIC.replace(pack=Pack.FORTY, bonuses=[Bonus("KH 7D", 1)]), "name KH"),
    ],
)
def test_16_1_impossible_bonuses_are_refused(make, words):
    with pytest.raises(InvalidRulesError, match=words):
        make()


def bonuses_of(cards):
    return [card.bonuses for card in cards]


def test_16_2_a_bonus_needs_all_of_its_cards_and_adds_to_other_points():
    rules = CLASSIC.replace(bonuses=[Bonus("AH", 2), Bonus(SEVENS, 5)])
    assert bonuses_of(score_piles(["AH 7C 7D 7H", "7S"], rules)) == [2, 0]
    assert bonuses_of(score_piles(["AH", SEVENS], rules)) == [2, 5]
    assert [*map(rules.scoring.points, ["AH", "7C"])] == [3, 0]


@pytest.mark.parametrize("ties", Ties)
def test_16_3_a_tie_for_most_scores_for_nobody(ties):
    rules = CLASSIC.replace(ties=ties, bonuses=[Bonus(SEVENS, 2, most=True)])
    assert bonuses_of(score_piles(["7C", "7S"], rules)) == [0, 0]
    assert bonuses_of(score_piles(["7C", "7S 7H"], rules)) == [0, 2]


def test_16_4_a_bonus_is_secured_once_it_cannot_be_lost():
    rules = CLASSIC.replace(bonuses=[Bonus("KH", 1), Bonus(SEVENS, 2, most=True)])

    def secured(pile, rules=rules):
        return score(position(["9H", "9C"], "", rules, piles=[pile, ""]), secured=True)[0].bonuses

    assert [secured("KH 7C 7D"), secured("KH 7C 7D 7H")] == [1, 3]
    assert secured("KH 7C 7D 7H", rules.replace(stealing=True)) == 0


def test_the_explanation_names_the_bonuses_that_were_won():
    bonuses = [Bonus("KH", 1), Bonus("KS", 3), Bonus(SEVENS, 2, most=True)]
    rules = CLASSIC.replace(bonuses=bonuses, finish=Finish.AT_ONCE)
    state = position(["KC 2C", "3C 4C"], "KH", rules, piles=["7C", ""], scores=[20, 0])
    mine, yours = cassino.explain_score(play(state, "KC x KH"))
    assert mine["bonuses"] == "1 for KH. The game ended before more were secured."
    assert "bonuses" not in yours


def test_a_tally_names_every_card_of_a_bonus():
    rules = CLASSIC.replace(pack=Pack.FORTY, bonuses=[Bonus(DIAMONDS, 1, most=True)])
    mine, yours = Tally(20, 5, "AC AD 2D 3D 4D 5D 6D 2S"), "AH AS 7D 8D 9D TD"
    done = cassino.settle([mine, Tally(20, 5, yours)], rules)
    assert cassino.explain_score(done)[0]["bonuses"] == "1 for most diamonds."
    with pytest.raises(InvalidPositionError, match="7D is in no pile; a Tally names each"):
        cassino.settle([mine, Tally(20, 5, CardSet(yours) - "7D")], rules)
