"""Records of version 4, which every later release must open. Never change one: add to them."""


import cassino
from cassino import CLASSIC, Bonus, CardSet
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
