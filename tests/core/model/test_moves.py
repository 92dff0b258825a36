"""Moves as values, and their text where no state is needed to read it."""

import pytest
from hypothesis import given

import cassino
from cassino import (
    Build,
    Capture,
    Card,
    CardSet,
    Move,
    NotationError,
    Trail,
    legal_moves,
    parse_move,
    testing,
)


def test_moves_are_equal_by_kind_card_targets_and_value():
    assert Capture("9h", ["5D", "4S"]) == Capture(Card.parse("9H"), CardSet("4S 5D"))
    moves = [Trail("4D"), Capture("4D", "4H"), Build("4D", "4H", 4), Build("4D", "4H", 8)]
    assert len(set(moves)) == 4
    assert [eval(repr(move)) for move in moves] == moves
    assert all(isinstance(move, Move) for move in moves)
    assert moves[0].targets == CardSet()


def test_moves_match_by_position():
    match Build("5H", "4C", 9):
        case Build(card, targets, value):
            found = str(card), str(targets), value
    assert found == ("5H", "4C", 9)


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (Trail("TH"), ["TH", " 10h\n", "trail 10♥\ufe0f", "Th trails", "\ufeffTH", "ＴＨ."]),
        (
            Capture("9H", "4S 5D"),
            [
                "9H x 4S 5D",
                "9hx5d4s",
                "9♥ × 4♠,5♦",
                "9h takes 4s, 5d",
                "9H captures 4S and 5D",
                "9H\tx\u00a04S + 5D",
                "take 4s 5d with 9h",
                "takes 4s 5d with 9h",
                "9H takes 4S; 5D!",
                "\u202a9\u00adH\u200e x 4\u2063S 5D\u202c",
            ],
        ),
        (
            Build("AH", "9C TD", 10),
            ["AH + 9C TD = 10", "ah+9c10d=10", "build 10 with ah on 9c, 10d", "AH+9C+TD=10"],
        ),
    ],
)
def test_moves_as_people_type_them(move, spellings):
    assert [parse_move(text) for text in spellings] == [move] * len(spellings)


@given(testing.states())
def test_every_move_reads_back(state):
    for move in legal_moves(state)[:30]:
        assert parse_move(str(move)) == parse_move(str(move).lower(), state) == move


def test_words_and_printed_builds_need_no_state():
    assert parse_move("King of clubs takes king of spades") == Capture("KC", "KS")
    assert parse_move("9H x 9[5H+4C|9D]@1") == Capture("9H", "5H 4C 9D")


@pytest.mark.parametrize(
    ("read", "text", "meant"),
    [
        (cassino.Card.parse, "H8", "8H"),
        (cassino.Card.parse, "CX", "TC"),
        (cassino.CardSet, "4C ♦10", "TD"),
        (parse_move, "h8", "8H"),
        (parse_move, "8H x S8", "8S"),
        (parse_move, "H5 + C4 = 9", "5H"),
    ],
)
def test_a_suit_in_front_is_told_so(read, text, meant):
    with pytest.raises(NotationError, match=f"The rank comes first, as in {meant}"):
        read(text)


def test_a_whole_number_of_json_may_have_a_point():
    data = cassino.to_dict(Build("5H", "4C", 9))
    assert repr(cassino.from_dict(data | {"value": 9.0, "version": 1.0})) == "Build('5H', '4C', 9)"
    with pytest.raises(NotationError, match="value: "):
        cassino.from_dict(data | {"value": 9.5})
