"""`LegalMoves` as a sequence, on tables of every size."""

import random
from collections import Counter
from itertools import product
from unittest import mock

import pytest

import cassino
from cassino import (
    CLASSIC,
    LegalMoves,
    Trail,
    legal_moves,
    position,
)
from tests.core.tables import chi_squared, crowded, method
from tests.support import all_but, finish_deal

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


@pytest.mark.parametrize("table", ["4C 5D 9S", cassino.DECK[:14]])
def test_up_to_lists_all_moves_or_none(table):
    moves = cassino.legal_moves(cassino.position(["9H", "KC"], table))
    for some in (moves, moves[1:], moves[::-1]):
        assert some.up_to(len(some)) == some.up_to(10**30) == tuple(some)
        assert some.up_to(len(some) - 1) is None
    assert moves[:0].up_to(0) == ()
    with pytest.raises(cassino.CassinoError, match="n must be at least 0"):
        moves.up_to(-1)


def test_up_to_never_raises_past_the_limit_on_steals():
    rules, piles = cassino.ROYAL.replace(stealing=True), ["", "2C 3C 4C 5C"]
    rest = cassino.CardSet(cassino.DECK) - "AS KS AH KH" - piles[1]
    moves = cassino.legal_moves(cassino.position(["AS KS", "AH KH"], rest, rules, piles=piles))
    assert moves.up_to(5) is moves.up_to(10**30) is None
    with pytest.raises(cassino.TooManyMovesError) as caught:
        len(moves)
    assert isinstance(caught.value, cassino.InvalidPositionError)
