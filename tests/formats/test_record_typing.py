"""Records as people type them: ornament changes nothing, and nothing that matters is skipped."""

import io
import random
import re
from itertools import product

import pytest

import cassino
from cassino import NotationError, read_record, read_records, write_record

from .games import play_on

PLAIN = """\
Cassino record 1
Deal 1
Table: 4C 9D KS 2H
5H + 4C = 9
KD x KS
Hands: ? / ?
End
"""
GAME = read_record(PLAIN)
RULED = PLAIN.replace("Deal 1", "Rules: classic\nDeal 1")
NAMED = RULED.replace("Rules", "Date: 3 May\nPlayers: North / South\nRules")

pytestmark = pytest.mark.filterwarnings("error")


def same(text):
    state = read_record(text)
    return (state, state.log) == (GAME, GAME.log)


def tags(lines):
    (record,) = read_records(RULED.replace("Deal 1", f"{lines}\nDeal 1"))
    assert record.state == GAME
    return record.tags


@pytest.mark.parametrize(
    "title",
    [
        "Friday night",
        "*** Cassino at the Red Lion, 19:30 to 22:00 ***",
        "a.txt",
        "{Club night}",
        "First to 21 wins",
        "7",
        "Cassino",
        "Classic Casino",
        "As played on 3 May 2026\n======",
        "End of the season",
        "Table 3",
        "Game 1",
        "2026-05-03",
        "Кассино в пятницу",
    ],
)
def test_a_title_is_passed_over(title):
    assert same(f"{title}\n{RULED}")


def test_a_title_may_name_the_rules_of_its_record():
    text = PLAIN.replace("Deal", "Rules: royal, target=11\nDeal")
    assert read_record(f"Royal Cassino\n{text}").rules == cassino.ROYAL.replace(target=11)


@pytest.mark.parametrize(
    "line",
    [
        *("-----", "= = =", "***", "———", "+--+--+", "♣ ♦ ♥ ♠", "\x1a", "\u200e"),
        *("Round 1", "round 1:", "First round", "Round one", "1st hand", "Last hand", "Plays:"),
    ],
)
def test_a_heading_or_an_ornament_may_stand_anywhere(line):
    assert same(f"\n{line}\n".join(["", *PLAIN.splitlines()]))


MARKED = [
    *("- {}", "* {}", "• {}", "– {}", "> {}", "→ {}", "{}.", "{};", "{},", "{} !", "**{}**"),
    *("== {} ==", "“{}”", "_{}_", "\u202a{}\u202c", "{} #1 is a remark", "#5H + 4C = 9\n{}"),
    *("● {}", "■ {}", "➤ {}", "«{}»", "── {} ──", "= {} ="),
]


@pytest.mark.parametrize("shape", MARKED)
def test_any_line_may_have_marks(shape):
    assert same("\n".join(map(shape.format, PLAIN.splitlines())))


@pytest.mark.parametrize(
    "shape",
    [
        *(
            "12. {}",
            "12){}",
            "1.) {}",
            "(3) {}",
            "[1] {}",
            "1: {}",
            "1... {}",
            "b) {}",
            "Turn 4: {}",
            "１．{}",
        ),
        *("{n} {}", "{n}\t{}", "{n} - {}", "{n}, {}", "#{n} {}", "Play #{n}: {}", "No. {n} {}"),
        *("1 {}", "a) {}", "- 1. {}", "12. **{}!**", "Round 1: {}"),
    ],
)
def test_a_play_may_have_a_number(shape):
    first, second = shape.format("5H + 4C = 9", n=1), shape.format("KD x KS", n=2)
    assert same(PLAIN.replace("5H + 4C = 9", first).replace("KD x KS", second))


def test_plays_may_be_numbered_through_the_whole_game():
    state, numbers = play_on(cassino.new_game(seed=1), 50), iter(range(1, 51))
    assert (
        read_record(re.sub("Seat .:", lambda _: f"{next(numbers)}", write_record(state))) == state
    )


def test_typing_an_old_version_does_not_pass_for_what_a_release_wrote():
    text = RULED.replace("record 1", "record 2\nTies: carry").replace("End", "End: 2 plays")
    with pytest.raises(NotationError, match="Line 2: 'Ties: carry' would not change the game"):
        read_record(text)


def test_the_number_of_a_round_is_checked():
    lines = write_record(play_on(cassino.new_game(seed=1), 9)).splitlines()
    for heading in ("Round 2", "-- Round 2 of 6 --", "Second hand"):
        assert len(read_record("\n".join([*lines[:-3], heading, *lines[-3:]])).log) == 9
    with pytest.raises(NotationError, match="This is round 2 of 6 in deal 1, so 'ROUND 3' does"):
        read_record("\n".join([*lines[:-3], "Round 3", *lines[-3:]]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cassino", "Casino"),
        ("record 1", "record, version 2"),
        ("Deal 1", "Deal #1"),
        ("Deal 1", "Deal no. 1"),
        ("Deal 1", "Deal one"),
        ("Deal 1", "Rules: Classic Cassino.\nDealer: 1\nScore: 0-0\nDeal 1"),
        ("4C 9D KS 2H", "4C; 9D; KS; 2H"),
        ("4C 9D KS 2H", "4C - 9D, KS and 2H"),
        ("4C 9D KS 2H", "4C/9D / KS/2H"),
        ("Table:", "**Table:**"),
        ("Table:", "Ta\u00adble ="),
        ("Table:", "Table："),
        ("? / ?", "?; ?"),
        ("End", "Score: 0 / 0\nEnd"),
        ("End", "The end"),
        ("End", "End of game (2 plays)\n-----"),
        ("KD x", "Seat 1 - KD x"),
        ("End", "End\nThanks for the game!\n\n-- \nJack\nTel: 555 0100\nDeal with it"),
        *(("Deal", f"Rules{rules}\nDeal") for rules in (" - classic", ': "classic"', " [classic]")),
        ("Deal", "Rules: classic\nVariant: classic\nEvent: race to 21\nFinal score: 21-9\nDeal"),
    ],
)
def test_spelling_and_punctuation(old, new):
    assert same(PLAIN.replace(old, new))


@pytest.mark.parametrize("line", ["9 x 4 5", "9 takes 4, 5", "1 9 x 4 5", "1.9 x 4 5", "9, x 4 5"])
def test_a_bare_rank_is_not_taken_for_a_number(line):
    text = f"Cassino record 2\nDeal 1 composed\nTable: 4C 5D\nHands: 9H / 2C\n{line}\nEnd"
    assert read_record(text).log[0].move == cassino.Capture("9H", "4C 5D")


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
    assert next(read_records(f"Event: Cup\n{RULED}")).tags == {"Event": "Cup"}


@pytest.mark.parametrize(
    "names",
    [
        "North / South",
        "Zoë B. / Zoë",
        "Player 1 / Player 2",
        "Pone / Dealer",
        "A / A",
        "Endø / Z",
        "J. Smith / JD",
        "KC / Xavier",
        "Jack / King",
    ],
)
@pytest.mark.parametrize("shape", ["{}: ", "1. {} - ", "**{}:** "])
def test_a_play_may_name_its_player(names, shape):
    first, second = (shape.format(name.lower()) for name in names.split(" / "))
    text = NAMED.replace("North / South", names)
    assert same(text.replace("5H", f"{first}5H").replace("KD", f"{second}KD"))


def test_the_dealer_and_the_viewer_may_be_named():
    text = NAMED.replace("Deal 1", "Dealer: North\nView: south\nDeal 1")
    (record,) = read_records(text.replace("5H", "South: 5H"))
    assert (record.state.dealer, record.seat) == (0, 1)


def above_the_deal(line, text):
    """On either side of the record's first line, with the number that it has there."""
    return (f"{line}\n{text}", 1), (text.replace("record 1", f"record 1\n{line}"), 2)


def assert_refused_above_the_deal(line, record, cause):
    for text, number in above_the_deal(line, record):
        with pytest.raises(NotationError, match=f"^Line {number}: .*{cause}"):
            read_record(text)


@pytest.mark.parametrize(
    "line",
    [
        *("5H + 4C = 9", "1. 5h+4c=9", "North: 7H", "9 x 4 5", "AH", "5H + 4C"),
        *(
            "North trails 7H",
            "Tabel: 4C 9D KS 2H",
            "Table: 4C 9D KS 2H",
            "Players: 3",
            "Players: A / B / C",
        ),
    ],
)
def test_a_play_or_another_number_of_players_is_no_tag_or_title(line):
    assert_refused_above_the_deal(line, RULED, "(could be a play|out of place|is a rule)")


@pytest.mark.parametrize("line", ["Friday", "Bob deals first", "Date: 3 May", '"Aces": "high"'])
def test_a_title_or_a_tag_needs_a_rules_line(line):
    assert_refused_above_the_deal(line, PLAIN, "Add a Rules line")
    assert same(f"{line}\n{RULED}")


@pytest.mark.parametrize("line", ["Swedish Kasino", "Rule: royal", "First to 11 wins"])
def test_another_game_above_no_rules_line_is_refused(line):
    assert_refused_above_the_deal(line, PLAIN, "Rules line")


@pytest.mark.parametrize(
    "line",
    [
        *("Rule: royal", "Rulse: royal", "House rules: none", "Rule royal", "royal", "Target 11"),
        *("Royal Cassino", "Variant: royal", "target=11", "Target: 11", "Draw: yes", "No sweeps"),
        *("Must capture: all", "Also: royal, target=11", "First to 11 wins", "Random seed 7"),
        *("Classic Cassino, ace=2", "Variant: royal, no sweeps", "Cassino - Royal", "Builds: no"),
        *(
            "First dealer: seat 0",
            "Starting score: 7 / 4",
            "Game to 11",
            "Play to: 11",
            "Target: 21",
        ),
        *("Event: race to 11 points", "Event: Royal Cassino night", "Scoring: classic", "Ace: low"),
        *("Aces: high", "Aces = 14", "Finish: exact score", "Most cards: 3", "Partnerships: no"),
        *("Royal: yes", "Pack: 40", "Hand size 3", "With stealing", "Number of players: 3"),
        *("Three players", "First to eleven wins", "An 11 pts game"),
        *("To-move: 1", "Swedish Kasino", "Game: South African", "Ties: carry", "1. Seed: 7"),
    ],
)
def test_a_rule_outside_the_rules_line_is_refused(line):
    assert_refused_above_the_deal(line, RULED, "Rules belong in the Rules line")


@pytest.mark.parametrize("line", ["Variant: classic", "Classic Cassino", "Draw: no", "Game to 21"])
def test_the_usual_rule_is_refused_beside_another(line):
    record = RULED.replace("classic", "draw, target=11")
    assert_refused_above_the_deal(line, record, "would not change the game")


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_target_is_no_tag_even_in_a_saved_record(version):
    text = write_record(cassino.new_game()).replace("record 4", f"record {version}\nTarget: 11")
    with pytest.raises(NotationError, match=r"^Line 2: 'Target: 11' would not change the game"):
        read_record(text)


def test_a_tag_may_have_any_name_in_quotes():
    assert tags('"Target": 11\n"Seed": "7"\nSite: Royal Oak\nResult: "draw"') == {
        "Target": "11",
        "Seed": "7",
        "Site": "Royal Oak",
        "Result": "draw",
    }


@pytest.mark.parametrize(
    "line",
    [
        *("To move: seat 1", "Stock: 8", "Sizes: 2 / 2", "Rest: unseen", "to move 1"),
        *("Last capture: North", "Sweeps: 1 / 0", "Piles: - / -", "Hands: ? / ?"),
        "Table: 4C 9[5D+4H]@1",
    ],
)
def test_a_line_of_a_deal_above_the_deal_is_told_where_it_belongs(line):
    assert_refused_above_the_deal(line, RULED, "line belongs ")


@pytest.mark.parametrize(
    "line",
    [
        *("(1. KD x KS)", "[KD x KS]", "2. (KD x KS)", "- {KD x KS}.", "Seat 1: (KD x KS)", "(KD)"),
        *("(KD x KS) (sweep)", "(2. KD x KS\n3. 9H)", "((2) KD x KS)", "<!-- KD x KS -->"),
        *("~~KD x KS~~", "// KD x KS", "（KD x KS）", "【KD x KS】", "~KD x KS~"),
        *("; KD x KS", "% KD x KS", "#2. KD x KS", "+ KD", "= KD"),
    ],
)
def test_a_play_that_is_set_aside_is_not_made(line):
    with pytest.raises(NotationError, match=r"^Line 5: Cannot read .* Put 'Comment:' or '# '"):
        read_record(PLAIN.replace("KD x KS", line))


FOUR = "Cassino record 4\nDeal 1\nTable: 4C 5D 9D KS\n9H x 9D\nHands: ? / ?\nEnd"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("9H x 9D", "4 5 9H", "4: Cannot read '5 9H' as a move"),
        ("9H x 9D", "4 9H", "4: This is play 1 of the deal, so the 4 may be a card."),
        ("9H x 9D", "K. 9H", "4: This is play 1 of the deal, so the K may be a card."),
        ("9H x 9D", "x 9H", "4: Cannot read 'X 9H' as a move"),
        ("9H x 9D", "1. 2. 9H", "4: Cannot read"),
        ("9H x 9D", "9H x 9D (4C 5D)", "4: '(4C' in"),
        ("4C 5D", "(4C 5D)", "3: '(4C' in"),
        ("4C 5D", "4C+5D", "3: '4C+5D' in"),
        ("Table", "1. Table", "3: Cannot read '1. Table"),
        ("Deal 1", "Deal 1 of 4", "2: Expected 'Deal 1'."),
        ("Deal", "Score: 5 - -3\nDeal", "2: Expected 2 numbers"),
        ("Deal", "Score: 5 -3\nDeal", "2: Expected 2 numbers"),
        ("Hands", "Comment - foo: bar\nHands", "5: Write a colon right after 'Comment'."),
        ("Hands", "Comment #1: bar\nHands", "5: Write a colon right after 'Comment'."),
        ("Table", "Tabel", "3: Cannot read 'Tabel: 4C 5D 9D KS'."),
        ("End", "End" + FOUR, "6: Expected only 'End' or 'End: 96 plays'. Is a line break"),
        ("End", "End: 1 play" + FOUR, "6: Expected only 'End' or 'End: 96 plays'. Is a line break"),
        (
            "End",
            "EndFriday\n" + FOUR,
            "6: The record stops without its last line, 'End'. Is a line",
        ),
        ("End", "End\nThanks\nKD x KS", "8: The record has already ended."),
    ],
)
def test_no_card_rank_or_number_is_dropped(old, new, message):
    with pytest.raises(NotationError, match="^Line " + re.escape(message)):
        read_record(FOUR.replace(old, new))


def all_that_is_read(text):
    (record,) = read_records(text)
    return write_record(record)


def test_a_word_that_is_put_into_a_deal_is_refused_or_taken_into_account():
    rng = random.Random(1)
    state = play_on(cassino.new_game(cassino.ROYAL, seed=2), 10)
    puzzle = cassino.position(
        ["9H 5H", 2], "4C 9[5D+4H]@1", stock=8, piles=["AS", "2S"], last_capturer=1, sweeps=[1, 0]
    )
    typed = "Round\nTurn 1: North - 5h on 4c\n-----\nb) king of diamonds takes king\nScore: 0-0"
    texts = [*map(write_record, (state, cassino.player_view(state, 1), puzzle))]
    texts.append(NAMED.replace("5H + 4C = 9\nKD x KS", typed))
    kinds = [[*map(str, cassino.DECK)], [*"ATJQK", "king", "two"], [*map(str, range(17))]]
    taken = 0
    for text in texts:
        read, start = all_that_is_read(text), text.index("Deal 1")
        places = [found.start() for found in re.finditer(r"(?m)^|$|\b| ", text.rstrip())]
        for at, kind in product([at for at in places if at >= start], kinds):
            word, shape = rng.choice(kind), rng.choice(["{}", "{}", "({})", "{}.", "{},", "- {}"])
            changed = f"{text[:at]} {shape.format(word)} {text[at:]}"
            try:
                is_passed_over = all_that_is_read(changed) == read
            except NotationError:
                continue
            taken += 1
            line = changed.splitlines()[text.count("\n", 0, at)]
            assert not is_passed_over or is_true_there(word, shape, text, at), line
    assert taken > 10


def is_true_there(word, shape, text, at):
    """Whether the word only numbers a play, or repeats what is so."""
    state, line = read_record(text), text.splitlines()[text.count("\n", 0, at)]
    made = text.count("\nSeat", 0, at - 1)
    if text.startswith("\nSeat", at - 1):
        numbers = [str(made + 1), str(made // 2 + 1), chr(ord("A") + made)]
        return word in numbers or (word.isdecimal() and shape in ("({})", "{}."))
    if "?" in line:
        return word in map(str, (state.hands[0] | state.hands[1]) - state.made_up)
    rank = {"king": "K", "two": "2", "10": "T"}.get(word, word)
    value = (
        int(word) if word.isdecimal() else {"2": 2, "J": 11, "Q": 12, "K": 13, "A": 14}.get(rank)
    )
    builds = (b for play in state.log if str(play) == line for b in play.old_builds)
    names_a_build = any(build.value == value or rank in str(build.cards) for build in builds)
    return names_a_build or (line, word) == ("Round", "1")


@pytest.mark.parametrize(
    "line",
    [
        *("Flat 4C, 12 High St", "3D printing club", "Table 3 next week", "5550100"),
        *("Deal me in next Friday at 7:30", "Rest well, see you at 8", "Sent from my phone"),
    ],
)
def test_prose_after_the_end_is_no_line_of_a_game(line):
    assert same(f"{PLAIN}-- \n{line}")


@pytest.mark.parametrize(
    "line",
    ["North: KD x KS (sweep)", "North trails 7H", "9 x 4 5", "Deal 2", "Score: 5-6", "Comment: Hm"],
)
def test_a_line_of_a_game_after_the_end_is_refused(line):
    with pytest.raises(NotationError, match=r"^Line 8: The record has already ended"):
        read_record(PLAIN + line)


def test_a_record_may_be_an_open_file():
    assert read_record(io.StringIO(PLAIN)) == read_record(PLAIN.splitlines()) == GAME
    with pytest.raises(NotationError, match=r"^Line 8: .* For several games, use read_records"):
        read_record(io.StringIO(PLAIN * 2))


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


@pytest.mark.parametrize("players", ["Players: JD / KC", ""])
@pytest.mark.parametrize("line", ["JD:", "1. JD:", "**JD:**"])
def test_a_name_by_itself_is_no_trail(players, line):
    with pytest.raises(NotationError, match=r"Line 5: (Cannot read|.* has no play)"):
        read_record(PLAIN.replace("Deal 1", f"{players}\nDeal 1").replace("5H", f"{line}\n5H"))


def test_a_card_that_is_also_a_name_needs_its_player():
    text = PLAIN.replace("Deal 1", "Players: JD / KC\nDeal 1")
    with pytest.raises(NotationError, match="Line 6: 'KC' has no play"):
        read_record(text.replace("KD x KS", "KC"))
    assert read_record(text.replace("KD x KS", "KC: KC")).log[1].move == cassino.Trail("KC")


@pytest.mark.parametrize(
    "line", ["9h x 9[5H+4C]@0", "9h x 9[5H+4C]", "9h takes the build of 9", "3. nine of hearts x 4"]
)
def test_notes_may_name_the_table_as_people_do(line):
    state = read_record(PLAIN.replace(" = 9", "").replace("Hands", f"{line}\nHands"))
    assert state.log[2].move == cassino.Capture("9H", "4C 5H")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "Cassino",
            "Seed: 7\nCassino",
            "1: 'Seed: 7' is out of place. A Seed line belongs between",
        ),
        ("Cassino", "Rules: royal\nCassino", "1: 'Rules: royal' is out of place."),
        ("Date: 3 May", "Date: 3 May\nDate: 4 May", "3: The tag 'Date' is given twice."),
        ("Date: 3 May", "Score: 21 / 0", "2: With scores (21, 0), side 0 has already won."),
        ("Date: 3 May", "Score: -1 / 0", "2: Expected 2 numbers with / between them, from 0 up"),
        ("Date: 3 May", "Dealer: West", "2: Expected a seat from 0 to 1, or one player's name"),
        ("5H", "South: 5H", "7: It is seat 0's turn (North)."),
        ("5H", "West: 5H", "7: Cannot read 'West: 5H + 4C = 9'."),
        ("5H", "Dealer: North\n5H", "7: Seat 1 deals here."),
        ("KD x KS", "2.", "8: '2.' has no play."),
        ("KD x KS", "Play 2", "8: 'Play 2' has no play."),
        ("KD x KS", "Seat 1:", "8: 'Seat 1:' has no play."),
        ("KD x KS", "Players: A / B", "8: Cannot read 'Players: A / B'."),
        ("5H", "Score: 3 / 0\n5H", "7: The score of the game is 0 / 0, not '3 / 0'. Points from"),
        ("KD x KS", "???", "8: Cannot read '???'"),
        ("KD x KS", "KD ×", "8: Cannot read"),
        ("KD x KS", "king takes king", "8: The K in 'KING TAKES KING' needs a suit."),
        ("KD x KS", "\U0001f0ce", "8: Cannot read"),
        ("KD x KS", "Rule: royal", "8: Cannot read 'Rule: royal'"),
        ("End", "9H x 4C\nEnd", "10: Deal 1 stops after 3 of 48 plays."),
        ("End", "End\nRules: royal", "11: The record has already ended"),
    ],
)
def test_what_is_wrong_is_named(old, new, message):
    with pytest.raises(NotationError, match="^Line " + re.escape(message)):
        read_record(NAMED.replace(old, new))


def test_notes_of_a_deal_that_ends_with_cards_in_hand():
    text = PLAIN.replace("Deal 1", "Rules: finish=at_once\nScore: 0 / 20\nDeal 1")
    text = text.replace("2H", "AH").replace("KD x KS\nHands: ? / ?", "AD x AH")
    state = read_record(text)
    assert (state.winner, state.scores, len(state.hands[0])) == (1, (0, 22), 3)
    with pytest.raises(NotationError, match="Line 8: The game is over"):
        read_record(text.replace("End", "9H x 9D\nEnd"))


@pytest.mark.parametrize("line", ["**Comment: Bold.**", "- Comment: Bold."])
def test_a_comment_may_have_marks(line):
    (record,) = read_records(PLAIN.replace("KD x", f"{line}\nKD x"))
    assert record.comments == {(1, 1): "Bold."}


@pytest.mark.parametrize("seed", ["**7**", "7."])
def test_marks_around_a_seed(seed):
    assert read_record(f"Cassino record 1\nSeed: {seed}\nDeal 1\nEnd") == cassino.new_game(seed=7)


def test_punctuation_in_a_puzzle():
    text = (
        "Cassino record 2\nDeal 1 composed\nTable: 4C - 9D & 2H and 9[5D+4H]@1\nHands: 9H / 9S\nEnd"
    )
    assert read_record(text) == cassino.position(["9H", "9S"], "4C 9D 2H 9[5D+4H]@1")


def test_a_tag_between_two_games_is_given_to_neither():
    assert len([*read_records(f"{PLAIN}\nThe second game:\n{RULED}")]) == 2
    with pytest.raises(NotationError, match=r"^Line 8: This could belong to the game that ended"):
        [*read_records(f"{PLAIN}Winner: North\n{PLAIN}")]
