"""Records that start from a composed position."""

import pytest

import cassino
from cassino import CardSet, NotationError, player_view, read_record, write_record


def puzzle(lines):
    return cassino.read_record(f"Cassino record 4\nDeal 1 composed\n{lines}\nEnd")


def test_a_puzzle_needs_only_the_table_and_the_hands():
    state = puzzle("Table: 4c, 9[5d+4h]@1\nHands: 9h 5h / 9s 2c")
    assert state == cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1")


def test_a_half_known_puzzle_is_not_taken_for_a_whole_one():
    state = puzzle("Table: 4C 9D\nHands: 9H 5H / ?\nSizes: 2 / 2")
    assert (state.hands[0], len(player_view(state, 0).unseen)) == (CardSet("5H 9H"), 48)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Hands: 9H / ?", "2: Name every card of every hand"),
        ("Hands: 9H / 2C\nPiles: 3C / 4C", "4: Several sides have piles, so say who captured"),
        ("Hands: 9H / ?\nSizes: 1 / 1\nStock: 2C\n9H", "2: Name every card of every hand"),
        ("Hands: 9H / 2C\nSizes: 2 / 2", "4: These are not the sizes"),
        ("Hands: 9H / 9H", "2: 9H is named twice"),
        ("Hands: 9H / 2C\nTable: 9[5D+4H]", "4: Cannot read a build"),
        ("Hands: 9H / 2C\nPiles: 3C ? / -", "4: Name every card of each pile"),
        ("Hands: 9H / 2C\nSweeps: 1", "4: Expected 2 numbers"),
        ("Hands: 9H / 2C\nTo move: 2", "4: Expected a seat from 0 to 1"),
        ("Hands: 9H / 2C\nRest: 3C", "4: The cards left over are AC"),
        ("Hands: 9H / ?\nSizes: 1 / 1\nRest: 9H", "5: 9H cannot be both in play and out"),
        ("Hands: 9H / ?\nSizes: 1 / 1\nRest: 3C", "5: 50 cards are left over, not 1"),
        ("Hands: 9H / 2C\nStock: 0\nStock: 8", "5: Only one Stock line"),
        ("Hands: 9H / 2C\n9H\nPiles: 3C / -", "5: A Piles line belongs between"),
        ("Hands: 9H / 2C\nDeck: 9H", "4: A Deck line belongs before the first play of a deal that"),
    ],
)
def test_a_faulty_puzzle_is_refused(lines, cause):
    with pytest.raises(NotationError, match=f"^Line {cause}"):
        puzzle(lines)


@pytest.mark.parametrize(
    ("lines", "capturer"),
    [
        ("Piles: - / 4C", 1),
        ("Piles: - / 4C\nLast capture: nobody", None),
        ("Piles: 3C / 4C\nLast capture: nobody", None),
        ("Piles: 3C / 4C\nLast capture: seat 1", 1),
    ],
)
def test_who_captured_last_in_a_puzzle(lines, capturer):
    state = puzzle(f"Hands: 9H / 2C\n{lines}")
    assert state.last_capturer == cassino.read_record(write_record(state)).last_capturer == capturer


def test_punctuation_in_a_puzzle():
    text = (
        "Cassino record 4\nDeal 1 composed\nTable: 4C - 9D & 2H and 9[5D+4H]@1\nHands: 9H / 9S\nEnd"
    )
    assert read_record(text) == cassino.position(["9H", "9S"], "4C 9D 2H 9[5D+4H]@1")
