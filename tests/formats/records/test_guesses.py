"""No record gives a made-up card as a fact, and the marks on such cards survive saving."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import NotationError, player_view, read_record, read_records, replay, write_record
from tests.support import share_of_examples

from ..games import any_states, composed_states, play_on

NOTES = """\
Cassino record 5
Rules: classic

Deal 1
Table: 2H 4C 9D KS
Hands: 2C ? / ?
Seat 0: 5H + 4C = 9
Hands: 2C ? / KD ?

End: 1 play
"""


def marked(state):
    return [(earlier, earlier.made_up) for earlier in replay(state)]


def notes_of(state, rng):
    """Without decks or a seed, and with some of the cards that were held."""
    text = re.sub(r"(Deck|Seed|End).*| from seed", "", write_record(state).replace("\\\n  ", ""))
    text += f"Hands: {' / '.join(map(str, state.hands))}\n"

    def forget(line):
        return re.sub("[2-9ATJQK][CDHS]", lambda card: rng.choice([card[0], "?"]), line[0])

    return re.sub("Hands: .*", forget, text) + "End"


@st.composite
def guesses(draw):
    rng, way = draw(st.randoms(use_true_random=True)), draw(st.sampled_from("nvps"))
    state = draw(any_states() if way == "n" else any_states() | composed_states())
    view = player_view(state, rng.randrange(state.rules.players))
    if way == "s":
        return cassino.sample_state(view, rng)
    if way == "n":
        return read_record(notes_of(state, rng))
    return read_record(write_record(view if way == "v" else cassino.public_view(view)))


@share_of_examples(0.6)
@given(guesses(), st.sampled_from([0, 0, 1, 50]), st.integers(0, 200))
def test_marks_survive_even_in_an_earlier_or_a_later_state(guess, plays, back):
    later = play_on(guess, plays)
    states = [*replay(later)]
    for state in (later, states[back % len(states)]):
        text = write_record(state)
        assert marked(read_record(text)) == marked(state)
        assert write_record(read_record(text)) == text
        facts = re.findall("(?m)^(?:Deck|Hands|Stock): .*", text.rpartition("\nDeal ")[2])
        assert state.made_up.isdisjoint(re.findall(r"\b[2-9ATJQK][CDHS]\b", " ".join(facts)))


@share_of_examples(0.3)
@given(any_states(), st.integers(0, 99))
def test_notes_are_written_as_notes(state, seed):
    text = notes_of(state, random.Random(seed))
    written = write_record(next(read_records(text)))
    assert not re.search("Deck|Seed|Guessed", written)
    assert {*re.findall("[2-9ATJQK][CDHS]", written)} == {*re.findall("[2-9ATJQK][CDHS]", text)}


@pytest.mark.parametrize("text", [NOTES, NOTES.replace("classic", "classic\nSeed: 7")])
def test_notes_come_back_word_for_word(text):
    assert write_record(read_record(text)) == write_record(next(read_records(text))) == text


@share_of_examples(0.3)
@given(any_states() | composed_states())
def test_a_spectators_record_has_no_hand(state):
    view = cassino.public_view(state)
    (record,) = read_records(text := write_record(view))
    assert (cassino.public_view(record.state), record.seat) == (view, None)
    assert not re.search("Deck|Seed|Hands: .*[CDHS]", text)


DRAWN = write_record(cassino.position(["9H", 1], "4C", seed=1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Made up.*", "", "A guess names all of its cards"),
        ("Guessed hands", "Hands", "A guess names all of its cards"),
        ("until play 1", "", "Expected cards, and then 'until play' with 1 to 1."),
        ("until play 1", "until play 2", "Expected cards, and then 'until play' with 1 to 1."),
        ("Made up:", "Made up: 4C", "4C cannot be in a hand or the stock until then."),
    ],
)
def test_a_damaged_guess_is_refused(old, new, message):
    with pytest.raises(NotationError, match=message):
        read_record(re.sub(old, new, DRAWN))


def test_a_guess_after_a_play_is_not_taken_for_a_sighting():
    with pytest.raises(NotationError, match=r"^Line 8: A Guessed hands line belongs before its"):
        read_record(NOTES.replace("Hands: 2C ? / KD", "Guessed hands: 2C ? / KD"))


def guessed_rest(state):
    return [earlier.rest_made_up for earlier in replay(state)]


HALF_KNOWN = cassino.position(["KH 5H", 2], "KS 5D AC", rest_unseen=False, seed=1)


def test_a_rest_that_chance_chose_stays_a_guess():
    later = cassino.apply(HALF_KNOWN, "KH x KS")
    assert guessed_rest(read_record(write_record(HALF_KNOWN))) == [True]
    for game in (later, player_view(later, 0), cassino.public_view(later)):
        assert guessed_rest(read_record(write_record(game)))[0]
    old = re.sub(r"Guessed rest(.*\\\n)*.*", "", write_record(later)).replace(
        "record 5", "record 4"
    )
    assert guessed_rest(read_record(old)) == [True, False]


def test_a_rest_that_was_named_stays_a_fact():
    state = cassino.position(["KH 5H", "2C 3C"], "KS", stock=cassino.DECK[20:28])
    view = player_view(cassino.apply(state, "5H"), 0)
    for game in (view, cassino.sample_state(view, random.Random(1))):
        assert guessed_rest(read_record(write_record(game))) == [False, False]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_view_gives_nothing_as_a_fact_that_follows_from_a_guess(seat):
    view = player_view(HALF_KNOWN, seat)
    for text in (write_record(view), cassino.write_position(view)):
        assert cassino.CardSet(re.findall(r"\b[2-9ATJQK][CDHS]\b", text)) <= "KH 5H KS 5D AC"


def test_a_view_has_no_invented_hand():
    view = player_view(read_record(NOTES), 0)
    assert "Hands: 2C ? / ?\n" in write_record(view)
    assert "Hands: 2C ? / ?;" in cassino.write_position(view)


def test_a_sample_has_no_seed():
    sample = cassino.sample_state(player_view(cassino.new_game(seed=1), 0), random.Random(1))
    assert "Seed" not in write_record(sample)
