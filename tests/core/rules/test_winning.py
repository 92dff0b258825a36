"""The end of a game: clause 7.4 and chapter 12 of the manual's rules."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    CLASSIC,
    DECK,
    DOMINICAN,
    LAISTO,
    CardSet,
    Finish,
    IllegalMoveError,
    InvalidPositionError,
    InvalidRulesError,
    Reason,
    Rules,
    Scoring,
    legal_moves,
    next_deal,
    position,
    score,
    score_piles,
    testing,
)
from tests.support import play, random_deal, refusal, share_of_examples

IN_ORDER, AT_ONCE = Rules(finish=Finish.IN_ORDER), Rules(finish=Finish.AT_ONCE)


@pytest.mark.parametrize(
    ("before", "winner"),
    [((16, 0), None), ((17, 0), 0), ((17, 20), 0), ((0, 20), None)],
)
def test_7_4_the_game_ends_after_a_deal(before, winner):
    state = play(position(["AH", "KD"], "AC 5D", scores=before, piles=["", ""]), "AH x AC")
    assert score(state)[0].total == 5
    assert (state.scores, state.game_over) == (before, False)
    state = play(position(["AH", "KD"], "3C", scores=before, last_capturer=0), "AH", "KD")
    assert (state.scores, state.winner) == ((before[0] + 4, before[1]), winner)


def test_7_4_with_a_tie_at_the_top_all_play_on():
    state = position(["AH", "KD"], "3C", scores=[18, 20], piles=["", "TD"], last_capturer=0)
    state = play(state, "AH", "KD")
    assert (state.scores, state.game_over) == ((22, 22), False)
    assert next_deal(state).scores == (22, 22)


def test_play_stops_at_21():
    won = play(position(["AH", "AD"], "", scores=[0, 15]), "AH", "AD x AH")
    assert (won.scores, won.winner, len(legal_moves(won))) == ((0, 21), 1, 0)
    assert refusal(won, "AH").reason is Reason.GAME_OVER
    with pytest.raises(IllegalMoveError) as refused:
        next_deal(won)
    assert refused.value.reason is Reason.GAME_OVER


def ending(rules, piles, scores, **more):
    """The deal's last plays change nothing: they are trailed, and nobody has captured last."""
    hands = ["KC", "QD", "JH"][: rules.players]
    state = position(hands, "", rules, piles=piles, scores=scores, **{"last_capturer": 0} | more)
    data = cassino.to_dict(state)
    if "last_capturer" not in more:  # as in positions that earlier releases saved
        data["last_capturer"] = data["opening"]["last_capturer"] = None
    return play(cassino.from_dict(data), *hands)


def test_12_1_the_highest_score_wins():
    state = ending(CLASSIC, ["2C 3C 4C 5C 6C", "AC AD AH TD"], [18, 18])
    assert (state.scores, state.winner) == ((21, 23), 1)


@pytest.mark.parametrize(
    ("scores", "winner"), [([15, 9, 8], 2), ([15, 8, 8], None), ([13, 9, 8], None)]
)
def test_12_2_the_lowest_score_wins(scores, winner):
    assert ending(LAISTO.replace(players=3), ["AC", "", ""], scores).winner == winner


def test_12_2_and_12_5_finishes_that_cannot_be_played():
    with pytest.raises(InvalidRulesError, match="finish=LOWEST needs a must_capture"):
        Rules(finish=Finish.LOWEST)
    for field in ("most_cards", "big_cassino", "most_spades"):
        with pytest.raises(InvalidRulesError, match=f"finish=EXACT needs {field}"):
            DOMINICAN.replace(scoring=Scoring(**{field: 4}))


def test_12_3_the_first_side_out_wins_though_another_scores_more():
    state = ending(IN_ORDER, ["2C 3C 4C 5C 6C", "AC AD AH TD"], [18, 18])
    assert (state.scores, state.winner) == ((21, 23), 0)


@pytest.mark.parametrize(("first", "second"), [*pairwise(["TD", "2S", "AS", "AC", "AH", "AD"])])
def test_12_3_the_order_of_the_cards(first, second):
    rules = IN_ORDER.replace(scoring=Scoring(most_spades=0))
    assert ending(rules, [first, second], [20, 20]).winner == 0
    assert ending(rules, [second, first], [20, 20]).winner == 1


def test_12_3_aces_come_before_sweeps_and_those_before_the_last_capture():
    assert ending(IN_ORDER, ["2C", "AD"], [20, 20], sweeps=[3, 0]).winner == 1
    rules = IN_ORDER.replace(scoring=Scoring(most_cards=0, last_capture=3))
    state = position(["KC", "KD"], "", rules, sweeps=[0, 1], last_capturer=0, scores=[20, 20])
    assert play(state, "KC", "KD").winner == 1


def totals(cards):
    return [card.total for card in cards]


@pytest.mark.parametrize("draw", [False, True])
def test_12_4_going_out_ends_the_game_where_it_stands(draw):
    rules = AT_ONCE.replace(draw=draw)
    start = position(["AS 3H", "9S 5C"], "AH 9[5D+4H]@1", rules, stock=8, scores=[19, 20], seed=0)
    state = play(start, "AS x AH")
    assert (state.deal_over, state.winner, state.scores) == (True, 0, (21, 20))
    assert (state.hands, state.stock) == ((CardSet("3H"), CardSet("9S 5C")), start.stock)
    assert (state.builds, state.deals[0].leftovers) == (start.builds, CardSet())
    assert totals(state.deals[0].scorecards) == totals(score(state)) == [2, 0]
    assert cassino.player_view(state, 1).hand_sizes == (1, 2)
    assert not cassino.legal_moves(state)
    assert refusal(state, "9S x 5D 4H").reason is Reason.GAME_OVER


def test_12_4_after_the_last_play_the_leftovers_come_second():
    state = play(position(["KC", "2D"], "2C TD", AT_ONCE, scores=[20, 19]), "KC", "2D x 2C")
    assert (state.scores, state.winner) == ((20, 24), 1)
    state = position(["KC", "AD"], "AC 9C", AT_ONCE, piles=[DECK[8:20], ""], scores=[20, 19])
    state = play(state, "KC", "AD x AC")
    assert (state.scores, state.winner) == ((24, 21), 1)


def test_12_4_a_position_in_which_a_side_is_out_is_refused():
    with pytest.raises(InvalidPositionError, match=r"running scores \(21, 0\), side 0 has"):
        position(["KC", "KD"], "", AT_ONCE, piles=["AS", ""], scores=[20, 0])


@pytest.mark.parametrize(("before", "points"), [(17, 12), (18, 3), (19, 2), (20, 1)])
def test_12_5_close_to_the_target_only_one_thing_scores(before, points):
    rules = DOMINICAN.replace(scoring=Scoring(each_spade=1, sweeps_cancel=True))
    cards = score_piles(["AS 2S TD", "3C"], rules, sweeps=[4, 2], scores=[before, 0])
    assert totals(cards) == [points, 0]


def test_12_5_whoever_gets_there_wins_and_cards_come_before_spades_and_those_before_td():
    assert ending(DOMINICAN, ["3S", "AC AD AH TD"], [20, 17]).winner == 0
    three = DOMINICAN.replace(players=3)
    assert ending(three, ["TD", "3S", "3C 4C"], [19, 20, 18]).winner == 2
    assert ending(three, ["TD", "3S", "3C"], [19, 20, 18]).winner == 1
    assert ending(DOMINICAN, ["3C", "AC TD"], [20, 17]).winner == 1


def test_12_6_secured_points():
    def secured(piles, rules=CLASSIC, **more):
        hands = [1] * rules.players
        return totals(
            score(
                position(hands, "", rules, piles=piles, seed=0, **{"last_capturer": 0} | more),
                secured=True,
            )
        )

    assert secured(["AS TD", "2S"], sweeps=[0, 2]) == [3, 3]
    assert secured(["", ""], DOMINICAN, sweeps=[0, 2]) == [0, 0]
    assert secured(["", ""], Rules(scoring=Scoring(last_capture=1)), last_capturer=0) == [0, 0]
    plain = [
        card for card in DECK[8:] if card.suit is not cassino.Suit.SPADES and str(card) != "TD"
    ]
    assert (secured([plain[:26], ""]), secured([plain[:27], ""])) == ([0, 0], [3, 0])
    assert secured(["3S 4S 5S 6S 7S 8S", "9S TS", "JS QS"], Rules(players=3)) == [1, 0, 0]
    assert secured(["3S 4S 5S 6S 7S 8S", "9S TS JS QS", ""], Rules(players=3)) == [0, 0, 0]
    assert secured(["AS TD", "AC"], DOMINICAN, scores=[19, 20]) == [2, 0]


@share_of_examples(0.5)
@given(testing.rules(), st.integers(0, 2**32))
def test_12_6_running_scores_never_fall_and_end_as_the_scores(rules, seed):
    states = list(random_deal(cassino.new_game(rules, seed=seed), seed))
    for before, after in pairwise(states):
        assert all(map(int.__le__, before.running_scores, after.running_scores))
        assert list(after.running_scores) == totals(score(after, secured=True))
    assert states[-1].running_scores == states[-1].scores
