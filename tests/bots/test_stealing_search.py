"""The bots on the real engine, where they think when there is stealing."""

import random

import pytest
from hypothesis import given

import cassino
from cassino import (
    SOUTH_AFRICAN,
    Build,
    MustCapture,
    Rules,
    legal_moves,
    player_view,
    position,
    testing,
)
from cassino.bots import (
    Easy,
    Expert,
    Master,
    Standard,
    play_match,
    random_move,
    solve,
)
from tests.bots.support import THINKERS, choice, each, hints
from tests.core.tables import tables, with_stealing
from tests.support import share_of_examples

STEALING = Rules(stealing=True)


def south_african(hand, table, *piles):
    """Late in the first round."""
    hands = [hand, len(hand.split())]
    return position(hands, table, SOUTH_AFRICAN, piles=piles, stock=20, last_capturer=0, seed=0)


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


@each(Easy(), *THINKERS)
def test_a_bot_that_must_capture_steals_too_but_not_where_points_are_bad(bot):
    def taken(finish):
        rules = SOUTH_AFRICAN.replace(must_capture=MustCapture.IF_ABLE, finish=finish)
        piles = ["", "TD 3C"]
        return choice(bot, position(["TC", 1], "TH", rules, piles=piles, stock=20, seed=0))

    assert taken(cassino.Finish.HIGHEST) == "TC x TD TH"
    assert taken(cassino.Finish.LOWEST) == "TC x TH"


def test_master_spends_no_time_on_moves_that_differ_only_in_suits():
    state = south_african("7C 7D 7H 9C", "TC", "", "")
    found = [hint.move.card.rank.value for hint in hints(Master(effort=3), state, count=9)]
    assert sorted(found) == [7, 9]


def test_standard_weighs_the_card_that_a_capture_leaves_on_top():
    def gain_from_the_ten_of_diamonds(rules):
        state = position(["TD TC", 2], "6H 4H", rules, stock=8, seed=0)
        found = {str(hint.move): hint.estimate for hint in hints(Standard(), state, count=9)}
        return found["TD x 4H 6H"] - found["TC x 4H 6H"]

    assert gain_from_the_ten_of_diamonds(Rules()) > 0
    assert gain_from_the_ten_of_diamonds(STEALING) < 0


def test_standard_still_remembers_nothing_and_expert_counts():
    def nines(pile):
        return position(["5H 9H", 2], "4C QD", STEALING, stock=8, piles=[pile, ""], seed=0)

    gone, about = nines("9C 9D 9S"), nines("KC KD KH")
    assert hints(Standard(), gone) == hints(Standard(), about)
    assert choice(Expert(), gone) == "5H + 4C = 9"


def test_standard_fears_for_a_build_of_faces_as_for_any_other():
    def estimate(table):
        state = position(["QS QH", 2], table, STEALING.replace(face_builds=True), stock=8, seed=0)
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "below"), [(Easy(), random_move), (Standard(), Easy()), (Expert(), Standard())]
)
@pytest.mark.parametrize("must_capture", [MustCapture.NO, MustCapture.IF_ABLE])
def test_each_bot_outscores_the_one_below_in_the_south_african_game(bot, below, must_capture):
    rules = SOUTH_AFRICAN.replace(must_capture=must_capture)
    assert play_match([bot, below], rules, seeds=range(16)).margins[0].low > 0
