"""The bots' quick model of the table agrees with the rules."""

import random
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cassino
from cassino import FaceCapture, Finish, Rules, legal_moves, player_view, position, testing
from cassino.bots._judging.guessing import likely_hands
from cassino.bots._judging.heuristic import Heuristic
from cassino.bots._judging.outlook import Outlook
from cassino.bots._masks import mask_of
from cassino.bots._points import direction, lead
from cassino.bots._quick.model import QuickModel
from cassino.bots._quick.table import move_of, table_before
from tests.core.tables import tables
from tests.support import random_deal, share_of_examples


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
@given(testing.states() | tables(most_loose=9))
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
    ],
)
def test_a_switch_opens_a_play(switches, hand, table, move):
    def moves(rules):
        state = position([hand, *[len(hand.split())] * 3], table, rules, stock=16, seed=0)
        check_plays(state)
        return [str(move_of(play)) for play in imagined(state)]

    [(name, value)] = switches.items()
    other = FaceCapture.ONE if name == "faces" else not value
    assert move in moves(cassino.PARTNERSHIP.replace(**switches))
    assert move not in moves(cassino.PARTNERSHIP.replace(**{name: other}))


@share_of_examples(0.4)
@given(testing.rules(), st.integers(0, 999), st.integers(0, 4))
def test_it_scores_a_deal_as_the_rules_do(rules, seed, short):
    scores = [max(0, rules.target - short - 1)] * rules.side_count
    *_, before, end = random_deal(cassino.new_game(rules, seed=seed, scores=scores), seed)
    model, side = model_of(before), rules.side_of(before.to_move)
    line = model.after(model.now, model.play_of(end.last_play.move))
    if any(end.hands):
        assert model.stakes.is_out(line.piles, line.sweeps, end.winner)
        prospect = Outlook(model).gone_out(line, end.winner)
    else:
        prospect = Outlook(model).at_the_end(line)
    if rules.finish is Finish.AT_ONCE:
        assert not model.stakes.is_out(model.now.piles, model.now.sweeps, side)
    totals = [card.total for card in cassino.score(end)]
    assert prospect.lead == pytest.approx(direction(rules) * lead(totals, side))


def test_guesses_hold_what_is_proved_and_are_otherwise_as_likely_as_samples():
    state = position(["5H KH", "9S 2C"], "9[5D+4H]@1", stock="9C 9D 3C 3D 4C 6C 7C 8C")
    model, nines = model_of(state), mask_of(cassino.CardSet("9C 9D 9S"))
    guesses = likely_hands(model, Heuristic(model), 2000, random.Random(0))
    held = Counter((hands[1] & nines).bit_count() for hands in guesses)
    assert set(held) == {1, 2}
    assert held[2] / 2000 == pytest.approx(3 / 24, abs=0.02)  # 3 pairs of nines, 21 with one
