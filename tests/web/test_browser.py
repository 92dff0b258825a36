"""The page, in a real Chromium."""

import json
import re

import pytest

import cassino
from cassino import bots

from .harness import ANN, BOB, PATIENCE, Server, crowded, dealt

DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
READY = '#actions[aria-busy="false"]'
MY_TURN = '#hand .piece[aria-disabled="false"]'
SCORECARD = "#scorecard[open]"

BUILDER = "5H 9H TS KC  2C 3C 6C QD  4C 5D 8S KD"
STAGED = {
    "choices": dealt(BUILDER),
    "keyboard": dealt(BUILDER),
    "aces": dealt("AH AS 2S KC  2C 3C 6C QD  AC 5D 8S KD", cassino.ROYAL),
    "sweep": dealt(
        "TS 2H 3H KC  2C 3C 6C QD  4C 6D 7S 3D", cassino.Rules(scoring=cassino.Scoring(sweep=0))
    ),
    "crowded": crowded(cassino.ROYAL),
    "finished": bots.play_game([bots.Easy(), bots.Easy()], seed=1),
}


@pytest.fixture(scope="module")
def browser(chromium):
    # Not for the whole session: while it lasts, no other test can run an event loop.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("site"), "--pause", "0", "--rate", "1000")
    server.links = {name: f"#{server.stage(state)}" for name, state in STAGED.items()}
    yield server.start()
    server.kill()
    assert server.errors.read_text() == ""


@pytest.fixture
def visit(browser):
    """Open a page in a browser of its own. It may raise no error, nor fetch from elsewhere."""
    contexts, faults = [], []

    def visit(server, link="", token=None, device=DESKTOP, motion="reduce"):
        stored = [{"name": "cassino.token", "value": json.dumps(token)}]
        storage = {"origins": [{"origin": server.url, "localStorage": stored}]}
        # Half the scale is a quarter of the pixels to paint, with the same layout.
        settings = {"reduced_motion": motion, "device_scale_factor": 0.5, **device}
        contexts.append(browser.new_context(storage_state=storage, **settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("response", lambda response: response.status >= 400 and faults.append(response))
        page.goto(f"{server.url}/{link}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand(page):
    return page.locator("#hand .piece").evaluate_all("all => all.map(piece => piece.dataset.key)")


# Plays one turn by what the page shows, in one call: a whole game of Playwright's own clicks takes
# minutes on a busy machine. The shorter tests use the real mouse, touch and keyboard.
TAKE_TURN = """async ([ready, myTurn, scorecard]) => {
  const find = (selector) => document.querySelector(selector);
  const until = (selector) => new Promise((resolve) => {
    const check = () => find(selector) && (observer.disconnect(), resolve());
    const observer = new MutationObserver(check);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    check();
  });
  const tap = (element) => (element.click(), until(ready));
  await until(`${myTurn}, ${scorecard}`);
  if (find(scorecard)) return false;
  const cards = [...document.querySelectorAll(myTurn)];
  for (const card of cards) {
    await tap(card);
    while (find("#table .addable")) await tap(find("#table .addable"));
    if (find('#actions .primary:not([data-kind="trail"])')) break;
  }
  await tap(find("#actions .primary"));
  return true;
}"""


def take_turn(page):
    """Play a card, unless the deal is over."""
    return page.evaluate(
        f"selectors => Promise.race([({TAKE_TURN})(selectors), "
        f"new Promise((_, reject) => setTimeout(reject, {PATIENCE * 1000}, 'stuck'))])",
        [READY, MY_TURN, SCORECARD],
    )


def read_scorecard(page):
    page.wait_for_selector(SCORECARD)
    rows = page.locator("#points :is(tbody, tfoot) tr").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td b')].map(cell => +cell.textContent))"
    )
    *categories, deal, game = rows
    assert [sum(column) for column in zip(*categories, strict=True)] == deal
    return deal, game


def test_a_whole_game_against_a_bot(site, visit, expect):
    page = visit(site, motion="no-preference")
    page.get_by_role("radio", name="Easy").check()
    page.get_by_role("switch", name="Royal").check()
    button(page, "Deal the cards").click()
    expect(page.locator(".progress")).to_have_text("Deal 1 · Round 1 of 6Royal Cassino")
    expect(page.locator("#stock")).to_have_text("40 cards left")
    take_turn(page)
    page.emulate_media(reduced_motion="reduce")

    totals = [0, 0]
    while True:
        while take_turn(page):
            pass
        expect(page.locator("#log li")).to_have_count(48)
        deal, game = read_scorecard(page)
        totals = [total + points for total, points in zip(totals, deal, strict=True)]
        assert game == totals
        if button(page, "Deal again").is_hidden():
            break
        button(page, "Deal again").click()
        expect(page.locator(SCORECARD)).to_have_count(0)

    assert max(totals) >= 21
    winner = "You win!" if totals[0] > totals[1] else "Easy wins!"
    expect(page.locator("#scorecard-title")).to_have_text(winner)


def test_a_whole_game_between_two_browsers_with_a_reload(site, visit, expect):
    host = visit(site)
    host.locator("#lobby").get_by_label("Your name").fill("<img src=x> &amp;")
    button(host, "Invite a friend").click()
    expect(host.get_by_label("Invite link")).to_be_visible()
    link = host.get_by_label("Invite link").input_value().removeprefix(f"{site.url}/")
    guest = visit(site, link, device=PHONE)
    expect(guest.get_by_role("heading")).to_have_text("<img src=x> &amp; invites you to Cassino")
    guest.locator("#invited").get_by_label("Your name").fill("Bob")
    button(guest, "Take the seat").tap()
    expect(host.locator("#their-seat")).to_contain_text("Bob")

    order = [host, guest]
    while True:
        for number, page in enumerate(order * 24):
            if number == 11:
                page.wait_for_selector(MY_TURN)
                held = hand(page)
                page.reload()
                expect(page.locator("#log li")).to_have_count(11)
                assert hand(page) == held
            assert take_turn(page)
        (_, game), (_, mirrored) = read_scorecard(host), read_scorecard(guest)
        assert game == mirrored[::-1]
        expect(button(guest, "Deal again")).to_be_hidden()
        if button(host, "Deal again").is_hidden():
            break
        button(host, "Deal again").click()
        button(guest, "Play on").tap()
        expect(host.locator(SCORECARD)).to_have_count(0)
        order.reverse()

    titles = [page.locator("#scorecard-title").inner_text() for page in (host, guest)]
    host_won = game[0] > game[1]
    assert titles == (
        ["You win!", "<img src=x> &amp; wins!"] if host_won else ["Bob wins!", "You win!"]
    )
    assert guest.locator("img").count() == 0

    visitor = visit(site, link)
    expect(visitor.get_by_role("alert")).to_have_text("Both seats at that table are taken.")
    assert visitor.locator("#game .card").count() == 0


@pytest.mark.slow
def test_touch_offers_what_is_legal_and_explains_the_rest(site, visit, expect):
    page = visit(site, site.links["choices"], ANN, PHONE)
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

    other = visit(site, site.links["choices"], BOB)
    expect(other.locator(".build-label")).to_have_text("9Ann’s build")
    page.close()
    expect(other.locator("#their-seat")).to_contain_text("Has left")
    expect(other.locator("#hint")).to_contain_text("Ann has left.")


@pytest.mark.slow
def test_the_keyboard_alone_is_enough(site, visit, expect):
    page = visit(site, site.links["keyboard"], ANN)
    page.wait_for_selector(MY_TURN)
    for key in ["ArrowDown", "ArrowRight", "Space", "ArrowUp", "Space", "ArrowRight", "Enter", "c"]:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text(
        "You take 4 of clubs 5 of diamonds with 9 of hearts"
    )
    expect(button(page, "5 of hearts")).to_be_focused()

    page.keyboard.press("h")
    expect(page.locator("#rules h3")).to_have_count(len(cassino.CLASSIC.describe().splitlines()))
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    expect(page.get_by_role("alertdialog")).to_contain_text("Start a new game?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    assert page.url.endswith(site.links["keyboard"])
    for key in ["n", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Return to your game with Bob")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#their-seat")).to_contain_text("Standard")


@pytest.mark.slow
def test_n_does_not_ask_once_the_game_is_over(site, visit, expect):
    page = visit(site, site.links["finished"], ANN)
    assert read_scorecard(page)[1] == list(STAGED["finished"].scores)
    page.keyboard.press("n")
    expect(button(page, "Deal the cards")).to_be_visible()
    button(page, "How to play").click()
    expect(page.locator("#rules")).to_contain_text("have no value")


@pytest.mark.slow
def test_a_royal_ace_offers_each_of_its_values(site, visit, expect):
    page = visit(site, site.links["aces"], ANN)
    button(page, "ace of hearts").click()
    button(page, "ace of clubs, can join").click()
    builds = page.locator(f'{READY} .primary[data-kind="build"]')
    expect(builds).to_have_text(["Build 1B", "Build 2B", "Build 14B"])
    for key in ["b", "b", "b", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".build-label")).to_have_text("14Your build")


@pytest.mark.slow
def test_a_sweep_is_marked_though_it_scores_nothing(site, visit, expect):
    page = visit(site, site.links["sweep"], ANN)
    page.wait_for_selector(MY_TURN)
    for piece in [button(page, "10 of spades"), *page.locator("#table .piece").all()]:
        piece.click()
    button(page, "Capture").click()
    expect(page.locator("#my-seat").get_by_role("img", name="1 sweep")).to_be_visible()
    expect(page.locator("#log li")).to_contain_text("Sweep!")


@pytest.mark.slow
def test_each_card_of_a_crowded_table_can_be_reached_on_a_phone(site, visit, expect):
    page = visit(site, site.links["crowded"], ANN, PHONE)
    button(page, "ace of spades").tap()
    for name in ("king of spades", "ace of diamonds"):
        button(page, f"{name}, can join").tap()
    expect(button(page, "Capture")).to_be_enabled()
    expect(button(page, "Capture")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.slow
def test_play_online_matches_two_browsers(site, visit, expect):
    first, second = visit(site), visit(site)
    button(first, "Play online").click()
    expect(first.get_by_role("heading")).to_have_text("Looking for an opponent")
    first.reload()
    expect(first.get_by_role("heading")).to_have_text("Looking for an opponent")
    button(second, "Play online").click()
    assert take_turn(first)
    assert take_turn(second)
    assert first.url == second.url


@pytest.mark.parametrize(
    ("link", "words"), [("#0123", "not complete"), ("#" + "0" * 32, "expired")]
)
@pytest.mark.slow
def test_a_bad_link_leads_to_the_lobby(site, visit, expect, link, words):
    expect(visit(site, link).get_by_role("alert")).to_contain_text(words)


@pytest.mark.slow
def test_a_move_made_while_the_server_is_down_is_played_and_can_be_followed(
    own_server, visit, expect
):
    own_server.options += ("--pause", "60")
    link = f"#{own_server.stage(dealt(BUILDER))}"
    mover, watcher = visit(own_server.start(), link, ANN), visit(own_server, link, BOB)
    expect(watcher.locator("#hand .piece")).to_have_count(4)
    button(mover, "king of clubs").click()
    button(mover, "king of diamonds, can join").click()
    expect(button(mover, "Capture")).to_be_enabled()

    own_server.kill()
    expect(mover.locator("#offline")).to_be_visible()
    button(mover, "Capture").click()
    own_server.start()
    expect(mover.locator("#offline")).to_be_hidden()

    # The capture stays on show until the pause is over, or the watcher reaches for a card.
    shown = watcher.locator("#table [data-lit]")
    expect(shown).to_have_count(2)
    expect(watcher.locator("#last-play")).to_have_text(re.compile("^Ann takes"))
    watcher.locator("#hand .piece").first.click(force=True)
    expect(watcher.locator("#table .piece")).to_have_count(3)
    expect(watcher.locator("#log li")).to_have_count(1)
