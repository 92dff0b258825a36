"""Exact hints, against trying every line."""

import random
from functools import reduce
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import cassino
from cassino import (
    CLASSIC,
    PARTNERSHIP,
    CassinoError,
    Finish,
    Rules,
    Trail,
    apply,
    legal_moves,
    player_view,
    position,
    testing,
)
from cassino.bots import (
    Easy,
    Hint,
    Master,
    _solver,
    review,
    solve,
)
from tests.bots.support import hints
from tests.support import all_but, finish_deal, random_deal, share_of_examples, texts

RULES = {
    "classic": CLASSIC.replace(target=7),
    "partners": cassino.PARTNERSHIP.replace(target=7),
    "lowest": cassino.LAISTO.replace(target=7),
    "at once": CLASSIC.replace(finish=Finish.AT_ONCE, target=7),
    "stealing": cassino.SOUTH_AFRICAN,
    "carried ties": cassino.parse_rules("pack=forty, hand_size=3, ties=carry, target=7"),
}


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


def result(end, side):
    ours, theirs = (end.deals[-1].scorecards[each].total for each in (side, 1 - side))
    won = 0 if end.winner is None else 1 if end.winner == side else -1
    return won, theirs - ours if end.rules.finish is Finish.LOWEST else ours - theirs


def by_every_line(state, side):
    if state.deal_over:
        return result(state, side)
    results = [by_every_line(apply(state, move), side) for move in legal_moves(state)]
    return max(results) if state.rules.side_of(state.to_move) == side else min(results)


def endings(rules, plays, count):
    """States with so many plays left, from deals that get that far."""
    deals = (random_deal(cassino.new_game(rules, seed=n), n) for n in range(99))
    states = (state for deal in deals for state in deal if not (state.stock or state.deal_over))
    return list(islice((s for s in states if sum(map(len, s.hands)) == plays), count))


def check_line(state, hint):
    side = state.rules.side_of(state.to_move)
    assert hint.line[0] == hint.move
    assert result(reduce(apply, hint.line, state), side) == (hint.outcome, hint.estimate)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_each_play_of_a_line_is_best_and_it_ends_as_the_hint_says(rules):
    for state in endings(rules, 4, 4):
        side = rules.side_of(state.to_move)
        for hint in solve(state):
            check_line(state, hint)
            after = state
            for move in hint.line:
                after = apply(after, move)
                assert by_every_line(after, side) == (hint.outcome, hint.estimate)


@pytest.mark.parametrize(("scores", "outcomes"), [([0, 0], [0] * 4), ([18, 18], [1, -1, -1, -1])])
def test_the_outcome_says_who_wins(scores, outcomes):
    state = position(["KH 5H", "5S 9C"], "KS 5D AC", scores=scores)
    assert [hint.outcome for hint in solve(state)] == outcomes


def test_master_s_exact_hints_have_lines_too():
    for state in endings(RULES["classic"], 6, 3):
        view, rng = player_view(state, state.to_move), random.Random(0)
        for options in ({"count": 9}, {"moves": legal_moves(view)[:3]}):
            for hint in Master().hints(view, rng, **options):
                check_line(state, hint)


@pytest.fixture
def applied(monkeypatch):
    """Each move that a search tries."""
    moves = []
    monkeypatch.setattr(_solver, "apply", lambda s, move: moves.append(move) or apply(s, move))
    return moves


def test_what_is_far_too_big_is_refused_after_a_glance(applied):
    [state] = endings(cassino.SOUTH_AFRICAN, 20, 1)
    with pytest.raises(cassino.CassinoError, match="too big"):
        solve(state)
    assert 0 < len(applied) < 5000


def test_a_review_only_glances_at_twenty_open_plays(applied):
    [state] = endings(cassino.SOUTH_AFRICAN, 19, 1)
    found = review(state, Easy(), seats=[0])
    assert (len(found), found[-1].exact, found[-1].decisive) == (11, False, False)
    assert 0 < len(applied) < 1000


def test_a_win_at_once_is_proved_however_many_cards_are_held():
    rules = CLASSIC.replace(finish=Finish.AT_ONCE, hand_size=12, target=2)
    win = cassino.Capture("TC", "TD")
    state = position([cassino.CardSet(cassino.DECK[:11]) | "TC", 12], "TD", rules, seed=1)
    assert [(hint.outcome, hint.line) for hint in solve(state, moves=[win])] == [(1, (win,))]


@pytest.mark.slow
def test_too_many_ways_to_steal_are_too_big_to_solve_but_can_be_reviewed():
    pile = "2C 3C 4C 5C 6C 7C 8C 9C AC"
    rules = cassino.ROYAL.replace(stealing=True)
    state = position(["AS KS", "QS JS"], all_but("AS KS QS JS", pile), rules, piles=["", pile])
    with pytest.raises(cassino.CassinoError, match=r"too big.*over 1000 moves"):
        solve(state)
    [verdict] = review(apply(state, Trail("KS")), Easy())
    assert (verdict.exact, verdict.decisive) == (False, False)


def test_a_search_that_meets_the_limit_on_steals_is_too_big(monkeypatch):
    # At the real limit, the plain moves tend to be so many that they stop the search first.
    monkeypatch.setattr("cassino._engine.movegen.MAX_WORK", 0)
    table = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
    rules = cassino.ROYAL.replace(stealing=True)
    state = position(["KS", "QS"], table, rules, piles=["", "AD 2D 3D"], last_capturer=1)
    with pytest.raises(cassino.CassinoError, match="too big"):
        solve(state)


def test_hints_on_made_up_hands_hold_for_the_cards_as_they_lie_and_are_not_exact():
    guess = position(["KH 5H", 2], "KS 5D AC", seed=1)
    found, known = solve(guess), solve(position(guess.hands, guess.loose))
    assert [hint.exact for hint in (*found, *known)] == [False] * len(known) + [True] * len(known)
    for one, other in zip(found, known, strict=True):
        assert (one.estimate, one.outcome, one.line) == (other.estimate, other.outcome, other.line)


@share_of_examples(0.3)
@given(
    testing.rules().map(lambda rules: rules.replace(players=2, partnerships=False)),
    st.integers(0, 999),
    st.sampled_from([5, 4, 3]),
)
def test_master_solves_the_last_round(rules, seed, left):
    state = list(random_deal(cassino.new_game(rules, seed=seed), seed))[-left - 1 :][0]
    assume(not state.stock and len(state.loose) < 12)
    seat = state.to_move
    found = hints(Master(effort=1), state, count=100)
    outcomes = [by_every_line(cassino.apply(state, hint.move), seat) for hint in found]
    assert outcomes[0] == by_every_line(state, seat)
    assert [hint.estimate for hint in found] == [lead for _, lead in outcomes]
    assert all(hint.exact for hint in found)
    assert set(solve(state)) == set(found)
