"""Records of the rules that came with version 3. Never change a saved one: add to them."""

import re

import pytest

import cassino
from cassino import (
    SOUTH_AFRICAN,
    CardSet,
    NotationError,
    parse_rules,
    player_view,
    read_record,
    read_records,
)
from tests.support import play

from .games import VERSION_2
from .old_records import assert_awkward_words_and_no_last_capture, assert_saved_again

VERSION_3 = VERSION_2.with_name("version_3")


def load(name):
    return list(read_records((VERSION_3 / name).read_text(encoding="utf-8")))


def test_five_players_with_carried_points_and_a_named_dealer():
    whole, seen = load("carried.txt")
    rules = parse_rules("finnish, players=5, ties=carry")
    opening = cassino.new_game(rules, seed=4, scores=[1, 0, 2, 0, 0], carried=(1, 2))
    assert next(cassino.replay(whole.state)) == opening
    assert (whole.state.scores, whole.state.dealer) == ((12, 1, 4, 0, 0), 2)
    assert player_view(seen.state, seen.seat) == player_view(whole.state, 3)


def test_a_classic_game_with_one_dealer():
    (record,) = load("named_dealer.txt")
    assert (record.state.deal_number, record.state.dealer, record.state.log[0].seat) == (2, 1, 0)


def test_south_african_games_and_views_of_them():
    dealt, seen, puzzle, half_seen = load("south_african.txt")
    assert next(cassino.replay(dealt.state)) == cassino.new_game(SOUTH_AFRICAN, seed=2)
    assert " ".join(map(str, dealt.state.ordered_piles[1])) == "6H 2H 4D 4C 4H 8S 8D 8H"
    assert player_view(seen.state, 1) == player_view(dealt.state, 1)
    piles = ["TD 4C", "7C 5H AD"]
    opening = cassino.position(
        ["2S 7S", "9C 9D"], "7H", SOUTH_AFRICAN, piles=piles, last_capturer=1
    )
    assert puzzle.state == play(opening, "2S + 5H 7C 7H = 7")
    assert player_view(half_seen.state, 0) == player_view(puzzle.state, 0)


@pytest.mark.parametrize("path", sorted(VERSION_3.glob("*.txt")), ids=lambda path: path.name)
def test_each_can_be_saved_again(path):
    assert_saved_again(load(path.name))


def test_tags_and_puzzles_as_1_2_0_wrote_them():
    assert_awkward_words_and_no_last_capture(load("written_by_1.2.0.txt"))


NOTES = """\
Cassino record 1
Rules: south african
Deal 1
7h
7c x 7
2d
5s
3c + 2 5 = 10
Hands: ? / ?
End
"""


@pytest.mark.parametrize("table", ["", "Table: -", "Table:", "Table: empty", "table none"])
def test_notes_of_a_game_that_starts_with_an_empty_table(table):
    (record,) = read_records(NOTES.replace("Deal 1", f"Deal 1\n{table}"))
    assert str(record.state.builds[0]) == "10[5S+3C+2D]@0"
    assert record.made_up == SOUTH_AFRICAN.pack.cards - "7H 7C 2D 5S 3C"


def test_notes_may_steal():
    state = read_record(NOTES.replace("Hands", "4d\n3h + 10 7 = 10\nHands"))
    assert state.log[-1].stolen == CardSet("7C")


def test_a_bare_rank_means_the_card_that_is_nearest_the_top_of_a_pile():
    state = cassino.position(["3D TS", "4C 8H"], "7C", SOUTH_AFRICAN, piles=["", "TH TC AS"])
    reasons = []
    for text in ("ts x 10", "ts x th"):
        with pytest.raises(cassino.IllegalMoveError) as caught:
            cassino.parse_move(text, state)
        reasons.append(str(caught.value))
    assert reasons[0] == reasons[1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2d", "kd", "6: With pack=FORTY there is no KD."),
        ("? / ?", "JS ? / ?", "9: With pack=FORTY there is no JS."),
        ("7h", "Table: 4C\n7h", "4: A deal starts with 0 table cards, not 1."),
        ("south african\nDeal 1", "pack=forty\nDeal 1\nTable: 4C 4D 4H QS", "4: With pack=FORTY"),
        ("2d", "Dealer: 0\n2d", "6: Seat 1 deals here."),
        ("7h", "Carried: 1 / 0\n7h", "4: A Carried line belongs just before 'Deal 1'"),
        ("african", "african, ties=carry\nCarried: 3", "3: Expected 2 numbers"),
    ],
)
def test_what_is_wrong_is_named(old, new, message):
    with pytest.raises(NotationError, match="^Line " + re.escape(message)):
        read_record(NOTES.replace(old, new))
