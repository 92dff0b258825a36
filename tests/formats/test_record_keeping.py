"""Tags, comments, many games, views, and games that were not simply dealt."""

import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import CardSet, NotationError, player_view, read_records, testing, write_record
from tests.support import play, share_of_examples

from .games import any_states, assert_same_game, composed_states, play_on

STATE = play(cassino.new_game(seed=3), "9C x 2C 7C", "8S x 8H")
AT_ONCE = (
    testing.rules()
    .filter(lambda rules: not rules.stealing)
    .map(lambda rules: rules.replace(finish=cassino.Finish.AT_ONCE, target=min(rules.target, 4)))
)


def only(text):
    (record,) = read_records(text)
    return record


@st.composite
def taken_over(draw):
    rules = draw(testing.rules())
    scores = [draw(st.integers(0, rules.target - 1)) for _ in range(rules.side_count)]
    dealer = draw(st.integers(0, rules.players - 1))
    carried = (draw(st.integers(0, 3)), 1) if rules.scoring.ties is cassino.Ties.CARRY else None
    seed = draw(st.integers())
    state = cassino.new_game(rules, seed=seed, dealer=dealer, scores=scores, carried=carried)
    state = play_on(state, draw(st.sampled_from([0, 5, 30, rules.plays_in_a_deal, 55])))
    if state.deal_over and not state.game_over:
        state = play_on(cassino.next_deal(state, dealer=dealer), 2)
    return state


@st.composite
def sampled(draw, states):
    state = draw(states)
    view = player_view(state, draw(st.integers(0, state.rules.players - 1)))
    return cassino.sample_state(view, random.Random(draw(st.integers(0, 99))))


NOT_SIMPLY_DEALT = {
    "composed": composed_states(),
    "sampled": sampled(any_states() | composed_states()),
    "taken over": taken_over(),
    "out at once": testing.states(AT_ONCE, deal_over=True),
}


@pytest.mark.parametrize("kind", NOT_SIMPLY_DEALT)
@share_of_examples(0.2)
@given(data=st.data())
def test_any_state_goes_on_as_it_would_have(kind, data):
    state = data.draw(NOT_SIMPLY_DEALT[kind]).with_default_seed(1)  # a sample has none to record
    record = only(write_record(state))
    assert_same_game(record.state, state)
    assert player_view(record.state, 0) == player_view(state, 0)
    assert (record.tags, record.comments, record.seat) == ({}, {}, None)


@share_of_examples(0.5)
@given(st.one_of(any_states(), *NOT_SIMPLY_DEALT.values()), st.integers(0, 5))
def test_a_view_comes_back_and_gives_nothing_away(state, seat):
    view = player_view(state, seat % state.rules.players)
    text = write_record(view)
    record = only(text)
    restored = player_view(record.state, record.seat)
    assert (restored, restored.deals, restored.proved) == (view, view.deals, view.proved)
    assert write_record(restored) == text
    last_deal = text.rpartition("\nDeal ")[2]
    assert view.unseen.isdisjoint(re.findall(r"\b[2-9ATJQK][CDHS]\b", last_deal))
    assert "Seed" not in text


def test_a_followed_game_has_a_record():
    view = cassino.new_view(1, "3C 9S JC JD", "3S 6H 8C 9H", cassino.DRAW, scores=[4, 0])
    view = cassino.advance(cassino.advance(view, "6s + 3s = 9"), "9s x 3s 9h", received="KH")
    record = only(write_record(view))
    assert (record.seat, player_view(record.state, 1)) == (1, view)


AWKWARD = [
    *("", " ", "#", ":", '"', "\\", "\\n", "-", "**", "?", "/", "7", "1.", "é", "♠", "\t", "\0"),
    *("Deal 1", "End", "Table", "Comment", "Dealer", "Score", "Round 1", "Cassino record 1"),
    *("Rule", "royal", "target=5", "players", "5H + 4C = 9", "\ufeff", "\u200d", "\xa0", "\ud83d"),
]
LINE = st.lists(st.sampled_from(AWKWARD) | st.text("ab :#\"'", max_size=3), max_size=3).map("".join)


@share_of_examples(1.5)
@given(st.dictionaries(LINE, LINE, max_size=3))
def test_a_tag_comes_back_as_it_went_in(tags):
    text = write_record(STATE, tags=tags).encode().decode()
    assert (only(text).state, list(only(text).tags.items())) == (STATE, list(tags.items()))


@given(st.lists(LINE | st.text() | st.sampled_from("\n\r\x85\u2028\x0c")).map("".join))
def test_a_comment_comes_back_as_it_went_in(comment):
    comments = {(1, 0): comment, (1, 1): comment, (1, 2): "Of course."}
    record = only(write_record(STATE, comments=comments).encode().decode())
    assert (record.state, record.comments) == (STATE, comments)


def test_a_comment_is_no_play_by_a_player_called_comment():
    words = {"tags": {"Players": "Comment / Dealer"}, "comments": {(1, 2): "4C"}}
    record = only(write_record(STATE, **words))
    assert (record.state, record.comments) == (STATE, words["comments"])


def test_comments_count_the_plays_of_each_deal():
    state, comments = (
        play_on(STATE, 48),
        {(1, 48): "The last", (2, 0): "Dealt", (2, 2): "Two\nlines"},
    )
    for game in (state, player_view(state, 1)):
        text = write_record(game, comments=comments)
        assert f"{state.log[1]}\nComment: Two\nComment: lines\n" in text
        assert only(text).comments == comments


def test_a_record_is_written_with_its_own_words_unless_they_are_replaced():
    text = write_record(player_view(STATE, 1), tags={"Event": "Cup"}, comments={(1, 0): "Hm"})
    record = only(text)
    assert write_record(record) == text
    assert write_record(record, tags={}, comments={}) == write_record(player_view(STATE, 1))
    assert only(write_record(record, tags={"A": "1"})).comments == {(1, 0): "Hm"}


@pytest.mark.parametrize(
    ("words", "error", "cause"),
    [
        ({"tags": {"Event": "a\nSeed: 1"}}, NotationError, "must be one line"),
        ({"tags": {"Players": "North"}}, NotationError, "2 names with ' / '"),
        ({"tags": {"Players": "North/South"}}, NotationError, "Put ' / ' between the names"),
        ({"tags": dict.fromkeys(map(str, range(1001)), "")}, NotationError, "at most 1000 tags"),
        ({"comments": {(1, 1): "x" * 3_000_000}}, NotationError, "at most 3,000,000"),
        ({"comments": {(1, 3): "?"}}, NotationError, "play 3 of deal 1, but the game has no such"),
        ({"comments": {(1, -1): "?"}}, NotationError, "no such play"),
        ({"comments": {(0, 1): "?"}}, NotationError, "no such play"),
        ({"comments": {(1, 1): "\ud83d" + "\ude00"}}, NotationError, "not valid Unicode"),
        ({"tags": {"Round": 3}}, TypeError, "a tag must be a str"),
        ({"tags": [("a", "b")]}, TypeError, "tags must be a mapping"),
        ({"comments": {1: "?"}}, TypeError, "a pair"),
        ({"comments": {(1, 1): None}}, TypeError, "a comment must be a str"),
    ],
)
def test_what_could_not_come_back_is_refused(words, error, cause):
    with pytest.raises(error, match=cause):
        write_record(STATE, **words)


def test_a_record_is_a_value():
    record = only(write_record(STATE, tags={"A": "1", "B": "2"}, comments={(1, 1): "!"}))
    same = only(write_record(STATE, tags={"B": "2", "A": "1"}, comments={(1, 1): "!"}))
    assert len({record, same, pickle.loads(pickle.dumps(record)), only(write_record(STATE))}) == 2
    with pytest.raises(TypeError):
        record.tags["A"] = "3"
    with pytest.raises(AttributeError):
        record.seat = 0


def test_many_games_are_read_one_by_one_up_to_a_damaged_one():
    good = write_record(STATE)
    records = read_records(f"Friday\n{good}-----\nGame 2\n{good}{good.replace('8S x', '8D x')}")
    assert [next(records).state, next(records).state] == [STATE, STATE]
    with pytest.raises(NotationError, match="You do not hold 8D") as caught:
        next(records)
    assert caught.value.line == 3 + 2 * good.count("\n") + 11
    assert list(read_records(" \n# nothing yet")) == []
    with pytest.raises(NotationError, match="For several games, use read_records"):
        cassino.read_record(good + good)
    with pytest.raises(NotationError, match=r"Line 11: .* Was it cut short"):
        list(read_records(good.replace("End", "#") + good))


def test_the_limits_hold_for_many_games():
    good = write_record(STATE)
    with pytest.raises(NotationError, match="at most 1000 deals"):
        list(read_records(good + good.replace("End", "Deal\n" * 1000 + "End")))
    with pytest.raises(NotationError, match="at most 1000 tags and titles"):
        list(read_records(good + good.replace("Seed", "Friday\n" * 1001 + "Seed")))


def puzzle(lines):
    return cassino.read_record(f"Cassino record 2\nDeal 1 composed\n{lines}\nEnd")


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
        ("Hands: 9H / ?\nSizes: 1 / 1\nRest: 9H", "5: 9H is in play: see line 3"),
        ("Hands: 9H / ?\nSizes: 1 / 1\nRest: 3C", "5: The stock must have 0 cards"),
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
