"""Records of version 4, which every later release must open. Never change one: add to them."""

import pytest

import cassino
from cassino import CLASSIC, Bonus, CardSet, NotationError, parse_rules, write_record
from tests.support import play

from .games import VERSION_2

VERSION_4 = VERSION_2.with_name("version_4")
DIAMONDS = CardSet(card for card in cassino.DECK if card.suit is cassino.Suit.DIAMONDS)


def load(name):
    return [*cassino.read_records((VERSION_4 / name).read_text(encoding="utf-8"))]


def test_a_familys_rules_with_tags_and_comments():
    (record,) = load("family.txt")
    bonuses = [Bonus("KH", 2), Bonus("7C 7D 7H 7S", 2), Bonus(DIAMONDS, 1, most=True)]
    rules = CLASSIC.replace(face_builds=True, bonuses=bonuses)
    assert record.state == play(cassino.new_game(rules, seed=3), "9C x 2C 7C", "8S x 8H")
    assert record.tags == {"Players": "Zoë / South", "Target": "fun", "Seed": "#1"}
    assert record.comments == {(1, 0): "A quiet table.", (1, 2): "Two\n# lines"}


def test_notes_and_guesses():
    notes, played_on, drawn, watched = load("guesses.txt")
    assert notes.made_up == CardSet(cassino.DECK) - "2H 4C 9D KS 5H 2C KD"
    assert [len(state.made_up) for state in cassino.replay(played_on.state)] == [45, 45, 0]
    assert (drawn.state.hands[0], len(drawn.made_up)) == (CardSet("5H 9H"), 10)
    assert (drawn.state.last_capturer, watched.seat, len(watched.made_up)) == (1, None, 46)


def test_positions_in_one_line():
    whole, seen = map(
        cassino.read_position, (VERSION_4 / "positions.lines").read_text().splitlines()
    )
    rules = CLASSIC.replace(values=cassino.CardValues.CHOICE, multiple_builds=False)
    assert whole == cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", rules, scores=[3, 8])
    assert (seen.hands[0], len(seen.made_up)) == (CardSet("4C 5D 9C QD"), 44)


@pytest.mark.parametrize(
    ("written", "typed", "bonus"),
    [
        ("KH=2", "k♥: 2", Bonus("KH", 2)),
        ("TD+QH=3", "QH 10d = 3", Bonus("TD QH", 3)),
        ("all sixes=2", "6c + 6d + 6h + 6s=2", Bonus("6C 6D 6H 6S", 2)),
        ("most diamonds=1", "Most-Diamonds=1", Bonus(DIAMONDS, 1, most=True)),
        ("most JH+QH+KH=1", "most jh qh kh=1", Bonus("JH QH KH", 1, most=True)),
    ],
)
def test_a_bonus_in_a_line_of_rules(written, typed, bonus):
    rules = CLASSIC.replace(most_spades=2, bonuses=[bonus])
    assert parse_rules(f"{typed}, most spades=2") == parse_rules(f"most spades=2 {typed}") == rules
    assert f"Rules: classic, most_spades=2, {written}\n" in write_record(cassino.new_game(rules))


def test_a_suit_is_what_the_pack_has_of_it():
    (bonus,) = parse_rules("most diamonds=1, pack=forty").scoring.bonuses
    assert bonus.cards == DIAMONDS - "JD QD KD"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sevens=2", "A bonus is written as"),
        ("royal, KH, QH=2", "Write 'kh' as a field and its value"),
        ("KH=0", "points must be at least 1"),
        ("KH=2.5", "'.5'"),
        ("KH KH=2", "KH is named twice"),
        ("pack=forty, KH=2", "KH"),
    ],
)
def test_a_faulty_bonus_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_rules(text)
