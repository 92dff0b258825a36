"""Choosing and following moves."""

import pytest

import cassino

from .page import MY_TURN, PHONE, READY, button, read_scorecard, shown, take_turn, told
from .staged import STAGED, STATES

pytestmark = pytest.mark.slow


def why_not(game, card, targets, *kind):
    return shown(cassino.select(STATES[game], card, targets).why_not(*kind))


def test_touch_offers_what_is_legal_and_explains_the_rest(sit, expect):
    page = sit("choices", device=PHONE)
    enabled = page.locator(f'{READY} [aria-disabled="false"]')
    button(page, "5 of hearts").tap()
    expect(enabled).to_have_text(["TrailT"])
    assert page.locator("#table .addable").count() == 2
    button(page, "4 of clubs, can join").tap()
    expect(enabled).to_have_text(["Build 9B"])
    button(page, "Trail").tap(force=True)
    expect(page.locator("#hint")).to_have_text(why_not("choices", "5H", "4C", cassino.Trail))
    button(page, "Build 9").tap()
    expect(button(page, "Your build of 9: 5 of hearts plus 4 of clubs")).to_be_visible()

    other = sit("choices", 1)
    expect(other.locator(".build-label")).to_have_text("9Ann’s")
    page.goto("about:blank")
    expect(other.locator("#their-seat")).to_contain_text("Has left")
    expect(other.locator("#hint")).to_contain_text("Ann has left the table.")


def test_the_keyboard_alone_is_enough(site, sit, expect):
    page = sit("keyboard")
    page.wait_for_selector(MY_TURN)
    for key in ["ArrowDown", "ArrowRight", "Space", "ArrowUp", "Space", "ArrowRight", "Enter", "c"]:
        page.keyboard.press(key)
    for words in "You", "4 of clubs 5 of diamonds", "9 of hearts":
        expect(page.locator("#announcer")).to_contain_text(words)
    expect(button(page, "5 of hearts")).to_be_focused()

    page.keyboard.press("h")
    expect(page.locator("#rules h3")).to_have_count(len(cassino.CLASSIC.describe().splitlines()))
    page.keyboard.press("n")
    expect(page.locator("dialog[open] h2")).to_have_text(["How to play"])
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    expect(page.get_by_role("alertdialog")).to_contain_text("Start a new game?")
    expect(page.get_by_role("alertdialog")).to_contain_text("nobody opens it for 7 days")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    assert page.url.endswith(site.staged["keyboard"].table)
    for key in ["n", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Bob Their turn")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#their-seat")).to_contain_text("Standard")


def test_a_royal_ace_offers_each_of_its_values(sit, expect):
    page = sit("aces")
    button(page, "ace of hearts").click()
    button(page, "ace of clubs, can join").click()
    builds = page.locator(f'{READY} .primary[data-kind="build"]')
    expect(builds).to_have_text(["Build 1B", "Build 2B", "Build 14B"])
    for key in ["b", "b", "b", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".build-label")).to_have_text("14Yours")


@pytest.mark.parametrize(
    ("game", "taps", "move"),
    [
        ("faces", ["queen of hearts", "queen of clubs", "Build 12"], "QH + QC = 12"),
        ("values", ["10 of diamonds", "2 of spades", "ace of hearts", "Capture"], "TD x 2S AH"),
    ],
)
def test_house_rules_need_nothing_of_the_page(sit, expect, game, taps, move):
    page = sit(game)
    for name in taps:
        page.locator("#felt").get_by_role("button", name=name).click()
    expect(page.locator("#log li")).to_have_text([told(STATES[game], move)])


@pytest.mark.parametrize(("game", "stars"), [("star", 1), ("sweep", 0)])
def test_a_sweep_is_told_and_has_a_star_if_it_scores(sit, expect, game, stars):
    page = sit(game)
    page.wait_for_selector(MY_TURN)
    for piece in [button(page, "10 of spades"), *page.locator("#table .piece").all()]:
        piece.click()
    button(page, "Capture").click()
    expect(page.locator("#log .feat")).to_have_text(told(STATES[game], "TS x 4C 6D 7S 3D"))
    expect(page.locator("#my-seat").get_by_role("img", name="1 sweep")).to_have_count(stars)


def test_each_card_of_a_crowded_table_can_be_reached_on_a_phone(sit, expect):
    page = sit("crowded", device=PHONE)
    button(page, "ace of spades").tap()
    for name in ("king of spades", "ace of diamonds"):
        button(page, f"{name}, can join").tap()
    expect(button(page, "Capture")).to_be_enabled()
    expect(button(page, "Capture")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


SMALLEST_PRINT = """elements => Math.min(...elements
  .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
  .filter((element) => element.checkVisibility() && !element.closest("svg"))
  .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""


def test_no_print_is_under_11_pixels_on_a_small_phone(sit):
    page = sit("print", device={**PHONE, "viewport": {"width": 320, "height": 600}})
    page.wait_for_selector(MY_TURN)
    button(page, "Scores").tap()
    assert 11 <= page.locator("body *").evaluate_all(SMALLEST_PRINT) < 14


def test_the_focus_comes_back_at_a_new_round(sit, expect):
    page, other = sit("round"), sit("round", 1)
    page.wait_for_selector(MY_TURN)
    for key in "1", "t":
        page.keyboard.press(key)
    expect(page.locator("#hand .piece")).to_have_count(0)
    take_turn(other)
    page.bring_to_front()  # in Firefox, only one window has the focus
    expect(page.locator("#hand .piece").first).to_be_focused()


@pytest.mark.parametrize("width", [1100, 500])
def test_the_focus_can_leave_the_log(sit, expect, width):
    page = sit("log", device={"viewport": {"width": width, "height": 700}})
    page.wait_for_selector(MY_TURN)
    page.keyboard.press("2")
    for way_out in "l", "Escape", "ArrowLeft":
        page.keyboard.press("l")
        expect(page.locator("#log")).to_be_focused()
        page.keyboard.press(way_out)
        expect(button(page, "9 of hearts")).to_be_focused()
    expect(button(page, "9 of hearts")).to_have_attribute("aria-pressed", "true")


def test_a_dimmed_move_gives_the_reason_that_stands_in_the_way(sit, expect):
    page, build = sit("owner"), "5H 4C 9D"
    page.wait_for_selector(MY_TURN)
    for piece in button(page, "ace of clubs"), page.locator("#table .build"):
        piece.click()
    page.keyboard.press("t")
    expect(page.locator("#hint")).to_have_text(why_not("owner", "AC", build, cassino.Trail))
    page.keyboard.press("b")
    expect(page.locator("#hint")).to_have_text(why_not("owner", "AC", build, cassino.Build))


def test_a_hopeless_choice_gets_the_reason_of_the_nearest_move(sit, expect):
    page = sit("nearest")
    for name in "3 of hearts", "4 of clubs":
        button(page, name).click()
    expect(page.locator("#hint")).to_have_text(why_not("nearest", "3H", "4C"))


def test_the_log_tells_of_raised_and_stolen_builds_and_a_name_stays_a_name(sit, expect):
    lines = [shown(play.describe(["You", "@0 AS"])) for play in reversed(STATES["thefts"].log)]
    page = sit("thefts")
    expect(page.locator("#log li")).to_have_text([line.replace("@0 A", "@0 AS") for line in lines])


def test_a_long_list_of_cards_is_counted_at_the_table_and_named_in_the_log(sit, expect):
    page = sit("long capture", device=PHONE)
    expect(page.locator("#last-play")).to_contain_text("14 cards")
    expect(page.locator("#log .chip")).to_have_count(15)


def test_the_score_runs_towards_the_target(sit, expect):
    page = sit("running")
    expect(page.locator("#my-seat .score")).to_have_accessible_name("0 of 61 points")
    for name in "10 of diamonds", "7 of spades, can join", "3 of diamonds, can join", "Capture":
        button(page, name).click()
    expect(page.locator("#my-seat .score")).to_have_text("3/61")
    button(page, "Scores").click()
    assert read_scorecard(page) == ([3, 0], [3, 0])


def test_a_hint_chooses_the_cards_and_leaves_the_move_to_the_player(sit, expect):
    page = sit("hint")
    button(page, "Hint").click()
    expect(page.locator("#hint")).to_have_text("Hint: play 5 on 5, and press Capture.")
    expect(page.locator(".piece[aria-pressed=true]")).to_have_count(2)
    expect(page.locator("#log li")).to_have_count(0)
    button(page, "Capture").click()
    expect(page.locator("#log li").last).to_have_text(told(STAGED["hint"]["state"], "5H x 5D"))
