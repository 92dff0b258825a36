"""Games and seats, over the socket."""

import random

import pytest

import cassino
from examples.web.game import BOTS
from examples.web.options import PRESETS, Options, switches_for, title_of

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
        ({"preset": "finnish"}, cassino.FINNISH),
        ({"preset": "spade", "draw": True}, cassino.SPADE.replace(draw=True)),
    ],
)
def test_options_choose_the_rules(server, connect, options, rules):
    player = connect(server)
    assert player.do(type="describe", options=options)["how_to_play"] == rules.describe()
    player.sit(player.create("Easy", **options)["table"])
    assert player.table["how_to_play"] == rules.describe()


@pytest.mark.parametrize(
    ("preset", "switches"),
    [
        ("classic", "royal draw sweeps simple"),
        ("draw", "royal sweeps simple"),
        ("swedish", "draw sweeps"),
        ("finnish", "draw sweeps"),
        ("danish", "draw sweeps simple"),
        ("south_african", "draw simple"),
    ],
)
def test_a_preset_has_only_the_switches_that_mean_something_for_it(preset, switches):
    assert switches_for(PRESETS[preset]) == switches.split()


@pytest.mark.parametrize(
    ("options", "title"),
    [
        (Options(), "Classic Cassino"),
        (Options(preset="royal", draw=True), "Royal Draw Cassino"),
        (Options(preset="swedish", royal=True), "Swedish Cassino"),
        (Options(preset="south_african", sweeps=False), "South African Cassino"),
        (Options(preset="laisto"), "Laisto Cassino"),
        (Options(preset="danish", sweeps=False), "Danish Cassino, sweeps score nothing"),
    ],
)
def test_rules_are_named_by_their_preset_and_switches(options, title):
    assert title_of(options.rules()) == title


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_can_be_played_against_a_bot(server, connect, preset):
    player = connect(server)
    player.sit(player.create("Easy", preset=preset)["table"])
    for _ in range(2):
        player.move(random.Random(0))
    assert player.table["rules"]["target"] == cassino.PRESETS[preset].target


def test_a_play_comes_with_the_movements_that_the_seat_can_see(server, connect):
    host, guest, _ = two_friends(connect, server, draw=True)
    held = set(host.view["hand"])
    host.play(move := host.trail())
    [drawn] = set(host.view["hand"]) - held
    trailed = {"card": move["card"], "source": ["hand", 0], "destination": ["table", None]}
    draw = {"card": drawn, "source": ["stock", None], "destination": ["hand", 0]}
    assert host.table["movements"] == [trailed, draw]
    assert guest.catch_up().table["movements"] == [trailed]


def test_games_are_dealt_at_random(server, connect):
    player = connect(server)
    views = [player.sit(player.create("Easy")["table"]).view for _ in range(2)]
    assert views[0] != views[1]


def test_the_library_judges_each_move(server, connect):
    host, guest, _ = two_friends(connect, server)
    refusal = guest.play(guest.trail())
    with pytest.raises(cassino.IllegalMoveError) as out_of_turn:
        cassino.check_move(cassino.player_view(cassino.new_game(seed=1), 1), cassino.Trail("AS"))
    assert (refusal["code"], refusal["message"]) == ("not_your_turn", str(out_of_turn.value))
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
    assert host.ask(type="record")["code"] == "not_started"


def test_an_invitation_can_be_read_without_taking_the_seat(server, connect):
    host, onlooker, guest = (connect(server) for _ in range(3))
    table = host.create("friend", "Ann", royal=True)["table"]
    answer = onlooker.open(table)
    assert (answer["invitation"]["host"], answer["rules"]["title"]) == ("Ann", "Royal Cassino")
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


def test_a_hint_is_a_legal_move_and_only_against_a_bot(server, connect):
    host, _, _ = two_friends(connect, server)
    assert host.ask(type="hint")["code"] == "no_hints"
    host.sit(host.create("Easy")["table"])
    move = host.do(type="hint")["move"]
    assert host.turn == [1, 0]
    assert host.play(move)["type"] == "ok"


def test_leaving_is_told_from_a_lost_connection(server, connect, relay_to):
    host, guest, table = two_friends(connect, server)
    relay = relay_to(server)

    def absence():
        host.wait_until(lambda: not host.table["players"][1]["present"])
        return host.table["players"][1]["absence"]

    guest.close()
    assert absence() == "left"
    connect(relay, guest.token).sit(table)
    assert host.catch_up().table["players"][1] == {"name": "Bob", "present": True}
    relay.close()
    assert absence() == "dropped"


@pytest.mark.parametrize(
    "marks", ["\u202a{}\u202c", "\u2068{}\u2069", "\u202e{}", "{} \u200f"], ids=ascii
)
def test_marks_of_direction_are_dropped_from_a_name(server, connect, marks):
    host, name = connect(server), "نام\u200cها ".ljust(20, "x")
    host.sit(host.create("friend", marks.format(name))["table"])
    assert host.table["players"][0]["name"] == name
