"""`LegalMoves` as a sequence, on tables of every size."""

import random
from collections import Counter
from itertools import islice, product
from unittest import mock

import pytest

import cassino
from cassino import (
    CLASSIC,
    FINNISH,
    ROYAL,
    Build,
    Capture,
    CardSet,
    LegalMoves,
    Trail,
    apply,
    legal_moves,
    position,
)
from cassino._sums import listing
from cassino._sums.counting import Splits
from tests.support import all_but, finish_deal

from . import naive
from .tables import method, random_table
from .test_shuffle import chi_squared

HOUSE = ROYAL.replace(builds_in_sums=True, raise_with_loose=True)
SLICES = [
    slice(None),
    slice(2, 7),
    slice(-3, None),
    slice(None, None, -1),
    slice(9, 2, -3),
    slice(1, -1, 2),
    slice(1, 8, 2),
    slice(5, 5),
    slice(4000, None),
    slice(0, 10**30),
]


def crowded(rules, hand="AS 5H TD"):
    return position([hand, "KH QH"], all_but(hand, "KH QH"), rules)


@pytest.mark.parametrize("name", ["listed", "counted"])
def test_it_behaves_as_a_list_does(name):
    with method(name):
        moves = legal_moves(position(["9H 5H KC", "9S 2C 3C"], "4C 9D AS 8C KD 9[5D+4H]@1"))
    listed = list(moves)
    assert [moves[at] for at in range(-len(listed), len(listed))] == listed * 2
    assert moves[True] == listed[1]
    for bounds in SLICES:
        part, expected = moves[bounds], listed[bounds]
        assert isinstance(part, LegalMoves)
        assert (list(part), len(part), bool(part)) == (expected, len(expected), bool(expected))
        assert list(part[::-2]) == expected[::-2]
        assert [move for move in listed if move in part] == [m for m in listed if m in expected]
        assert [part.index(move) for move in expected] == list(range(len(expected)))
        assert Trail("2D") not in part
    assert (moves.count(listed[0]), moves.count(Trail("2D")), 9 in moves) == (1, 0, False)
    assert moves.index(listed[3], 3, 4) == 3
    for missing in [(listed[3], 4), (listed[3], 0, 3), (Trail("2D"),), ("2D",)]:
        with pytest.raises(ValueError, match="not among"):
            moves.index(*missing)
    for at in (len(listed), -len(listed) - 1):
        with pytest.raises(IndexError):
            moves[at]
    for wrong in ("1", 1.0, slice("a")):
        with pytest.raises(TypeError):
            moves[wrong]
    with pytest.raises(ValueError, match="zero"):
        moves[::0]


def test_in_reads_the_text_of_a_move():
    moves = legal_moves(position(["9H 5H", "9S 2C"], "4C 9D"))
    assert [text in moves for text in ("9H x 9D", "5h+4c=9", "9♥", "9 x 9")] == [True] * 4
    assert (moves.index("9H x 9D"), moves.count("9H x 9D"), "9H x 9D" in moves[:4]) == (4, 1, False)
    for text in (
        "9H x 4C",
        "",
        "hello",
        "9H x 9D 9D",
        "9H" * 999,
        "5H + 4C = 99",
    ):
        assert text not in moves


@pytest.mark.parametrize("name", ["listed", "counted"])
def test_slices_of_slices_are_one_slice(name):
    with method(name):
        moves = legal_moves(position(["9H 5H KC", "9S 2C 3C"], "4C 9D AS 8C KD 9[5D+4H]@1"))
    listed = list(moves)
    for one, other in product(SLICES, repeat=2):
        part, expected = moves[one][other], listed[one][other]
        assert (list(part), part.size, bool(part)) == (expected, len(expected), bool(expected))
        assert part._whole is moves


def test_taking_the_head_off_again_and_again():
    moves = legal_moves(position(["TD", "KH"], all_but("TD KH")))[:1500]
    expected, seen = list(moves), []
    while moves:
        first, moves = moves[0], moves[1:]
        seen.append(first)
    assert seen == expected


def test_nothing_but_len_needs_len():
    """Where `sys.maxsize` is 2**31 - 1, as in a browser, it overflows."""
    moves, rng = legal_moves(crowded(CLASSIC)), random.Random(0)
    last = moves[len(moves) - 1]
    with mock.patch.object(type(moves), "__len__", side_effect=OverflowError):
        assert moves.size > 2**31
        assert moves[-1] == next(reversed(moves)) == moves[1:][-1] == moves[::-1][0] == last
        assert (len(moves[:5]), moves[5:].size) == (5, moves.size - 5)
        assert moves.index(last) == moves.size - 1
        assert moves.choice(rng) in moves


def test_choice_is_uniform():
    moves, rng = legal_moves(position(["9H 5H", "9S 2C"], "4C 9D")), random.Random(0)
    seen = Counter(moves.choice(rng) for _ in range(2000))
    assert set(seen) == set(moves)
    assert chi_squared(seen, len(moves)) < 16
    with pytest.raises(IndexError, match="no legal move"):
        moves[:0].choice(rng)


def test_repr_shows_up_to_five_moves():
    moves = legal_moves(position(["2C 3C 4C 5C 6C 7C", 6]))
    assert repr(moves[:5]) == "<LegalMoves: 2C, 3C, 4C, 5C, 6C>"
    assert repr(moves) == "<LegalMoves: 2C, 3C, 4C, 5C, 6C, ...>"


def test_equal_calls_hash_alike_and_others_apart():
    def answers():
        state = position(["9H 5H", "9S 2C"], "4C")
        return [legal_moves(state), legal_moves(state, card="9H"), legal_moves(state)[:1]]

    assert answers() == answers()
    assert len({hash(moves) for moves in answers() + answers()}) == 3


def test_no_moves():
    state = position(["9H", "9S"])
    for moves in (legal_moves(state, card="2C"), legal_moves(finish_deal(state))):
        assert (len(moves), list(moves), repr(moves)) == (0, [], "<LegalMoves: none>")
        with pytest.raises(IndexError):
            random.Random(0).choice(moves)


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


@pytest.mark.parametrize("name", ["listed", "counted"])
def test_weights_as_a_function_or_a_mapping_with_gaps(name):
    state = position(["9H", "2C"], "AS 8C 4D 4H")
    with method(name):
        for weights in ({"8C": 0.5}, lambda card: card.rank.value == 8):
            assert cassino.heaviest_capture(state, "9H", weights) == Capture("9H", "AS 8C")
        assert cassino.heaviest_capture(state, "9H", {"8C": -0.5}) == Capture("9H", "AS 4D 4H")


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
    with mock.patch.object(listing, "_MOST_REMEMBERED", 5):
        listing._remembered.clear()
        finish_deal(cassino.new_game(seed=1))
        assert 0 < len(listing._remembered) <= 5
