"""A position in one line."""

import random
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import NotationError, player_view, position, read_position, testing, write_position
from tests.support import finish_deal, share_of_examples

from ..games import composed_states, play_on

UNFINISHED = (testing.states() | composed_states()).filter(lambda state: not state.deal_over)


def cards_named(line):
    """In the hands and the stock."""
    parts = " ".join(re.findall("(?:Hands|Stock): [^;]*", line))
    return cassino.CardSet(re.findall(r"\b[2-9ATJQK][CDHS]\b", parts))


@given(UNFINISHED)
def test_a_state_comes_back(state):
    line = write_position(state)
    restored = read_position(line)
    assert (restored, restored.log, restored.made_up) == (state, (), cassino.CardSet())
    assert (line.isascii(), line.isprintable(), write_position(restored)) == (True, True, line)


@share_of_examples(0.5)
@given(UNFINISHED, st.integers(0, 5))
def test_a_line_has_no_card_that_is_unseen_or_made_up(state, seat):
    view, public = player_view(state, seat % state.rules.players), cassino.public_view(state)
    line, sample = write_position(view), cassino.sample_state(view, random.Random(1))
    assert (cards_named(line), cards_named(write_position(public))) == (
        view.hand,
        cassino.CardSet(),
    )
    assert cards_named(write_position(sample)).isdisjoint(sample.made_up)
    assert write_position(player_view(read_position(line), view.seat)) == line
    restored = cassino.public_view(read_position(write_position(public)))
    assert (restored.unseen, restored.hand_sizes) == (public.unseen, public.hand_sizes)


@pytest.mark.parametrize(
    "line",
    [
        "Hands: 9H / 2C",
        "Table: 4C 9[5D+4H]@1; Hands: 5H 9H / 2C 9S",
        "Rules: royal, target=11; Hands: 9H / 2C; To move: seat 1; Score: 3 / 0",
        "Hands: 9H / 2C; Piles: - / AS",
        "Hands: 9H / 2C; Piles: - / AS; Last capture: nobody",
        "Hands: 9H / 2C; Piles: 2S / AS; Sweeps: 1 / 0; Last capture: seat 1",
        "Hands: 9H / 2C; Rest: unseen; Dealer: seat 0",
        "Hands: 9H / 2C; Stock: 8",
        "Hands: 9H ? / ?; Sizes: 2 / 2",
        "Rules: draw; Hands: 9H / ?; Sizes: 1 / 1; Stock: KS AC",
        "Rules: classic, ties=carry; Hands: 9H / 2C; Carried: 3 / 0",
    ],
)
def test_only_what_is_not_the_default_is_written(line):
    state = read_position(line)
    assert write_position(state) == line
    again = cassino.read_record(text := cassino.write_record(state))
    assert cards_named(text.replace("\n", ";")) <= cards_named(line)
    assert (again, again.made_up) == (state, state.made_up)


@pytest.mark.parametrize(("hands", "stock"), [(["9H 5H", 2], 0), (["9H 5H", "9S 2C"], 8)])
def test_the_cards_that_were_not_drawn_do_not_give_the_drawn_ones_as_facts(hands, stock):
    state = position(hands, "4C", stock=stock, rest_unseen=False)
    line = write_position(state)
    assert ("Rest" in line, len(read_position(line).made_up)) == (False, len(state.made_up))


def test_a_rest_that_was_given_is_kept():
    rest = cassino.CardSet(cassino.DECK) - "9H 2C 3C"
    line = f"Rules: classic, players=3; Hands: 9H / ? / ?; Sizes: 1 / 1 / 1; Rest: {rest}"
    assert write_position(read_position(line)) == line


def test_a_line_may_be_typed_loosely():
    state = read_position(" hands: 9♥, 5♥ | 9s and 2c ;TABLE 4c 9[5d+4h]@1;\n")
    assert state == position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1")


def test_a_position_is_short_and_so_is_its_record():
    state = play_on(cassino.new_game(seed=1), 70)
    lines = [write_position(now) for now in cassino.replay(state) if not now.deal_over]
    assert max(map(len, lines)) < 400
    text = cassino.write_record(read_position(lines[-1]))
    assert (text.count("\n") < 20, "Seed" in text) == (True, False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Name every card of every hand"),
        ("Tabel: 4C; Hands: 9H / 2C", "In 'Tabel: 4C': This is no part of a position"),
        ("Guessed hands: 9H / 2C", "In 'Guessed hands: 9H / 2C': This is no part"),
        ("Hands: 9H / ?; Sizes: 2 / 2", "In 'Sizes: 2 / 2': These are not the sizes"),
        ("# Rules: royal; Hands: 9H / 2C", "The remark '# Rules: royal' would hide a part"),
        ("Hands: 9H / 2C #hard, Score: 20 / 0", "The remark '#hard, Score: 20 / 0' would hide"),
        ("Rules: royal #1 target=11; Hands: 9H / 2C", "The remark '#1 target=11' would hide"),
        ("Hands: 9H / 2C; 9H", "In '9H': This is no part"),
        ("Table: 4C Hands: 9H / 2C", "In 'Table: 4C Hands: 9H / 2C': "),
        ("Hands: 9H / 2X", "In 'Hands: 9H / 2X': '2X' in"),
        ("Hands: 9H / 2C; Hands: 9H / 2C", "In 'Hands: 9H / 2C': Only one Hands line"),
        ("Rules: scopa; Hands: 9H / 2C", "In 'Rules: scopa': Expected one of classic"),
        ("Hands: 9H / 2C; Carried: 1 / 0", "In 'Carried: 1 / 0': "),
        ("Hands: 9H / 2C; Piles: AS / 2S", "In 'Piles: AS / 2S': Several sides have piles"),
        ("Table: 9H; Hands: 9H / ?; Sizes: 1 / 1", "9H is named twice"),
        ("Table: 9H; Hands: 9H / 2C", "9H is named twice"),
        ("Hands: 9H / 2C;" * 2000, "A position has at most 20,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_the_part_at_fault_is_named(line, message):
    with pytest.raises(NotationError, match="^" + re.escape(message)) as caught:
        read_position(line)
    assert caught.value.line is None


def test_what_is_no_position_is_refused():
    with pytest.raises(cassino.InvalidPositionError, match="The deal is over"):
        write_position(finish_deal(cassino.new_game(seed=1)))
    for function in (read_position, write_position):
        with pytest.raises(TypeError, match="must be"):
            function(None)


LONG = (
    "Rules: royal, last_capture=1, sweeps_cancel=true, most diamonds=+1; Table: 4C 9[5D+4H]@1; "
    "Hands: 5H 9H / 2C 9S; Piles: 2S / AS; Last capture: seat 1; To move: seat 1; Score: 3 / 0"
)


@pytest.mark.parametrize(
    "shape",
    [
        "`{}`",
        "```\n{}\n```",
        "```text\r\n{}\r\n```\r\n",
        "```{}```",
        "#cassino {}",
        "{} # a nice one",
    ],
)
def test_a_line_may_come_through_a_chat(shape):
    assert write_position(read_position(shape.format(LONG))) == LONG


def test_a_line_may_be_wrapped_anywhere_or_have_a_line_for_each_part():
    texts = [textwrap.fill(LONG, width, break_long_words=False) for width in range(1, 80, 3)]
    for text in (*texts, textwrap.indent(texts[9], "> "), LONG.replace("; ", "\n")):
        assert write_position(read_position(text)) == LONG


def test_a_wrapped_row_may_start_with_unknown_hands():
    line = "Table: 4C; Hands: 9H / ?; Sizes: 1 / 1"
    for mark in ("/ ?", "?"):
        assert write_position(read_position(line.replace(f" {mark}", f"\n{mark}"))) == line


def test_bonuses_mean_what_they_did_but_for_ranks():
    rules = read_position("Rules: TD=3, most 7S=2, all 8s=1; Hands: 9H / 2C").rules
    assert rules == cassino.parse_rules("TD=+3, most card 7S=+2, all eights=+1")


def test_open_cards_are_dealt_afresh_unless_there_is_a_seed():
    line = "Table: 9[5D+4H]@1; Hands: 9H 5H / ?; Sizes: 2 / 2; Stock: 32"
    assert read_position(line) != read_position(line)
    dealt = position(["9H 5H", 2], "9[5D+4H]@1", stock=32, seed=1)
    assert read_position(line, seed=1) == read_position(f"{line}; Seed: 1") == dealt
    assert read_position(f"{line}; Seed: 2", seed=1) == dealt


def test_later_deals_follow_a_seed_that_is_given_afterwards():
    starts = [read_position("Table: 9S; Hands: 9H / 2C").with_default_seed(1) for _ in range(2)]
    assert play_on(starts[0], 5) == play_on(starts[1], 5)
