"""Records as they are written, typed and saved; and replay."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import InvalidPositionError, read_record, replay, testing, to_dict, write_record
from tests.support import finish_deal, share_of_examples

from ..games import any_states, assert_same_game, kept_text, play_on

RECORD = write_record(read_record(kept_text("every_switch.txt")))
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


@share_of_examples(0.4)
@given(any_states())
def test_a_recorded_game_goes_on_as_it_would_have(state):
    text = write_record(state)
    restored = read_record(text)
    assert_same_game(restored, state)
    assert write_record(restored) == text
    assert text.isascii()


@given(testing.rules())
def test_any_rules_come_back(rules):
    assert read_record(write_record(cassino.new_game(rules))).rules == rules


def test_given_decks_come_back():
    state = finish_deal(cassino.new_game(deck=cassino.DECK))
    state = cassino.next_deal(state, deck=cassino.DECK[::-1])
    assert_same_game(read_record(write_record(state)), state)


def with_cards(change):
    return lambda text: re.sub(r"\b[2-9ATJQK][CDHS]\b", lambda card: change(card[0]), text)


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last newline": str.strip,
    "comments": lambda text: "# End\n" + text.replace("\n", " # très bien: 7H\n") + "# bye",
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").replace(":", "\u202f:"),
    "upper case": str.upper,
    "lower case": str.lower,
    "symbols": with_cards(lambda card: card.translate(SYMBOLS)),
    "emoji": with_cards(lambda card: card.translate(SYMBOLS) + "\ufe0f"),
    "10 for T": with_cards(lambda card: card.replace("T", "10")),
    "no seats": lambda text: re.sub(r"Seat \d: | \(sweep\)", "", text),
    "numbered": lambda text: text.replace("Seat", "12. Seat"),
    "words": lambda text: text.replace(" x ", " takes "),
    "no colons": lambda text: re.sub("(?m)^([A-Za-z]+):", r"\1", text),
    "spaced rules": lambda text: text.replace("=true", " = yes").replace("=false", " = no"),
    "only what is needed": lambda text: re.sub("(Table|Hands|Score).*|: .* plays", "", text),
}


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_typing_and_saving_change_nothing(habit):
    assert habit(RECORD) != RECORD
    assert write_record(read_record(habit(RECORD))) == RECORD


def test_a_seed_alone_deals_the_cards():
    state = read_record("Cassino record 1\nRules: draw=true\nSeed: 7\nDeal 1\nEnd")
    assert to_dict(state) == to_dict(cassino.new_game(cassino.DRAW, seed=7))


def test_the_seed_may_be_withheld():
    shared = re.sub("Seed: .*", "", RECORD)
    first, second = read_record(shared), read_record(shared)
    assert first == second == read_record(RECORD)
    assert "Seed" not in write_record(first)
    assert write_record(play_on(first, 1)) != write_record(play_on(second, 1))


def test_with_a_deck_a_bare_rank_will_do():
    assert write_record(read_record(RECORD.replace("Seat 1: JS x 3D 8C", "j x 3d 8c"))) == RECORD


def notes(state, last_line):
    """What somebody at the table could write down: no deck, and no seed."""
    text = re.sub(r"(Deck|Seed|Hands|End)(.*\\\n)*.*| from seed", "", write_record(state))
    return f"{text}{last_line}\nEnd"


@share_of_examples(0.6)
@given(any_states(), st.integers(0, 5))
def test_a_game_with_real_cards_needs_only_the_table_and_the_plays(state, seat):
    seat %= state.rules.players
    hands = ["?"] * state.rules.players
    hands[seat] = str(state.hands[seat]) or "-"
    restored = read_record(notes(state, "Hands: " + " / ".join(hands) if any(state.hands) else ""))
    assert cassino.player_view(restored, seat) == cassino.player_view(state, seat)
    assert restored.deals == state.deals
    assert read_record(write_record(restored)) == restored


@share_of_examples(0.3)
@given(testing.states())
def test_hands_noted_on_the_way_are_honoured(state):
    text = re.sub(r"(Deck|Seed|End).*| from seed", "", write_record(state).replace("\\\n  ", ""))
    restored = read_record(f"{text}Hands: {' / '.join(map(str, state.hands))}\nEnd")
    assert restored.hands == state.hands
    assert next(replay(restored)).hands == next(replay(state)).hands


def test_a_seed_fixes_the_cards_that_nobody_saw():
    text = (
        "Cassino record 1\nSeed: 1\nDeal 1\nTable: 4C 9D KS 2H\n5H + 4C = 9\nHands: 2C ? / ?\nEnd"
    )
    state = read_record(text)
    assert state == read_record(text) != read_record(text.replace("Seed: 1", "Seed: 2"))
    assert read_record(text.replace("Seed: 1", "")) == read_record(text.replace("Seed: 1", "#"))
    assert "2C" in state.hands[0]
    assert not state.hands[0].isdisjoint("9C 9H 9S")


def test_in_notes_one_card_stands_for_its_build():
    plays = "2H + 4C = 6\n3D + 4C = 9\n9S x 2H"
    text = f"Cassino record 1\nRules: draw\nDeal 1\nTable: 4C 9D KS QS\n{plays}\nHands: ?/?\nEnd"
    assert read_record(text).piles[0] == cassino.CardSet("2H 3D 4C 9S")


def test_replay_gives_every_state():
    states = [cassino.new_game(cassino.SPADE, seed=3)]
    while not (states[-1].deal_over and states[-1].deal_number == 2):
        state = states[-1]
        states.append(cassino.next_deal(state) if state.deal_over else play_on(state, 1))
    assert len(states) == 2 * 49
    for count in (1, 30, 49, 50, 98):
        assert list(map(to_dict, replay(states[count - 1]))) == list(map(to_dict, states[:count]))


@pytest.mark.parametrize("save", [write_record, to_dict])
def test_nothing_is_saved_that_is_too_long_to_read(save, monkeypatch):
    monkeypatch.setattr("cassino._formats.MAX_DEALS", 1)
    with pytest.raises(InvalidPositionError, match="cannot be saved"):
        save(read_record(RECORD))


@pytest.mark.slow
def test_the_longest_game_comes_back():
    state = cassino.new_game(cassino.CLASSIC.replace(target=10**6), seed=1)
    while state.deal_number < 1000:
        while not state.deal_over:
            state = cassino.apply(state, cassino.Trail(min(state.hands[state.to_move])))
        state = cassino.next_deal(state)
    assert read_record(write_record(state)) == state
