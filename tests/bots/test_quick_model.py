"""The bots' quick model of the table agrees with the rules."""

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cassino
from cassino import (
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
from cassino.bots._candidates import candidates
from cassino.bots._card_worth import direction, lead
from cassino.bots._evaluation import cards_against
from cassino.bots._quick_model import KNOWN_FIELDS, QuickModel, is_known
from cassino.bots._value_function import ValueFunction
from tests.core.tables import tables
from tests.support import random_deal, share_of_examples


def only_known(rules):
    unknown = [field for field in attrs.fields(Rules) if field.name not in KNOWN_FIELDS]
    singles = [bonus for bonus in rules.scoring.bonuses if len(bonus.cards) == 1]
    return rules.replace(
        bonuses=singles or [cassino.Bonus("7D", 1)] * len(rules.scoring.bonuses),
        **{field.name: field.default for field in unknown},
    )


known_rules = testing.rules().map(only_known).filter(is_known)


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


def test_the_fields_that_it_knows_exist():
    assert not KNOWN_FIELDS - {*attrs.fields_dict(Rules), *attrs.fields_dict(Scoring)}


def test_a_field_of_the_scoring_that_it_does_not_know_counts_too(monkeypatch):
    monkeypatch.setattr("cassino.bots._quick_model.KNOWN_FIELDS", KNOWN_FIELDS - {"ace"})
    assert is_known.__wrapped__(cassino.SPADE)
    assert not is_known.__wrapped__(Rules(scoring=Scoring(ace=2)))


def test_it_knows_every_preset_but_the_south_african():
    unknown = [name for name, rules in cassino.PRESETS.items() if not is_known(rules)]
    assert unknown == ["south_african"]


def test_a_build_that_it_wrongly_imagines_is_no_candidate():
    rules = Rules(add_to_opponent=False)
    table = "9[5H+4H]@1 AC AD 2C 2D 3C 3D 4C 4D 5C 6C 7C"
    state = position(["9H 3H 8H", "9S KC KD"], table, rules)
    assert any(move_of(play) not in legal_moves(state) for play in imagined(state))
    assert all(move in legal_moves(state) for move in candidates(model_of(state)))
