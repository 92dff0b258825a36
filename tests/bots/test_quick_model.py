"""The bots' quick model of the table agrees with the rules."""

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import cassino
from cassino import (
    CardValues,
    FaceCapture,
    Finish,
    Rules,
    Scoring,
    Ties,
    legal_moves,
    player_view,
    position,
    testing,
)
from cassino.bots._bitboards import move_of, table_before
from cassino.bots._card_worth import direction, lead
from cassino.bots._evaluation import cards_against
from cassino.bots._quick_model import QuickModel
from cassino.bots._value_function import ValueFunction
from tests.core.tables import tables
from tests.support import random_deal, share_of_examples

known_rules = testing.rules().map(lambda rules: rules.replace(stealing=False))


def model_of(state):
    return QuickModel(player_view(state, state.to_move), counts_cards=True)


def imagined(state):
    model = model_of(state)
    return model.rules.plays(model.table, model.hand, model.seat)


def unordered(table):
    return table[0], set(table[1])


def check_plays(state):
    plays = imagined(state)
    assert plays
    for play in plays:
        move = move_of(play)
        after = cassino.apply(state, move)
        assert model_of(state).play_of(move) == play
        if not after.deal_over:
            table = model_of(after).table
            assert unordered(table) == unordered(play[2])
            assert unordered(table_before(after.last_play, table)) == unordered(
                model_of(state).table
            )
    trails = {move for move in map(move_of, plays) if isinstance(move, cassino.Trail)}
    assert trails == set(legal_moves(state, kind=cassino.Trail))


@share_of_examples(2)
@given(testing.states(known_rules) | tables(most_loose=9, rules=known_rules))
@example(position(["KS", 1], "KC KD", Rules(faces=FaceCapture.ONE_OR_THREE), stock=8, seed=0))
def test_every_imagined_play_is_legal_and_leaves_the_true_table(state):
    check_plays(state)


@pytest.mark.parametrize(
    ("switches", "hand", "table", "move"),
    [
        ({"faces": FaceCapture.ONE_OR_THREE}, "KS", "KC KD KH", "KS x KC KD KH"),
        ({"raise_own_build": True}, "2H 7S 9S", "7[4C+3C]@0", "2H + 3C 4C = 9"),
        ({"raise_with_loose": True}, "AH 9S", "2D 6[4C+2C]@1", "AH + 2C 2D 4C = 9"),
        ({"builds_in_sums": True}, "9S", "3D 6[4C+2C]@1", "9S x 2C 3D 4C"),
        ({"five_clears": True}, "5S", "KD 6[4C+2C]@1", "5S x 2C 4C KD"),
        ({"owner_may_trail": True}, "KH 7S", "7[4C+3C]@0", "KH"),
        ({"one_build": False}, "5H 7S 9S", "4D 7[4C+3C]@0", "5H + 4D = 9"),
        ({"add_for_partner": True}, "5H", "2D 7[4C+3C]@2", "5H + 2D 3C 4C = 7"),
        ({"add_to_opponent": True}, "7H 7S", "7[4C+3C]@1", "7H + 3C 4C = 7"),
        ({"raise_partner_build": True}, "2H 9S", "7[4C+3C]@2", "2H + 3C 4C = 9"),
        ({"multiple_builds": True}, "5H 9S", "4D 9C", "5H + 4D 9C = 9"),
        ({"face_builds": True}, "QH QS", "QC", "QH + QC = 12"),
        ({"values": CardValues.CHOICE}, "TD", "AC 2H", "TD x AC 2H"),
        ({"values": CardValues.CHOICE}, "TD", "6C 4H", "TD x 4H 6C"),
        ({"values": CardValues.CHOICE}, "AH TD", "2H", "AH + 2H = 16"),
    ],
)
def test_a_switch_opens_a_play(switches, hand, table, move):
    def moves(rules):
        state = position([hand, *[len(hand.split())] * 3], table, rules, stock=16, seed=0)
        check_plays(state)
        return [str(move_of(play)) for play in imagined(state)]

    [(name, value)] = switches.items()
    other = {"faces": FaceCapture.ONE, "values": CardValues.NORDIC}.get(name, not value)
    assert move in moves(cassino.PARTNERSHIP.replace(**switches))
    assert move not in moves(cassino.PARTNERSHIP.replace(**{name: other}))


def test_an_owner_may_trail_once_the_stock_is_empty():
    def trails(stock):
        rules = Rules(owner_may_trail_last_round=True)
        state = position(["KH 7S", 2], "7[4C+3C]@0", rules, stock=stock, seed=0)
        return cassino.Trail("KH") in map(move_of, imagined(state))

    assert (trails(0), trails(8)) == (True, False)


def test_big_cassino_is_kept_for_a_16_while_another_ten_answers_for_a_10():
    rules = Rules(values=CardValues.CHOICE)
    state = position(["TD TH 3C", 3], "16[9C+7C]@0 10[6C+4C]@0 3D", rules, stock=8, seed=0)
    assert "3C x 3D" in [str(move_of(play)) for play in imagined(state)]


@share_of_examples(0.4)
@given(known_rules, st.integers(0, 999))
def test_it_secures_what_the_rules_do(rules, seed):
    assume(rules.finish is not Finish.EXACT)
    for state in list(random_deal(cassino.new_game(rules, seed=seed), seed))[:-1:5]:
        model = model_of(state)
        for side, running in enumerate(state.running_scores):
            assert model.scorer.secured(model.now.piles, model.now.sweeps, side) == running


@share_of_examples(0.4)
@given(known_rules, st.integers(0, 999), st.integers(0, 4))
def test_it_scores_a_deal_as_the_rules_do(rules, seed, short):
    scores = [max(0, rules.target - short - 1)] * rules.side_count
    *_, before, end = random_deal(cassino.new_game(rules, seed=seed, scores=scores), seed)
    model, side = model_of(before), rules.side_of(before.to_move)
    line = model.after(model.now, model.play_of(end.last_play.move))
    if any(end.hands) or end.stock:
        assert model.scorer.is_out(line.piles, line.sweeps, end.winner)
        prospect = ValueFunction(model).gone_out(line, end.winner)
    else:
        prospect = ValueFunction(model).at_the_end(line)
    if rules.finish is Finish.AT_ONCE:
        assert not model.scorer.is_out(model.now.piles, model.now.sweeps, side)
    totals = [card.total for card in cassino.score(end)]
    assert prospect.lead == pytest.approx(direction(rules) * lead(totals, side))


@pytest.mark.parametrize(
    ("ties", "carried", "ahead"),
    [(Ties.NOBODY, None, -0.5), (Ties.SPLIT, None, 0.0), (Ties.CARRY, (3, 2), -1.5)],
)
def test_it_knows_what_becomes_of_a_tie(ties, carried, ahead):
    """Sides 0 and 1 tie for most cards, and side 2 has the only spade."""
    rules = Rules(players=3, scoring=Scoring(ties=ties))
    piles = ["", "3C 3D 3H", "9S"]
    model = model_of(
        position(["7H", "", ""], "7C KC", rules, piles=piles, last_capturer=2, carried=carried)
    )
    line = model.after(model.now, model.play_of(cassino.Capture("7H", "7C")))
    assert ValueFunction(model).at_the_end(line).lead == ahead


@pytest.mark.parametrize("rules", [Rules(players=5), Rules(players=5, draw=True, hand_size=2)])
def test_it_knows_who_can_still_reply_in_an_uneven_last_round(rules):
    for state in random_deal(cassino.new_game(rules, seed=0)):
        if not (state.stock or state.deal_over):
            view = player_view(state, state.to_move)
            held = len(view.hand)
            assert cards_against(view, view.seat, held) == sum(view.hand_sizes) - held
