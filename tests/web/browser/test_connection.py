"""The page when the network fails it."""

import json
import re
import threading
import time

import pytest

from ..client import eventually
from ..harness import ANN, BOB, PATIENCE, dealt
from ..relay import Relay
from ..test_faults import on_posix, workers_of
from ..test_matching import confirm, seek
from .conftest import FIREFOX
from .page import LAST_RULE, MY_TURN, PHONE, button, invite, lose_patience, row, told
from .staged import BUILDER

pytestmark = pytest.mark.slow


def choose_the_kings(page, expect):
    button(page, "king of clubs").click()
    button(page, "king of diamonds, can join").click()
    expect(button(page, "Capture")).to_be_enabled()


def overhear(page):
    """Reload the page. Returns a function that tells whether a type of request has had its "ok"."""
    messages = []

    def listen(socket):
        for event in "framesent", "framereceived":
            socket.on(event, lambda text: messages.append(json.loads(text)))

    def was_answered(request_type):
        page.title()  # Playwright hands events over only during a call
        ids = [{m["id"] for m in messages if m["type"] == kind} for kind in (request_type, "ok")]
        return ids[0] & ids[1]

    page.on("websocket", listen)
    page.reload()
    return was_answered


def test_a_move_made_while_the_server_is_down_is_played_and_can_be_followed(
    own_server, visit, expect
):
    own_server.options += ("--pause", "60")
    link = f"#{own_server.stage(dealt(BUILDER))}"
    mover, watcher = visit(own_server.start(), link, ANN), visit(own_server, link, BOB)
    expect(watcher.locator("#hand .piece")).to_have_count(4)
    choose_the_kings(mover, expect)

    own_server.kill()
    expect(mover.locator("#offline")).to_be_visible()
    button(mover, "Capture").click()
    own_server.start()
    expect(mover.locator("#offline")).to_be_hidden()

    # The capture stays on show until the pause is over, or the watcher reaches for a card.
    expect(watcher.locator("#table [data-lit]")).to_have_count(2)
    expect(watcher.locator("#last-play")).to_have_text(told(dealt(BUILDER), "KC x KD", ["Ann"]))
    button(watcher, "3 of clubs").click(force=True)
    expect(watcher.locator("#table .piece")).to_have_count(3)
    expect(watcher.locator("#log li")).to_have_count(1)
    expect(button(watcher, "3 of clubs")).to_have_attribute("aria-pressed", "true")
    expect(button(watcher, "Trail")).to_be_enabled()


def test_a_move_on_a_silent_connection_says_so_and_arrives_later(site, sit, relay_to, expect):
    relay = relay_to(site)
    page = sit("silence", through=relay, device=PHONE, clock=True)
    choose_the_kings(page, expect)
    # From here the page's clock moves only when told, however busy the machine is.
    page.clock.pause_at(time.time() + 10 * PATIENCE)
    relay.go_silent()
    button(page, "Capture").tap()
    expect(page.locator("#my-seat .who")).to_have_text(
        re.compile(r"^You\s+Sending…$"), use_inner_text=True
    )
    page.clock.run_for(2000)
    expect(page.locator("#hint")).to_contain_text("Your move is not getting through.")
    banner, toolbar = (page.locator(part).bounding_box() for part in ("#offline", ".bar"))
    assert banner["y"] + banner["height"] <= toolbar["y"]
    expect(button(page, "Capture")).to_be_in_viewport(ratio=1)

    relay.recover()
    page.clock.resume()
    lose_patience(page)
    expect(page.locator("#log li")).to_have_count(1)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_kept_move_outlasts_a_visit_to_the_lobby(site, sit, relay_to, expect):
    relay = relay_to(site)
    page = sit("kept", through=relay, clock=True)
    choose_the_kings(page, expect)
    relay.go_silent()
    button(page, "Capture").click()
    page.keyboard.press("n")
    button(page.get_by_role("alertdialog"), "New game").click()
    expect(row(page, "Bob")).to_contain_text("Open it to send your move")
    relay.recover()
    row(page, "Bob").get_by_role("link").click()
    lose_patience(page)
    expect(page.locator("#log li")).to_have_text([told(dealt(BUILDER), "KC x KD")])


def test_the_lobby_keeps_what_is_asked_of_it_offline(own_server, visit, connect, expect):
    friend = connect(own_server.start())
    guest = visit(own_server, f"#{friend.create('friend')['table']}")
    host = visit(own_server)
    expect(button(guest, "Take the seat")).to_be_visible()
    expect(button(host, "Invite a friend")).to_be_visible()
    own_server.kill()

    for page, control in (host, "#invite-friend"), (guest, "#take-seat"):
        page.locator(control).click()
        expect(page.locator(control)).to_have_attribute("aria-busy", "true")
        expect(page.locator("#offline")).to_be_visible()
        button(page, "How to play").click()
    expect(host.locator("#rules-offline")).to_be_visible()
    expect(guest.locator("#rules")).to_contain_text(LAST_RULE)

    own_server.start()
    expect(host.get_by_label("Invite link")).to_be_visible()
    expect(guest.locator("#hand .piece")).to_have_count(4)


def test_a_request_whose_answer_is_lost_is_repeated_and_done_once(
    site, visit, connect, relay_to, expect
):
    relay, twin = relay_to(site), connect(site)
    page = visit(relay, token=twin.token, clock=True)
    expect(button(page, "Deal the cards")).to_be_visible()
    relay.lose_answers()
    button(page, "Deal the cards").click()
    eventually(twin.games)
    lose_patience(page)
    page.wait_for_selector(MY_TURN)
    assert [f"{relay.url}/#{table}" for table in twin.games()] == [page.url]


@on_posix
@pytest.mark.skipif(bool(FIREFOX), reason="Playwright cannot overhear its sockets")
def test_a_slow_answer_is_awaited_and_not_taken_for_silence(own_server, visit, expect):
    table = own_server.stage(dealt(BUILDER), "Easy")
    page, words = visit(own_server.start(), "icon.svg", ANN, clock=True), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: words.append(text)))
    page.goto(f"{own_server.url}/#{table}")
    page.wait_for_selector(MY_TURN)
    expect(page.locator("#game-list li")).to_have_count(1)
    page.clock.pause_at(time.time() + 10 * PATIENCE)
    [worker] = workers_of(own_server)
    worker.suspend()
    try:
        button(page, "Hint").click()
        for _ in range(2):
            words.clear()
            eventually(lambda: page.title() and "working" in "".join(words))
            page.clock.run_for(1500)
        assert page.locator("#offline").is_hidden()
    finally:
        worker.resume()
    expect(page.locator("#hint")).to_contain_text("Hint:")


class SlowWithLists(Relay):
    """Lists of games are held up until they are let through."""

    def __init__(self, server):
        self.let_through = threading.Event()
        super().__init__(server)

    def _rewrite(self, data):
        if b'"games":' in data:
            self.let_through.wait(PATIENCE)
        return data


def test_the_lobby_says_that_its_list_is_loading(site, visit, connect, relay_to, expect):
    relay, twin = relay_to(site, SlowWithLists), connect(site)
    twin.create("Easy")
    page = visit(relay, token=twin.token)
    expect(page.locator("#games")).to_have_text("Your games Loading…")
    relay.let_through.set()
    expect(row(page, "Easy")).to_be_visible()
    expect(page.locator("#games")).not_to_contain_text("Loading")


def test_a_withdrawal_on_a_silent_connection_says_so(site, visit, relay_to, expect):
    relay = relay_to(site)
    page = visit(relay, clock=True)
    invite(page)
    relay.go_silent()
    button(page, "Withdraw it").click()
    button(page, "Withdraw").click()
    expect(page.get_by_text("is withdrawn as soon as the server answers")).to_be_visible()
    expect(page.get_by_label("Invite link")).to_be_hidden()
    relay.recover()
    lose_patience(page)
    expect(button(page, "Deal the cards")).to_be_visible()


def test_a_lost_connection_reads_differently_from_leaving(site, visit, connect, relay_to, expect):
    relay, host = relay_to(site), visit(site)
    table = invite(host)
    guest = visit(relay, f"#{table}")
    button(guest, "Take the seat").click()
    expect(host.locator("#their-seat")).to_contain_text("Opponent")
    for address, words in ("about:blank", "Has left"), (f"{relay.url}/#{table}", "Dealer"):
        guest.goto(address)
        expect(host.locator("#their-seat .status")).to_have_text(re.compile(f"^{words}"))
    relay.close()
    expect(host.locator("#their-seat")).to_contain_text("Connection lost")
    expect(host.locator("#hint")).to_contain_text("has lost the connection.")


@pytest.mark.skipif(bool(FIREFOX), reason="Playwright cannot overhear its sockets")
def test_play_online_passes_over_a_waiter_who_stopped_looking_unheard(
    site, visit, relay_to, expect
):
    relay = relay_to(site)
    waiter, stranger, newcomer = visit(relay), visit(site), visit(site)
    was_answered = {page: overhear(page) for page in (waiter, stranger)}
    button(waiter, "Play online").click()
    eventually(lambda: was_answered[waiter]("seek"))
    relay.go_silent()
    waiter.get_by_role("link", name="Stop looking").click()

    button(stranger, "Play online").click()
    eventually(lambda: was_answered[stranger]("confirm"))
    expect(stranger.get_by_role("heading")).to_have_text("Looking for an opponent")
    button(newcomer, "Play online").click()
    for page in stranger, newcomer:
        expect(page.locator("#hand .piece")).to_have_count(4)
    assert stranger.url == newcomer.url


class DeafToMatches(Relay):
    """The connection dies as the first `matched` is on its way."""

    has_cut = False

    def _rewrite(self, data):
        if self.has_cut or b'"type":"matched"' not in data:
            return data
        self.has_cut = True
        self.go_silent()
        self.recover()
        return b""


def test_a_match_that_was_confirmed_but_not_heard_of_is_found_again(
    site, visit, connect, relay_to, expect
):
    relay, other = relay_to(site, DeafToMatches), connect(site)
    page = visit(relay, clock=True)
    button(page, "Play online").click()
    table = confirm(seek(other, "Bob"))
    eventually(lambda: relay.has_cut)
    other.sit(table)
    page.evaluate("dispatchEvent(new Event('offline'))")  # or it would wait for its next heartbeat
    lose_patience(page)
    expect(page.locator("#their-seat")).to_contain_text("Bob")
    assert page.url == f"{relay.url}/#{table}"
