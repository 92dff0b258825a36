"""The points of a deal: chapters 7 and 16 of the manual's rules, sweeps, and ties."""

import pytest
from hypothesis import given

import cassino
from cassino import (
    CLASSIC,
    SPADE,
    Bonus,
    CardSet,
    InvalidPositionError,
    Pack,
    Rules,
    Scoring,
    Ties,
    new_game,
    next_deal,
    position,
    score,
    score_piles,
    testing,
)
from tests.support import all_but, play

FORTY = Rules(pack=Pack.FORTY)
CARRY = Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))
SEVENS, DIAMONDS = "7C 7D 7H 7S", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD"


def test_7_1_leftovers_go_to_the_last_capturer_and_are_no_sweep():
    state = play(position(["9H", "KD"], "9C 2D"), "9H x 9C", "KD")
    assert (state.piles[0], state.loose) == (CardSet("9H 9C 2D KD"), CardSet())
    assert (state.deals[0].leftovers, state.sweeps) == (CardSet("2D KD"), (0, 0))


def test_7_1_a_finished_deal_keeps_its_piles_sweeps_and_last_capturer():
    state = play(position(["KD", "9H"], "9C", to_move=1), "9H x 9C", "KD")
    deal = next_deal(state).deals[0]
    assert deal.piles == (CardSet(), CardSet("9H 9C KD"))
    assert (deal.sweeps, deal.last_capturer) == ((0, 1), 1)


def test_7_1_with_no_capture_the_table_is_unclaimed():
    state = play(position(["9H", "KD"], "AS"), "9H", "KD")
    assert state.loose == state.deals[0].leftovers == CardSet("AS 9H KD")
    assert (state.scores, state.last_capturer) == ((0, 0), None)


def test_7_2_a_tie_for_most_scores_for_nobody():
    level = score_piles(["3S 3C", "4S 4C", "5C"], Rules(players=3))
    assert [card.total for card in level] == [0, 0, 0]
    ahead = score_piles(["3S 3C 3D", "4S 5S", "5C 6C"], Rules(players=3))
    assert [(card.cards, card.spades) for card in ahead] == [(3, 0), (0, 1), (0, 0)]


def test_7_3_the_worked_example():
    pile = "AS 2S 3S 4S 5S 6S 7S 8S AH TD 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D 3D 4D 5D 6D 7D"
    first, second = score_piles([pile, all_but(pile)], sweeps=[1, 0])
    assert (first.cards, first.spades, first.aces, first.sweeps) == (3, 1, 2, 1)
    assert (first.big_cassino, first.little_cassino) == (2, 1)
    assert (first.total, second.total) == (10, 2)


def scoring(**fields):
    return Rules(scoring=Scoring(**fields))


def test_sweeps_that_score_nothing_are_still_marked():
    state = play(position(["9H KC", "2C KD"], "9C", scoring(sweep=0)), "9H x 9C")
    assert (state.sweeps, state.log[0].sweep, score(state)[0].sweeps) == ((1, 0), True, 0)


@pytest.mark.parametrize(("stock", "sweep"), [(0, False), (1, True)])
def test_last_round_sweeps_look_at_the_stock_before_the_play(stock, sweep):
    rules = scoring(last_round_sweeps=False).replace(draw=True)
    state = play(position(["9H KC", "2C KD"], "9C", rules, stock=stock), "9H x 9C")
    assert (state.log[0].sweep, state.sweeps) == (sweep, (int(sweep), 0))


def test_sweeps_cancel_by_the_smallest_count():
    rules = scoring(sweeps_cancel=True, sweep=2).replace(players=3)
    assert [c.sweeps for c in score_piles([""] * 3, rules, sweeps=[3, 1, 2])] == [4, 0, 2]


@pytest.mark.parametrize(("scores", "points"), [((9, 9), 2), ((0, 10), 0), ((11, 0), 0)])
def test_sweeps_until(scores, points):
    cards = score_piles(["", ""], scoring(sweeps_until=10), sweeps=[2, 0], scores=scores)
    assert cards[0].sweeps == points


def test_sweeps_until_looks_at_the_scores_before_the_deal():
    state = play(position(["AH", "AD"], "", scoring(sweeps_until=10), scores=[0, 9]), "AH", "ADxAH")
    assert state.scores == (0, 15)
    assert score(state) == state.deals[-1].scorecards


def test_spades_and_the_last_capture():
    assert [card.spades for card in score_piles(["JS 3S", "4S"], SPADE)] == [3, 1]
    rules = cassino.PARTNERSHIP.replace(scoring=Scoring(last_capture=2))
    assert [c.last_capture for c in score_piles(["", ""], rules, last_capturer=3)] == [0, 2]


@given(testing.rules())
def test_the_points_of_the_cards_add_up_to_the_scorecard(rules):
    rules = Rules(scoring=rules.scoring)
    for card in cassino.DECK:
        mine = score_piles([[card], all_but(str(card))], rules)[0]
        assert rules.scoring.points(card) == mine.total


def test_13_1_twenty_one_of_forty_cards_secure_most_cards():
    def secured(count):
        state = position(["TH", "TC"], "", FORTY, piles=[cassino.DECK[:count], ""])
        return cassino.score(state, secured=True)[0].cards

    assert (secured(20), secured(21)) == (0, 3)


def test_13_5_a_split_tie_is_rounded_down_and_a_tie_at_none_scores_nothing():
    rules = Rules(players=3, scoring=Scoring(most_spades=3, ties=Ties.SPLIT))
    points = score_piles(["3C 4C", "3D 4D", "3H"], rules)
    assert [(card.cards, card.spades) for card in points] == [(1, 0), (1, 0), (0, 0)]


def test_13_6_carried_points_pile_up_until_one_side_wins_them():
    state = position(
        ["9H", ""], "9D", CARRY, piles=["3S", "4S"], last_capturer=0, carried=(3, 2), seed=1
    )
    end = play(state, "9H x 9D")
    assert (end.scores, end.carried, next_deal(end).carried) == ((7, 0), (3, 2), (0, 4))
    assert state != position(["9H", ""], "9D", CARRY, piles=["3S", "4S"], last_capturer=0, seed=1)
    assert score_piles(["3S", ""], CARRY, carried=(0, 4))[0].spades == 6


def test_13_7_only_an_outright_majority_is_secured_with_what_is_carried():
    def secured(rules, piles, **more):
        state = position(["9H", "9C"], "", rules, piles=piles, last_capturer=0, **more)
        return [card.spades for card in cassino.score(state, secured=True)]

    assert secured(CARRY, ["3S 4S 5S 6S 7S 8S 9S", ""], carried=(0, 2)) == [4, 0]
    split = FORTY.replace(scoring=Scoring(most_spades=2, ties=Ties.SPLIT))
    assert secured(split, ["AS 2S 3S 4S 5S", "6S 7S 8S 9S TS"]) == [0, 0]


@pytest.mark.parametrize(
    ("rules", "carried", "error"),
    [
        (CLASSIC, (0, 1), InvalidPositionError),
        (CARRY, (-1, 0), InvalidPositionError),
        (CARRY, (1, 2, 3), InvalidPositionError),
        (CARRY, 3, TypeError),
    ],
)
def test_bad_carried_points_are_refused(rules, carried, error):
    with pytest.raises(error, match="carried"):
        new_game(rules, carried=carried)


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
