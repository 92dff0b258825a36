"""The bots on the real engine, under rules that the quick model does not know."""

import random

import pytest
from hypothesis import given

import cassino
from cassino import (
    SOUTH_AFRICAN,
    Build,
    Capture,
    CardValues,
    Rules,
    legal_moves,
    player_view,
    position,
    testing,
)
from cassino.bots import Easy, Expert, Master, Standard, play_match, random_move, solve
from cassino.bots._quick.model import QuickModel
from tests.core.tables import tables, with_stealing
from tests.support import all_but, share_of_examples

THINKERS = [Standard(), Expert(), Master(effort=12)]
UNTAUGHT = Rules(add_to_opponent=False)


def each(*bots):
    return pytest.mark.parametrize("bot", bots, ids=lambda bot: type(bot).__name__)


def hints(bot, state, **options):
    return bot.hints(player_view(state, state.to_move), random.Random(0), **options)


def choice(bot, state):
    return str(hints(bot, state, count=1)[0].move)


def south_african(hand, table, *piles):
    """Late in the first round."""
    hands = [hand, len(hand.split())]
    return position(hands, table, SOUTH_AFRICAN, piles=piles, stock=20, last_capturer=0, seed=0)


@each(*THINKERS)
@pytest.mark.parametrize(
    "switch",
    [
        {"add_to_opponent": False},
        {"raise_partner_build": False},
        {"owner_may_trail_last_round": True},
        {"stealing": True},
        {"values": CardValues.CHOICE},
        {"multiple_builds": False},
        {"face_builds": True},
        {"scoring": cassino.Scoring(bonuses=[cassino.Bonus("KH QH", 1)])},
    ],
    ids=lambda switch: next(iter(switch)),
)
def test_the_quick_model_is_not_asked_about_a_rule_that_it_does_not_know(bot, switch, monkeypatch):
    monkeypatch.setattr(QuickModel, "__init__", None)
    state = position(["TC 2H", 2], "TD 4S KC", Rules(**switch), stock=16, seed=0)
    assert "TD" in hints(bot, state)[0].move.targets


@each(Easy(), *THINKERS)
@share_of_examples(0.1)
@given(tables(most_loose=15, rules=testing.rules().map(with_stealing)))
def test_hints_are_legal_with_piles_to_steal_from(bot, state):
    found = hints(bot, state, count=1000)
    assert found
    assert all(hint.move in legal_moves(state) for hint in found)


@each(Easy(), *THINKERS)
def test_a_bot_steals(bot):
    assert choice(bot, south_african("TC", "TH", "", "TD 3C")) == "TC x TD TH"


@each(*THINKERS)
def test_a_bot_steals_into_its_build(bot):
    state = south_african("TC 4H", "10[7C+3H]@0 6D", "TS", "TD TH 2C")
    move = hints(bot, state)[0].move
    assert isinstance(move, Build)
    assert move.targets >= "TD TH"


@each(*THINKERS)
def test_a_bot_covers_big_cassino_before_it_is_stolen(bot):
    def gain_from_covering(pile):
        state = south_african("6H 9C", "10[7C+3H]@1 6C", pile, "")
        cover, trail = map(cassino.parse_move, ["6H x 6C", "9C"])
        found = {hint.move: hint.estimate for hint in hints(bot, state, moves=[cover, trail])}
        return found[cover] - found[trail]

    assert gain_from_covering("TD 8C 8D") > max(0, gain_from_covering("8C 8D TD"))


def test_standard_weighs_the_card_that_a_capture_leaves_on_top():
    def gain_from_the_ten_of_diamonds(rules):
        state = position(["TD TC", 2], "6H 4H", rules, stock=8, seed=0)
        found = {str(hint.move): hint.estimate for hint in hints(Standard(), state, count=9)}
        return found["TD x 4H 6H"] - found["TC x 4H 6H"]

    assert gain_from_the_ten_of_diamonds(UNTAUGHT) > 0
    assert gain_from_the_ten_of_diamonds(UNTAUGHT.replace(stealing=True)) < 0


def test_standard_still_remembers_nothing_and_expert_counts():
    def nines(pile):
        return position(["5H 9H", 2], "4C QD", UNTAUGHT, stock=8, piles=["", pile], seed=0)

    gone, about = nines("9C 9D 9S"), nines("KC KD KH")
    assert hints(Standard(), gone) == hints(Standard(), about)
    assert choice(Expert(), gone) == "5H + 4C = 9"


@each(*THINKERS)
def test_where_points_are_bad_a_bot_sheds_them(bot):
    rules = cassino.LAISTO.replace(add_to_opponent=False)
    assert choice(bot, position(["AS 7H", 2], "7S QC", rules, stock=16, seed=0)) == "AS"


@each(Easy(), *THINKERS)
def test_a_bot_uses_either_value_of_a_card(bot):
    state = position(["TD", 1], "AC 2H 7S 9S QC", Rules(values=CardValues.CHOICE), stock=16, seed=0)
    assert choice(bot, state) == "TD x AC 2H 7S 9S"


def test_standard_fears_for_a_build_of_faces_as_for_any_other():
    def estimate(table):
        state = position(["QS QH", 2], table, Rules(face_builds=True), stock=8, seed=0)
        return hints(Standard(), state, moves=[Build("QS", "QC", 12)])[0].estimate

    assert estimate("QC QD") > estimate("QC KD")


def test_master_solves_the_second_round_once_it_is_short_enough():
    state, rng, exact = cassino.new_game(SOUTH_AFRICAN, seed=1), random.Random(0), {}
    while len(state.log) < 34:
        if len(state.log) == 20:
            exact[20] = hints(Master(effort=1), state)[0].exact
        state = cassino.apply(state, Standard()(player_view(state, state.to_move), rng))
    [hint], best = hints(Master(effort=1), state, count=1), solve(state)[0]
    assert (exact[20], hint.exact) == (False, True)
    assert (hint.estimate, hint.outcome, len(hint.line)) == (best.estimate, best.outcome, 6)


@each(random_move, Easy(), *THINKERS)
def test_a_table_with_too_many_ways_to_steal_gets_a_legal_move(bot):
    rules = Rules(players=4, values=CardValues.ROYAL, stealing=True)
    hands, piles = ["AS KS", "QS JS", "TS 9S", "8S 7S"], ["", "2S 3S", "4S 5S", "6S 6H"]
    state = position(hands, all_but(*hands, *piles), rules, piles=piles, last_capturer=1)
    with pytest.raises(cassino.InvalidPositionError, match="too many ways to steal"):
        len(legal_moves(state))
    move = bot(player_view(state, 0), random.Random(0))
    assert move in legal_moves(state)
    assert bot is random_move or isinstance(move, Capture | Build)
    if bot == Easy():
        plain = position(hands, state.loose, rules)
        assert len(move.targets) > max(largest(plain, card) for card in state.hands[0])


def trailed(plays, rules=SOUTH_AFRICAN, seed=6):
    state = cassino.new_game(rules, seed=seed)
    for _ in range(plays):
        state = cassino.apply(state, legal_moves(state, kind=cassino.Trail)[0])
    return state


def largest(state, card):
    capture = cassino.heaviest_capture(state, card, lambda card: 1)
    return len(capture.targets) if capture else 0


def crowded_beside_a_pile():
    hands, piles = ["TC 9C", "8C 7C"], ["", "TD 2S 9D 3C"]
    table = SOUTH_AFRICAN.pack.cards - " ".join([*hands, *piles]) - "AC AD AH 2C 2D 3D 4C 4D 5C"
    return position(hands, table, SOUTH_AFRICAN, piles=piles, last_capturer=1)


@pytest.mark.parametrize("state", [trailed(16), trailed(27), crowded_beside_a_pile()], ids=repr)
def test_on_a_crowded_table_easy_takes_the_most_cards_and_no_bot_trails(state):
    most = max(largest(state, card) for card in state.hands[state.to_move])
    assert len(hints(Easy(), state)[0].move.targets) == most > 8
    assert all(hints(bot, state)[0].move.targets for bot in THINKERS)


@each(Easy(), Standard())
@pytest.mark.parametrize("stealing", [False, True])
def test_each_card_s_largest_and_richest_captures_are_considered(bot, stealing):
    table = "AC 9D 2C 2D 2H 3C 7C 7D 7H 7S 6C 6D 6H 6S 4C 4D 8C 5C 5D"
    rules = Rules(stealing=stealing, scoring=cassino.Scoring(each_spade=5))
    state = position(["TC 9C", 2], table, rules, stock=8, seed=0)
    found = [hint.move for hint in hints(bot, state, count=1000) if isinstance(hint.move, Capture)]

    def points(capture):
        return sum(map(rules.scoring.points, capture.targets))

    for card in state.hands[0]:
        own = [move for move in found if move.card == card]
        assert max(len(move.targets) for move in own) == largest(state, card)
        richest = cassino.heaviest_capture(state, card, rules.scoring.points)
        assert max(map(points, own)) == points(richest)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "below"), [(Easy(), random_move), (Standard(), Easy()), (Expert(), Standard())]
)
def test_each_bot_outscores_the_one_below_in_the_south_african_game(bot, below):
    assert play_match([bot, below], SOUTH_AFRICAN, seeds=range(8)).margins[0].low > 0
