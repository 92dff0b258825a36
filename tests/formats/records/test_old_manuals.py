"""A typed record means what the release that wrote its version took it to mean."""

import re
from pathlib import Path

import pytest

import cassino
from cassino import Bonus, NotationError, read_record, read_records

from .notes import GAME, PLAIN, of_version, same


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("line", ["To move: seat 1", "Stock: 8", "Target: 11", "Table: 3", "KH: 2"])
def test_a_tag_may_have_the_name_of_a_keyword_or_a_field(line, version):
    for text in (f"{line}\n{PLAIN}", PLAIN.replace("classic", f"classic,\n{line}")):
        (record,) = read_records(of_version(version, text))
        assert (record.state, record.tags) == (GAME, dict([line.split(": ")]))


def test_a_title_may_name_the_preset_that_is_played():
    text = of_version(4, PLAIN.replace("Rules: classic", "Royal Cassino\nRules: royal, target=11"))
    assert read_record(text).rules == cassino.ROYAL.replace(target=11)


@pytest.mark.parametrize(
    "shape",
    [
        "7 {}",
        "12. {}",
        "(3) {}",
        "K) {}",
        "Turn 4: {}",
        "- 1. {}",
        "Round 1: 1. {}",
        "♠ {} ♠",
        "~ {} ~",
    ],
)
def test_any_line_may_have_labels_and_marks(shape):
    assert same("\n".join(map(shape.format, of_version(2).splitlines())))


@pytest.mark.parametrize(("old", "new"), [("Deal 1", "Deal one:"), ("KD", "Round 5\n#1 fan\nKD")])
def test_headings_are_not_checked(old, new):
    assert same(of_version(3, PLAIN.replace(old, new)))


@pytest.mark.parametrize("line", ["(1. KD x KS)", "[KD x KS]", "~~KD x KS~~", "// KD x KS", "JD:"])
def test_a_play_that_is_set_aside_is_not_made(line):
    with pytest.raises(NotationError, match=r"^Line 6: Cannot read"):
        read_record(of_version(3, PLAIN.replace("KD x KS", line)))


def test_a_play_after_a_number_sign_had_two_readings():
    text = PLAIN.replace("KD", "#2 KD")
    assert same(of_version(4, text))
    for version in (1, 2, 3):
        with pytest.raises(NotationError, match=r"^Line 6: .* is a remark to .* and a play to"):
            read_record(of_version(version, text))


def test_numbers_may_skip_where_a_deck_shows_whose_play_it_is():
    state = cassino.apply(cassino.apply(cassino.new_game(seed=3), "9C"), "8S")
    text = cassino.write_record(state).replace("Seat 0:", "10.").replace("Seat 1:", "20.")
    assert read_record(of_version(1, text)) == state
    with pytest.raises(NotationError, match="Is a play missing"):
        read_record(text)


@pytest.mark.parametrize(
    ("version", "scores"), [(2, (6, 0)), (3, (6, 0)), (4, (7, 0)), (5, (7, 0))]
)
def test_who_captured_last_if_a_puzzle_does_not_say(version, scores):
    deal = "Deal 1 composed\nTable: AC\nHands: 9H / 3C\nPiles: AS 2S / -\n9H\n3C\nEnd"
    assert read_record(f"Cassino record {version}\nRules: classic\n{deal}").scores == scores


def test_the_count_of_plays_has_no_say_in_what_a_record_means():
    saved = Path(__file__).parents[1] / "version_3" / "written_by_1.2.0.txt"
    text = saved.read_text(encoding="utf-8")
    assert [*read_records(re.sub("(?m)^End: .*", "End", text))] == [*read_records(text)]


def test_bonuses_of_version_4():
    text = of_version(4, PLAIN.replace("classic", "TD=3, most 7S=2, all 8s=1"))
    bonuses = [Bonus("TD", 3), Bonus("7S", 2, most=True), Bonus("8S", 1)]
    assert read_record(text).rules == cassino.CLASSIC.replace(bonuses=bonuses)


def test_curled_quotes_in_a_tag_or_a_comment_are_its_own():
    text = PLAIN.replace("Rules", "Event: “Cup”\nRules").replace("KD", "Comment: “Hm”\nKD")
    (record,) = read_records(of_version(4, text))
    assert (record.tags, record.comments) == ({"Event": "“Cup”"}, {(1, 1): "“Hm”"})
