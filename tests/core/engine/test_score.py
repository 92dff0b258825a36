"""`Tally` and `settle`, for real cards; and the reasons for a scorecard's odd lines."""

import pickle

import pytest
from hypothesis import given

import cassino
from cassino import (
    CLASSIC,
    DOMINICAN,
    FINNISH,
    SOUTH_AFRICAN,
    SPADE,
    SWEDISH,
    Bonus,
    CardSet,
    Finish,
    InvalidPositionError,
    Pack,
    Rules,
    Scoring,
    Tally,
    Ties,
    explain_score,
    position,
    score_piles,
    settle,
    testing,
)
from tests.support import all_but, play, share_of_examples

MINE, YOURS = Tally(28, 8, "AS AH TD 2S"), Tally(24, 5, "AC AD")
CARRY = Rules(scoring=Scoring(ties=Ties.CARRY))
PILES = [Tally(28, 8, "AS AH TD 2S"), Tally(24, 5, "AC AD")]
SEVENS, DIAMONDS = "7C 7D 7H 7S", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD"


def counted(pile, rules):
    spades = sum(card.suit is cassino.Suit.SPADES for card in pile)
    named = cassino.CardSet("AC AD AH AS 2S TD JS")
    in_bonuses = [card for bonus in rules.scoring.bonuses for card in bonus.cards]
    return Tally(len(pile), spades, pile & (named | in_bonuses))


@share_of_examples(0.6)
@given(testing.states(deal_over=True))
def test_a_deal_is_settled_as_the_engine_scores_it(state):
    rules, deal = state.rules, state.deals[-1]
    if rules.finish is Finish.AT_ONCE and state.game_over:
        return
    before = [score - card.total for score, card in zip(state.scores, deal.scorecards, strict=True)]
    known = {"sweeps": deal.sweeps, "last_capturer": deal.last_capturer, "scores": before}
    done = settle(
        [counted(pile, rules) for pile in deal.piles], rules, carried=state.carried, **known
    )
    assert done == settle(deal.piles, rules, carried=state.carried, **known)
    assert (done.scorecards, done.scores, done.winner) == (
        deal.scorecards,
        state.scores,
        state.winner,
    )
    assert explain_score(done) == explain_score(state)
    assert done.carried == ((0, 0) if state.game_over else cassino.next_deal(state).carried)
    assert {pickle.loads(pickle.dumps(value)) for value in (done, MINE)} == {done, MINE}


def test_going_out_at_once_is_settled_in_order():
    done = settle([MINE, YOURS], Rules(finish=Finish.AT_ONCE), scores=[18, 20], sweeps=[0, 9])
    assert (done.scores, done.winner) == ((27, 31), 0)


def test_a_deal_in_which_nobody_captured_carries_both_majorities():
    assert settle(["", Tally(0, 0)], CARRY, carried=(3, 0)).carried == (6, 1)


@pytest.mark.parametrize(
    ("piles", "rules", "words"),
    [
        ([MINE, Tally(23, 5, "AC AD")], Rules(), "1 card is missing (51 counted, of 52)."),
        ([MINE, Tally(24, 7, "AC AD")], Rules(), "2 spades are over (15 counted, of 13)."),
        (
            [MINE, Tally(26, 5, "AC")],
            Rules(),
            "2 cards are over (54 counted, of 52); AD is in no pile",
        ),
        ([MINE, Tally(24, 5, "AC AD AH")], Rules(), "AH is named twice"),
        ([MINE, YOURS], SPADE, "JS is in no pile"),
        ([MINE, YOURS], SOUTH_AFRICAN, "12 cards are over (52 counted, of 40)"),
        ([all_but("7C 8C"), "8C"], Rules(), "7C is in no pile"),
        ([MINE], Rules(), "piles needs 2 entries"),
    ],
)
def test_a_miscount_says_what_is_over_or_missing(piles, rules, words):
    with pytest.raises(InvalidPositionError) as caught:
        settle(piles, rules)
    assert words in str(caught.value)


def test_a_game_that_is_won_has_no_further_deal():
    with pytest.raises(InvalidPositionError, match="already won"):
        settle([MINE, YOURS], scores=[21, 3])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((53, 0), "cards must be from 0 to 52"),
        ((20, 14), "spades must be from 0 to 13"),
        ((2, 3), "cannot hold 3 spades"),
        ((5, 1, "AS 2S"), "cannot hold AS 2S"),
        ((5, 5, "TD"), "cannot hold TD"),
    ],
)
def test_an_impossible_tally_is_refused(arguments, words):
    with pytest.raises(InvalidPositionError, match=words):
        Tally(*arguments)


def test_settling_needs_the_last_capturer_where_that_scores():
    with pytest.raises(InvalidPositionError, match="give last_capturer"):
        settle(PILES, SWEDISH, scores=[0, 13])
    assert settle(PILES, SWEDISH, scores=[0, 13], last_capturer=1).winner == 1
    assert settle(["", ""], SWEDISH).scores == (0, 0)
    with pytest.raises(InvalidPositionError, match="Side 1 has no cards"):
        settle([cassino.DECK, ""], SWEDISH, last_capturer=1)


def test_a_sweep_takes_two_cards():
    assert settle(PILES, sweeps=[14, 12]).scorecards[1].sweeps == 12
    for piles, sweeps in ((["", ""], [25, 0]), (PILES, [0, 13])):
        with pytest.raises(InvalidPositionError, match="each takes at least two"):
            settle(piles, sweeps=sweeps)
    robbed = cassino.Rules(stealing=True)
    assert settle([cassino.DECK, ""], robbed, sweeps=[0, 1]).scorecards[1].sweeps == 1


@pytest.mark.parametrize(
    ("piles", "words"),
    [
        ([Tally(46, 7), Tally(46, 7)], "92 cards, but the pack has 52"),
        ([Tally(10, 7), Tally(10, 7)], "14 spades, but the pack has 13"),
        ([Tally(20, 0), Tally(20, 0)], "40 cards that are no spades"),
    ],
)
def test_piles_cannot_hold_more_than_the_pack(piles, words):
    with pytest.raises(InvalidPositionError, match=words):
        score_piles(piles)


def test_a_tally_names_every_card_of_a_bonus():
    rules = CLASSIC.replace(pack=Pack.FORTY, bonuses=[Bonus(DIAMONDS, 1, most=True)])
    mine, yours = Tally(20, 5, "AC AD 2D 3D 4D 5D 6D 2S"), "AH AS 7D 8D 9D TD"
    done = cassino.settle([mine, Tally(20, 5, yours)], rules)
    assert cassino.explain_score(done)[0]["bonuses"] == "Most diamonds scores 1 point."
    with pytest.raises(InvalidPositionError, match="7D is in no pile; a Tally names each"):
        cassino.settle([mine, Tally(20, 5, CardSet(yours) - "7D")], rules)


def notes(rules, piles, **more):
    return explain_score(
        play(position(["9H", ""], "9D 8C", rules, piles=piles, last_capturer=0, **more), "9H x 9D")
    )


def test_lines_that_are_not_plain_are_explained():
    assert notes(Rules(), ["3S", ""]) == ({}, {})
    exact = notes(DOMINICAN, ["3S TD", "AC"], scores=[18, 0], sweeps=[2, 2])[0]
    assert exact == {
        "spades": "3 short of 21, only most cards can score.",
        "big_cassino": "3 short of 21, only most cards can score.",
        "sweeps": "Sweeps cancel out, and every side made at least 2.",
    }
    assert "on 10 or more" in notes(FINNISH, ["3S", ""], scores=[0, 10], sweeps=[2, 0])[0]["sweeps"]
    assert notes(SOUTH_AFRICAN, ["3S", "4S"], sweeps=[0, 1])[1] == {
        "spades": "A tie, so 2 sides share the prize of 2.",
        "sweeps": "Sweeps score nothing in this game.",
    }
    assert notes(CARRY, ["3S", "4S"], carried=(3, 1))[0] == {
        "cards": "This includes 3 points carried over from a tie.",
        "spades": "A tie, so the prize of 2 is carried to any next deal.",
    }


def test_a_game_that_ends_at_once_explains_what_was_not_secured():
    state = position(["AH", "2C"], "AD", Rules(finish=Finish.AT_ONCE), scores=[20, 0])
    assert "ended before" in explain_score(play(state, "AH x AD"))[0]["cards"]


def test_only_a_finished_deal_is_explained():
    end = play(position(["9H", ""], "9D", piles=["3S", "4S"], last_capturer=0), "9H x 9D")
    view = cassino.player_view(cassino.next_deal(end), 1)
    assert explain_score(view) == explain_score(view, 1) == explain_score(end) != ({}, {})
    for arguments in ((view, 2), (cassino.new_game(),)):
        with pytest.raises(InvalidPositionError, match="deal"):
            explain_score(*arguments)


def test_the_explanation_names_the_bonuses_that_were_won():
    bonuses = [Bonus("KH", 1), Bonus("KS", 3), Bonus(SEVENS, 2, most=True)]
    rules = CLASSIC.replace(bonuses=bonuses, finish=Finish.AT_ONCE)
    state = position(["KC 2C", "3C 4C"], "KH", rules, piles=["7C", ""], scores=[20, 0])
    mine, yours = cassino.explain_score(play(state, "KC x KH"))
    assert mine["bonuses"] == (
        "KH scores a bonus of 1 point. The game ended before more were secured."
    )
    assert "bonuses" not in yours


@pytest.mark.parametrize("scorer", [score_piles, cassino.settle])
@pytest.mark.parametrize(
    ("bonus", "named"),
    [
        (cassino.Bonus(cassino.DECK[1::4], 1, most=True), "AC AH"),
        (cassino.Bonus("7C 7D 7H 7S", 2), "AC AH"),
        (cassino.Bonus("KS", 2), "AC AH"),
        (cassino.Bonus("AC", 2), "AC"),
    ],
)
def test_tallies_that_hide_a_scoring_card_are_refused(scorer, bonus, named):
    piles = [cassino.Tally(20, 8, "AS AD TD 2S"), cassino.Tally(32, 5, named)]
    with pytest.raises(cassino.InvalidPositionError, match=r"no Tally names|in no pile"):
        scorer(piles, cassino.CLASSIC.replace(bonuses=[bonus]))


def test_tallies_of_part_of_the_pack_are_scored_by_what_they_name():
    rules = cassino.CLASSIC.replace(bonuses=[cassino.Bonus(cassino.DECK[1::4], 1, most=True)])
    piles = [cassino.Tally(6, 1, "AD 3D"), cassino.Tally(4, 0, "5D")]
    assert [card.bonuses for card in score_piles(piles, rules)] == [1, 0]
