"""Pairing those who look for an opponent."""

import pytest

import cassino


def hears(client, kind):
    return client.receive_until(lambda message: message["type"] == kind)["table"]


def seek(client, name, **options):
    """Its answer is not awaited, since a proposal may overtake it."""
    client.send(type="seek", token=client.token, name=name, options=options)
    return client


def queue(client, name, **options):
    seek(client, name, **options).answer()
    return client


def confirm(client):
    table = hears(client, "proposed")
    client.send(type="confirm", table=table)
    return table


def names_at(client, table):
    return [player["name"] for player in client.sit(table).table["players"]]


def test_a_match_stands_once_both_have_confirmed_it(server, connect):
    first = queue(connect(server), "Ann", preset="swedish")
    second = seek(connect(server), "Bob", royal=True)
    table = confirm(first)
    assert first.answer()["type"] == "ok"
    assert first.games() == {}
    confirm(second)
    assert hears(first, "matched") == hears(second, "matched") == table
    assert names_at(second, table) == ["Ann", "Bob"]
    assert second.table["how_to_play"] == cassino.SWEDISH.describe()


def test_any_tab_of_a_player_can_confirm(server, connect):
    forgotten = queue(connect(server), "Ann")
    second = seek(connect(server), "Bob")
    table = confirm(second)
    tab = seek(connect(server, forgotten.token), "Ann")
    assert confirm(tab) == hears(second, "matched") == hears(forgotten, "matched") == table


def test_if_one_stops_looking_the_other_goes_on(server, connect):
    gone, second = queue(connect(server), "Gone"), seek(connect(server), "Ann")
    confirm(gone)
    gone.do(type="leave")
    confirm(second)
    third = seek(connect(server), "Bob")
    table = confirm(second)
    assert confirm(third) == hears(second, "matched") == table
    assert names_at(second, table) == ["Ann", "Bob"]
    assert gone.games() == {}


@pytest.mark.slow
@pytest.mark.parametrize("request_type", ["seek", "create"])
def test_nobody_is_stuck_with_a_waiter_whose_connection_is_silent(
    server, connect, relay_to, request_type
):
    relay = relay_to(server)
    silent = connect(relay)
    silent.do(type=request_type, token=silent.token, name="Gone", options={}, opponent="anyone")
    relay.go_silent()
    stranger = seek(connect(server), "Ann")
    failed = confirm(stranger)
    newcomer = seek(connect(server), "Bob")
    table = confirm(stranger)
    assert confirm(newcomer) == hears(stranger, "matched") == table
    assert names_at(stranger, table) == ["Ann", "Bob"]
    assert connect(server, silent.token).open(failed)["code"] == "no_table"
    relay.close()


@pytest.mark.slow
def test_one_who_confirms_too_late_is_told(server, connect):
    late, prompt = queue(connect(server), "Late"), seek(connect(server), "Ann")
    missed = confirm(prompt)
    third = seek(connect(server), "Bob")
    hears(third, "proposed")
    assert late.ask(type="confirm", table=missed)["code"] == "not_looking"
    for client in prompt, third:
        client.do(type="leave")


def test_a_client_that_knows_no_confirm_is_matched_with_one_that_does(server, connect):
    older, newer = connect(server), connect(server)
    older.create("anyone", "Ann")
    table = confirm(seek(newer, "Bob"))
    assert names_at(older, hears(older, "matched")) == ["Ann", "Bob"]
    assert hears(newer, "matched") == table


def test_two_that_know_no_confirm_are_matched_under_the_first_one_s_options(server, connect):
    first, second = connect(server), connect(server)
    tab = connect(server, first.token)
    first.create("anyone", "Ann", draw=True)
    tab.create("anyone", "Ann", draw=True)
    second.create("anyone", "Bob", royal=True)
    table = hears(first, "matched")
    assert hears(tab, "matched") == table
    assert table in second.heard[-2]
    first.sit(table)
    assert names_at(second, table) == ["Ann", "Bob"]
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
    assert names_at(first, hears(first, "matched")) == ["Ann", "Bob"]


@pytest.mark.slow
def test_both_are_told_if_the_server_fills_up_before_their_game(own_server, connect):
    own_server.options += ("--max-games", "1")
    pair = [queue(connect(own_server.start()), "Ann"), seek(connect(own_server), "Bob")]
    table = hears(pair[1], "proposed")
    connect(own_server).create("Easy")
    for client in pair:
        client.send(type="confirm", table=table)
    for client in pair:
        assert client.receive_until(lambda message: "code" in message)["code"] == "server_full"
