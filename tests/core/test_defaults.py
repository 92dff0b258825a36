"""A call without its optional arguments gives the right result, or says what it needs."""

import re

import pytest

import cassino
from cassino import (
    FINNISH,
    PARTNERSHIP,
    SWEDISH,
    CardSet,
    InvalidPositionError,
    NotationError,
    Tally,
    apply,
    legal_moves,
    player_view,
    position,
    score_piles,
    settle,
)
from tests.support import play

PILES = [Tally(28, 8, "AS AH TD 2S"), Tally(24, 5, "AC AD")]


def test_a_view_cannot_tell_a_hand_that_was_drawn_by_chance():
    assert len(player_view(position(["9H 5H", 2], "4C"), 0).unseen) == 49
    assert len(player_view(position(["9H", "2C"], "4C", stock=8), 0).unseen) == 50
    assert len(player_view(position(["9H 5H", 2], "4C", rest_unseen=False), 0).unseen) == 2
    assert player_view(position(["9H", "2C"], "4C", stock=0), 0).unseen == CardSet("2C")


def test_the_only_side_with_a_pile_captured_last():
    end = play(position(["9H", "KS"], "AS TD", piles=["", "4C 5C"]), "9H", "KS")
    assert end.piles[1] == CardSet("4C 5C AS TD 9H KS")
    assert position([1] * 4, "", PARTNERSHIP, piles=["", "4C 5C"]).last_capturer == 1
    assert position(["9H", "KS"], "AS TD").last_capturer is None


def test_several_piles_need_the_last_capturer():
    with pytest.raises(InvalidPositionError, match="give last_capturer"):
        position(["9H", "KS"], "AS TD", piles=["2C 3C", "4C 5C"], scores=[18, 18])


def test_settling_needs_the_last_capturer_where_that_scores():
    with pytest.raises(InvalidPositionError, match="give last_capturer"):
        settle(PILES, SWEDISH, scores=[0, 13])
    assert settle(PILES, SWEDISH, scores=[0, 13], last_capturer=1).winner == 1
    assert settle(["", ""], SWEDISH).scores == (0, 0)
    with pytest.raises(InvalidPositionError, match="Side 1 has no cards"):
        settle([cassino.DECK, ""], SWEDISH, last_capturer=1)


def test_a_sweep_takes_two_cards():
    assert settle(PILES, sweeps=[14, 12]).scorecards[1].sweeps == 12
    for piles, sweeps in ((["", ""], [25, 0]), (PILES, [0, 13])):
        with pytest.raises(InvalidPositionError, match="each takes at least two"):
            settle(piles, sweeps=sweeps)
    robbed = cassino.Rules(stealing=True)
    assert settle([cassino.DECK, ""], robbed, sweeps=[0, 1]).scorecards[1].sweeps == 1


@pytest.mark.parametrize(
    ("piles", "words"),
    [
        ([Tally(46, 7), Tally(46, 7)], "92 cards, but the pack has 52"),
        ([Tally(10, 7), Tally(10, 7)], "14 spades, but the pack has 13"),
        ([Tally(20, 0), Tally(20, 0)], "40 cards that are no spades"),
    ],
)
def test_piles_cannot_hold_more_than_the_pack(piles, words):
    with pytest.raises(InvalidPositionError, match=words):
        score_piles(piles)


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


def test_replacing_one_point_keeps_the_others():
    assert FINNISH.replace(sweep=2).scoring == FINNISH.scoring.replace(sweep=2) != FINNISH.scoring
    both = FINNISH.replace(scoring=SWEDISH.scoring, sweep=2, target=5)
    assert (both.scoring, both.target) == (SWEDISH.scoring.replace(sweep=2), 5)
    with pytest.raises(TypeError, match=r"sweeps is no field.*Did you mean sweep\?"):
        FINNISH.replace(sweeps=2)
