"""Records of version 2, which every later release must open. Never change one: add to them."""

import pytest

import cassino
from cassino import CardSet, player_view, read_records
from tests.support import play

from .games import VERSION_2
from .old_records import assert_awkward_words_and_no_last_capture, assert_saved_again


def load(name):
    return list(read_records((VERSION_2 / name).read_text(encoding="utf-8")))


def test_an_evening_with_tags_and_comments():
    first, second = load("evening.txt")
    assert first.state == play(cassino.new_game(seed=3), "9C x 2C 7C", "8S x 8H")
    assert first.tags == {
        "Players": "Zoë / South",
        "Event": "Cup #3",
        "Table": "4C",
        "Target": "fun",
    }
    assert first.comments == {(1, 1): "Two cards.\nAnd # no spade", (1, 2): ""}
    rules = cassino.DANISH.replace(finish=cassino.Finish.AT_ONCE)
    opening = cassino.new_game(rules, seed=5, dealer=0, scores=[19, 18])
    assert (next(cassino.replay(second.state)), second.tags) == (opening, {"Result": "draw"})
    assert (second.state.winner, second.state.hands[1]) == (1, CardSet("3H 8S"))


def test_a_composed_game_and_a_view_of_it():
    opening = cassino.position(
        ["9H 5H", "9S 2C"],
        "4C 9[5D+4H|9D]@1",
        to_move=1,
        dealer=1,
        stock="TH JC 6S TS 5C 8D 2H 4S",
        piles=["AS 2S", "KD KH"],
        sweeps=[1, 0],
        last_capturer=0,
        scores=[3, 8],
    )
    (whole,), (seen,) = load("composed.txt"), load("composed_view.txt")
    assert whole.state == play(opening, "9S x 5D 4H 9D")
    assert player_view(seen.state, seen.seat) == player_view(whole.state, 0)


def test_a_half_known_position():
    (record,) = load("half_known.txt")
    state = cassino.position(["9H 5H", 2], "4C 9D", stock=8, rest_unseen=True)
    assert player_view(record.state, record.seat) == player_view(state, 0)


def test_a_view_of_a_game_with_draw():
    (record,) = load("view.txt")
    view = player_view(record.state, record.seat)
    assert (view.seat, view.hand, view.loose) == (1, CardSet("4H 5S 8S JC"), CardSet("JH KD KS"))
    assert (view.deal_number, view.scores, view.stock_size) == (2, (3, 6), 35)


@pytest.mark.parametrize("path", sorted(VERSION_2.glob("*.txt")), ids=lambda path: path.name)
def test_each_can_be_saved_again(path):
    assert_saved_again(load(path.name))


def test_tags_and_puzzles_as_1_1_0_wrote_them():
    assert_awkward_words_and_no_last_capture(load("written_by_1.1.0.txt"))
