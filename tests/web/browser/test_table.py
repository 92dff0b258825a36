"""Choosing and following moves."""

import pytest

import cassino

from .page import MY_TURN, PHONE, READY, button, read_scorecard, take_turn

pytestmark = pytest.mark.slow


def test_touch_offers_what_is_legal_and_explains_the_rest(sit, expect):
    page = sit("choices", device=PHONE)
    enabled = page.locator(f'{READY} [aria-disabled="false"]')
    button(page, "5 of hearts").tap()
    expect(enabled).to_have_text(["TrailT"])
    assert page.locator("#table .addable").count() == 2
    button(page, "4 of clubs, can join").tap()
    expect(enabled).to_have_text(["Build 9B"])
    button(page, "Trail").tap(force=True)
    expect(page.locator("#hint")).to_contain_text("A trail touches no table cards.")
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
    expect(page.locator("#announcer")).to_contain_text(
        "You take 4 of clubs 5 of diamonds with 9 of hearts"
    )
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
    ("game", "taps", "line"),
    [
        ("faces", ["queen of hearts", "queen of clubs", "Build 12"], "You build 12 with Q on Q"),
        (
            "values",
            ["10 of diamonds", "2 of spades", "ace of hearts", "Capture"],
            "You take A 2 with 10",
        ),
    ],
)
def test_house_rules_need_nothing_of_the_page(sit, expect, game, taps, line):
    page = sit(game)
    for name in taps:
        page.locator("#felt").get_by_role("button", name=name).click()
    expect(page.locator("#log li")).to_have_text([line])


@pytest.mark.parametrize(("game", "stars"), [("star", 1), ("sweep", 0)])
def test_a_sweep_is_told_and_has_a_star_if_it_scores(sit, expect, game, stars):
    page = sit(game)
    page.wait_for_selector(MY_TURN)
    for piece in [button(page, "10 of spades"), *page.locator("#table .piece").all()]:
        piece.click()
    button(page, "Capture").click()
    expect(page.locator("#log li")).to_contain_text("Sweep!")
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
    page = sit("owner")
    page.wait_for_selector(MY_TURN)
    for piece in button(page, "ace of clubs"), page.locator("#table .build"):
        piece.click()
    page.keyboard.press("t")
    expect(page.locator("#hint")).to_contain_text("own a build")
    page.keyboard.press("b")
    expect(page.locator("#hint")).to_contain_text("so it cannot be raised")


def test_a_hopeless_choice_gets_the_reason_of_the_nearest_move(sit, expect):
    page = sit("nearest")
    for name in "3 of hearts", "4 of clubs":
        button(page, name).click()
    expect(page.locator("#hint")).to_contain_text("only one build")


def test_the_log_tells_of_raised_and_stolen_builds(sit, expect):
    page = sit("thefts")
    expect(page.locator("#log li")).to_have_text(
        [
            "You take 2 3 4 9 with 9, stealing Bob’s build of 9",
            "Bob adds 9 to their own build of 9",
            "You take K with K",
            "Bob raises your build of 7 to 9 with 2, stealing it",
            "You build 7 with 3 on 4",
        ]
    )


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
    expect(page.locator("#hint")).to_have_text("Hint: take 5 with 5.")
    expect(page.locator(".piece[aria-pressed=true]")).to_have_count(2)
    expect(page.locator("#log li")).to_have_count(0)
    button(page, "Capture").click()
    expect(page.locator("#announcer")).to_contain_text("You take 5 of diamonds with 5 of hearts")
