"""Hints, their estimates, and solving."""

import random
from statistics import fmean

import pytest

import cassino
from cassino import PARTNERSHIP, CassinoError, Rules, Trail, legal_moves, player_view, position
from cassino.bots import Adviser, Hint, Master, random_move, solve
from tests.support import all_but, finish_deal, texts


def hints(state, bot=Master(effort=40), **options):  # noqa: B008
    return bot.hints(player_view(state, state.to_move), random.Random(0), **options)


def test_a_user_can_write_an_adviser():
    class Gloomy:
        def __call__(self, view, rng):
            return legal_moves(view)[0]

        def hints(self, view, rng, /, *, count=3, moves=None):
            return tuple(Hint(move, -1) for move in moves or legal_moves(view)[:count])

    assert isinstance(Gloomy(), Adviser)
    assert not isinstance(random_move, Adviser)
    assert not hints(cassino.new_game(seed=1), Gloomy())[0].exact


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


def test_solve_rates_every_move_or_the_given_ones():
    state = position(["KH 5H", "5S 9C"], "KS 5D AC")
    solved = solve(state)
    assert texts(hint.move for hint in solved) == texts(legal_moves(state))
    assert solve(state, moves=[solved[-1].move, solved[0].move]) == (solved[0], solved[-1])


def test_solve_counts_partners_as_one_side():
    state = position(["TD", "3C", "TC", "4H"], "KS", PARTNERSHIP)
    assert solve(state) == (Hint(Trail("TD"), 6, exact=True),)  # cards, spades and Big Cassino


@pytest.mark.parametrize(
    ("state", "error", "cause"),
    [
        (cassino.new_game(seed=1), CassinoError, "empty stock"),
        (position(["2C", "3C", "4C"], rules=Rules(players=3)), CassinoError, "two sides"),
        (position(["TC", "KS"], all_but("TC KS")), CassinoError, "too big"),
        (finish_deal(cassino.new_game(seed=1)), cassino.IllegalMoveError, "over"),
        (player_view(position(["2C", "3C"]), 0), TypeError, "GameState"),
    ],
)
def test_what_solve_refuses(state, error, cause):
    with pytest.raises(error, match=cause):
        solve(state)


def test_a_hint_is_exact_only_when_nothing_is_hidden():
    hands, table = ["KH 5H", "5S 9C"], "KS 5D AC"
    assert all(hint.exact for hint in hints(position(hands, table)))
    for hidden in ({"rest_unseen": True}, {"stock": 8, "seed": 0}):
        assert not any(hint.exact for hint in hints(position(hands, table, **hidden)))
    assert not hints(position(["KH", "5S"], table, rest_unseen=True, to_move=0))[0].exact


def test_a_last_round_too_crowded_to_solve_still_gets_an_estimate_of_the_lead():
    [hint] = hints(position(["TC", "KS"], all_but("TC KS")), count=1)
    assert not hint.exact
    assert 8 <= hint.estimate <= 11


def test_estimates_take_in_the_dealer_s_advantage():
    """With nothing taken and little to take, the dealer is ahead by playing last."""

    def last_of_first_round(seed):
        state = position([0, "KC"], "QD", stock=40, to_move=1, dealer=1, seed=seed)
        return hints(state)[0].estimate

    assert 0.5 < fmean(map(last_of_first_round, range(3))) < 2
