"""`parse_rules` and `write_rules`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import CLASSIC, Bonus, CardSet, NotationError, parse_rules, testing, write_rules

DIAMONDS = CardSet(card for card in cassino.DECK if card.suit is cassino.Suit.DIAMONDS)
BONUSES = st.builds(
    Bonus,
    st.sets(st.sampled_from(cassino.DECK[:40]), min_size=1, max_size=2),
    st.integers(1, 3),
    most=st.booleans(),
)


@given(testing.rules(), st.lists(BONUSES, max_size=3))
def test_any_rules_come_back(rules, bonuses):
    for some in (rules, CLASSIC.replace(bonuses=bonuses * 2)):
        line = write_rules(some)
        assert parse_rules(line) == parse_rules(line.upper()) == parse_rules(line.lower()) == some


def test_rules_are_written_by_the_nearest_preset():
    assert [*map(write_rules, cassino.PRESETS.values())] == [*cassino.PRESETS]
    rules = cassino.SOUTH_AFRICAN.replace(players=4, partnerships=True)
    assert write_rules(rules) == "south_african, players=4, partnerships=true"


@pytest.mark.parametrize(
    "name", ["south_african", "south african", "South-African", "SOUTH  AFRICAN Cassino"]
)
def test_a_preset_of_two_words(name):
    assert parse_rules(f"{name}, target=11") == cassino.SOUTH_AFRICAN.replace(target=11)


def test_a_field_or_a_value_of_several_words():
    typed = parse_rules("faces=one building=no, hand size=5, Big Cassino = 3, one-build=no")
    assert typed == CLASSIC.replace(building=False, hand_size=5, big_cassino=3)
    assert parse_rules("owner may trail last round=yes").owner_may_trail_last_round
    assert parse_rules("must capture=if able").must_capture is cassino.MustCapture.IF_ABLE


def test_a_field_can_be_unset():
    assert parse_rules("finnish, sweeps_until=none").scoring.sweeps_until is None


@pytest.mark.parametrize(
    ("written", "typed", "bonus"),
    [
        ("KH=+2", "k♥: 2", Bonus("KH", 2)),
        ("TD=+3", "10d = + 3", Bonus("TD", 3)),
        ("TD+QH=+3", "QH 10d = 3", Bonus("TD QH", 3)),
        ("all sixes=+2", "6c + 6d + 6h + 6s=2", Bonus("6C 6D 6H 6S", 2)),
        ("all sevens=+2", "all 7s=2", Bonus("7C 7D 7H 7S", 2)),
        ("all sevens=+2", "ALL 7S = 2", Bonus("7C 7D 7H 7S", 2)),
        ("all tens=+3", "all 10s=3", Bonus("TC TD TH TS", 3)),
        ("all tens=+3", "all 10's=3", Bonus("TC TD TH TS", 3)),
        ("all aces=+3", "all A’s: 3", Bonus("AC AD AH AS", 3)),
        ("most queens=+1", "most Qs=1", Bonus("QC QD QH QS", 1, most=True)),
        ("most sevens=+1", "most 7s=1", Bonus("7C 7D 7H 7S", 1, most=True)),
        ("7S=+2", "all 7♠=2", Bonus("7S", 2)),
        ("7H+7S=+2", "all 7s 7h=2", Bonus("7H 7S", 2)),
        ("most card 7S=+2", "most 7S=2", Bonus("7S", 2, most=True)),
        ("most diamonds=+1", "Most-Diamonds=1", Bonus(DIAMONDS, 1, most=True)),
        ("most JH+QH+KH=+1", "most jh qh kh=1", Bonus("JH QH KH", 1, most=True)),
    ],
)
def test_a_bonus(written, typed, bonus):
    rules = CLASSIC.replace(most_spades=2, bonuses=[bonus])
    assert parse_rules(f"{typed}, most spades=2") == parse_rules(f"most spades=2 {typed}") == rules
    assert write_rules(rules) == f"classic, most_spades=2, {written}"


def test_a_suit_is_what_the_pack_has_of_it():
    (bonus,) = parse_rules("most diamonds=1, pack=forty").scoring.bonuses
    assert bonus.cards == DIAMONDS - "JD QD KD"


@pytest.mark.parametrize(
    ("before", "unclear", "whole", "worth"),
    [
        ("classic", "TD=3", "big_cassino=3", 3),
        ("classic", "2S=2", "little_cassino=2", 2),
        ("classic", "AH=3", "AH=+2", 3),
        ("ace=2", "AH=1", "ace=1", 1),
        ("spade", "JS=5", "jack_of_spades=4", 5),
        ("spade", "7S=3", "7S=+2", 3),
        ("KH=2", "KH=3", "KH=3", 3),
        ("KH=+2", "KH=3", "KH=3", 3),
    ],
)
def test_points_for_a_card_that_scores_must_say_whether_they_add(before, unclear, whole, worth):
    added = unclear.replace("=", "=+")
    with pytest.raises(NotationError, match=f"Write {re.escape(whole)} .*, or {re.escape(added)} "):
        parse_rules(f"{before}, {unclear}")
    preset = before if before in cassino.PRESETS else "classic"
    assert parse_rules(f"{preset}, {whole}").scoring.points(unclear[:2]) == worth


def test_a_card_that_no_longer_scores_needs_no_plus():
    assert parse_rules("TD=3, big_cassino=0").scoring.points("TD") == 3


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("sweeps=2", "Did you mean sweep?"),
        ("aces=2", "Did you mean ace?"),
        ("each ace=2", "Did you mean ace?"),
        ("cards=2", "Did you mean most_cards?"),
        ("spades=2", "Did you mean most_spades or each_spade?"),
        ("royal, targte=11", "Did you mean target?"),
        ("face=all", "Did you mean faces?"),
        *((text, "A bonus is written as KH=+2") for text in ("each jack=1", "jack=1", "face=1")),
        *(
            (text, "A bonus is written as")
            for text in ("sevens=2", "all Js Qs=2", "royal, each diamond=1")
        ),
        ("face_builds", "like face_builds=yes."),
        ("royal, target", "like target=21."),
        ("players=3, royal", "A preset goes first"),
        ("scopa", "Expected one of classic, royal,"),
        ("pack=40", "pack: Expected one of full, forty"),
        ("target=none", "target: Expected a whole number, but found 'none'."),
        ("royal, KH, QH=2", "Write 'kh' as a field and its value"),
        ("KH=0", "points must be at least 1"),
        ("KH=2.5", "'.5'"),
        ("KH KH=2", "KH is named twice"),
        ("pack=forty, KH=2", "bonuses name KH"),
        ("partnership, players=3", "partnerships need players=4"),
    ],
)
def test_a_wrong_rule_is_told_what_to_write(text, advice):
    with pytest.raises(NotationError, match=re.escape(advice)) as caught:
        parse_rules(text)
    assert caught.value.line is None


@pytest.mark.parametrize("function", [parse_rules, write_rules])
def test_the_wrong_type_is_refused(function):
    with pytest.raises(TypeError, match="must be a"):
        function(None)


def test_several_ranks_are_never_taken_for_their_spades():
    for text in ("most Js+Qs+Ks=1", "all 7s + 8s=2"):
        with pytest.raises(NotationError, match="A bonus is written as"):
            parse_rules(text)
    assert parse_rules("most 7S+8S=1").scoring.bonuses == (cassino.Bonus("7S 8S", 1, most=True),)


def test_casino_may_have_one_s():
    assert parse_rules("Royal Casino, Big Casino=3") == parse_rules("royal, big_cassino=3")
