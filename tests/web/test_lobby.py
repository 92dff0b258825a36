"""A player's list of games, giving up, rematches and records, over the socket."""

import random
import time

import pytest

import cassino
from examples.web.game import Game, Player, new_secret

from .client import two_friends
from .harness import ANN, BOB, FINISHED, Server, before_the_end, played_out
from .test_matching import hears

DEAL_OVER = next(state for state in cassino.replay(FINISHED) if state.deal_over)
STAGED = {
    "rematch": {"state": FINISHED},
    "declined": {"state": FINISHED},
    "bot": {"state": FINISHED, "bot": "Easy"},
    "record": {"state": FINISHED, "names": ("Åsa / 李 #1", "")},
    "missed": {"state": before_the_end(FINISHED)},
    "notes": {"state": DEAL_OVER},
    "unseen": {"state": before_the_end(FINISHED)},
    "told no": {"state": FINISHED},
    "agreed": {"state": FINISHED},
    "deal over": {"state": DEAL_OVER},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    yield from Server.sharing(tmp_path_factory.mktemp("lobby"), STAGED, "--rate", "10000")


@pytest.fixture
def seat(site, connect):
    """Both players of a staged game, seated, and its table."""

    def seat(name):
        table, tokens = site.staged[name]
        return *(connect(site, token).sit(table) for token in tokens), table

    return seat


def make_the_last_play(host, guest):
    mover = (host, guest)[host.catch_up().view["to_move"]]
    mover.move(random.Random(0))


def test_the_list_has_every_game_and_whose_turn_it_is(server, connect):
    host, guest, friendly = two_friends(connect, server, preset="spade")
    invitation = host.create("friend")["table"]
    with_bot = host.create("Easy")["table"]
    games = host.do(type="games", token=host.token)["games"]
    lines = {
        game["table"]: (game["opponent"], game["opponent_is_there"], game["title"], game["status"])
        for game in games
    }
    assert lines.pop(friendly) == ("Bob", True, "Spade Cassino", "your_turn")
    assert list(lines.items()) == [
        (with_bot, ("Easy", False, "Classic Cassino", "your_turn")),
        (invitation, (None, False, "Classic Cassino", "invitation")),
    ]
    assert guest.games() == {friendly: "their_turn"}
    assert connect(server).games() == {}


def test_a_host_at_another_table_hears_that_the_friend_has_come(server, connect):
    host = connect(server)
    host.games()
    invitation = host.create("friend")["table"]
    host.sit(host.create("Easy")["table"])
    connect(server).join(invitation, "Bob")
    host.receive_until(lambda message: message.get("game", {}).get("opponent_is_there"))
    assert host.listed[invitation]["opponent"] == "Bob"
    assert host.listed[invitation]["status"] == "your_turn"


def test_a_repeated_create_makes_one_game(server, connect):
    player, other = connect(server), connect(server)
    request = {
        "type": "create",
        "name": "",
        "opponent": "Easy",
        "options": {},
        "nonce": new_secret(),
    }
    tables = [
        client.do(token=client.token, **request)["table"] for client in (player, player, other)
    ]
    assert tables[0] == tables[1] != tables[2]
    assert list(player.games()) == tables[:1]


def test_a_game_that_is_given_up_ends_for_both(server, connect):
    host, guest, table = two_friends(connect, server)
    assert connect(server).quit(table)["code"] == "no_seat"
    for _ in range(2):
        assert guest.quit(table)["type"] == "ok"
    assert host.catch_up().table["players"][1]["absence"] == "gave_up"
    assert host.play(host.trail())["code"] == "given_up"
    assert (host.games(), guest.games()) == ({table: "given_up"}, {})
    [record] = cassino.read_records(host.do(type="record")["record"])
    assert list(map(str, record.state.hands[1])) == guest.view["hand"]


def test_a_game_that_was_given_up_can_have_a_rematch(server, connect):
    host, guest, table = two_friends(connect, server)
    assert guest.ask(type="rematch")["code"] == "not_finished"
    guest.quit(table)
    host.do(type="rematch")
    assert (guest.games(), guest.listed[table]["won"]) == ({table: "their_offer"}, False)
    guest.quit(table, "rematch")
    assert (host.games(), host.listed[table]["declined"]) == ({table: "given_up"}, True)
    guest.do(type="rematch")
    host.do(type="rematch")
    host.sit(rematch := host.table["rematch"]["table"])
    assert (host.table["given_up"], host.view["dealer"]) == (False, 0)
    assert host.table["players"][1]["absence"] == "awaited"
    assert guest.games() == {rematch: "your_turn"}


def test_a_friend_who_accepts_is_never_shown_as_absent(server, connect):
    host, _, _ = two_friends(connect, server)
    assert "absence" not in "".join(host.heard)


def test_one_who_is_away_finds_that_the_other_gave_up(server, connect):
    host, guest, table = two_friends(connect, server)
    host.do(type="leave")
    guest.quit(table)
    assert host.games() == {table: "given_up"}
    assert host.sit(table).table["given_up"]
    host.do(type="seen")
    assert host.games() == {}


def test_an_invitation_can_be_withdrawn(server, connect):
    host, friend = connect(server), connect(server)
    host.quit(table := host.create("friend")["table"], "invitation")
    assert friend.open(table)["code"] == friend.join(table)["code"] == "withdrawn"
    assert host.games() == {}


def test_a_bot_that_is_thinking_can_be_given_up_on(server, connect):
    player = connect(server)
    player.sit(table := player.create("Master")["table"])
    player.play(player.trail())
    player.quit(table)
    turn = player.turn
    other = connect(server)
    other.sit(other.create("Master")["table"])
    for _ in range(2):
        other.move(random.Random(0))
    assert player.catch_up().turn == turn


def test_between_deals_the_list_says_who_is_to_deal(seat):
    host, guest, table = seat("deal over")
    assert (host.games(), guest.games()) == ({table: "your_deal"}, {table: "their_deal"})
    assert guest.listed[table]["scores"] == host.view["scores"][::-1]
    guest.quit(table)
    assert host.ask(type="deal", after=1)["code"] == "given_up"


def test_an_end_that_was_missed_stays_in_the_list_until_it_is_removed(seat):
    *players, table = seat("missed")
    mover = players.pop(players[0].view["to_move"])
    [away] = players
    away.do(type="leave")
    mover.move(random.Random(0))
    assert away.games() == {table: "won" if mover.view["winner"] == away.view["seat"] else "lost"}
    away.quit(table, "result")
    assert away.games() == {}


def test_an_end_stays_in_the_list_until_the_page_says_that_it_has_shown_it(seat):
    *players, table = seat("unseen")
    players[0].do(type="seen")  # too early to count
    make_the_last_play(*players)
    for player in players:
        assert player.sit(table).table["end_unseen"]
        assert player.games() == {
            table: "won" if player.view["winner"] == player.view["seat"] else "lost"
        }
        player.do(type="seen")
        assert not player.table["end_unseen"]
        assert player.games() == {}


@pytest.mark.slow
def test_an_end_that_was_sent_but_not_seen_is_listed_after_a_crash(own_server, connect):
    table = own_server.stage(before_the_end(FINISHED))
    own_server.start()
    make_the_last_play(*(connect(own_server, t).sit(table) for t in (ANN, BOB)))
    own_server.kill()
    own_server.start()
    statuses = [connect(own_server, token).games()[table] for token in (ANN, BOB)]
    assert (statuses[FINISHED.winner], statuses[1 - FINISHED.winner]) == ("won", "lost")


def test_one_whose_connection_is_silent_finds_that_the_other_gave_up(server, connect, relay_to):
    host, guest, table = two_friends(connect, server)
    host.do(type="leave")
    relay = relay_to(server)
    connect(relay, host.token).sit(table)
    relay.go_silent()
    guest.quit(table)
    assert host.games() == {table: "given_up"}
    relay.close()


def test_quitting_ends_no_more_than_the_player_was_asked_about(server, connect, seat):
    host, guest, table = two_friends(connect, server)
    assert host.quit(table, what="invitation")["code"] == "begun"
    for what in "rematch", "result":
        assert host.quit(table, what)["code"] == "not_finished"
    host.do(type="leave")
    assert host.games() == {table: "your_turn"}
    for _ in range(2):
        assert guest.quit(table, what="game")["type"] == "ok"
    assert host.quit(table, what="game")["code"] == "ended"
    assert host.games() == {table: "given_up"}

    *players, table = seat("agreed")
    for player in players:
        player.do(type="rematch")
    assert players[0].quit(table, what="rematch")["code"] == "begun"


@pytest.mark.parametrize("code", ["withdrawn", "table_full"])
def test_one_who_reads_an_invitation_hears_when_it_closes(server, connect, code):
    host, reader = connect(server), connect(server)
    reader.open(table := host.create("friend")["table"])
    assert reader.ask(type="seen")["code"] == "no_seat"
    host.quit(table, "invitation") if code == "withdrawn" else connect(server).join(table)
    assert hears(reader, "invitation_closed") == table
    assert reader.open(table)["code"] == code


@pytest.mark.slow
def test_the_list_says_in_which_deal_a_game_is_and_when_it_was_played(own_server, connect):
    table = own_server.stage(next(s for s in cassino.replay(FINISHED) if s.deal_number == 2))
    host, guest = connect(own_server.start(), ANN), connect(own_server, BOB).sit(table)
    before = time.time()
    guest.play(guest.trail())
    after = time.time()
    host.sit(table).games()
    assert host.listed[table]["deal"] == 2
    assert before <= host.listed[table]["played"] <= after
    own_server.kill()
    [listing] = connect(own_server.start(), ANN).do(type="games", token=ANN)["games"]
    assert listing["played"] == host.listed[table]["played"]


def test_in_a_rematch_the_other_seat_deals_first(seat):
    host, guest, table = seat("rematch")
    for _ in range(2):
        guest.do(type="rematch")
    assert host.catch_up().table["rematch"] == {"wanted": [None, True], "table": None}
    assert (host.games(), guest.games()) == ({table: "their_offer"}, {table: "your_offer"})
    for _ in range(2):
        host.do(type="rematch")
    rematch = guest.catch_up().table["rematch"]["table"]
    assert (host.games(), guest.games()) == ({rematch: "their_turn"}, {rematch: "your_turn"})
    view = host.sit(rematch).view
    assert (view["seat"], view["dealer"], view["scores"]) == (0, 0, [0, 0])
    assert [player["name"] for player in host.table["players"]] == ["Ann", "Bob"]


def test_the_first_deal_alternates_from_rematch_to_rematch():
    players = (Player("Ann", "a", wants_rematch=True), Player("Bob", "b", wants_rematch=True))
    state, dealers = FINISHED, []
    for _ in range(3):
        state = Game("0", players, state).rematch().state
        dealers.append(state.dealer)
        state = played_out(state)
    assert dealers == [0, 1, 0]


def test_a_rematch_can_be_declined(seat):
    host, guest, table = seat("declined")
    host.do(type="rematch")
    guest.quit(table, "rematch")
    assert host.catch_up().table["rematch"] == {"wanted": [True, False], "table": None}
    assert host.ask(type="rematch")["code"] == "declined"
    host.do(type="seen")
    assert host.games() == guest.games() == {}


def test_one_who_was_told_no_is_told_in_the_list_and_asked_again(seat):
    host, guest, table = seat("told no")
    host.do(type="rematch")
    host.do(type="leave")
    guest.quit(table, what="rematch")
    assert list(host.games()) == [table]
    assert host.listed[table]["declined"]
    guest.do(type="rematch")
    assert guest.table["rematch"] == {"wanted": [None, True], "table": None}
    assert host.games() == {table: "their_offer"}


def test_a_bot_accepts_a_rematch_and_leads(site, connect):
    table, (token, _) = site.staged["bot"]
    player = connect(site, token).sit(table)
    player.do(type="rematch")
    player.sit(player.table["rematch"]["table"])
    player.wait_until(lambda: player.turn == [1, 1])
    assert player.view["log"][0]["seat"] == 1


def test_the_record_holds_the_game_and_the_names(seat):
    _, guest, _ = seat("record")
    [record] = cassino.read_records(guest.do(type="record")["record"])
    assert record.state == FINISHED
    assert record.tags["Players"].split(" / ") == ["Åsa/李 #1", "Seat 1"]


def test_while_the_game_goes_on_the_record_is_the_player_s_own_notes(seat):
    host, guest, _ = seat("notes")
    host.do(type="deal", after=1)
    [record] = cassino.read_records(guest.do(type="record")["record"])
    state = cassino.next_deal(DEAL_OVER)
    assert (record.seat, record.tags["Players"]) == (1, "Ann / Bob")
    assert (record.state.scores, record.state.hands[1]) == (state.scores, state.hands[1])
    assert record.made_up == state.hands[0] | state.stock
