"""Games and seats, over the socket."""

import itertools
import random

import pytest

import cassino
from examples.web.game import BOTS, Options

from .client import two_friends


@pytest.mark.parametrize("bot", BOTS)
def test_each_bot_replies(server, connect, bot):
    player = connect(server)
    player.sit(player.create(bot)["table"])
    player.move(random.Random(0))
    player.wait_until(lambda: player.turn == [1, 2])
    assert player.table["players"][1] == {"name": bot, "present": True}
    assert [play["seat"] for play in player.view["log"]] == [0, 1]


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({}, cassino.CLASSIC),
        ({"royal": True}, cassino.ROYAL),
        ({"draw": True}, cassino.DRAW),
        ({"simple": True}, cassino.SIMPLE),
        ({"sweeps": False}, cassino.Rules(scoring=cassino.Scoring(sweep=0))),
        ({"royal": True, "draw": True}, cassino.ROYAL.replace(draw=True)),
    ],
)
def test_options_choose_the_rules(server, connect, options, rules):
    player = connect(server)
    assert player.do(type="describe", options=options)["how_to_play"] == rules.describe()
    player.sit(player.create("Easy", **options)["table"])
    assert player.table["how_to_play"] == rules.describe()


def test_options_can_be_told_from_their_rules():
    for switches in itertools.product([False, True], repeat=4):
        assert Options.of(Options(*switches).rules()) == switches


def test_games_are_dealt_at_random(server, connect):
    player = connect(server)
    views = [player.sit(player.create("Easy")["table"]).view for _ in range(2)]
    assert views[0] != views[1]


def test_the_library_judges_each_move(server, connect):
    host, guest, _ = two_friends(connect, server)
    refusal = guest.play(guest.trail())
    assert (refusal["code"], refusal["message"]) == ("not_your_turn", "It is not your turn.")
    nothing_taken = cassino.to_dict(cassino.Capture(host.view["hand"][0], ()))
    assert host.play(nothing_taken)["code"] == "no_targets"
    assert guest.catch_up().turn == [1, 0]


def test_only_the_host_deals_and_only_once(server, connect):
    host, guest, _ = two_friends(connect, server)
    assert host.ask(type="deal", after=1)["code"] == "deal_not_over"
    rng = random.Random(0)
    for player in [host, guest] * 24:
        player.move(rng)
    assert guest.ask(type="deal", after=1)["code"] == "not_host"
    assert host.ask(type="deal", after=2)["code"] == "stale"
    host.do(type="deal", after=1)
    dealt = host.view
    host.do(type="deal", after=1)
    assert host.view == dealt
    assert host.turn == guest.catch_up().turn == [2, 0]


def test_nothing_is_shown_or_played_before_the_friend_joins(server, connect):
    host = connect(server)
    host.sit(host.create("friend")["table"])
    assert host.view is None
    assert host.ask(type="select", card="AS", targets=[])["code"] == "not_started"


def test_an_invitation_can_be_read_without_taking_the_seat(server, connect):
    host, onlooker, guest = (connect(server) for _ in range(3))
    table = host.create("friend", "Ann", royal=True)["table"]
    options = {"royal": True, "draw": False, "sweeps": True, "simple": False}
    assert onlooker.open(table)["invitation"] == {"host": "Ann", "options": options}
    host.join(table)
    assert host.view is None
    guest.join(table)
    assert guest.view["seat"] == 1


def test_of_two_who_accept_at_once_one_gets_the_seat(server, connect):
    table = connect(server).create("friend")["table"]
    rivals = [connect(server), connect(server)]
    for rival in rivals:
        rival.send(type="join", token=rival.token, name="", table=table)
    assert {rival.answer().get("code") for rival in rivals} == {None, "table_full"}
    assert sum(rival.table is not None for rival in rivals) == 1


def matched(client):
    return client.receive_until(lambda message: message["type"] == "matched")["table"]


def test_those_who_wait_are_matched_under_the_first_one_s_options(server, connect):
    first, second = connect(server), connect(server)
    tab = connect(server, first.token)
    first.create("anyone", "Ann", draw=True)
    tab.create("anyone", "Ann", draw=True)
    second.create("anyone", "Bob", royal=True)
    table = matched(first)
    assert matched(tab) == table
    first.sit(table)
    second.sit(table)
    assert [player["name"] for player in second.table["players"]] == ["Ann", "Bob"]
    assert second.table["how_to_play"] == cassino.DRAW.describe()
    assert (first.table["is_host"], second.table["is_host"]) == (True, False)


@pytest.mark.parametrize("how", ["leave", "close"])
def test_nobody_is_matched_with_one_who_has_gone(server, connect, how):
    gone = connect(server)
    gone.create("anyone", "Gone")
    gone.do(type="leave") if how == "leave" else gone.close()
    first, second = connect(server), connect(server)
    first.create("anyone", "Ann")
    second.create("anyone", "Bob")
    first.sit(matched(first))
    assert [player["name"] for player in first.table["players"]] == ["Ann", "Bob"]
