"""Records as people type them: ornament changes nothing, and nothing that matters is skipped."""

import io
import random
import re
from itertools import product

import pytest

import cassino
from cassino import NotationError, read_record, read_records, write_record

from ..games import play_on
from .notes import GAME, NAMED, PLAIN, same

pytestmark = pytest.mark.filterwarnings("error")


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
        ("record 5", "record, version 5"),
        ("Deal 1", "Deal #1"),
        ("Deal 1", "Deal no. 1"),
        ("Deal 1", "Deal one"),
        ("classic", "Classic Cassino.\nDealer: 1\nScore: 0-0"),
        ("4C 9D KS 2H", "4C; 9D; KS; 2H"),
        ("4C 9D KS 2H", "4C - 9D, KS and 2H"),
        ("4C 9D KS 2H", "4C/9D / KS/2H"),
        ("Table:", "**Table:**"),
        ("Table:", "Ta\u00adble ="),
        ("Table:", "Table："),
        ("? / ?", "?; ?"),
        ("End", "Score: 0 / 0\nEnd"),
        ("End", "The end"),
        *(("KS\n", f"KS{mark}\n") for mark in ("?", "??", "!?", "?!", " ??", "? # too soon")),
        *(
            ("KD x KS", play)
            for play in ("`KD x KS`", "2. `KD x KS`?", "K ♦ x K ♠", "takes KS with KD")
        ),
        ("5H + 4C", "5 ♥\ufe0f + 4\xa0♣"),
        ("4C 9D KS 2H", "4 ♣ 9 ♦ \\\n  K ♠ 2 ♥"),
        ("End", "End of game (2 plays)\n-----"),
        ("KD x", "Seat 1 - KD x"),
        ("End", "End\nThanks for the game!\n\n-- \nJack\nTel: 555 0100\nDeal with it"),
        *((": classic", rules) for rules in (" - classic", ': "classic"', " [classic]")),
        ("Deal", "Variant: classic\nEvent: race to 21\nFinal score: 21-9\nDeal"),
    ],
)
def test_spelling_and_punctuation(old, new):
    assert same(PLAIN.replace(old, new))


@pytest.mark.parametrize("line", ["9 x 4 5", "9 takes 4, 5", "1 9 x 4 5", "1.9 x 4 5", "9, x 4 5"])
def test_a_bare_rank_is_not_taken_for_a_number(line):
    text = f"Cassino record 4\nDeal 1 composed\nTable: 4C 5D\nHands: 9H / 2C\n{line}\nEnd"
    assert read_record(text).log[0].move == cassino.Capture("9H", "4C 5D")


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
    with pytest.raises(NotationError, match=r"^Line 6: Cannot read .* Put 'Comment:' or '# '"):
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
        ("End", "End\nThanks\nKD x KS", "8: A record starts with"),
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


def test_a_record_may_be_an_open_file():
    assert read_record(io.StringIO(PLAIN)) == read_record(PLAIN.splitlines()) == GAME
    with pytest.raises(NotationError, match=r"^Line 9: .* For several games, use read_records"):
        read_record(io.StringIO(PLAIN * 2))


@pytest.mark.parametrize("players", ["Players: JD / KC", ""])
@pytest.mark.parametrize("line", ["JD:", "1. JD:", "**JD:**"])
def test_a_name_by_itself_is_no_trail(players, line):
    with pytest.raises(NotationError, match=r"Line 6: (Cannot read|.* has no play)"):
        read_record(PLAIN.replace("Deal 1", f"{players}\nDeal 1").replace("5H", f"{line}\n5H"))


def test_a_card_that_is_also_a_name_needs_its_player():
    text = PLAIN.replace("Deal 1", "Players: JD / KC\nDeal 1")
    with pytest.raises(NotationError, match="Line 7: 'KC' has no play"):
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
        ("KD x KS", "West takes KS with KD", "8: 'West' is not named in a Players"),
        ("KD x KS", "KD x ?", "8: Cannot read"),
        ("5H", "West: 5H", "7: Cannot read 'West: 5H + 4C = 9'."),
        ("5H", "Dealer: North\n5H", "7: Seat 1 deals here."),
        ("KD x KS", "2.", "8: '2.' has no play."),
        ("KD x KS", "Play 2", "8: 'Play 2' has no play."),
        ("KD x KS", "Seat 1:", "8: 'Seat 1:' has no play."),
        ("KD x KS", "Players: A / B", "8: Cannot read 'Players: A / B'."),
        ("5H", "Score: 3 / 0\n5H", "7: The score of the game is 0 / 0, not '3 / 0'. Points from"),
        ("KD x KS", "???", "8: '???' has no play."),
        ("KD x KS", "KD ×", "8: Cannot read"),
        ("KD x KS", "king takes king", "8: The K in 'KING TAKES KING' needs a suit."),
        ("KD x KS", "\U0001f0ce", "8: Cannot read"),
        ("KD x KS", "Rule: royal", "8: Cannot read 'Rule: royal'"),
        ("End", "9H x 4C\nEnd", "10: Deal 1 stops after 3 of 48 plays."),
        ("End", "End\nRules: royal", "11: A record starts with"),
    ],
)
def test_what_is_wrong_is_named(old, new, message):
    with pytest.raises(NotationError, match="^Line " + re.escape(message)):
        read_record(NAMED.replace(old, new))


def test_notes_of_a_deal_that_ends_with_cards_in_hand():
    text = PLAIN.replace("classic", "finish=at_once\nScore: 0 / 20")
    text = text.replace("2H", "AH").replace("KD x KS\nHands: ? / ?", "AD x AH")
    state = read_record(text)
    assert (state.winner, state.scores, len(state.hands[0])) == (1, (0, 22), 3)
    with pytest.raises(NotationError, match="Line 8: The game is over"):
        read_record(text.replace("End", "9H x 9D\nEnd"))


@pytest.mark.parametrize("seed", ["**7**", "7."])
def test_marks_around_a_seed(seed):
    assert read_record(f"Cassino record 1\nSeed: {seed}\nDeal 1\nEnd") == cassino.new_game(seed=7)


@pytest.mark.parametrize(
    "line", ["South takes KS with KD", "South captures KS with KD", "2. South plays KD x KS"]
)
def test_a_play_may_be_told_of_its_player(line):
    assert same(
        NAMED.replace("KD x KS", line).replace("5H + 4C = 9", "North builds 9 with 5H on 4C")
    )


def numbered(numbers, version=5):
    plays = ["5H", "KD", "9H", "TC"]
    lines = "\n".join(map("{} {}".format, numbers.split("|"), plays))
    return PLAIN.replace("5H + 4C = 9\nKD x KS", lines).replace("record 5", f"record {version}")


@pytest.mark.parametrize(
    "numbers",
    [
        "1.|2.|3.|4.",
        "1.|1.|2.|2.",
        "1.|2.|1.|2.",
        "49.|50.|51.|52.",
        "1.||2.|",
        "1.||3.|",
        "1|2|1|2",
    ],
)
def test_numbers_go_up_by_one_or_stay_or_start_again(numbers):
    assert len(read_record(numbered(numbers)).log) == 4


@pytest.mark.parametrize("version", [1, 4, 5])
@pytest.mark.parametrize(
    "numbers", ["1.|2.|4.|5.", "1)|1)|3)|3)", "(7)|(8)|(10)|", "Turn 1:||Turn 4:|", "1|2|4|5"]
)
def test_a_number_that_skips_shows_that_a_play_is_missing(numbers, version):
    with pytest.raises(NotationError, match=r"^Line 7: The number .* Is a play missing"):
        read_record(numbered(numbers, version))


def test_numbers_that_go_back_show_plays_out_of_order():
    with pytest.raises(NotationError, match=r"^Line 8: The number 2 comes after 3. Are the plays"):
        read_record(numbered("1.||3.|2."))


SOUTH_AFRICAN = """\
Cassino record 5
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
    (record,) = read_records(SOUTH_AFRICAN.replace("Deal 1", f"Deal 1\n{table}"))
    assert str(record.state.builds[0]) == "10[5S+3C+2D]@0"
    assert record.made_up == cassino.SOUTH_AFRICAN.pack.cards - "7H 7C 2D 5S 3C"


def test_notes_may_steal():
    state = read_record(SOUTH_AFRICAN.replace("Hands", "4d\n3h + 10 7 = 10\nHands"))
    assert state.log[-1].stolen == cassino.CardSet("7C")


def test_a_bare_rank_means_the_card_that_is_nearest_the_top_of_a_pile():
    state = cassino.position(
        ["3D TS", "4C 8H"], "7C", cassino.SOUTH_AFRICAN, piles=["", "TH TC AS"]
    )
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
def test_what_is_wrong_under_other_rules_is_named(old, new, message):
    with pytest.raises(NotationError, match="^Line " + re.escape(message)):
        read_record(SOUTH_AFRICAN.replace(old, new))
