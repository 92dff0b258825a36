import importlib.util
import os

import pytest


def do_without(what):
    """Skip, unless this run has promised to test in a browser."""
    if os.environ.get("CASSINO_REQUIRE_BROWSER") == "1":
        pytest.fail(f"CASSINO_REQUIRE_BROWSER=1, but there is no {what}", pytrace=False)
    pytest.skip(f"there is no {what}", allow_module_level=True)


def need(package):
    if importlib.util.find_spec(package) is None:
        do_without(f"{package} package to test the browser table with")


@pytest.hookimpl(tryfirst=True)
def pytest_collect_file():
    for package in ("starlette", "uvicorn", "websockets", "psutil"):
        need(package)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running server that tests share. Nothing that they send may make it log an error."""
    from .harness import Server

    server = Server(tmp_path_factory.mktemp("web"), "--rate", "10000").start()
    yield server
    server.kill()
    assert "ERROR" not in server.errors.read_text()


@pytest.fixture
def own_server(tmp_path):
    """A server that is yet to be started, for a test that stages games, sets options or kills."""
    from .harness import Server

    server = Server(tmp_path, "--rate", "10000")
    yield server
    server.kill()


@pytest.fixture
def connect():
    from .client import Client

    clients = []

    def connect(server, token=None):
        clients.append(Client(server, token))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def relay_to():
    from .relay import Relay

    relays = []

    def relay_to(server, kind=Relay):
        relays.append(kind(server))
        return relays[-1]

    yield relay_to
    for relay in relays:
        relay.close()
