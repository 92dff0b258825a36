"""Trailing: chapter 3 of the manual's rules, and when an owner may trail."""

import cassino
from cassino import (
    CLASSIC,
    CardSet,
    Reason,
    position,
)
from tests.support import play, refusal


def test_3_1_a_card_that_could_capture_may_trail():
    assert play(position(["9H KC", "2C KD"], "9C"), "9H").loose == CardSet("9C 9H")


def test_3_2_an_owner_may_not_trail():
    error = refusal(position(["9H KC", "2C KD"], "9[5D+4H]@0"), "KC")
    assert error.reason is Reason.OWNER_CANNOT_TRAIL


def test_11_3_an_owner_may_trail_but_keeps_its_card():
    state = position(["2C 9H", 2], "9[5D+4H]@0", CLASSIC.replace(owner_may_trail=True), seed=0)
    assert play(state, "2C").loose == CardSet("2C")
    assert refusal(state, "9H").reason is Reason.MUST_KEEP_CARD


def test_11_7_an_owner_trails_once_the_stock_is_empty():
    rules = cassino.Rules(owner_may_trail_last_round=True)
    last, earlier = (position(["3C 8S", "4C 4D"], "8[6H+2D]@0", rules, stock=n) for n in (0, 8))
    assert play(last, "3C").loose == cassino.CardSet("3C")
    assert refusal(last, "8S").reason is Reason.MUST_KEEP_CARD
    assert "once the stock is empty" in str(refusal(earlier, "3C"))
