"""What holds for all four bots, under any rules."""

import copy
import gc
import pickle
import random
from collections import Counter
from types import ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import Reason, legal_moves, player_view, position, testing
from cassino.bots import Adviser, Easy, Expert, Master, Standard, play_game, play_match, random_move
from cassino.bots._masks import mask_of
from tests.core.tables import tables
from tests.support import all_but, finish_deal, play, share_of_examples

BOTS = [Easy(), Standard(), Expert(), Master(effort=4)]
every_bot = pytest.mark.parametrize("bot", BOTS, ids=lambda bot: type(bot).__name__)


def view_of(state):
    return player_view(state, state.to_move)


@every_bot
@share_of_examples(0.3)
@given(testing.states() | tables(most_loose=9), st.integers(0, 99))
def test_hints_are_legal_and_start_with_the_move(bot, state, seed):
    view = view_of(state)
    moves = [hint.move for hint in bot.hints(view, random.Random(seed), count=4)]
    assert 1 <= len(set(moves)) == len(moves) <= 4
    assert all(move in legal_moves(state) for move in moves)
    assert bot(view, random.Random(seed)) == moves[0]


@every_bot
@share_of_examples(0.25)
@given(testing.states() | tables(most_loose=9), st.integers(0, 99))
def test_each_given_move_gets_one_hint(bot, state, seed):
    rng = random.Random(seed)
    moves = [legal_moves(state).choice(rng) for _ in range(4)]
    hints = bot.hints(view_of(state), rng, count=1, moves=iter(moves))
    assert Counter(hint.move for hint in hints) == Counter(set(moves))


@every_bot
def test_careless_moves_are_rated_too_and_ranked_by_their_estimates(bot):
    state = position(["9H 5H TD 2C", 4], "4C 5D 9S AS", stock=16, seed=1)
    hints = bot.hints(view_of(state), random.Random(0), moves=legal_moves(state))
    estimates = [hint.estimate for hint in hints]
    assert len(hints) == 18
    assert estimates == sorted(estimates, reverse=True)
    assert [str(hint.move) for hint in hints].index("TD") >= 9
    assert not any(hint.exact for hint in hints)
    assert bot.hints(view_of(state), random.Random(0), moves=[]) == ()
    assert isinstance(bot, Adviser)


@every_bot
def test_moves_that_cannot_be_rated_are_refused(bot):
    def rate(moves, table="4C"):
        return bot.hints(view_of(position(["TC", "KS"], table)), random.Random(0), moves=moves)

    with pytest.raises(cassino.IllegalMoveError):
        rate([cassino.Trail("KS")])
    for moves in ("TC", cassino.Trail("TC"), [None]):
        with pytest.raises(TypeError, match="move"):
            rate(moves)
    with pytest.raises(cassino.CassinoError, match="At most 1000 moves"):
        rate(legal_moves(position(["TC", "KS"], all_but("TC KS"))), all_but("TC KS"))


def reachable(value):
    """Every object that a bot could dig out of a value, but for classes and code."""
    found, todo = {}, [value]
    while todo:
        each = todo.pop()
        if id(each) not in found and not (callable(each) or isinstance(each, ModuleType)):
            found[id(each)] = each
            todo += gc.get_referents(each)
    return found.values()


def test_the_arena_hands_a_bot_nothing_that_tells_where_the_unseen_cards_lie():
    seed, handed = 2**100 + 7, []

    def spy(view, rng):
        handed.append((view, list(reachable((view, rng)))))
        return Easy()(view, rng)

    end = play_game([spy, spy], cassino.Rules(target=1), seed=seed)
    for turn, (view, found) in zip(cassino.turns(end), handed[:40], strict=False):
        secrets = {seed, turn.before.stock}
        if len(other := turn.before.hands[1 - view.seat]) > 2:  # fewer can be any small number
            secrets |= {other, mask_of(other), mask_of(turn.before.stock)}
        assert not any(isinstance(each, cassino.GameState) for each in found)
        assert not any(each == secret for each in found for secret in secrets)
    assert seed in reachable(end)  # so the search does find what is there


@every_bot
def test_a_bot_plays_the_same_wherever_the_unseen_cards_lie(bot):
    def choices(theirs):
        state = position(["9H 5H TD 2C", theirs], "4C 5D 9S AS", stock=list(hidden - theirs))
        rng, made = random.Random(0), []
        for reply in ("KC", "KD", "QC"):
            made.append(bot.hints(view_of(state), rng))
            state = play(cassino.apply(state, made[-1][0].move), reply)
        return made

    hidden = cassino.CardSet("KC KD QC 9C 3D 3H 6C 6D 7C 7D 8C 8D")
    assert choices("KC KD QC 9C") == choices("KC KD QC 3D")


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
@pytest.mark.parametrize("preset", ["classic", "royal", "partnership", "laisto", "dominican"])
def test_each_quick_bot_outscores_the_one_below(bot, below, preset):
    assert play_match([bot, below], cassino.PRESETS[preset], seeds=range(25)).margins[0].mean > 0


@every_bot
@pytest.mark.parametrize("name", ["ace", "most_cards", "sweep", "target", "a score"])
def test_points_are_judged_up_to_a_limit_and_refused_past_it(bot, name):
    def move_with(number):
        rules, scores = cassino.Rules(target=10**100), [number * (name == "a score")] * 2
        if name == "target":
            rules = rules.replace(target=number)
        elif name != "a score":
            rules = rules.replace(scoring=cassino.Scoring(**{name: number}))
        state = position(["AH 7D", 2], "AS KC QC", rules, stock=16, scores=scores, seed=0)
        return bot(view_of(state), random.Random(0))

    assert str(move_with(10**100 - 1)) in ("AH x AS", "7D")
    with pytest.raises(cassino.CassinoError, match=f"{name} is more"):
        move_with(10**400)


def test_the_arena_refuses_points_that_it_cannot_average():
    rules = cassino.Rules(scoring=cassino.Scoring(ace=10**400))
    with pytest.raises(cassino.CassinoError, match="ace is more"):
        play_match([random_move, random_move], rules, seeds=[0])
