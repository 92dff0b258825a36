"""What holds for all four bots under any rules, and that each plays as it is described."""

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
from cassino import (
    PARTNERSHIP,
    Build,
    Capture,
    Finish,
    legal_moves,
    position,
    testing,
)
from cassino.bots import (
    Adviser,
    Easy,
    Expert,
    Master,
    Standard,
    play_game,
    play_match,
    random_move,
)
from tests.bots.support import BOTS, choice, each, estimates, every_bot, hints, view_of
from tests.core.tables import tables
from tests.support import play, share_of_examples


@each(*BOTS[:3], Master(effort=4))
@share_of_examples(0.3)
@given(testing.states() | tables(most_loose=9), st.integers(0, 99))
def test_hints_are_legal_and_start_with_the_move(bot, state, seed):
    view = view_of(state)
    moves = [hint.move for hint in bot.hints(view, random.Random(seed), count=4)]
    assert 1 <= len(set(moves)) == len(moves) <= 4
    assert all(move in legal_moves(state) for move in moves)
    assert bot(view, random.Random(seed)) == moves[0]


@each(*BOTS[:3], Master(effort=4))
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
            secrets |= {other, cassino.CardSet(other).mask, cassino.CardSet(turn.before.stock).mask}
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
def test_a_bot_is_a_value_and_leaves_global_chance_alone(bot):
    before = random.getstate()
    bot(view_of(cassino.new_game(seed=1)), random.Random(0))
    assert random.getstate() == before
    hint = bot.hints(view_of(cassino.new_game(seed=1)), random.Random(0))[0]
    result = play_match([Easy(), Easy()], seeds=[1])
    for value in (bot, hint, result, result.points[0]):
        assert {pickle.loads(pickle.dumps(value))} == {value}
        assert copy.copy(value) is copy.deepcopy(value) is value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "below"), [(Easy(), random_move), (Standard(), Easy()), (Expert(), Standard())]
)
@pytest.mark.parametrize(
    "rules",
    ["classic", "royal", "partnership", "laisto", "dominican", "values=choice", "values=ace_low"],
)
def test_each_quick_bot_outscores_the_one_below(bot, below, rules):
    assert play_match([bot, below], cassino.parse_rules(rules), seeds=range(25)).margins[0].mean > 0


@given(tables(most_loose=11).filter(lambda state: state.rules.finish is Finish.HIGHEST))
def test_easy_takes_the_most_cards_and_never_builds(state):
    most = max((len(move.targets) for move in legal_moves(state, kind=Capture)), default=0)
    found = hints(Easy(), state, count=100)
    assert len(found[0].move.targets) == found[0].estimate == most
    assert not any(isinstance(hint.move, Build) for hint in found)


def test_standard_prefers_a_spade():
    assert choice(Standard(), position(["KC", 1], "KD KS 5C", stock=16)) == "KC x KS"


def test_standard_builds_when_nobody_can_take_it():
    state = position(["5H 9H 9S 9D", 4], "4C 9C KD QD", stock=16, seed=0)
    assert choice(Standard(), state) == "5H + 4C 9C = 9"


def test_standard_leaves_no_sweep():
    state = position(["3H 8H", 2], "6C", stock=16, seed=0)
    without = position(["3H 8H", 2], "6C KC", stock=16, seed=0)
    assert (choice(Standard(), state), choice(Standard(), without)) == ("8H", "3H")


def nines(*, gone):
    """Seat 0 can build a 9. Either the other nines have been captured, or three kings have."""
    pile = "9C 9D 9S" if gone else "KC KD KH"
    return position(["5H 9H", 2], "4C QD", stock=8, piles=["", pile], seed=0)


def test_standard_remembers_nothing():
    assert hints(Standard(), nines(gone=True)) == hints(Standard(), nines(gone=False))


def test_expert_knows_when_a_build_is_safe():
    def with_unseen(hand):
        return position(["5H 9H", hand], "4C QD", stock="JC JD JH JS KC KD KH KS")

    assert choice(Expert(), with_unseen("TC TH")) == "5H + 4C = 9"
    safe, risky = (estimates(Expert(), with_unseen(hand)) for hand in ("TC TH", "9C 9D"))
    assert safe["5H + 4C = 9"] > risky["5H + 4C = 9"]


def test_a_partner_s_build_is_left_and_an_opponent_s_is_raised():
    def with_owner(seat):
        table = f"8[AS+AH+2S+4D]@{seat} KC"
        return position(["2H TH QD", 3, 3, 3], table, PARTNERSHIP, stock=16, seed=0)

    for bot in (Standard(), Expert(), Master(effort=30)):
        ours, theirs = (estimates(bot, with_owner(seat)) for seat in (2, 1))
        raised = "2H + AH AS 2S 4D = 10"
        assert theirs[raised] - theirs["QD"] > ours[raised] - ours["QD"]
        assert choice(bot, with_owner(1)) == raised


@every_bot
def test_a_bot_uses_either_value_of_a_card(bot):
    state = position(
        ["TD", 1],
        "AC 2H 7S 9S QC",
        cassino.Rules(values=cassino.CardValues.CHOICE),
        stock=16,
        seed=0,
    )
    assert choice(bot, state) == "TD x AC 2H 7S 9S"


@every_bot
def test_a_low_ace_is_only_1(bot):
    def with_values(values):
        rules = cassino.Rules(values=values)
        return choice(bot, position(["AS 7H", 2], "QS 2S 7C", rules, stock=16, seed=0))

    assert with_values(cassino.CardValues.ROYAL) == "AS x 2S QS"
    assert with_values(cassino.CardValues.ACE_LOW) == "7H x 7C"
