"""A bad argument gets its documented error, which names it."""

import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DECK,
    Build,
    InvalidPositionError,
    Trail,
    new_game,
    position,
)
from tests.support import finish_deal

STATE = position(["9H 5H", "9S 2C"], "4C")
VIEW = cassino.player_view(STATE, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: new_game(deck=DECK[1:]), "52 cards, not 51: it lacks AC"),
        (lambda: new_game(deck=[*DECK[1:], "KS"]), "holds KS twice"),
        (lambda: cassino.next_deal(finish_deal(STATE), deck="AS"), "not 1"),
        (lambda: new_game(seed=2**2048), "seed must fit in 2048 bits"),
        (lambda: cassino.player_view(STATE, 2), "seat must be from 0 to 1, not 2"),
        (lambda: CLASSIC.side_of(-1), "seat must be from 0 to 1"),
        (lambda: cassino.score_piles(["AS", "AS"]), "AS is named twice"),
        (lambda: cassino.score_piles(["AS"]), "piles needs 2 entries"),
        (lambda: cassino.score_piles(["", ""], sweeps=[0, -1]), "sweeps must be at least 0"),
        (lambda: cassino.score_piles(["", ""], last_capturer=2), "last_capturer"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(InvalidPositionError, match=message):
        call()


def test_a_value_too_long_to_be_one():
    with pytest.raises(cassino.NotationError, match="value"):
        cassino.legal_moves(STATE, value=10**5000)


@pytest.mark.parametrize("weight", [float("nan"), float("inf"), -(10**400), 1e308])
def test_weights_must_be_finite(weight):
    with pytest.raises(cassino.CassinoError, match="4C must be finite"):
        cassino.heaviest_capture(STATE, "9H", {"4C": weight})


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("move", lambda: cassino.apply(STATE, [Trail("9H")])),
        ("move", lambda: cassino.check_move(STATE, None)),
        ("state", lambda: cassino.legal_moves(cassino.public_view(STATE))),
        ("state", lambda: cassino.apply(VIEW, Trail("9H"))),
        ("state", lambda: cassino.check_move(None, Trail("9H"))),
        ("state", lambda: cassino.legal_moves("state")),
        ("kind", lambda: cassino.legal_moves(STATE, kind="capture")),
        ("a card", lambda: cassino.legal_moves(STATE, card=9)),
        ("value", lambda: cassino.legal_moves(STATE, value="9")),
        ("including", lambda: cassino.legal_moves(STATE, including=4)),
        ("excluding", lambda: cassino.legal_moves(STATE, excluding=4)),
        ("kind", lambda: cassino.select(STATE, "9H").why_not(cassino.Move)),
        ("targets", lambda: cassino.select(STATE, "9H", None)),
        ("weights", lambda: cassino.heaviest_capture(STATE, "9H", 3)),
        ("the weight of 4C", lambda: cassino.heaviest_capture(STATE, "9H", lambda card: "heavy")),
        ("state", lambda: cassino.next_deal(VIEW)),
        ("state", lambda: cassino.score(CLASSIC)),
        ("piles", lambda: cassino.score_piles("AS 2C")),
        ("state", lambda: cassino.player_view(VIEW, 0)),
        ("seat", lambda: cassino.player_view(STATE, True)),
        ("view", lambda: cassino.sample_state(STATE, random.Random(0))),
        ("rng", lambda: cassino.sample_state(VIEW, 7)),
        ("text", lambda: cassino.parse_move(b"9H")),
        ("rank", lambda: cassino.Card(10, "D")),
        ("cards", lambda: cassino.CardSet(b"AS")),
        ("a card", lambda: cassino.CardSet([["AS"]])),
        ("rules", lambda: new_game("classic")),
        ("seed", lambda: new_game(seed="7")),
        ("seed", lambda: new_game(seed=True)),
        ("a deck", lambda: new_game(deck=set(DECK))),
        ("a deck", lambda: new_game(deck=cassino.CardSet(DECK))),
        ("hands", lambda: position("9H 9S")),
        ("the size of a hand", lambda: position(["9H", 1.0])),
        ("table", lambda: position(["9H", "9S"], None)),
        ("a card", lambda: position(["9H", "9S"], [4])),
        ("the stock", lambda: position(["9H", "9S"], stock=set(DECK[:8]))),
        ("value", lambda: Build("5H", "4C", "9")),
        ("value", lambda: Build("5H", "4C", True)),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(name, call):
    with pytest.raises(TypeError, match=f"^{name} (must be|has an order)"):
        call()
