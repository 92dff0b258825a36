"""Bad requests get a clear refusal, and disturb nobody."""

import contextlib
import json
import urllib.request

import pytest
import websockets.sync.client
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

import cassino
from examples.web.app import is_own_address
from examples.web.protocol import MAX_MESSAGE_SIZE, REQUESTS, Refusal, read_request
from examples.web.table import TABS_AT_A_SEAT

from .client import two_friends
from .harness import ANN, PATIENCE

TRAIL = cassino.to_dict(cassino.Trail("AS"))
GOOD = {
    "token": ANN,
    "table": ANN,
    "name": "Ann",
    "opponent": "Easy",
    "options": {"royal": True},
    "card": "AS",
    "targets": ["2S"],
    "turn": [1, 0],
    "move": TRAIL,
    "after": 1,
    "nonce": ANN,
    "what": "game",
}


def assert_playable(host, guest):
    assert host.play(host.trail())["type"] == "ok"
    assert guest.catch_up().turn == [1, 1]


def last_words(client):
    """The last message before the server hangs up, and the closing code."""
    with pytest.raises(ConnectionClosed) as closed:
        client.wait_until(lambda: False)
    return json.loads(client.heard[-1]), closed.value.rcvd and closed.value.rcvd.code


def test_malformed_messages_are_refused_and_the_game_goes_on(server, connect):
    host, guest, _ = two_friends(connect, server)
    for text in ["", "{", "[]", "null", b"\xff", "[" * 4000, '{"type": "ping"}', '{"id": NaN}']:
        host.socket.send(text)
        answer = host.receive()
        assert (answer["code"], answer["id"]) == ("malformed", None)
    assert host.ask(type="shuffle")["message"].startswith("A message's type is one of: create, ")
    assert_playable(host, guest)


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("open", "token", "guess"),
        ("open", "table", "' OR 1=1 --"),
        ("join", "name", "x" * 21),
        ("join", "name", "nul\0"),
        ("join", "name", "\ud800"),
        ("create", "opponent", "Grandmaster"),
        ("create", "options", {"royal": 1}),
        ("create", "options", {"players": True}),
        ("create", "options", {"preset": "partnership"}),
        ("seek", "options", {"preset": ["classic"]}),
        ("create", "nonce", 7),
        ("create", "opponent", "anyone"),
        ("quit", "what", "table"),
        ("select", "card", "1X"),
        ("select", "targets", [["AS"]]),
        ("play", "turn", [1]),
        ("play", "turn", [1, -1]),
        ("play", "move", cassino.to_dict(cassino.CLASSIC)),
        ("play", "move", None),
        ("deal", "after", True),
    ],
    ids=ascii,
)
def test_a_bad_field_is_named(server, connect, kind, field, value):
    answer = connect(server).ask(**{**GOOD, "type": kind, field: value})
    assert answer["code"] == "malformed"
    assert answer["message"].startswith(f"The {field} must be ")


@pytest.mark.parametrize(("kind", "field"), [("create", "nonce"), ("quit", "what")])
def test_a_missing_field_is_named(server, connect, kind, field):
    request = {name: value for name, value in GOOD.items() if name != field}
    assert connect(server).ask(type=kind, **request)["message"].startswith(f"The {field} must be ")


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*TRAIL]), inner),
    max_leaves=5,
)


@given(st.sampled_from(sorted(GOOD)), any_json)
def test_any_value_in_any_field_is_read_or_refused(field, value):
    for name, kind in REQUESTS.items():
        with contextlib.suppress(Refusal):
            assert isinstance(read_request({**GOOD, "type": name, field: value}), kind)


def test_an_oversized_message_ends_only_its_connection(server, connect):
    host, guest, _ = two_friends(connect, server)
    long, huge = connect(server), connect(server)
    long.send(type="ping", padding="x" * MAX_MESSAGE_SIZE)
    refusal, code = last_words(long)
    assert (refusal["code"], code) == ("too_big", 1009)
    huge.send(type="ping", padding="x" * 17 * MAX_MESSAGE_SIZE)
    assert last_words(huge)[1] == 1009
    assert_playable(host, guest)


def test_a_flood_ends_only_its_connection(own_server, connect):
    own_server.options = ("--rate", "5")
    host, guest, _ = two_friends(connect, own_server.start())
    flooder = connect(own_server)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(200):
            flooder.send(type="ping")
    refusal, code = last_words(flooder)
    assert (refusal["code"], code) == ("too_fast", 1008)
    assert_playable(host, guest)


def test_a_seat_has_only_so_many_tabs(server, connect):
    host, guest, table = two_friends(connect, server)
    answers = [connect(server, host.token).open(table) for _ in range(TABS_AT_A_SEAT)]
    assert [answer.get("code") for answer in answers[-2:]] == [None, "too_many_tabs"]
    assert_playable(host, guest)


def status_for(server, origin, path="/ws"):
    url = server.socket_url.replace("/ws", path)
    try:
        with websockets.sync.client.connect(url, origin=origin, proxy=None, open_timeout=PATIENCE):
            return 101
    except InvalidStatus as error:
        return error.response.status_code


def test_only_our_own_pages_may_connect(own_server):
    own_server.options = ("--origin", "HTTPS://Cards.Example:443/")
    own_server.start()
    assert status_for(own_server, own_server.url) == 101
    assert status_for(own_server, "https://cards.example") == 101
    for origin in (None, "null", "https://other.example", "http://cards.example"):
        assert status_for(own_server, origin) == 403
    assert status_for(own_server, own_server.url, "/elsewhere") == 403
    assert "'https://other.example'. If it is yours" in own_server.errors.read_text()


@pytest.mark.parametrize(
    ("origin", "host", "ours"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://192.0.2.7:8000", "192.0.2.7:8000", True),
        ("http://[::1]:8000", "[::1]:8000", True),
        ("http://localhost:8001", "localhost:8000", False),
        ("http://rebound.example:8000", "rebound.example:8000", False),
        ("http://[", "[", False),
        ("", "", False),
    ],
)
def test_own_addresses(origin, host, ours):
    assert is_own_address(origin, host) == ours


def fetch(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=PATIENCE)


def test_the_page_may_load_nothing_from_elsewhere(server):
    with fetch(server.url) as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_page_s_files_have_their_types_whatever_the_system_says(own_server):
    as_on_windows = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    own_server.patch(as_on_windows)
    with fetch(f"{own_server.start().url}/js/main.js") as script:
        assert script.headers.get_content_type() == "text/javascript"
