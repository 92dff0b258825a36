"""Pictures show what they should, and no more."""

import gettext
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
    """Each element of a class, with the place of its corner and its scale."""

    def walk(element, x, y, scale):
        transform = element.get("transform", "")
        if shift := re.fullmatch(r"translate\((\d+) (\d+)\)", transform):
            x, y = x + int(shift[1]) * scale, y + int(shift[2]) * scale
        elif factor := re.fullmatch(r"scale\((.*)\)", transform):
            scale *= float(factor[1])
        if kind in element.get("class", "").split():
            yield element, x, y, scale
        for child in element:
            yield from walk(child, x, y, scale)

    return list(walk(ElementTree.fromstring(svg), 0, 0, 1))


def cards(svg, kind="card"):
    return sorted(cassino.Card.parse(card.get("data-card")) for card, *_ in things(svg, kind))


def height_of(svg):
    return int(ElementTree.fromstring(svg).get("height"))


def assert_tidy(svg):
    """Every card is inside the picture, and no card's corner is covered."""
    places = [place for kind in ("card", "back") for _, *place in things(svg, kind)]
    for x, y, scale in places:
        assert x + WIDTH * scale <= 700
        assert y + HEIGHT * scale <= height_of(svg)
    for (x1, y1, first), (x2, y2, second) in combinations(places, 2):
        scale = 0.99 * min(first, second)
        assert abs(x1 - x2) >= 22 * scale or abs(y1 - y2) >= HEIGHT * scale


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
    drawn = [cassino.Card.parse(card.get("data-card")) for card, *_ in things(svg, "card")]
    assert [card for card in drawn if card in pile] == pile[:12][::-1]
    assert cards(svg, "highlight") == list(CardSet("AC 7C 7S"))
    assert {"Pile of North", "Pile of South, top 12 of 20"} <= set(texts(svg))


def test_carried_points_are_shown():
    state = cassino.new_game(cassino.parse_rules("ties=carry"), carried=[3, 0])
    assert "Carried: 3 for most cards, 0 for most spades" in texts(to_svg(state))


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def all_text(svg):
    return "\n".join(ElementTree.fromstring(svg).itertext())


def test_builds_and_the_turn_are_labelled():
    assert {
        "Deal 1, round 5 of 6. Seat 0 to move.",
        "Stock 8, target 21",
        "Build 9, Seat 1",
        "Seat 0, to move",
        "Seat 1, dealer",
    } <= set(texts(to_svg(STATE)))


@pytest.mark.parametrize("rules", [cassino.CLASSIC, cassino.Rules(stealing=True)])
def test_each_side_shows_its_cards_spades_and_points(rules):
    piles = ["TD AS 2S 5S 3C", "AH KD"]
    state = cassino.position(
        ["9H", "9S"], "4C", rules, piles=piles, sweeps=[0, 1], last_capturer=0, scores=[7, 12]
    )
    svg = to_svg(cassino.public_view(state))
    table = "Cards Spades Sweeps This deal Score Seat 0 5 3 0 4 7 Seat 1 2 0 1 2 12"
    assert table in " ".join(texts(svg))
    assert "Seat 0: Cards 5, Spades 3, Sweeps 0, This deal 4, Score 7" in all_text(svg)


def test_a_finished_deal_shows_all_its_points():
    end = play(cassino.position(["9H", ""], "9S AC", scores=[7, 12]), "9H x 9S")
    assert "Seat 0: Cards 3, Spades 1, Sweeps 0, This deal 5, Score 12" in all_text(to_svg(end))


def test_a_made_up_hand_is_marked_in_a_state_and_in_its_view():
    state = cassino.position([2, "9S 2C"], "4C")
    for guessed in (state, cassino.player_view(state, 0)):
        assert "Seat 0 (a guess), to move" in texts(to_svg(guessed))
    assert "guess" not in to_svg(cassino.player_view(state, 1))


@pytest.mark.parametrize("rules", ["classic", "partnership", "south_african", "players=6"])
def test_the_pictures_of_a_deal_are_equally_high(rules):
    states = list(random_deal(cassino.new_game(cassino.parse_rules(rules), seed=1)))
    frames = [to_svg(s, move=s.last_play and s.last_play.move) for s in states]
    assert len({height_of(frame) for frame in frames}) == 1


@pytest.mark.parametrize("height", [60, 300, 432, 900])
def test_the_height_can_be_fixed(height):
    crowded = cassino.position(["9H 5H", "9S 2C"], all_but("9H 5H 9S 2C"))
    for state in (STATE, crowded, cassino.new_game(cassino.SOUTH_AFRICAN)):
        svg = to_svg(state, height=height)
        assert height_of(svg) == height
        assert cards(svg) == cards(to_svg(state))
        assert_tidy(svg)
    assert ({scale for *_, scale in things(to_svg(crowded, height=height), "card")} == {1}) == (
        height == 900
    )


class Wordless(gettext.NullTranslations):
    """A language with a sign for every letter, and with texts twice as long as the English."""

    def gettext(self, message):
        return re.sub(r"({\w+})|[A-Za-z]", lambda found: found[1] or "§§", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@share_of_examples(0.2)
@given(any_states())
def test_every_word_is_translated(state):
    last = state.last_play and state.last_play.move
    for shown in (state, cassino.player_view(state, 0)):
        with cassino.language(Wordless()):
            svg = to_svg(shown, move=last)
        assert not re.search("[a-wyz]", all_text(svg))  # x is in the notation
        assert height_of(svg) == height_of(to_svg(shown))
        assert_tidy(svg)


def test_names_stand_wherever_a_seat_would():
    svg = to_svg(cassino.player_view(STATE, 0), names=["North", "south"])
    assert {
        "Deal 1, round 5 of 6. North to move.",
        "Build 9, south",
        "North (you), to move",
        "south, dealer",
        "south",
    } <= set(texts(svg))
    assert "south, dealer: 2 cards face down" in all_text(svg)
    assert not re.search("seat|side", all_text(svg), re.IGNORECASE)


def test_partners_are_named_together():
    svg = to_svg(cassino.new_game(cassino.PARTNERSHIP), names=("North", "East", "South", " "))
    assert {"North and South", "East and Seat 3", "Seat 3, dealer"} <= set(texts(svg))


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
    assert "Deal 1 is over. North has won." in texts(seen)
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
    after = play(STATE, str(move))
    for state in (STATE, after, cassino.player_view(STATE, 0), cassino.public_view(after)):
        svg = to_svg(state, move=move)
        assert to_svg(state, move="5h+4c=9") == svg
        assert cards(svg, "highlight") == list(CardSet("4C 5H"))
        assert "Move: 5H + 4C = 9" in texts(svg)


def test_the_text_of_the_next_move_may_be_short():
    assert to_svg(STATE, move="9 x 9") == to_svg(STATE, move=cassino.Capture("9H", "5D 4H 9D"))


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
        to_svg(STATE, move=9)
    with pytest.raises(TypeError, match="height must be an int"):
        to_svg(STATE, height=400.0)
    with pytest.raises(cassino.CassinoError, match="height must be from 1 to 10000, not 0"):
        to_svg(STATE, height=0)
    with pytest.raises(cassino.NotationError, match="Cannot read"):
        to_svg(STATE, move="no such move")


def test_the_manual_shows_the_picture_that_its_example_draws(tmp_path, monkeypatch):
    """If this fails, run the example in docs/ to draw the picture again."""
    docs = Path(__file__).parents[2] / "docs"
    example = re.search("```python(.*?)```", (docs / "pictures.md").read_text(), re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert Path("table.svg").read_text() == (docs / "table.svg").read_text()
