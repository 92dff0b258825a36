"""A damaged record is refused with its line and the cause."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import NotationError, read_record, read_records, write_record
from tests.support import share_of_examples

from ..games import VERSION_2, kept_text

WRITTEN, TYPED = kept_text("finished.txt"), kept_text("real_cards.txt")
SHORT = """\
Cassino record 1
Rules: classic
Seed: 7
Deal 1
Table: 4C 9D KS 2H
Hands: 5H 9H 3C TD / KD ?
Seat 0: 5H + 4C = 9
Seat 1: KD x KS
Hands: 9H 3C TD / ?
End: 2 plays
"""


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (SHORT, SHORT, " \n# nothing", "1: The record is empty."),
        (SHORT, "Cassino record 1\n", "", "1: A record starts with the line 'Cassino record 5'"),
        (SHORT, "record 1", "record one", "1: A record starts with"),
        (SHORT, "record 1", "record 6\nJokers: 2", "1: This record is of version 6"),
        (SHORT, "End: 2 plays", "", "9: The record stops without its last line, 'End'."),
        (SHORT, "End: 2 plays", "End\n7H", "11: A record starts with"),
        (SHORT, "End: 2", "End: 3", "10: The record has 2 plays, but End says 3."),
        (SHORT, "Deal 1\n", "", "4: The record has no line 'Deal 1'"),
        (SHORT, "Deal 1", "Deal 2", "4: Expected 'Deal 1'."),
        (SHORT, "Deal 1", "Deal 1\n" * 1001, "1004: A record has at most 1000 deals."),
        (SHORT, "Seed: 7", "Rules: royal", "3: Only one Rules line may come here: see line 2."),
        (SHORT, "Seed: 7", "Seed: 7.5", "3: The seed must be a whole number, not '7.5'."),
        (SHORT, "Seed: 7", "Seed: " + "9" * 5000, "3: The seed must be a whole number"),
        (SHORT, "End", "Seed: 8\nEnd", "10: A Seed line belongs between 'Cassino record' and"),
        (SHORT, "End", "Table: 9D\nEnd", "10: A Table line belongs before its deal's first play."),
        (SHORT, "classic", "", "2: Name the rules"),
        (SHORT, "classic", "scopa", "2: Expected one of classic, royal,"),
        (SHORT, "classic", "royal draw", "2: Write 'draw' as a field and its value"),
        (SHORT, "classic", "jokers=2", "2: The rule 'jokers' is misspelt, or from a newer"),
        (SHORT, "classic", "ace=1, ace=2", "2: 'ace' is set twice."),
        (SHORT, "classic", "draw=maybe", "2: draw: Expected true or false, but found 'maybe'."),
        (SHORT, "classic", "players=7", "2: players must be from 2 to 6, not 7"),
        (SHORT, "Seed: 7\nDeal 1\nTable: 4C 9D KS 2H", "Deal 1", "3: A deal needs a Table line"),
        (SHORT, "KS 2H", "KS", "5: A deal starts with 4 table cards, not 3."),
        (SHORT, "KS 2H", "KS KS", "5: KS is named twice."),
        (SHORT, "KS 2H", "KS 2?", "5: '2?' in '4C 9D KS 2?' is not a card."),
        (SHORT, "TD / KD ?", "TD", "6: Expected 2 hands with / between them, not 1."),
        (SHORT, "KD ?", "KD", "6: Seat 1 has a hand of 4 here, not of 1."),
        (SHORT, "KD ?", "TD ?", "6: Seat 1 cannot hold TD: line 6 has it with seat 0."),
        (SHORT, "0: 5H", "0: 5S", "7: Seat 0 cannot hold 5S: it has had 4 cards"),
        (SHORT, "= 9", "= 8", "7: 4C 5H add up to 9, not 8."),
        (SHORT, "9H 3C", "8H 3C", "7: To build 9 you need another card"),
        (SHORT, "Seat 1", "Seat 2", "8: It is seat 1's turn."),
        (SHORT, "KD x KS", "5H", "8: Seat 1 cannot hold 5H: line 7 has it on the table or played."),
        (SHORT, "KD x KS", "K x K", "8: The K in 'K X K' needs a suit."),
        (SHORT, "KD x KS", "pass", "8: Cannot read 'PASS' as a move."),
        (SHORT, "KD x KS", "KD x KS (sweep)", "8: This play is marked as a sweep, but it is none."),
        (SHORT, "Hands: 9H 3C TD / ?", "", "8: Deal 1 stops after 2 of 48 plays. If it was left"),
        (SHORT, "End", "Deal 2\nEnd", "9: Deal 1 stops after 2 of 48 plays, but another deal"),
        (TYPED, "score: 5-6", "score: 6-5", "54: The score of the game is 5 / 6, not '6-5'."),
        (TYPED, "\n5h\n", "\n", "10: 5H is not on the table."),
        (WRITTEN, "Seed: 7", "Seed: 8", "5: The seed does not give this deck"),
        (WRITTEN, "Deck: 6S", "Deck: TS", "6: The deck holds TS twice."),
        (WRITTEN, "Deck: JS", "Deck: 8", "7: '8' in"),
        (WRITTEN, "Table: 3S", "Table: AC", "8: The table of this deal is 3S 6H 8C 9H."),
        (WRITTEN, "Hands: 2C", "Hands: 3C", "9: Seat 0 does not hold 3C here."),
        (WRITTEN, "Seat 0: 6S", "Seat 0: 6C", "10: You do not hold 6C."),
        (WRITTEN, "\nEnd", "Deal 3\nEnd", "124: The game is over."),
    ],
    ids=lambda text: text[:25],
)
def test_the_error_names_the_line_and_the_cause(text, old, new, message):
    assert old in text
    with pytest.raises(NotationError, match="^Line " + re.escape(message)) as caught:
        read_record(text.replace(old, new))
    assert caught.value.line == int(message.partition(":")[0])


def test_the_error_keeps_the_cards_that_a_rank_could_mean():
    with pytest.raises(NotationError) as caught:
        read_record("Cassino record 2\nDeal 1 composed\nHands: 5H 5S / 2C 3C\n5\nEnd")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.candidates) == (4, cassino.CardSet("5H 5S"))
    assert error.moves == (cassino.Trail("5H"), cassino.Trail("5S"))


def test_a_record_that_is_cut_anywhere_before_its_last_line_is_refused():
    for length in range(TYPED.rindex("end") + len("end")):
        with pytest.raises(NotationError, match=r"^Line \d+: "):
            read_record(TYPED[:length])


def test_an_overlong_record_is_refused_unread():
    with pytest.raises(NotationError, match="at most 3,000,000 characters"):
        read_record(WRITTEN + " " * 3_000_000)


def test_bytes_are_the_wrong_type():
    with pytest.raises(
        TypeError, match="must be text, or its lines such as an open file, not bytes"
    ):
        read_record(WRITTEN.encode())


WORDS = st.one_of(
    st.sampled_from(cassino.DECK).map(str),
    st.sampled_from(["", "\n", "0", "17", "?", "/", "=", "x", "+", "#", "Hands:", "Deal", "End"]),
    st.sampled_from(['"', ":", "-", "1.", "North", "Comment:", "composed", "Stock:", "Round 1"]),
    st.text(max_size=3),
)
SAMPLES = [SHORT, SHORT.replace("classic", "draw"), WRITTEN, TYPED]
SAMPLES += [
    path.read_text(encoding="utf-8")
    for path in sorted(VERSION_2.parent.glob("version_[245]/*.txt"))
]


@share_of_examples(3)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_mutated_record_is_refused_or_sound(text, data):
    pieces = re.findall(data.draw(st.sampled_from([r"\S+|\s", ".*\n", r"(?s)."])), text)
    places = st.sampled_from(range(len(pieces)))
    for at in data.draw(st.lists(places, min_size=1, max_size=2)):
        pieces[at] = data.draw(WORDS | st.sampled_from(pieces))
    try:
        records = list(read_records("".join(pieces)))
    except NotationError as error:
        line, message = error.line, str(error)
    else:
        for was in records:
            (now,) = read_records(write_record(was))
            assert (now, now.made_up) == (was, was.made_up)
        return
    assert re.match(rf"Line {line}: \S", message)
