"""What holds for all four bots, under any rules."""

import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import Reason, legal_moves, player_view, position, testing
from cassino.bots import Easy, Expert, Master, Standard, play_match, random_move
from tests.core.tables import tables
from tests.support import all_but, finish_deal, share_of_examples

BOTS = [Easy(), Standard(), Expert(), Master(effort=4)]
every_bot = pytest.mark.parametrize("bot", BOTS, ids=lambda bot: type(bot).__name__)


def view_of(state):
    return player_view(state, state.to_move)


@every_bot
@share_of_examples(0.5)
@given(testing.states() | tables(most_loose=9), st.integers(0, 99))
def test_hints_are_legal_and_start_with_the_move(bot, state, seed):
    view = view_of(state)
    moves = [hint.move for hint in bot.hints(view, random.Random(seed), count=4)]
    assert 1 <= len(set(moves)) == len(moves) <= 4
    assert all(move in legal_moves(state) for move in moves)
    assert bot(view, random.Random(seed)) == moves[0]


@every_bot
@share_of_examples(0.25)
@given(testing.states(), st.integers(0, 99))
def test_the_unseen_cards_and_the_seed_make_no_difference(bot, state, seed):
    other = cassino.sample_state(view_of(state), random.Random(seed))
    one, another = (bot.hints(view_of(s), random.Random(seed)) for s in (state, other))
    assert one == another


@every_bot
@pytest.mark.parametrize("preset", ["classic", "royal", "finnish"])
def test_a_table_of_fifty_cards_gets_a_legal_capture(bot, preset):
    state = position(["TC", "KS"], all_but("TC KS"), cassino.PRESETS[preset])
    assert bot(view_of(state), random.Random(0)) in legal_moves(state, kind=cassino.Capture)


@every_bot
@pytest.mark.parametrize("players", [2, 3])
def test_a_deal_against_seats_that_only_trail(bot, players):
    state, rng = cassino.new_game(cassino.Rules(players=players), seed=1), random.Random(0)
    while not state.deal_over:
        joins_in = state.to_move == 0 and len(state.log) > 30
        move = bot(view_of(state), rng) if joins_in else legal_moves(state, kind=cassino.Trail)[0]
        state = cassino.apply(state, move)
    assert len(state.piles[0]) == 52


@every_bot
def test_cards_are_valued_by_the_scoring(bot):
    def choice(**points):
        rules = cassino.Rules(scoring=cassino.Scoring(**points))
        state = position(["TC 2H", 2], "TD 2S KC", rules, stock=16, seed=0)
        return str(bot(view_of(state), random.Random(0)))

    assert choice(big_cassino=9, little_cassino=0) == "TC x TD"
    assert choice(big_cassino=0, little_cassino=9) == "2H x 2S"


@every_bot
def test_a_bot_is_a_value_and_leaves_global_chance_alone(bot):
    before = random.getstate()
    bot(view_of(cassino.new_game(seed=1)), random.Random(0))
    assert random.getstate() == before
    hint = bot.hints(view_of(cassino.new_game(seed=1)), random.Random(0))[0]
    result = play_match([Easy(), Easy()], seeds=[1])
    for value in (bot, hint, result, result.points[0]):
        assert {pickle.loads(pickle.dumps(value))} == {value}
        assert copy.copy(value) is copy.deepcopy(value) is value


@pytest.mark.parametrize("bot", [*BOTS, random_move], ids=lambda bot: type(bot).__name__)
def test_what_a_bot_refuses(bot):
    state, rng = cassino.new_game(seed=1), random.Random(0)
    with pytest.raises(TypeError, match="player_view"):
        bot(state, rng)
    with pytest.raises(TypeError, match="rng"):
        bot(view_of(state), 7)
    for view, reason in (
        (player_view(state, 1), Reason.NOT_YOUR_TURN),
        (view_of(finish_deal(state)), Reason.DEAL_OVER),
    ):
        with pytest.raises(cassino.IllegalMoveError) as caught:
            bot(view, rng)
        assert caught.value.reason is reason


@pytest.mark.parametrize(
    ("number", "error"), [(0, cassino.CassinoError), (True, TypeError), (2.0, TypeError)]
)
def test_counts_are_whole_and_positive(number, error):
    with pytest.raises(error, match="effort"):
        Master(effort=number)
    with pytest.raises(error, match="count"):
        Easy().hints(view_of(cassino.new_game(seed=1)), random.Random(0), count=number)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "below"), [(Easy(), random_move), (Standard(), Easy()), (Expert(), Standard())]
)
@pytest.mark.parametrize("preset", ["classic", "royal", "partnership"])
def test_each_quick_bot_outscores_the_one_below(bot, below, preset):
    assert play_match([bot, below], cassino.PRESETS[preset], seeds=range(25)).margins[0].mean > 0
