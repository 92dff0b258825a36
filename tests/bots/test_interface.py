"""Hints and advisers, and the arguments that a bot refuses."""

import pickle
import random

import pytest

import cassino
from cassino import (
    CassinoError,
    Reason,
    Trail,
    legal_moves,
    player_view,
    position,
)
from cassino.bots import (
    Adviser,
    Easy,
    Hint,
    Master,
    Standard,
    play_match,
    random_move,
)
from tests.bots.support import BOTS, every_bot, hints, view_of
from tests.support import all_but, finish_deal


def test_a_user_can_write_an_adviser():
    class Gloomy:
        def __call__(self, view, rng):
            return legal_moves(view)[0]

        def hints(self, view, rng, /, *, count=3, moves=None):
            return tuple(Hint(move, -1) for move in moves or legal_moves(view)[:count])

    assert isinstance(Gloomy(), Adviser)
    assert not isinstance(random_move, Adviser)
    assert not hints(Gloomy(), cassino.new_game(seed=1))[0].exact


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"move": "7H"}, TypeError, "move"),
        ({"estimate": "1"}, TypeError, "estimate"),
        ({"estimate": float("nan")}, CassinoError, "NaN"),
        ({"exact": 1}, TypeError, "exact"),
        ({"outcome": 2}, CassinoError, "from -1 to 1, not 2"),
        ({"outcome": True}, TypeError, "outcome"),
        ({"line": "7H"}, TypeError, "list of moves"),
        ({"line": ["7H"]}, TypeError, "each move of line"),
    ],
)
def test_a_hint_is_checked(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Hint(**{"move": Trail("7H"), "estimate": 0, **arguments})


def test_an_estimate_has_no_outcome_and_no_line():
    view = player_view(cassino.new_game(seed=1), 0)
    [hint] = Standard().hints(view, random.Random(0), count=1)
    assert (hint.outcome, hint.line) == (None, ())


def test_the_outcome_and_the_line_are_pickled_but_not_compared():
    full = Hint(Trail("7H"), 1, exact=True, outcome=1, line=[Trail("7H")])
    twin = pickle.loads(pickle.dumps(full))
    assert (twin.outcome, twin.line) == (1, (Trail("7H"),))
    assert len({full, Hint(Trail("7H"), 1, exact=True)}) == 1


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
