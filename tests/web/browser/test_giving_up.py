"""Giving up, and what follows it."""

import pytest

from ..client import two_friends
from .page import MY_TURN, PHONE, SCORECARD, button, invite, lose_patience, row, take_turn

pytestmark = pytest.mark.slow


@pytest.fixture
def game(site, visit, connect, relay_to):
    """Ann's page, behind a relay, at a table with Bob."""
    ann, bob, table = two_friends(connect, site)
    ann.do(type="leave")
    relay = relay_to(site)
    page = visit(relay, f"#{table}", ann.token, clock=True)
    page.wait_for_selector(MY_TURN)
    return page, relay, bob, table


def confirm(page):
    button(page.get_by_role("alertdialog"), "Give up").click()


def test_both_see_the_scorecard_and_can_have_a_rematch(site, visit, expect):
    host = visit(site)
    guest = visit(site, f"#{invite(host)}", device=PHONE)
    button(guest, "Take the seat").tap()
    button(guest, "Give up").tap()
    confirm(guest)
    expect(guest.locator(f"{SCORECARD} h2")).to_have_text("You gave up")
    expect(host.locator(f"{SCORECARD} h2")).to_have_text("Opponent gave up")
    expect(host.locator("#their-seat")).to_contain_text("Gave up")
    expect(host.locator(MY_TURN)).to_have_count(0)

    button(host, "Rematch").click()
    expect(host.locator("#scorecard-note")).to_have_text("Waiting for Opponent to accept.")
    button(guest, "Accept the rematch").tap()
    expect(guest.locator("#last-play")).to_have_text("Opponent dealt.")
    assert take_turn(guest)
    expect(host.locator("#log li")).to_have_count(1)


@pytest.mark.parametrize("connection", ["good", "dead"])
def test_one_who_gives_up_second_stays_on_the_scorecard_as_the_winner(game, expect, connection):
    page, relay, bob, table = game
    button(page, "Give up").click()
    if connection == "dead":
        relay.go_silent()
        relay.recover()
    bob.quit(table)
    confirm(page)
    if connection == "dead":
        expect(page.locator("#resign")).to_have_attribute("aria-busy", "true")
        lose_patience(page)
    expect(page.locator(f"{SCORECARD} h2")).to_have_text("Bob gave up")
    expect(page.locator("#resign")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(f"{SCORECARD} #scorecard-note")).to_contain_text("You win.")
    assert page.url.endswith(table)


@pytest.mark.parametrize("then", ["wait", "reload"])
def test_a_give_up_on_a_dead_connection_outlasts_leaving_the_table(game, expect, then):
    page, relay, bob, _ = game
    relay.go_silent()
    button(page, "New game").click()
    button(page, "Give up this game").click()
    confirm(page)
    expect(page.locator("#resign")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#hint")).to_contain_text("The game ends as soon as the server answers.")
    assert "Your turn" not in page.locator("#felt").inner_text() + page.title()
    expect(page.locator(MY_TURN)).to_have_count(0)
    page.evaluate("location.assign('#')")
    expect(row(page, "Bob")).to_contain_text("Ends as soon as the server answers")
    relay.recover()
    if then == "reload":
        relay.hang_up()
        page.reload()
    else:
        lose_patience(page)
    expect(button(page, "Deal the cards")).to_be_visible()
    expect(page.locator("#games")).to_be_hidden()
    bob.wait_until(lambda: bob.table["given_up"])


def test_a_player_in_a_bot_game_is_told_that_a_friend_gave_up(game, expect):
    page, _, bob, table = game
    page.evaluate("location.assign('#')")
    button(page, "Deal the cards").click()
    expect(page.locator("#their-seat")).to_contain_text("Standard")
    button(page, "Dismiss").click()
    expect(page.locator("#call")).to_be_hidden()
    bob.quit(table)
    expect(page.locator("#call")).to_have_text("Bob has given up your other game")
    bob.do(type="rematch")
    page.get_by_role("link", name="Bob offers a rematch").click()
    expect(page.locator(f"{SCORECARD} h2")).to_have_text("Bob gave up")
    expect(page.locator("#call")).to_be_hidden()
