"""Choosing a game, and finding one's games again."""

import re

import pytest

import cassino

from .page import LAST_RULE, MY_TURN, PHONE, button, invite, row, take_turn


def test_the_lobby_keeps_every_game_within_reach(site, visit, connect, expect):
    page = visit(site)
    table = invite(page)
    page.get_by_role("link", name="Back to the lobby").click()
    expect(row(page, "Invitation")).to_contain_text("Not accepted yet")
    page.keyboard.press("n")
    take_turn(page)
    with_bot = page.url

    friend = connect(site)
    friend.join(table, "Bob")
    page.get_by_role("link", name="Bob is waiting for you at another table").click()
    expect(page.locator("#their-seat")).to_contain_text("Bob")
    expect(page.locator("#call")).to_be_hidden()
    expect(button(page, "Hint")).to_be_hidden()
    take_turn(page)
    page.goto(f"{site.url}/#")
    expect(row(page, "Bob")).to_contain_text("Their turn")
    friend.catch_up().play(friend.trail())
    expect(row(page, "Bob")).to_contain_text("Your turn")

    button(row(page, "Bob"), "Give up").click()
    button(page, "Keep it").click()
    button(row(page, "Bob"), "Give up").click()
    assert not friend.catch_up().table["given_up"]
    button(page.get_by_role("alertdialog"), "Give up").click()
    friend.wait_until(lambda: friend.table["given_up"])
    expect(page.locator("#game-list li")).to_have_count(1)
    row(page, "Standard").get_by_role("link").click()
    expect(page.locator("#log li")).to_have_count(2)
    assert page.url == with_bot


@pytest.mark.slow
def test_a_withdrawn_invitation_says_so(site, visit, expect):
    host = visit(site)
    table = invite(host)
    button(host, "Withdraw it").click()
    button(host, "Withdraw").click()
    expect(button(host, "Deal the cards")).to_be_visible()
    expect(host.locator("#games")).to_be_hidden()
    expect(host.locator("#notice")).to_be_hidden()
    expect(visit(site, f"#{table}").get_by_role("alert")).to_contain_text("withdrawn")
    host.goto(f"{site.url}/#{table}")
    expect(host.get_by_role("alert")).to_have_text("You have withdrawn that invitation.")


@pytest.mark.slow
def test_a_preset_is_played_with_the_switches_on_top(site, visit, expect):
    page = visit(site)
    presets, royal = page.get_by_role("combobox"), page.get_by_role("switch", name="Royal")
    for_two = [name for name, rules in cassino.PRESETS.items() if rules.players == 2]
    expect(presets.get_by_role("option")).to_have_text(
        [re.compile(f"^{n.title().replace('_', ' ')}") for n in for_two]
    )
    switches, faces = page.locator(".options label:visible b"), page.get_by_text("a face takes all")
    expect(faces).to_be_visible()
    royal.check()
    expect(faces).to_be_hidden()
    presets.select_option("swedish")
    expect(switches).to_have_text(["Draw", "Sweeps"])
    presets.press("n")  # which is not the key for a new game here
    expect(presets).to_have_value("norwegian")
    expect(switches).to_have_text(["Draw", "Sweeps", "Simple"])
    expect(faces).to_be_hidden()
    page.get_by_role("switch", name="Draw").press("Enter")
    page.get_by_role("radio", name="Standard").press("Enter")
    expect(button(page, "Deal the cards")).to_be_focused()

    page.reload()
    button(page, "Deal the cards").click()
    expect(page.locator("#game-options")).to_have_text("Norwegian Draw Cassino · to 16")
    page.keyboard.press("s")
    expect(page.locator("#points")).to_contain_text(cassino.Scorecard.labels()["last_capture"])
    page.evaluate("history.back()")  # in Firefox, go_back waits here for a load that is not due
    expect(page.locator("#game-list li")).to_have_count(1)  # so no key has started another


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u202a\u2068Bartholomew of South\u2069\u202c\u200e", "Bartholomew of South"),
        ("Ann " + "🂡" * 30, "Ann " + "🂡" * 16),
    ],
    ids=["pasted", "long"],
)
def test_the_name_field_takes_what_the_server_does(site, visit, connect, expect, typed, name):
    host = connect(site)
    host.sit(table := host.create("friend")["table"])
    page = visit(site, f"#{table}")
    field = page.locator("#invited").get_by_label("Your name")
    field.fill(typed)
    expect(field).to_have_value(name)
    field.press("Enter")
    host.wait_until(lambda: host.view)
    assert host.table["players"][1]["name"] == name


@pytest.mark.slow
def test_the_name_is_asked_for_before_any_game(site, visit, connect, expect):
    twin = connect(site)
    page = visit(site, token=twin.token)
    page.locator("#setup > [name=name]").fill("Ann")
    button(page, "Deal the cards").click()
    page.wait_for_selector(MY_TURN)
    assert twin.sit(*twin.games()).table["players"][0]["name"] == "Ann"


@pytest.mark.slow
def test_withdrawing_does_not_give_up_a_game_that_has_begun(site, visit, connect, expect):
    page, friend = visit(site), connect(site)
    table = invite(page)
    page.get_by_role("link", name="Back to the lobby").click()
    button(page, "Withdraw").click()
    friend.join(table, "Bob")
    expect(row(page, "Bob")).to_contain_text("Waiting for you")
    button(page.get_by_role("alertdialog"), "Withdraw").click()
    expect(page.get_by_role("alert")).to_contain_text("the game has begun")
    expect(row(page, "Bob")).to_contain_text(re.compile(r"Deal 1 .* Last played .*\d:\d\d"))
    assert not friend.catch_up().table["given_up"]


@pytest.mark.slow
def test_an_invitation_that_closes_leads_to_the_lobby(site, visit, connect, expect):
    host = connect(site)
    taken, withdrawn = (host.create("friend")["table"] for _ in range(2))
    page = visit(site, f"#{taken}")
    expect(page.get_by_role("link", name="Go to the lobby")).to_be_visible()
    connect(site).join(taken)
    expect(page.locator("#notice")).to_have_text("Both seats at that table are taken.")
    page.goto(f"{site.url}/#{withdrawn}")
    expect(button(page, "Take the seat")).to_be_visible()
    host.quit(withdrawn, "invitation")
    expect(page.locator("#notice")).to_have_text("That invitation has been withdrawn.")
    expect(button(page, "Deal the cards")).to_be_visible()


@pytest.mark.slow
def test_the_help_can_be_closed_from_its_end_and_reopens_at_its_start(site, visit, expect):
    page = visit(site, device=PHONE)
    button(page, "How to play").tap()
    expect(page.locator("#rules")).to_contain_text(LAST_RULE)
    page.locator(".keys dd").last.scroll_into_view_if_needed()
    expect(page.locator("#rules h3").first).not_to_be_in_viewport()
    expect(button(page, "Close")).to_be_in_viewport(ratio=1)
    button(page, "Close").tap()
    button(page, "How to play").tap()
    expect(page.locator("#rules h3").first).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_play_online_matches_two_browsers(site, visit, expect):
    first, second = visit(site), visit(site)
    button(first, "Play online").click()
    expect(first.get_by_role("heading")).to_have_text("Looking for an opponent")
    first.reload()
    expect(first.get_by_role("heading")).to_have_text("Looking for an opponent")
    button(second, "Play online").click()
    for page in first, second:
        expect(page.locator("#hand .piece")).to_have_count(4)
    assert first.url == second.url


@pytest.mark.parametrize(
    ("link", "words"), [("#0123", "not complete"), ("#" + "0" * 32, "no such game")]
)
@pytest.mark.slow
def test_a_bad_link_leads_to_the_lobby(site, visit, expect, link, words):
    expect(visit(site, link).get_by_role("alert")).to_contain_text(words)
