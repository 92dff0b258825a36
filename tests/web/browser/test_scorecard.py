"""The end of a deal and of a game."""

import re

import pytest

import cassino

from ..harness import ANN, FINISHED
from .page import PHONE, SCORECARD, button, read_scorecard, row, shown, take_turn
from .staged import STATES

pytestmark = pytest.mark.slow


def seated(site, connect, name, seat):
    table, tokens = site.staged[name]
    return connect(site, tokens[seat]).sit(table)


def test_the_last_cards_are_accounted_for(sit, expect):
    page = sit("last cards", 1)
    take_turn(page)
    assert read_scorecard(page)[0] == [0, 5]
    for line in page.locator("#log li").first, page.locator("#scorecard-detail"):
        expect(line).to_contain_text("Ann captured last, and gets the last cards:")
        expect(line.get_by_role("img", name="ace of spades")).to_have_count(1)


def test_the_winner_need_not_have_the_higher_score(sit, expect):
    page = sit("lowest", 1)
    expect(page.locator("#game-options")).to_have_text("Laisto Cassino · to 16, lowest wins")
    take_turn(page)
    mine, theirs = read_scorecard(page)[1]
    assert mine < theirs
    expect(page.locator("#scorecard-title")).to_have_text("You win!")
    expect(page.locator("#scorecard-detail")).to_contain_text("Winning: ")


def test_the_library_says_why_a_line_scores_nothing(sit, expect):
    page = sit("reasons")
    assert read_scorecard(page)[0] == [0, 3]
    mine, theirs = cassino.explain_score(STATES["reasons"])
    expect(page.locator("#points .reason")).to_have_text(
        [f"You: {mine['spades']}", theirs["sweeps"]]
    )


def test_in_a_later_deal_the_sums_add_up_to_the_running_score(sit, expect):
    page = sit("third deal")
    button(page, "Scores").click()
    read_scorecard(page)
    expect(page.locator("#points tfoot th")).to_have_text(
        ["Points in deal 2", "Before deal 2", "So far in deal 3", "Gameto 21"]
    )


def test_a_bonus_has_its_line(sit, expect):
    page, label = sit("bonus"), cassino.Scorecard.labels()["bonuses"]
    reason = cassino.explain_score(STATES["bonus"])[0]["bonuses"]
    read_scorecard(page)
    expect(page.get_by_role("row", name=label).locator("b")).to_have_text(["2", "0"])
    expect(page.locator("#points .reason").last).to_have_text(f"You: {shown(reason)}")


def test_it_waits_for_a_question_and_closes_with_the_address(site, sit, connect, expect):
    page = sit("question")
    button(page, "New game").click()
    other = seated(site, connect, "question", 1)
    other.play(other.trail())
    expect(page.locator("#hint")).to_have_text("The deal is over.")
    button(page, "Keep playing").click()
    page.wait_for_selector(SCORECARD)

    elsewhere = seated(site, connect, "question", 0).create("Easy")["table"]
    page.goto(f"{site.url}/#{elsewhere}")
    expect(page.locator("#their-seat")).to_contain_text("Easy")
    expect(page.locator(SCORECARD)).to_have_count(0)


def test_a_guest_who_was_away_sees_it_once(site, sit, connect, expect):
    host, guest = (seated(site, connect, "away", seat) for seat in (0, 1))
    guest.play(guest.trail())
    host.do(type="deal", after=1)
    page = sit("away", 1)
    assert read_scorecard(page)[0] == [0, 5]
    expect(page.locator("#scorecard-note")).to_have_text("Deal 2 has been dealt.")
    page.reload()
    page.locator("#hand .piece").first.click()
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(1)
    expect(page.locator(SCORECARD)).to_have_count(0)


def test_a_rematch_is_offered_seen_and_accepted(sit, expect):
    host, guest = sit("rematch"), sit("rematch", 1, device=PHONE)
    expect(host.locator("#their-seat")).not_to_contain_text("Has left")
    take_turn((host, guest)[FINISHED.log[-1].seat])
    button(host.locator(SCORECARD), "Close").click()
    old_table = host.url
    button(guest, "Rematch").tap()
    expect(guest.locator("#scorecard-note")).to_have_text("Waiting for Ann to accept.")
    expect(host.locator(f"{SCORECARD} #scorecard-note")).to_have_text("Bob offers a rematch.")
    button(host, "Accept the rematch").click()
    expect(guest.locator("#last-play")).to_have_text("Ann dealt.")
    expect(host.locator("#last-play")).to_have_text("You dealt.")
    assert take_turn(guest)
    assert host.url == guest.url != old_table

    host.go_back()
    button(host, "Go to the rematch").click()
    expect(host.locator("#log li")).to_have_count(1)


def test_an_offer_reaches_the_lobby_and_can_be_declined(sit, expect):
    host, guest = sit("declined"), sit("declined", 1)
    host.wait_for_selector(SCORECARD)
    button(guest.locator(SCORECARD), "New game").click()
    expect(host.locator("#scorecard-note")).to_contain_text("Bob has left the table.")
    button(host, "Rematch").click()
    expect(guest.locator("#game-list")).to_contain_text(re.compile("Ann You (won|lost) Offers a"))
    button(guest, "Decline").click()
    expect(host.locator("#scorecard-note")).to_have_text("Bob does not want a rematch.")
    expect(button(host, re.compile("Rematch"))).to_have_count(0)
    expect(guest.locator("#games")).to_be_hidden()


def test_a_declined_offer_is_told_in_the_lobby_and_cannot_be_accepted(sit, expect):
    host, guest = sit("told no"), sit("told no", 1)
    button(host, "Rematch").click()
    button(host.locator(SCORECARD), "New game").click()
    expect(row(host, "Bob")).to_contain_text("You offered a rematch")
    button(guest, "Decline").click()
    expect(row(host, "Bob")).to_contain_text("Declined the rematch")
    expect(guest.locator("#scorecard-note")).to_have_text("You declined the rematch.")
    button(guest, "Rematch").click()
    expect(row(host, "Bob")).to_contain_text("Offers a rematch")
    expect(button(guest, "Rematch offered")).to_be_visible()


def test_leaving_before_the_last_play_is_shown_hides_nothing(own_server, visit, connect, expect):
    own_server.options += ("--pause", "60")
    state = cassino.position(["AH", "3C"], "AS 3D", scores=(20, 0))
    table = own_server.stage(state, "Easy")
    page, twin = visit(own_server.start(), f"#{table}", ANN), connect(own_server, ANN)
    twin.games()
    for name in "ace of hearts", "ace of spades, can join", "Capture":
        button(page, name).click()
    twin.wait_until(lambda: twin.listed[table]["status"] == "won")
    page.evaluate("import('./js/server.js').then(({ ask }) => ask({ type: 'ping' }))")
    page.keyboard.press("n")
    row(page, "You won").get_by_role("link").click()
    expect(page.locator("#scorecard-title")).to_have_text("You win!")
    button(page.locator(SCORECARD), "New game").click()
    expect(button(page, "Deal the cards")).to_be_visible()
    expect(page.locator("#games")).to_be_hidden()
    assert twin.games() == {}


def test_a_give_up_behind_a_question_is_listed_and_names_the_winner(site, sit, connect, expect):
    page = sit("behind")
    page.wait_for_selector(SCORECARD)
    page.keyboard.press("n")
    expect(page.locator("dialog[open] h2")).to_have_text(["Start a new game?"])
    table, tokens = site.staged["behind"]
    connect(site, tokens[1]).quit(table)
    expect(page.locator("#their-seat")).to_contain_text("Gave up")
    button(page.get_by_role("alertdialog"), "New game").click()
    row(page, "Gave up, so you won").get_by_role("link").click()
    expect(page.locator("#scorecard-title")).to_have_text("Opponent “You” gave up")
    expect(page.locator("#scorecard-note")).to_have_text("You win. The game ended in deal 2.")
    expect(page.locator("#points")).to_contain_text("Points in deal 1")


def test_a_finished_game_is_saved_as_a_record(sit):
    page = sit("record")
    with page.expect_download() as saving:
        button(page, "Save record").click()
    [record] = cassino.read_records(saving.value.path().read_text(encoding="utf-8"))
    assert (record.state, record.tags["Players"]) == (FINISHED, "Ann / Bob")


def test_after_a_deal_the_record_is_the_player_s_own_notes(sit):
    page = sit("notes", 1)
    with page.expect_download() as saving:
        button(page, "Save record").click()
    [record] = cassino.read_records(saving.value.path().read_text(encoding="utf-8"))
    assert (record.seat, record.state.scores) == (1, STATES["notes"].scores)


def test_n_does_not_ask_once_the_game_is_over(sit, expect):
    page = sit("finished")
    assert read_scorecard(page)[1] == list(FINISHED.scores)
    page.keyboard.press("n")
    expect(button(page, "Deal the cards")).to_be_visible()
