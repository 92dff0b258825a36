"""Rules in words: `describe` and `repr`."""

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


def test_a_repr_names_only_what_is_not_the_default():
    assert repr(CLASSIC) == "Rules()"
    assert repr(CARRY) == "Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))"
