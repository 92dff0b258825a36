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
def test_nobody_is_stuck_with_a_waiter_whose_connection_is_silent(server, connect, relay_to):
    relay = relay_to(server)
    silent = queue(connect(relay), "Gone")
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


def match(first, second):
    """Both confirm, and the second hears of the game."""
    seek(second, "Bob")
    for client in first, second:
        confirm(client)
    return hears(second, "matched")


def test_one_who_did_not_hear_of_the_match_is_sent_to_it_once(server, connect):
    lost, other = queue(connect(server), "Ann"), connect(server)
    other.sit(table := match(lost, other))
    lost.close()
    assert other.table["players"][0]["absence"] == "awaited"
    back = seek(connect(server, lost.token), "Ann")
    assert hears(back, "matched") == table
    queue(back.sit(table), "Ann")
    assert other.catch_up().table["players"][0]["absence"] == "left"
    assert "".join(back.heard).count('"matched"') == 1
    back.do(type="leave")


def test_one_whose_unheard_match_was_given_up_looks_on(server, connect):
    lost, other = queue(connect(server), "Ann"), connect(server)
    other.quit(given_up := match(lost, other))
    assert match(queue(connect(server, lost.token), "Ann"), other) != given_up


@pytest.mark.slow
def test_an_unheard_match_outlasts_a_crash(own_server, connect):
    lost = queue(connect(own_server.start()), "Ann")
    table = match(lost, other := connect(own_server))
    own_server.kill()
    assert connect(own_server.start(), other.token).sit(table).table["players"][0] == {
        "name": "Ann",
        "present": False,
        "absence": "away",
    }
    assert hears(seek(connect(own_server, lost.token), "Ann"), "matched") == table


def test_one_whose_unheard_match_was_abandoned_meets_whoever_is_waiting(server, connect):
    lost, other = queue(connect(server), "Ann"), connect(server)
    other.sit(abandoned := match(lost, other)).do(type="leave")
    waiting, back = queue(connect(server), "Cy"), connect(server, lost.token)
    assert (table := match(waiting, back)) != abandoned
    assert names_at(back, table)[0] == "Cy"


@pytest.mark.slow
def test_one_who_never_comes_to_a_match_or_a_rematch_has_left(own_server, connect):
    own_server.patch("import examples.web.table as t; t.SECONDS_TO_ARRIVE = 0.2").start()
    ann, bob = queue(connect(own_server), "Ann"), connect(own_server)

    def is_left_alone_at(table):
        at_first = bob.sit(table).table["players"][0]["absence"]
        bob.wait_until(lambda: bob.table["players"][0]["absence"] != "awaited")
        # On a slow machine the moment can pass before Bob comes, and then nobody saw her go.
        return bob.table["players"][0]["absence"] == ("away" if at_first == "away" else "left")

    table = match(ann, bob)
    assert is_left_alone_at(table)
    ann.sit(table).quit(table)
    ann.do(type="rematch")
    ann.close()
    bob.do(type="rematch")
    assert is_left_alone_at(bob.table["rematch"]["table"])


@pytest.mark.parametrize("how", ["leave", "close"])
def test_nobody_is_matched_with_one_who_has_gone(server, connect, how):
    gone = queue(connect(server), "Gone")
    gone.do(type="leave") if how == "leave" else gone.close()
    first, second = queue(connect(server), "Ann"), connect(server)
    assert names_at(second, match(first, second)) == ["Ann", "Bob"]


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
