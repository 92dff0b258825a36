import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    Build,
    Capture,
    IllegalMoveError,
    NotationError,
    Reason,
    Trail,
    legal_moves,
    parse_move,
    position,
    testing,
)
from tests.support import all_but

STATE = position(["9H 5H 5S TC", "9S 2C 3C KD"], "4C 6D 3D 3H 9[5D+4H]@1")


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (Trail("TH"), ["TH", " 10h\n", "trail 10♥\ufe0f", "Th trails", "\ufeffTH"]),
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


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("9", "9H"),
        ("9H x 5D", "9H x 4H 5D"),
        ("9 x 5", "9H x 4H 5D"),
        ("9 x 4", "9H x 4H 5D"),
        ("9 x 4 5", "9H x 4H 5D"),
        ("10 x 4 6", "TC x 4C 6D"),
        ("t x 3 3 4", "TC x 3D 3H 4C"),
        ("5h + 4 = 9", "5H + 4C = 9"),
    ],
)
def test_a_state_fills_in_builds_and_suits(text, move):
    assert str(parse_move(text, STATE)) == move
    assert str(parse_move(text, cassino.player_view(STATE, 0))) == move


@pytest.mark.parametrize(
    ("text", "state", "message"),
    [
        ("", None, "Cannot read ''"),
        ("9H 4S 5D", None, "Cannot read"),
        ("9H x", None, "Cannot read"),
        ("9H x and", None, "Cannot read"),
        ("9H x 4S 5Z", None, "'5Z' in '9H x 4S 5Z' is not a card"),
        ("9H x 4S 4s", None, "4S is named twice"),
        ("9H x 9H", STATE, "9H is named twice"),
        ("5H + 4C", None, "does not announce a value"),
        ("9H x 4 5D", None, "The 4 in '9H x 4 5D' needs a suit"),
        ("5", STATE, "could be 5H or 5S"),
        ("9 x 6 3", STATE, "could be 9H x 3D 6D or 9H x 3H 6D"),
        ("9H x " + "4S " * 400, None, "too long"),
        ("T x A 2 3 4 5 5", position(["TD", "KH"], all_but("TD KH")), "many moves"),
    ],
)
def test_unreadable_or_ambiguous_text(text, state, message):
    with pytest.raises(NotationError, match=message):
        parse_move(text, state)


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        ("K", Reason.NOT_IN_HAND, "You hold no K"),
        ("9 x 10", Reason.NOT_ON_TABLE, "no 10 on the table"),
        ("9 x 6 6", Reason.NOT_ON_TABLE, "no further 6"),
        ("9 x 6", Reason.DOES_NOT_ADD_UP, "6D cannot"),
        ("9H x 4C", Reason.DOES_NOT_ADD_UP, "4C cannot"),
    ],
)
def test_readable_but_illegal(text, reason, words):
    with pytest.raises(IllegalMoveError, match=words) as refused:
        parse_move(text, STATE)
    assert refused.value.reason is reason


def test_a_bare_rank_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        parse_move("9", cassino.player_view(STATE, 1))


pieces = st.sampled_from("9H 5 10 4C 5D x + = 9 build with on takes , ♥ \t [ ] @ |".split(" "))  # noqa: SIM905


@given(st.lists(pieces | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_gives_a_legal_move_or_one_of_our_errors(text):
    with contextlib.suppress(NotationError, IllegalMoveError):
        assert parse_move(text, STATE) in legal_moves(STATE)
    with contextlib.suppress(NotationError, cassino.InvalidPositionError):
        assert position(["9S", "9D"], text).hands[0] == cassino.CardSet("9S")
