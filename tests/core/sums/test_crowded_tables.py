"""Tables with too many moves to list are counted, indexed and checked."""

import random
from itertools import islice
from unittest import mock

import pytest

import cassino
from cassino import (
    CLASSIC,
    FINNISH,
    ROYAL,
    SOUTH_AFRICAN,
    Build,
    Capture,
    CardSet,
    CardValues,
    InvalidPositionError,
    Trail,
    apply,
    legal_moves,
    position,
)
from cassino._sums import listing
from cassino._sums.counting import Splits
from tests.core import naive
from tests.core.tables import crowded, random_table
from tests.support import all_but, finish_deal, play

HOUSE = ROYAL.replace(builds_in_sums=True, raise_with_loose=True)
STEALING = CLASSIC.replace(stealing=True)


@pytest.mark.parametrize("rules", [CLASSIC, ROYAL, FINNISH.replace(building=True)])
def test_sampled_moves_of_a_huge_table_are_legal_and_distinct(rules):
    state, rng = crowded(rules), random.Random(1)
    moves = legal_moves(state)
    places = [0, len(moves) - 1, *rng.sample(range(len(moves)), 60)]
    sampled = [moves[at] for at in places]
    assert len(moves) > 10**9
    assert len(set(sampled)) == len(places)
    assert [moves.index(move) for move in sampled] == places
    assert [apply(state, move).log[0].move for move in sampled] == sampled
    assert next(reversed(moves)) == sampled[1]
    assert list(islice(moves, 0, 6000, 97)) == [moves[at] for at in range(0, 6000, 97)]
    assert list(moves[10**9 : 10**9 + 2]) == [moves[10**9], moves[10**9 + 1]]


def test_iteration_carries_on_past_its_quick_start():
    state = position(["AS", "2C"], "AC 2D 3D 4D 5C 5D 6C 6D 7C 7D 8C 9C TC JC QC KC", ROYAL)
    moves = legal_moves(state)
    assert [moves.index(move) for move in islice(moves, 0, None, 7)] == [*range(0, len(moves), 7)]
    assert len(set(moves)) == len(moves)


def test_asking_a_little_never_counts():
    state = crowded(ROYAL)
    with mock.patch.object(Splits, "_count", side_effect=AssertionError("counted")):
        for moves in (legal_moves(state), legal_moves(state, kind=Build)):
            first = next(iter(moves))
            assert moves
            assert first in moves
            assert list(iter(moves[:3])) == list(islice(moves, 3))
            assert list(iter(moves[1:][:9][:2])) == list(islice(moves, 1, 3))
            assert repr(moves).endswith(", ...>")
        with pytest.raises(AssertionError, match="counted"):
            len(moves)


def test_eighteen_builds():
    pairs = [
        f"{low}{suit}+{high}{suit}" for low, high in ("A9", "28", "37", "46") for suit in "CDHS"
    ]
    pairs += ["5C+5D", "5H+5S"]
    state = position(["TD", "TH"], [f"10[{pair}]@1" for pair in pairs])
    moves = legal_moves(state)
    assert len(moves) == 262_144
    assert len({apply(state, moves[at]) for at in range(0, len(moves), 4099)}) == 64


@pytest.mark.parametrize("seed", range(6))
def test_tables_of_many_builds_under_house_rules(seed):
    rng = random.Random(seed)
    state = random_table(HOUSE, rng, loose=14, builds=12)
    moves = legal_moves(state)
    places = rng.sample(range(len(moves)), min(len(moves), 40))
    assert [moves.index(moves[at]) for at in places] == places


@pytest.mark.parametrize("value", [9, 13, 14])
def test_the_checker_splits_large_sets_as_the_naive_generator_does(value):
    card, rng = {9: "9H", 13: "KH", 14: "AH"}[value], random.Random(value)
    rules, verdicts = FINNISH, []
    usable = [c for c in all_but(card, "QH") if c.rank.value < value]
    state = position([card, "QH"], usable, rules)
    while len(verdicts) < 150:
        cards = rng.sample(usable, rng.randint(4, 13))
        numbers = [card.rank.value for card in cards]
        if sum(numbers) % value == 0:
            verdicts.append(naive.numbers_split(numbers, value))
            assert (Capture(card, cards) in legal_moves(state)) == verdicts[-1]
            assert (
                bool(legal_moves(state, including=cards, excluding=state.loose - cards))
                == (verdicts[-1])
            )
    assert set(verdicts) == {True, False}


def test_select_and_the_heaviest_capture_on_a_huge_table():
    state = position(["TD", "KH"], all_but("TD KH"))
    nines = cassino.select(state, "TD", "9C 9D 9H 9S")
    assert nines.addable == CardSet(cassino.DECK[:40]) - "9C 9D 9H 9S TD"
    spent = cassino.select(state, "TD", "AC AD AH 9C 9D 9H 9S")
    assert "AS" in spent.addable
    assert not cassino.select(state, "TD", "KC").addable
    assert len(cassino.heaviest_capture(state, "TD", lambda card: 1).targets) == 39
    assert len(cassino.heaviest_capture(state, "TD", lambda card: -1).targets) == 1


@pytest.mark.parametrize("rules", [CLASSIC, ROYAL, FINNISH])
def test_a_deal_in_which_both_trail_44_times_runs_to_its_end(rules):
    state = cassino.new_game(rules, seed=4)
    for _ in range(44):
        state = apply(state, legal_moves(state, kind=Trail)[0])
    assert len(state.loose) == 48
    state = finish_deal(state)
    while not state.game_over:
        state = finish_deal(cassino.next_deal(state))
    assert len(state.deals[0].log) == 48


def test_the_cache_of_subset_sums_is_bounded():
    with mock.patch.object(listing, "_MAX_REMEMBERED", 5):
        listing._remembered.clear()
        finish_deal(cassino.new_game(seed=1))
        assert 0 < len(listing._remembered) <= 5


def test_a_full_table_beside_a_pile_is_counted_exactly():
    """Each ten on the pile adds a copy of the plain captures, and no other card can be stolen."""
    table = SOUTH_AFRICAN.pack.cards - "TS TH TC"
    plain, stealing = (
        len(legal_moves(position(["TS", ""], table, SOUTH_AFRICAN, piles=["", pile]), kind=Capture))
        for pile in ("", "TH TC")
    )
    assert stealing == 3 * plain > 10**9


def test_past_the_limit_counting_is_refused_but_moves_are_still_had():
    rules = STEALING.replace(values=CardValues.NORDIC)
    state = position(["TD 3C", "KH"], all_but("TD 3C KH 7C 8C"), rules, piles=["", "7C 8C"])
    moves = legal_moves(state)
    for ask in (len, lambda moves: moves[-1], lambda _: cassino.select(state, "TD")):
        with pytest.raises(InvalidPositionError, match="the limit is 300,000,000"):
            ask(moves)
    assert legal_moves(state, kind=Build)
    assert "TD x KC 3D 7C 9C" in moves
    assert play(state, "TD x KC 3D 7C 9C").last_play.stolen == CardSet("7C")
