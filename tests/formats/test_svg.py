"""Pictures show what they should, and no more."""

import random
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cassino
from cassino import Build, CardSet, to_svg
from tests.support import all_but, play, random_deal, share_of_examples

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
    table += [card for pile in state.ordered_piles or () for card in pile[:12]]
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


@pytest.mark.parametrize(
    "rules", ["players=6, hand_size=8", "players=3, hand_size=16", "players=6, stealing=true"]
)
def test_many_seats_and_large_hands_fit(rules):
    for state in list(random_deal(cassino.new_game(cassino.parse_rules(rules), seed=1)))[::16]:
        svg = to_svg(state, names=["W" * 30] * state.rules.players)
        assert ElementTree.fromstring(svg).get("width") == "700"
        assert_tidy(svg)


def test_an_open_pile_is_fanned_with_its_top_card_uppermost():
    pile = list(cassino.DECK[:20])
    state = cassino.position(["7S", "9C"], "7C", cassino.SOUTH_AFRICAN, piles=["", pile])
    svg = to_svg(state, move=cassino.Capture("7S", "7C AC"), names=["North", "South"])
    drawn = [cassino.Card.parse(card.get("data-card")) for card, _, _ in things(svg, "card")]
    assert [card for card in drawn if card in pile] == pile[:12][::-1]
    assert cards(svg, "highlight") == list(CardSet("AC 7C 7S"))
    assert {"Pile of North", "Pile of South, top 12 of 20"} <= set(texts(svg))


def test_carried_points_are_shown():
    state = cassino.new_game(cassino.parse_rules("ties=carry"), carried=[3, 0])
    assert "Carried: 3 for most cards, 0 for most spades" in texts(to_svg(state))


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


def all_text(svg):
    return "\n".join(ElementTree.fromstring(svg).itertext())


def test_names_stand_wherever_a_seat_would():
    svg = to_svg(cassino.player_view(STATE, 0), names=["North", "south"])
    assert {
        "Deal 1, round 5 of 6, North to move. Stock 8, target 21",
        "Build 9, south",
        "North (you), to move",
        "south, dealer",
        "south: score 12, pile 0, sweeps 0",
    } <= set(texts(svg))
    assert "south: ?? ?? (dealer)" in all_text(svg)
    assert not re.search("seat|side", all_text(svg), re.IGNORECASE)


def test_partners_are_named_together():
    svg = to_svg(cassino.new_game(cassino.PARTNERSHIP), names=("North", "East", "South", " "))
    assert {
        "Side 0 (North, South): score 0, pile 0, sweeps 0",
        "Side 1 (East, seat 3): score 0, pile 0, sweeps 0",
        "Seat 3, dealer",
    } <= set(texts(svg))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, name) for name in ["<b>&amp;</b>", "]]><!--", "Seat 0", r"\1 {0}", "Sør", "南 🂡"]),
        (" two\r\nlines\t", "two lines"),
        ("a\0\x80\ud800\uffff", "a\ufffd\ufffd\ufffd\ufffd"),
        ("\u202eSouth", "South"),
    ],
    ids=ascii,
)
def test_a_name_stays_text(name, shown):
    assert f"{shown}, dealer" in texts(to_svg(STATE, names=["North", name]))


def tags(svg):
    return [element.tag for element in ElementTree.fromstring(svg).iter()]


@share_of_examples(0.4)
@given(st.text(st.characters()))
@example("".join(map(chr, [*range(256), 0xDFFF, 0xFFFE, 0x10FFFF])))
def test_no_name_changes_the_markup(name):
    svg = to_svg(STATE, names=[name, name])
    assert svg.isascii()
    assert tags(svg) == tags(to_svg(STATE))


@pytest.mark.parametrize("letter", "iW南", ids=ascii)
def test_a_long_name_is_cut_short_but_for_screen_readers(letter):
    state = cassino.position(["9H", "9S", "2C", "3C"], "9[5D+4H]@1", cassino.PARTNERSHIP)
    svg = to_svg(state, names=[letter * 500] * 4)
    assert ElementTree.fromstring(svg).get("width") == "700"
    assert any(re.fullmatch(f"Build 9, {letter}{{10,25}}…", text) for text in texts(svg))
    assert letter * 500 in all_text(svg)
    assert_tidy(svg)


@pytest.mark.parametrize(
    ("names", "error", "message"),
    [
        (["North"], cassino.InvalidPositionError, "names needs 2 entries, one for each seat"),
        ([], cassino.InvalidPositionError, "but has 0"),
        ("NS", TypeError, "names must be a list with an entry for each seat, not str"),
        ({0: "North", 1: "South"}, TypeError, "not dict"),
        (["North", None], TypeError, "each name must be a str, not NoneType"),
    ],
)
def test_wrong_names_are_refused(names, error, message):
    with pytest.raises(error, match=message):
        to_svg(STATE, names=names)


def test_a_game_won_with_cards_in_hand():
    rules = cassino.Rules(finish=cassino.Finish.AT_ONCE, target=2)
    end = play(cassino.position(["TC 9H", "2C 3C"], "TD 9[5D+4H]@0", rules), "TC x TD")
    assert cards(to_svg(end)) == list(CardSet("2C 3C 4H 5D 9H"))
    seen = to_svg(cassino.player_view(end, 1), names=["North", "South"])
    assert len(things(seen, "back")) == 1
    assert "Deal 1, North has won. Stock 0, target 2" in texts(seen)
    assert "to move" not in all_text(seen)


def test_a_png_tells_a_nine_from_a_five():
    png = pytest.importorskip("resvg_py").svg_to_bytes
    fonts = "Arial, Liberation Sans, DejaVu Sans"
    page = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{}</svg>'
    if png(page.format(f'<text y="15" font-family="{fonts}">9</text>')) == png(page.format("")):
        pytest.skip(f"this machine has none of the fonts {fonts}")
    nine, five = (png(to_svg(cassino.position(["KH", "KS"], card))) for card in ("9D", "5D"))
    assert nine.startswith(b"\x89PNG")
    assert nine != five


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
