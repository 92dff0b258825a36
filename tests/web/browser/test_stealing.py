"""The South African game: ten cards in a hand, and piles that can be robbed."""

import pytest

import cassino

from .page import MY_TURN, PHONE, READY, SCORECARD, button, read_scorecard, shown, told
from .staged import STAGED, STATES

pytestmark = pytest.mark.slow


def test_pile_cards_are_chosen_like_table_cards_and_a_steal_is_told(sit, expect):
    page, robbed = sit("steal", device=PHONE), sit("steal", 1, motion="no-preference")
    expect(page.locator("#their-seat .score")).to_have_accessible_name(
        "6 points as the piles stand"
    )
    expect(robbed.locator("#my-pile .piece")).to_have_count(4)
    for piece in page.locator("#hand .piece").all():
        expect(piece).to_be_in_viewport(ratio=1)

    for name in "8 of clubs", "8 of hearts, can join", "4 of spades":
        button(page, name).tap()
    own_pile = cassino.select(STATES["steal"], "8C", "8H 4S").why_not()
    expect(page.locator("#hint")).to_have_text(shown(own_pile))
    for name in "4 of spades", "5 of hearts", "3 of hearts", "3 of spades", "5 of spades":
        page.get_by_role("button", name=name).tap()
    expect(button(page, "Capture")).to_be_enabled()
    button(page, "Capture").tap()

    steal = STATES["steal"], "8C x 8H 3S 5S 5H 3H"
    expect(page.locator("#log .feat")).to_have_text([told(*steal)])
    expect(robbed.locator("#last-play.feat")).to_have_text(told(*steal, ["Ann", "You"]))
    expect(robbed.locator("#my-pile .piece").first).to_have_accessible_name("ace of spades")
    expect(robbed.locator("#their-pile .piece").first).to_have_accessible_name("8 of clubs")
    expect(robbed.locator("#my-seat .score")).to_have_text("2 now")


def test_the_keyboard_reaches_the_tenth_card_and_the_piles(sit, expect):
    page = sit("steal by keys")
    page.wait_for_selector(MY_TURN)
    page.keyboard.press("0")
    expect(button(page, "10 of clubs")).to_have_attribute("aria-pressed", "true")
    for key in "5", "ArrowUp", "ArrowRight", "Space", "ArrowUp", "Space", "c":
        page.keyboard.press(key)
    expect(page.locator("#log .feat")).to_have_text(told(STATES["steal by keys"], "5C x 5S 5H"))
    page.keyboard.press("h")
    expect(page.locator("#rules")).to_contain_text("Stealing")


def test_the_scorecard_shows_a_split_majority(sit, expect):
    page = sit("split")
    read_scorecard(page)
    most_cards = page.locator("#points tbody tr").first
    expect(most_cards.locator("td b")).to_have_text(["1", "1"])
    expect(most_cards.locator("+ .reason")).to_have_text(
        cassino.explain_score(STATES["split"])[0]["cards"]
    )


def test_the_scores_are_those_at_the_table(sit, expect):
    page = sit("standing")
    expect(page.locator(".score")).to_have_text(["6 now", "0 now"])
    button(page, "Scores").click()
    assert read_scorecard(page) == ([0, 6], [0, 6])


def test_a_hint_can_choose_cards_in_a_pile(sit, expect):
    page, state = sit("hint to steal"), STAGED["hint to steal"]["state"]
    button(page, "Hint").click()
    expect(page.locator("#hint")).to_have_text("Hint: play 10 on 3 7 10, and press Capture.")
    button(page, "Capture").click()
    expect(page.locator("#log li").last).to_have_text(told(state, "TD x 7C 3H TS"))


def tap_a_move(page):
    """With a finger: join all that can be joined to the first card that has a move."""
    for card in page.locator(MY_TURN).all():
        card.tap()
        page.wait_for_selector(READY)
        while page.locator(".addable").count():
            page.locator(".addable").first.tap()
            page.wait_for_selector(READY)
        if page.locator("#actions .primary").count():
            break
    page.locator("#actions .primary").first.tap()


def test_a_whole_game_by_touch(site, visit, expect):
    page = visit(site, device=PHONE)
    page.get_by_label("Your name").first.fill("Ann")
    page.get_by_role("combobox").select_option(label="South African, one deal")
    page.get_by_role("radio", name="Easy").tap()
    button(page, "Deal the cards").tap()
    for turn in range(20):
        expect(page.locator("#log li")).to_have_count(2 * turn)
        expect(page.locator(MY_TURN)).to_have_count(10 - turn % 10)
        tap_a_move(page)

    deal, game = read_scorecard(page)
    assert deal == game
    assert sum(game) == 11
    expect(page.locator(f"{SCORECARD} h2")).to_have_text(
        "You win!" if game[0] > game[1] else "Easy wins!"
    )
    with page.expect_download() as saving:
        button(page, "Save record").tap()
    [record] = cassino.read_records(saving.value.path().read_text(encoding="utf-8"))
    assert (record.state.rules, list(record.state.scores)) == (cassino.SOUTH_AFRICAN, game)
    assert record.tags["Players"] == "Ann / Easy"
    feats = sum(bool(play.stolen or play.sweep) for play in record.state.log)
    expect(page.locator("#log .feat")).to_have_count(feats)
