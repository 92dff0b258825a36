"""Rules in words: `describe` and `repr`."""

from itertools import product

import pytest
from hypothesis import given

import cassino
from cassino import (
    CLASSIC,
    FINNISH,
    SPADE,
    Pack,
    Rules,
    Scoring,
    Ties,
    testing,
)
from tests.core.switches import FIELDS, every_change
from tests.support import share_of_examples

CARRY = Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))


def scoring(**fields):
    return Rules(scoring=Scoring(**fields))


def test_every_field_shows_in_the_description():
    assert {name for name, _, _ in every_change()} == FIELDS
    for name, before, after in every_change():
        assert before.describe() != after.describe(), name
    changes = {rules for _, *both in every_change() for rules in both}
    descriptions = [rules.describe() for rules in (*changes, scoring(sweep=0))]
    assert len(set(descriptions)) == len(descriptions)
    assert all(text.isascii() and len(text) < 1800 for text in descriptions)


def test_the_description_leaves_out_what_is_not_in_force():
    assert "build" not in FINNISH.describe().lower()
    assert "Most spades" not in SPADE.describe()
    assert "Winning: The game is one deal" in cassino.SOUTH_AFRICAN.describe()


@share_of_examples(0.5)
@given(testing.rules())
def test_every_deal_has_a_description_and_a_short_repr(rules):
    assert eval(repr(rules), vars(cassino)) == rules
    assert ("forty cards" in rules.describe()) == (rules.pack is Pack.FORTY)


PARTNERS = ["4C 8H", "2C 2D", "8S 3C", "3D 3H"]
# Words that allow something, and a position in which the move does just that.
PERMISSIONS = [
    ("may add to your partner's", ["4C 5H", *PARTNERS[1:]], "4D 8[5C+3S]@2", "4C + 4D 5C 3S = 8"),
    ("or several groups", PARTNERS, "4D 8D", "4C + 4D 8D = 8"),
    ("may be built with others", ["KC KH", *PARTNERS[1:]], "KD", "KC + KD = 13"),
    ("with loose cards too", ["AC TH", *PARTNERS[1:]], "AD 8[5C+3S]@2", "AC + AD 5C 3S = 10"),
    ("may count as one card", ["AC TH", *PARTNERS[1:]], "2H 8[5C+3S]@2", "TH x 2H 5C 3S"),
    ("When you capture or build", PARTNERS, "4D", "4C + 4D 8C = 8"),
]
SWITCHES = [
    *("building", "multiple_builds", "partnerships", "add_for_partner", "face_builds"),
    *("raise_with_loose", "builds_in_sums", "stealing"),
]


@pytest.mark.parametrize(("words", "hands", "table", "move"), PERMISSIONS)
def test_the_description_allows_just_what_the_rules_do(words, hands, table, move):
    allowed = set()
    for settings in product([False, True], repeat=len(SWITCHES)):
        rules = Rules(players=4, **dict(zip(SWITCHES, settings, strict=True)))
        piles = ["", "8C", "", ""][: rules.side_count]
        try:
            cassino.check_move(cassino.position(hands, table, rules, piles=piles), move)
        except cassino.CassinoError:
            is_legal = False
        else:
            is_legal = True
        assert (words in rules.describe()) == is_legal, rules
        allowed.add(is_legal)
    assert allowed == {False, True}


NO_STOCK = Rules(players=4, hand_size=12)


@pytest.mark.parametrize(
    ("words", "rules", "void"),
    [
        ("build", CLASSIC, {"hand_size": 1}),
        ("may still trail", Rules(owner_may_trail=True), {"hand_size": 2}),
        ("until the stock", Rules(players=4, owner_may_trail_last_round=True), {"hand_size": 12}),
        ("you draw", Rules(players=4, draw=True), {"hand_size": 12}),
        ("weep", NO_STOCK, {"last_round_sweeps": False}),
        ("Each sweep scores", CLASSIC, {"sweeps_until": 0}),
        ("cancels out", FINNISH, {"sweep": 0}),
        ("must take in every", Rules(merge_equal_builds=True), {"multiple_builds": False}),
        ("an opponent's build", Rules(add_to_opponent=False), {"multiple_builds": False}),
        ("jack", SPADE, {"pack": Pack.FORTY, "jack_of_spades": 1}),
        ("tie for most", CLASSIC, {"most_cards": 0, "most_spades": 0}),
    ],
)
def test_a_sentence_is_left_out_where_other_switches_make_it_void(words, rules, void):
    assert words in rules.describe()
    assert words not in rules.replace(**void).describe().replace("no jacks", "")


def test_a_repr_names_only_what_is_not_the_default():
    assert repr(CLASSIC) == "Rules()"
    assert repr(CARRY) == "Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))"
