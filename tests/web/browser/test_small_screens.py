"""What has to be in view on a short screen."""

import itertools
import random

import pytest

import cassino
from cassino import bots
from examples.web import messages
from examples.web.game import Game, Player
from examples.web.options import PRESETS

from .page import SCORECARD, button, phone

pytestmark = pytest.mark.slow

UPRIGHT = [(375, 553), (360, 640), (390, 664), (390, 720)]
SIDEWAYS, LAPTOP = (667, 331), (1366, 625)

# Those of the elements that are cut off, by the screen or by a box around them, or are covered.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const edges = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  return width && edges.some((at) => !element.contains(document.elementFromPoint(...at)));
}).map((element) => element.ariaLabel ?? element.textContent)"""

AT_THE_TABLE = (
    "#table > .piece:not(.build), .build-label > *, #last-play > *, #actions > *, #resign"
)
# The server's pictures are given straight to the page, which is far quicker than playing.
WATCH = f"""async (pictures) => {{
  const {{ drawCards, drawSeats }} = await import("./js/board.js");
  const {{ offerChoices }} = await import("./js/choice.js");
  const {{ showScreen }} = await import("./js/dom.js");
  showScreen("game");
  return pictures.map((picture) => {{
    for (const draw of [drawSeats, offerChoices, drawCards]) draw(picture);
    for (const glide of document.getAnimations()) glide.cancel(); // Firefox is not told to be still
    const scrolls = document.querySelector(".table.overfull") ? ["the table scrolls"] : [];
    return [...scrolls, ...({OUT_OF_VIEW})("{AT_THE_TABLE}")];
  }});
}}"""


def whole_game(rules, seed):
    """Each state of a game in which most moves are made at random, and so the table fills."""
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.game_over:
        yield state
        if state.deal_over:
            state = cassino.next_deal(state)
        elif rng.random() < 0.3:
            view = cassino.player_view(state, state.to_move)
            state = cassino.apply(state, bots.Standard()(view, rng))
        else:
            state = cassino.apply(state, rng.choice(cassino.legal_moves(state)))


def picture_of(state):
    game = Game("0" * 32, (Player("Ann", "a"), Player("Bartholomew", "b")), state)
    return messages.tables(game, {0, 1}, {}, None)[0]


def hidden_in(page, states):
    pictures = list(map(picture_of, states))
    assert len(pictures) >= 40
    return {turn: cut for turn, cut in enumerate(page.evaluate(WATCH, pictures)) if cut}


@pytest.fixture
def stage(site, visit, expect):
    def stage(size):
        page = visit(site, device=phone(*size))
        expect(button(page, "Deal the cards")).to_be_visible()
        return page

    return stage


@pytest.mark.parametrize("preset", PRESETS)
def test_the_table_is_in_view_throughout_a_game(stage, preset):
    assert hidden_in(stage(UPRIGHT[0]), whole_game(PRESETS[preset], seed=1)) == {}


@pytest.mark.parametrize("size", [*UPRIGHT, SIDEWAYS, LAPTOP], ids=str)
def test_the_table_is_in_view_beside_face_up_piles(stage, size):
    games = (whole_game(cassino.SOUTH_AFRICAN, seed) for seed in (0, 1))
    assert hidden_in(stage(size), itertools.chain(*games)) == {}


@pytest.mark.parametrize("size", [UPRIGHT[0], SIDEWAYS], ids=str)
def test_a_scorecard_shows_its_totals_and_its_buttons(sit, expect, size):
    page = sit("long scorecard", device=phone(*size))
    page.wait_for_selector(SCORECARD)
    totals_and_buttons = "#scorecard :is(h2, tfoot :is(th, b), button)"
    assert page.locator(totals_and_buttons).filter(visible=True).count() == 14
    assert page.evaluate(OUT_OF_VIEW, totals_and_buttons) == []
    lines, sign = page.locator(".lines"), "(foot) => getComputedStyle(foot, '::before').content"
    expect(lines).to_have_class("lines more")
    assert "Scroll for more" in page.locator("#points tfoot").evaluate(sign)
    lines.evaluate("lines => lines.scrollTo(0, lines.scrollHeight)")
    expect(lines).to_have_class("lines")
    assert page.evaluate(OUT_OF_VIEW, "#points tbody tr:last-child") == []
    for key in "Escape", "s":
        page.keyboard.press(key)
    expect(lines).to_have_class("lines more")


def test_a_long_title_leaves_room_for_the_goal_and_the_round(sit, expect):
    page = sit("long title", device=phone(*UPRIGHT[0]))
    expect(page.locator("#game-goal")).to_contain_text("to 16, lowest wins")
    assert page.evaluate(OUT_OF_VIEW, "#game-goal") == []
    assert page.locator("#round").evaluate("line => line.scrollWidth <= line.clientWidth")


def test_a_large_build_s_groups_stand_apart(sit):
    page = sit("large build", device=phone(*UPRIGHT[0]))
    page.wait_for_selector(".group")
    ends, starts = (
        [card.bounding_box() for card in page.locator(f".group .card:{which}-child").all()]
        for which in ("last", "first")
    )
    neighbours = [(a, b) for a, b in zip(ends, starts[1:], strict=False) if a["y"] == b["y"]]
    assert len(neighbours) >= 3
    assert min(b["x"] - a["x"] - a["width"] for a, b in neighbours) >= 10
    assert page.evaluate(OUT_OF_VIEW, ".group") == []
