"""The database that the server finds, and the options that it is given."""

import contextlib
import random
import socket
import sqlite3
import sys
from pathlib import Path

import pytest

from examples.web import server as command_line
from examples.web.store import MIGRATIONS, Store, StoreError

from .harness import ANN, BOB

VERSION_1 = Path(__file__).with_name("version-1.sql")


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_a_version_1_database_opens_and_its_games_go_on(own_server, connect):
    """The dump stands for what is on people's disks: never edit it or write it again."""
    run_sql(own_server.database, VERSION_1.read_text(encoding="utf-8"))
    own_server.options += ("--keep-days", "inf")
    own_server.start()
    ann, bob = connect(own_server, ANN), connect(own_server, BOB)

    ann.sit("1" * 32)
    bob.sit("1" * 32)
    assert ann.table["options"] == {"royal": True, "draw": False, "sweeps": False, "simple": False}
    assert (ann.turn, ann.view["scores"], ann.view["hand"]) == ([2, 10], [5, 6], ["3C", "3H", "5D"])
    bob.move(random.Random(0))
    assert ann.catch_up().turn == [2, 11]

    ann.sit("2" * 32)
    assert ann.table["players"][1]["name"] == "Expert"
    ann.wait_until(lambda: ann.turn == [1, 2])

    assert bob.open("3" * 32)["invitation"]["host"] == "Ann"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"{MIGRATIONS[0]} PRAGMA user_version = {len(MIGRATIONS) + 1}", "a newer release"),
        ("CREATE TABLE recipes (name)", "another program's database"),
        ("CREATE TABLE recipes (name); PRAGMA user_version = 1", "another program's database"),
        (None, "not a database"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_was(tmp_path, script, cause):
    path = tmp_path / "games.sqlite3"
    run_sql(path, script) if script else path.write_text("Dear diary, " * 50)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def complaint(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["web", *map(str, arguments)])
    with pytest.raises(SystemExit) as stopped:
        command_line.main()
    assert stopped.value.code
    return f"{stopped.value.code} {capsys.readouterr().err}"


def test_two_servers_cannot_share_a_database(server, connect, monkeypatch, capsys):
    said = complaint(monkeypatch, capsys, "--port", 0, "--database", server.database)
    assert "is another server using it?" in said
    assert connect(server).create("Easy")["type"] == "ok"


def test_a_port_in_use_is_named(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        said = complaint(monkeypatch, capsys, "--port", port)
    assert f"Cannot listen on 127.0.0.1, port {port}" in said


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--port", "70000", "'70000' is not a whole number from 0 to 65535"),
        ("--rate", "nan", "'nan' is not a number of at least 1"),
        ("--keep-days", "0", "'0' is not a number of at least"),
        ("--origin", "cards.example", "'cards.example' is not like https://"),
    ],
)
def test_a_bad_option_is_named(monkeypatch, capsys, option, value, cause):
    assert f"{option}: {cause}" in complaint(monkeypatch, capsys, option, value)
