"""Tags, comments, many games, views, and games that were not simply dealt."""

import pickle
import random
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import CardSet, NotationError, player_view, read_records, testing, write_record
from tests.support import play, share_of_examples

from ..games import VERSION_2, any_states, assert_same_game, composed_states, play_on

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
    assert max(map(len, write_record(state).splitlines())) <= 72
    assert player_view(record.state, 0) == player_view(state, 0)
    assert (record.tags, record.comments, record.seat) == ({}, {}, None)


@share_of_examples(0.5)
@given(st.one_of(any_states(), *NOT_SIMPLY_DEALT.values()), st.integers(0, 5))
def test_a_view_comes_back_and_gives_nothing_away(state, seat):
    view = player_view(state, seat % state.rules.players)
    text = write_record(view)
    record = only(text)
    restored = player_view(record.state, record.seat)
    assert restored.deals == view.deals
    assert view.made_up or (restored, restored.proved) == (view, view.proved)
    assert write_record(restored) == text
    last_deal = text.rpartition("\nDeal ")[2]
    assert (view.unseen | view.made_up).isdisjoint(re.findall(r"\b[2-9ATJQK][CDHS]\b", last_deal))
    assert "Seed" not in text
    assert max(map(len, text.splitlines())) <= 72


def test_a_followed_game_has_a_record():
    view = cassino.new_view(1, "3C 9S JC JD", "3S 6H 8C 9H", cassino.DRAW, scores=[4, 0])
    view = cassino.advance(cassino.advance(view, "6s + 3s = 9"), "9s x 3s 9h", received="KH")
    record = only(write_record(view))
    assert (record.seat, player_view(record.state, 1)) == (1, view)


AWKWARD = [
    *("", " ", "#", ":", '"', "\\", "\\n", "-", "**", "?", "/", "7", "1.", "é", "♠", "\t", "\0"),
    *("Deal 1", "End", "Table", "Comment", "Dealer", "Score", "Round 1", "Cassino record 1"),
    *("Rule", "royal", "target=5", "players", "5H + 4C = 9", "\ufeff", "\u200d", "\xa0", "\ud83d"),
    *("“", "”", "„", "«", "»", "`", " \\"),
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


WORDS = {
    "tags": {"Players": "O'Hara / Zoë", "Event": 'The "Royal" Cup, ' * 9, "Target": "“11” \\ #1"},
    "comments": {(1, 1): "Seat 0 kept 5D, so the rest was " * 6 + "easy.", (1, 2): '"No" # 2'},
}


def wrapped(text):
    return "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines())


def test_the_longest_rules_numbers_and_plays_fit_the_width():
    rules = cassino.CLASSIC.replace(
        target=10**600, bonuses=[cassino.Bonus(cassino.DECK[1:], 10**99)]
    )
    table = [card for card in cassino.DECK[:36] if str(card) != "9S"]
    state = cassino.position(["TS 9S", "KS KC"], table, rules, scores=[10**99, 0], seed=-(2**2000))
    state = cassino.apply(state, cassino.Capture("TS", CardSet(table) - "AS"))
    text = write_record(state)
    assert max(map(len, text.splitlines())) <= 72
    for sent in (text, textwrap.indent(text, "> "), text.replace("\n", "\r\r\n")):
        assert write_record(only(sent)) == text


def test_a_record_survives_e_mail():
    words = WORDS | {"tags": WORDS["tags"] | {"Event": WORDS["tags"]["Event"].strip()}}
    text = write_record(play_on(STATE, 60), **words)
    assert wrapped(text) != text.strip()
    assert write_record(only(wrapped(text))) == text


@pytest.mark.parametrize("margin", ["", "    ", "> ", ">> "])
@pytest.mark.parametrize("last", ["end.", "End: 2 plays", "Cassino record 5"])
def test_a_wrapped_record_may_be_indented_quoted_and_curled(margin, last):
    said = f"{'word ' * 11}{'w' * 6} {last}"  # whose last words get a row of their own
    text = write_record(STATE, tags={"Event": said}, comments={(1, 1): said})
    assert wrapped(text).count(f'\n{last}"') == 2
    curled = re.sub(r'(?m)(^|(?<= ))"', "“", text).replace('"', "”")
    for sent in (text, curled):
        games = read_records(textwrap.indent(wrapped(sent * 2), margin))
        assert [*map(write_record, games)] == [text, text]


def test_the_longer_lines_of_an_earlier_version_survive_e_mail():
    text = (VERSION_2.with_name("version_4") / "guesses.txt").read_text()
    assert [*map(write_record, read_records(wrapped(text)))] == [
        *map(write_record, read_records(text))
    ]


@pytest.mark.parametrize("quotes", ["“”", "””", "„“", "«»", "»«"])
def test_tags_and_comments_survive_a_word_processor(quotes):
    text = write_record(STATE, **WORDS)
    curled = re.sub(r'(?m)(^|(?<= ))"', quotes[0], text).replace('"', quotes[1]).replace("'", "’")
    assert write_record(only(curled)) == text


def test_a_game_that_is_written_again_has_its_present_comments_and_seed():
    state = play_on(STATE, 50)
    plain, commented = write_record(state), write_record(state, comments={(1, 1): "Hm"})
    assert commented.replace("Comment: Hm\n", "") == plain != commented
    assert write_record(state) == plain
    sample = cassino.sample_state(player_view(state, 0), random.Random(1))
    assert not re.search("Seed|from seed", write_record(sample))
