"""Reading a typed move, with a state to fill in what it leaves out."""

import contextlib
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    FINNISH,
    Build,
    CardSet,
    IllegalMoveError,
    NotationError,
    Reason,
    apply,
    legal_moves,
    parse_move,
    position,
)
from tests.support import all_but

STATE = position(["9H 5H 5S TC", "9S 2C 3C KD"], "4C 6D 3D 3H 9[5D+4H]@1")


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
        *((text, "9H x 4H 5D") for text in ("9h x 9", "9h x 9[5D+4H]@1", "9h x 9[4h + 5d]")),
        *((text, "9H x 4H 5D") for text in ("nine takes the build of nine", "9 x 9 build")),
        ("9 x 9 6 3h", "9H x 3H 4H 5D 6D"),
        *((text, "5H + 4C = 9") for text in ("5h+4", "play five of hearts on the four", "5h+4=")),
        ("five of spades plus four makes nine", "5S + 4C = 9"),
        ("5h + 4c + 9 = 9", "5H + 4C 4H 5D = 9"),
        ("play tc", "TC"),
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
        ("5+4", STATE, "could be 5H . 4C = 9 or 5S . 4C = 9. Give the suits"),
        ("5h+5", position(["5H 5S TC", 3], "5C"), "= 5 or .* = 10. Give the value"),
        ("9 x 9", position(["9H", "9S"], "9[5D+4H]@1 9[6D+3H]@1"), "Name a card of the build"),
        ("9H x 12", None, "Name the cards of the build of 12"),
        ("king takes kings", STATE, "'KINGS' in"),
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
        ("9 x build of 6", Reason.NOT_ON_TABLE, "no build of 6 on"),
        ("9 x 9 9", Reason.NOT_ON_TABLE, "no further 9"),
        ("9 x 9[6D+3D]@1", Reason.NOT_ON_TABLE, "build of 9 has other cards, or another owner"),
        ("9 x 9[5D+4H]@0", Reason.NOT_ON_TABLE, "build of 9 has other cards, or another owner"),
        ("5h + 3d", Reason.NO_CARD_FOR_BUILD, "To build 8"),
        ("5h + 6d", Reason.DOES_NOT_ADD_UP, "makes no build"),
        ("9 x 6", Reason.DOES_NOT_ADD_UP, "9H cannot take 6D"),
        ("9H x 4C", Reason.DOES_NOT_ADD_UP, "9H cannot take 4C"),
    ],
)
def test_readable_but_illegal(text, reason, words):
    with pytest.raises(IllegalMoveError, match=words) as refused:
        parse_move(text, STATE)
    assert refused.value.reason is reason


@pytest.mark.parametrize(
    ("text", "move"),
    [("5h+7d=Q", Build("5H", "7D", 12)), ("build a with 7h on 7d", Build("7H", "7D", 14))],
)
def test_a_value_may_be_the_rank_that_captures_it(text, move):
    state = position(["5H 7H QS AS", 4], "7D", cassino.ROYAL)
    assert parse_move(text) == parse_move(text, state) == move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("9 x 9", "9H x 9D"),
        ("9 x 9 9", "9H x 3H 6D 9D"),
        ("9 x build 9", "9H x 3H 6D"),
        *((text, "QS x 5D 7C") for text in ("q x 12", "queen takes queen", "q takes twelve")),
        ("3 + 9", "3C + 9D = 12"),
        ("3 + 9[6D+3H]@1", "3C + 3H 6D = 12"),
    ],
)
def test_a_number_is_a_card_before_it_is_a_build(text, move):
    state = position(["9H 3C QS", "9S QD 2C"], "9D 9[6D+3H]@1 12[7C+5D]@1", cassino.ROYAL)
    assert str(parse_move(text, state)) == move


def stealing(table, pile):
    return position(
        ["7S 7D 2S", "9C 9D 9H"], table, cassino.SOUTH_AFRICAN, piles=["4C", pile], last_capturer=1
    )


@pytest.mark.parametrize(
    ("text", "table", "pile", "move"),
    [
        ("7s x 7 7", "7H", "7C 5H", "7S x 7C 7H"),
        ("7s x 7", "7H", "7C 5H", "7S x 7H"),
        ("2 + 5 7 7", "7H", "7C 5H", "2S + 5H 7C 7H = 7"),
        ("7s x 7 7", "7[4H+3H]@0", "7C 7H", "7S x 3H 4H 7C"),
        ("7s x 7 5 2", "7H 5C 2C", "AC 5H", "7S x 2C 5C 7H"),
    ],
)
def test_a_rank_may_be_a_pile_card(text, table, pile, move):
    state = stealing(table, pile)
    assert str(parse_move(text, state)) == move
    assert str(cassino.advance(cassino.player_view(state, 0), text).last_play.move) == move


@pytest.mark.parametrize(
    ("text", "table", "pile"),
    [("7s x 7 5 2", "7H 5C 2C", "5H"), ("7s x 7 7", "7H 7[4H+3H]@0", "7C")],
)
def test_a_pile_card_is_not_guessed(text, table, pile):
    with pytest.raises(NotationError, match="could be"):
        parse_move(text, stealing(table, pile))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("7s x 7 5 2", Reason.COVERED), ("7s x 7 4 3", Reason.OWN_PILE), ("7s x a 6", Reason.NO_BASE)],
)
def test_a_rank_that_is_out_of_reach_is_told_why(text, reason):
    with pytest.raises(IllegalMoveError) as refused:
        parse_move(text, stealing("7H 2C 3C 6C", "AC 5H"))
    assert refused.value.reason is reason


def test_an_ace_is_the_value_that_fits():
    assert parse_move("ah+ad=a", position(["AH AS", 2], "AD", cassino.CLASSIC)).value == 1
    with pytest.raises(NotationError, match="could be 1 or 14"):
        parse_move("ah+ad=a")


@pytest.mark.parametrize(
    ("text", "state", "candidates"),
    [
        ("5", STATE, "5H 5S"),
        ("9 x 6 3", STATE, "3D 3H"),
        ("9H x 4", None, "4C 4D 4H 4S"),
        ("pass", STATE, ""),
    ],
)
def test_the_error_has_the_cards_that_a_rank_could_mean(text, state, candidates):
    with pytest.raises(NotationError) as caught:
        parse_move(text, state)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.candidates, error.line) == (cassino.CardSet(candidates), None)


def test_a_bare_rank_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        parse_move("9", cassino.player_view(STATE, 1))


@pytest.mark.parametrize(
    "text", ["9 x 9", "9h takes 4c 5", "5+4", "5", "9 x 5", "5 + 4 = 8", "K", "9 x", "", "9H x 4 4"]
)
@pytest.mark.parametrize("hand", ["9H 5H", "9H 9C 5H"])
def test_text_is_legal_exactly_if_it_can_be_played(hand, text):
    state = position([hand, len(hand.split())], "4C 9D 5S", seed=1)
    moves = legal_moves(state)
    try:
        move = cassino.parse_move(text, state)
    except cassino.CassinoError as error:
        assert text not in moves
        for call in (apply, cassino.check_move, cassino.groups):
            with pytest.raises(type(error), match=re.escape(str(error))):
                call(state, text)
    else:
        assert (moves.index(text), apply(state, text)) == (moves.index(move), apply(state, move))
        assert text in legal_moves(state, card=move.card)
        assert text not in legal_moves(state, card="2C")


@pytest.mark.parametrize("text", ["QH x 8C ja 4D", "QH x 84", "QH x 8C4", "QH x 8C at 4D"])
def test_cards_are_run_together_only_with_their_suits(text):
    state = position(["QH", "2C"], "8C 4D JS AD TC 2H", FINNISH)
    assert cassino.parse_move("qhx8c4d10c2h", state).targets == CardSet("8C 4D TC 2H")
    with pytest.raises(NotationError, match="is not a card"):
        cassino.parse_move(text, state)


WORDS = ["9H", "5", "10", "4C", "5D", "9", "12", "nine", "build", "with", "on", "takes"]
pieces = st.sampled_from([*WORDS, *"x+=,♥\t []@|", "9["]) | st.text(max_size=2)


@st.composite
def retyped(draw, text):
    """The text with one word dropped, repeated, shortened, respelt, replaced or added to."""
    words = text.split()
    at = draw(st.integers(0, len(words) - 1))
    word, piece = words[at], draw(pieces)
    changes = [word[:-1], word.lower(), f"{word},", f"{word} {word}", "", piece, word + piece]
    words[at] = draw(st.sampled_from([change for change in changes if change != word]))
    return " ".join(words)


@given(st.sampled_from(list(legal_moves(STATE))).map(str).flatmap(retyped))
def test_a_retyped_move_is_legal_or_gets_one_of_our_errors(text):
    with contextlib.suppress(NotationError, IllegalMoveError):
        assert parse_move(text, STATE) in legal_moves(STATE)


@given(retyped("4C 6D 3D KH 9[5D+4H]@1 9[7C+2C|9C]@0"))
def test_a_retyped_table_reads_back_or_gets_one_of_our_errors(text):
    with contextlib.suppress(NotationError, cassino.InvalidPositionError):
        state = position(["9S", "9D"], text)
        assert position(["9S", "9D"], " ".join(map(str, [*state.loose, *state.builds]))) == state


@pytest.mark.parametrize(
    ("text", "words", "cards"),
    [
        ("9 x 2c 2", "There is no further 2 on", "2D 2H 2S"),
        ("9 x 2 2", "There is no further 2 on", "2D 2H 2S"),
        ("9 x 3", "There is no 3 on", "3C 3D 3H 3S"),
        ("9 x build of 9", "There is no build of 9 on", ""),
    ],
)
def test_a_missing_target_is_told_apart_from_those_that_are_there(text, words, cards):
    with pytest.raises(cassino.IllegalMoveError, match=words) as caught:
        cassino.apply(cassino.new_game(seed=3), text)
    assert caught.value.cards == cassino.CardSet(cards)


def test_an_unclear_text_offers_every_legal_move_that_it_could_mean():
    state = cassino.position(["9H 9D", "2C 3C"], "9C 9S")
    with pytest.raises(cassino.NotationError) as caught:
        cassino.apply(state, "9 x 9")
    error = pickle.loads(pickle.dumps(caught.value))
    assert sorted(map(str, error.moves)) == ["9D x 9C", "9D x 9S", "9H x 9C", "9H x 9S"]
    with pytest.raises(cassino.NotationError) as caught:
        cassino.apply(state, "pass")
    assert caught.value.moves == ()


def test_a_space_before_a_suit_symbol_does_not_matter():
    assert cassino.parse_move("9 ♥ x 4 ♠ 5 ♦") == cassino.Capture("9H", "4S 5D")
    assert cassino.CardSet("10 ♦, a ♠") == cassino.CardSet("TD AS")
