"""Cards and sets of cards, and their text."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import DECK, Capture, Card, CardSet, NotationError, Rank, Suit

card_sets = st.frozensets(st.sampled_from(DECK), max_size=8)


def test_the_deck_is_in_order():
    assert len(set(DECK)) == 52
    assert sorted(DECK[26:] + DECK[:26]) == list(DECK)
    assert " ".join(map(str, DECK[2:6])) == "AH AS 2C 2D"
    assert Card(Rank.TEN, Suit.DIAMONDS) == DECK[37] != 37
    assert {Card(Rank.TEN, Suit.DIAMONDS)} == {DECK[37]}
    assert not isinstance(DECK[0].rank, int)


@pytest.mark.parametrize("text", ["TD", "td", "10d", "10♦", "10♦\ufe0f", "T♢", " 10D\u00a0"])
def test_a_card_as_people_write_it(text):
    assert Card.parse(text) is DECK[37]


def test_every_card_reads_back():
    assert [Card.parse(card.symbol) for card in DECK] == list(DECK)
    assert pickle.loads(pickle.dumps(DECK)) == DECK


@pytest.mark.parametrize("text", ["", "1D", "11D", "TX", "T", "D10", "TD 2C", "x" * 10_000])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError) as refused:
        Card.parse(text)
    assert text[:20].upper() in str(refused.value).upper()
    assert len(str(refused.value)) < 250


@given(card_sets, card_sets)
def test_a_card_set_is_the_frozenset_of_its_cards(some, others):
    ours = CardSet(some)
    assert (ours, hash(ours), list(ours)) == (some, hash(some), sorted(some))
    assert some == ours == CardSet(str(ours)) == eval(repr(ours))
    for theirs in (others, set(others), CardSet(others)):
        for operation in ("|", "&", "-", "^"):
            for expression in (f"a {operation} b", f"b {operation} a"):
                result = eval(expression, {"a": ours, "b": theirs})
                assert type(result) is CardSet
                assert result == eval(expression, {"a": some, "b": others})
        for comparison in ("<", "<=", "==", "!=", ">=", ">"):
            expression = f"a {comparison} b, b {comparison} a, a {comparison} a | b"
            assert eval(expression, {"a": ours, "b": theirs}) == eval(
                expression, {"a": some, "b": others}
            )
        assert ours.isdisjoint(theirs) == some.isdisjoint(others)


def test_a_card_set_takes_cards_in_any_form():
    cards = CardSet("as,2h  10♦")
    assert cards == CardSet("AS2H10D") == CardSet(iter(["AS", DECK[6], "TD", "TD"]))
    assert CardSet(DECK[6]) == cards - "AS TD"
    assert ("AS" in cards, "3C" in cards, 3 in cards) == (True, False, False)
    assert cards != {"AS", "2H", "TD"}
    assert cards != "AS 2H TD"


@pytest.mark.parametrize("some", ["AS", {"as"}, {"AS", DECK[3]}])
def test_inclusion_reads_text(some):
    more, same = CardSet("AS 2H"), CardSet("AS")
    assert (some <= more, some < more, more >= some, more > some) == (True,) * 4
    assert (some >= more, some > more, more <= some, more < some) == (False,) * 4
    assert (same <= some, same >= some, same < some, same > some) == (True, True, False, False)


def test_inclusion_needs_a_set_or_a_string():
    assert CardSet("AS") < {"AS", 7}
    with pytest.raises(TypeError, match="a set or a string, not list"):
        assert CardSet("AS") <= ["AS"]


def test_a_format_pads_the_text():
    assert f"{DECK[0]:>3}|{CardSet('2H AS'):6}|{Capture('2H', '2S'):>8}" == " AC|AS 2H | 2H x 2S"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CardSet("AS 2H as"), "AS is named twice"),
        (lambda: CardSet("AS 1H"), "'1H' in 'AS 1H' is not a card"),
        (lambda: Capture("8C", "4S 4S"), "4S is named twice"),
        (lambda: "AS 2H" in CardSet("AS 2H"), "not exactly one card"),
    ],
)
def test_unreadable_cards(call, message):
    with pytest.raises(NotationError, match=message):
        call()


@given(st.sets(st.sampled_from(cassino.DECK)))
def test_a_mask_has_the_bit_of_each_cards_index(cards):
    mask = sum(1 << cassino.DECK.index(card) for card in cards)
    assert cassino.CardSet(cards).mask == mask == sum(1 << card.index for card in cards)
    assert [*cassino.CardSet.from_mask(mask)] == sorted(cards)
    assert hash(cassino.CardSet.from_mask(mask)) == hash(frozenset(cards))


@pytest.mark.parametrize(
    ("mask", "error"),
    [
        (-1, cassino.CassinoError),
        (1 << 52, cassino.CassinoError),
        (True, TypeError),
        ("1", TypeError),
    ],
)
def test_a_bad_mask_is_refused(mask, error):
    with pytest.raises(error, match="mask must be"):
        cassino.CardSet.from_mask(mask)
