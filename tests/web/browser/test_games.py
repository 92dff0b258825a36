"""Whole games."""

import pytest

from ..client import eventually
from ..relay import ReverseProxy
from .page import MY_TURN, PHONE, SCORECARD, button, hand, invite, read_scorecard, take_turn

pytestmark = pytest.mark.slow


def test_a_whole_game_against_a_bot(site, visit, expect):
    page = visit(site, motion="no-preference")
    page.get_by_role("radio", name="Easy").check()
    page.get_by_role("switch", name="Royal").check()
    button(page, "Deal the cards").click()
    expect(page.locator(".progress")).to_have_text("Deal 1 · Round 1 of 6Royal Cassino · to 21")
    expect(page.locator("#stock")).to_have_text("40 cards left")
    take_turn(page)
    page.emulate_media(reduced_motion="reduce")

    totals = [0, 0]
    while True:
        while take_turn(page):
            pass
        expect(page.locator("#log li:not(.leftovers)")).to_have_count(48)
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


def test_a_whole_game_between_two_browsers_through_a_reverse_proxy(
    own_server, visit, relay_to, expect
):
    site = relay_to(own_server.start(), ReverseProxy)
    unnamed = visit(site, "cassino/")
    expect(unnamed.locator("#offline")).to_contain_text("its log may say why")
    eventually(lambda: f"'{site.url}'. If it is yours" in own_server.errors.read_text())
    unnamed.close()
    own_server.kill()
    own_server.options += ("--origin", site.url, "--pause", "0")
    own_server.start()

    host = visit(site, "cassino/")
    host.locator("#lobby").get_by_label("Your name").fill("<img src=x> &amp;")
    link = f"cassino/#{invite(host)}"
    expect(host.get_by_label("Invite link")).to_have_value(f"{site.url}/{link}")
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
