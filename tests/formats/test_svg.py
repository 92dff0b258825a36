"""Pictures show what they should, and no more."""

import random
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given

import cassino
from cassino import Build, CardSet, to_svg
from tests.support import all_but, play, share_of_examples

from .games import any_states

STATE = cassino.position(["9H 5H", "9S 2C"], "4C TD 9[5D+4H|9D]@1", scores=[7, 12], stock=8)
WIDTH, HEIGHT = 46, 64


def things(svg, kind):
    """Each element of a class, with the place of its corner."""

    def walk(element, x, y):
        if shift := re.fullmatch(r"translate\((\d+) (\d+)\)", element.get("transform", "")):
            x, y = x + int(shift[1]), y + int(shift[2])
        if kind in element.get("class", "").split():
            yield element, x, y
        for child in element:
            yield from walk(child, x, y)

    return list(walk(ElementTree.fromstring(svg), 0, 0))


def cards(svg, kind="card"):
    return sorted(cassino.Card.parse(card.get("data-card")) for card, _, _ in things(svg, kind))


def assert_tidy(svg):
    """Every card is inside the picture, and no card's corner is covered."""
    root = ElementTree.fromstring(svg)
    places = [(x, y) for kind in ("card", "back") for _, x, y in things(svg, kind)]
    for x, y in places:
        assert x + WIDTH <= int(root.get("width"))
        assert y + HEIGHT <= int(root.get("height"))
    for (x1, y1), (x2, y2) in combinations(places, 2):
        assert abs(x1 - x2) >= 22 or abs(y1 - y2) >= HEIGHT


@share_of_examples(0.4)
@given(any_states())
def test_a_state_shows_all_hands_and_a_view_one(state):
    table = [*state.loose, *(card for build in state.builds for card in build.cards)]
    whole = to_svg(state)
    assert cards(whole) == sorted([*table, *(card for hand in state.hands for card in hand)])
    view = cassino.player_view(state, 1)
    seen = to_svg(view)
    assert cards(seen) == sorted([*table, *view.hand])
    assert len(things(seen, "back")) == sum(view.hand_sizes) - len(view.hand)
    assert to_svg(cassino.player_view(cassino.sample_state(view, random.Random(1)), 1)) == seen
    assert_tidy(whole)
    assert_tidy(seen)


def test_a_crowded_table_fits():
    svg = to_svg(cassino.position(["9H 5H", "9S 2C"], all_but("9H 5H 9S 2C")))
    assert len(cards(svg)) == 52
    assert_tidy(svg)


def test_many_builds_fit():
    pairs = " ".join(f"{n}[{n}C|{n}D]@0" for n in range(2, 10))
    svg = to_svg(cassino.position([[f"{n}H" for n in range(2, 10)], 8], pairs, seed=1))
    assert len(cards(svg)) == 32
    assert_tidy(svg)


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_builds_scores_and_the_turn_are_labelled():
    assert {
        "Deal 1, round 5 of 6, seat 0 to move. Stock 8, target 21",
        "Build 9, seat 1",
        "Seat 0, to move",
        "Seat 1, dealer",
        "Seat 1: score 12, pile 0, sweeps 0",
    } <= set(texts(to_svg(STATE)))
    partners = to_svg(cassino.new_game(cassino.PARTNERSHIP))
    assert "Side 1 (seats 1, 3): score 0, pile 0, sweeps 0" in texts(partners)


def test_the_next_or_the_last_move_is_highlighted():
    move = Build("5H", "4C", 9)
    assert cards(to_svg(STATE), "highlight") == []
    for state in (STATE, play(STATE, str(move))):
        svg = to_svg(state, move=move)
        assert cards(svg, "highlight") == list(CardSet("4C 5H"))
        assert "Move: 5H + 4C = 9" in texts(svg)


def test_a_highlight_does_not_tell_who_holds_a_card():
    assert cards(to_svg(cassino.player_view(STATE, 0), move=cassino.Trail("9S")), "highlight") == []


def test_notebooks_get_the_same_picture():
    for state in (STATE, cassino.player_view(STATE, 1)):
        assert state._repr_svg_() == to_svg(state)
        assert to_svg(state).isascii()


def test_wrong_types_are_refused():
    with pytest.raises(TypeError, match="state must be"):
        to_svg("9H")
    with pytest.raises(TypeError, match="move must be"):
        to_svg(STATE, move="9H")


def test_the_manual_shows_the_picture_that_its_example_draws(tmp_path, monkeypatch):
    """If this fails, run the example in docs/ to draw the picture again."""
    docs = Path(__file__).parents[2] / "docs"
    example = re.search("```python(.*?)```", (docs / "pictures.md").read_text(), re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert Path("table.svg").read_text() == (docs / "table.svg").read_text()
