"""Titles, tags and rules above the deals, and text outside a record. No prose is judged."""

import re

import pytest

import cassino
from cassino import NotationError, parse_rules, read_record, read_records

from .notes import GAME, NAMED, PLAIN, of_version, same

PROSE = [
    *("Royal Oak, Friday", "A draw at last", "AS vs JD", "Hi, was my 5H build a mistake?"),
    *("PS I should have kept the 9H.", "First to 11 wins", "Three players", "Bob deals first"),
    *("*** Cassino at the Red Lion, 19:30 to 22:00 ***", "a.txt", "{Club night}", "7", "Cassino"),
    *("End of the season", "Table 3", "Game 1", "2026-05-03", "Кассино в пятницу", "Jack"),
    *("Flat 4C, 12 High St", "Deal me in next Friday at 7:30", "Rest well, see you at 8"),
    *("Ace of spades", "Hands up", "Better: 9H x 4S", "Site: Room 4C", "Variant: royal", "```text"),
    *("Score sheet", "Rules of the house", "View from the bridge", "Seed money", "Table for two"),
    *("Dealer's choice", "Deal or no deal"),
]
ONLY_OUTSIDE = [
    *("Royal Cassino", "draw", "target=11", "The End"),
    *("Deal 2 was the best", "Score: we lost", "Table: kitchen", "Target: 11", "Players: many"),
    *("## Deal 1", "Date: Mon\nDate: Tue"),
]


def tags(lines):
    (record,) = read_records(PLAIN.replace("Deal 1", f"{lines}\nDeal 1"))
    assert record.state == GAME
    return record.tags


def refused(text, line, cause):
    with pytest.raises(NotationError, match=f"^Line {line}: .*{re.escape(cause)}"):
        read_record(text)


@pytest.mark.parametrize("line", PROSE + ONLY_OUTSIDE)
def test_text_outside_a_record_changes_nothing(line):
    for text in (NAMED, of_version(3), of_version(4, PLAIN.replace("Rules: classic", ""))):
        records = [*read_records(f"{line}\n{text}{line}\n{text}-- \n{line}")]
        assert [record.state for record in records] == [GAME, GAME]
        assert [*read_records(cassino.write_record(records[1]))] == records[1:]


@pytest.mark.parametrize("line", PROSE)
def test_a_title_may_stand_above_the_deals(line):
    assert same(PLAIN.replace("Rules", f"{line}\nRules"))


@pytest.mark.parametrize("version", [1, 4, 5])
def test_a_heading_in_markdown_is_a_remark_if_the_record_has_its_line_too(version):
    text = of_version(version).replace("Rules", "## Deal 1\nRules")
    assert same(text.replace("KD x", "## The end\nKD x"))


def test_a_slip_in_a_continued_rules_line_does_not_make_it_a_tag():
    refused(PLAIN.replace("classic", "classic,\nall sevens=2, traget: 11"), 2, "mean target?")


def test_a_setting_without_its_colon_is_never_taken_for_a_title():
    state = read_record(NAMED.replace("Rules: classic", "Rules royal\nDealer North\nScore 7 to 4"))
    assert (state.rules, state.dealer, state.scores) == (cassino.ROYAL, 0, (7, 4))
    for line in ("Dealer is North", "Dealer seat one", "Score North 7 South 4", "Seed x1", "Seed"):
        refused(NAMED.replace("Deal 1", f"{line}\nDeal 1"), 5, "")


def test_no_number_of_lines_above_a_record_is_too_many():
    (record,) = read_records("".join(f"Note {n}: x\n" for n in range(1500)) + NAMED)
    assert (record.tags["Date"], len(record.tags)) == ("3 May", 1000)


@pytest.mark.parametrize(
    "line",
    [
        *("5H + 4C = 9", "1. 5h+4c=9", "North: 7H", "North trails 7H", "9 x 4 5", "AH", "5H + 4C"),
        *("Seat 1: KD x KS (sweep)", "Deal 2", "Score: 5-6", "Rules: royal", "Seed 7", "Stock: 8"),
        *("Table: 4C 9D KS 2H", "Hands: ? / ?", "Dealer: North", "To move: seat 1"),
    ],
)
def test_a_line_of_a_game_outside_it_is_damage(line):
    refused(f"{line}\n{NAMED}", 1, "is out of place")
    refused(f"{NAMED}{line}", 11, "no line of the game comes after its 'End'")


def test_a_tag_above_a_record_is_its_tag_unless_it_has_its_own():
    first, second = read_records(f"Event: Cup\n{PLAIN}Site: Club\nDate: Monday\n{NAMED}")
    assert (first.tags, second.tags["Site"], second.tags["Date"]) == (
        {"Event": "Cup"},
        "Club",
        "3 May",
    )


def test_only_version_5_needs_a_rules_line():
    bare = PLAIN.replace("Rules: classic\n", "")
    refused(bare, 1, "Add a Rules line")
    for version in (1, 2, 3, 4):
        assert same(f"Friday night\n{of_version(version, bare)}")
        refused(f"Rules: royl\n{of_version(version, bare)}", 1, "A Rules line belongs between")


@pytest.mark.parametrize("version", [3, 4, 5])
@pytest.mark.parametrize(
    "rules",
    [
        "classic, KH=2,\nmost diamonds=1",
        "classic,\n  sweeps_cancel=yes,\n\n  table size=4, last capture=1",
        "classic,  # ours\n- all sevens=2,",
    ],
)
def test_the_rules_go_on_after_a_comma(rules, version):
    state = read_record(of_version(version, PLAIN.replace("classic", f"{rules}\nSeed: 1")))
    assert state.rules == parse_rules(re.sub("# ours|- ", "", rules)) != cassino.CLASSIC


def test_what_follows_a_comma_is_a_tag_or_else_must_be_a_rule():
    assert same(PLAIN.replace("classic", "classic,\nEvent: a=b"))
    refused(PLAIN.replace("classic", "classic,\ntargte=11"), 2, "Did you mean target?")


@pytest.mark.parametrize(
    "line",
    [
        *("all sevens=2", "all 10's=2", "TD=3", "royal", "Royal Cassino", "Cassino - Royal"),
        *("target=11", "target=eleven", "partnerships=yes", "- most diamonds=1", "sweeps_until=9"),
        *("Target: 11", "Must capture: all", "Ace: low", "KH: 2", "Scoring: classic", "End: late"),
    ],
)
def test_a_rule_outside_the_rules_line_is_refused(line):
    for text in (PLAIN, of_version(4)):
        refused(text.replace("Deal 1", f"{line}\nDeal 1"), 3, "Rules belong in the Rules line")


@pytest.mark.parametrize(
    "line",
    [
        *("To move: seat 1", "Stock: 8", "Sizes: 2 / 2", "Rest: unseen", "to move 1", "Table: 3"),
        *("Last capture: North", "Sweeps: 1 / 0", "Piles: - / -", "Hands: ? / ?", "Comment: Hm"),
    ],
)
def test_a_line_of_a_deal_above_the_deal_is_told_where_it_belongs(line):
    for text in (PLAIN, of_version(4)):
        refused(text.replace("Deal 1", f"{line}\nDeal 1"), 3, "line belongs ")


@pytest.mark.parametrize("line", ["5H + 4C = 9", "1. 5h+4c=9", "North: 7H", "Seat 0: 7H"])
def test_a_play_above_the_deal_is_refused(line):
    refused(NAMED.replace("Deal 1", f"{line}\nDeal 1"), 5, "deals and plays below it")


def test_the_players_tag_sets_no_rule():
    refused(PLAIN.replace("Rules", "Players: 3\nRules"), 2, "The number of seats is a rule")


@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Rules: classic", "## Rules: royal", 2, "a # starts a remark"),
        ("Rules", "## Rules: royal\nRules", 2, "a # starts a remark"),
        ("Deal 1", "## Deal 1", 3, "a # starts a remark"),
        ("Deal 1", "## Deal one:", 3, "a # starts a remark"),
        ("End", "### End", 8, "a # starts a remark"),
        ("Deal 1", "Deal one:", 3, "Expected 'Deal 1'"),
        ("Deal 1", "Deal uno", 3, "has no line 'Deal 1'"),
        ("Deal 1", "# Deal 1", 4, "has no line 'Deal 1'"),
    ],
)
def test_a_line_that_would_be_lost_is_named(old, new, line, cause, version):
    refused(of_version(version, PLAIN.replace(old, new)), line, cause)


def test_other_headings_and_remarks_are_passed_over():
    assert same(PLAIN.replace("Deal 1", "## Rules of the house\n# Rules: royal\n## Deal 1\nDeal 1"))


def test_version_5_reads_bonuses_as_parse_rules_does():
    refused(PLAIN.replace("classic", "classic, TD=3"), 2, "big_cassino=3")
    rules = "**all 7s**=2,\nall 10's=3"
    assert read_record(PLAIN.replace("classic", rules)).rules == parse_rules(
        "all sevens=2, all tens=3"
    )


def test_tags_as_they_are_typed():
    assert tags("Date: 3 May\nPlayers: North / South") == {
        "Date": "3 May",
        "Players": "North / South",
    }
    assert tags("- **Start:** 19:30\u200e # late\nRound: 3\nEnd time : 11 pm") == {
        "Start": "19:30",
        "Round": "3",
        "End time": "11 pm",
    }
    assert tags("**Date: 3 May**\n== Site: Club ==\n- Players: A / B") == {
        "Date": "3 May",
        "Site": "Club",
        "Players": "A / B",
    }
    assert tags('Winner: North, with 22 points\n- "Target": 11\nSite: Room 4C') == {
        "Winner": "North, with 22 points",
        "Target": "11",
        "Site": "Room 4C",
    }
    for names in ("North/South", "North, South", "North vs. South", "North and South"):
        assert tags(f"PLAYERS: {names}") == {"Players": "North / South"}
    assert next(read_records(f"Event: Cup\n{PLAIN}")).tags == {"Event": "Cup"}


def test_a_tag_may_have_any_name_in_quotes():
    assert tags('"Target": 11\n"Seed": "7"\nSite: Royal Oak\nResult: "draw"') == {
        "Target": "11",
        "Seed": "7",
        "Site": "Royal Oak",
        "Result": "draw",
    }


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        *((text, text) for text in ("Cup #3", "my #1 mistake", "#1", "C# club", '"Cup" #3')),
        *(("Cup #3 # or #4?", "Cup #3"), ('"a # b"\t# c', "a # b")),
    ],
)
def test_in_words_a_remark_has_a_space_on_each_side(typed, text):
    assert tags(f"Event: {typed}\nBoard #2: 5") == {"Event": text, "Board #2": "5"}
    (record,) = read_records(PLAIN.replace("KD x", f"Comment: {typed}\nKD x"))
    assert record.comments == {(1, 1): text}


@pytest.mark.parametrize("line", ["**Comment: Bold.**", "- Comment: Bold."])
def test_a_comment_may_have_marks(line):
    (record,) = read_records(PLAIN.replace("KD x", f"{line}\nKD x"))
    assert record.comments == {(1, 1): "Bold."}
