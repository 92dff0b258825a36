"""The database that the server finds, and the options that it is given."""

import asyncio
import contextlib
import json
import random
import shutil
import signal
import socket
import sqlite3
import sys
from pathlib import Path

import pytest

import cassino
from examples.web import server as command_line
from examples.web.store import MIGRATIONS, Store, StoreError

from .client import two_friends
from .harness import ANN, BOB, FINISHED, PATIENCE
from .test_matching import hears, seek


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def restore(server, version):
    """A dump stands for what is on people's disks: never edit one or write it again."""
    dump = Path(__file__).with_name(f"version-{version}.sql")
    run_sql(server.database, dump.read_text(encoding="utf-8"))
    return server


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_a_version_1_database_opens_and_its_games_go_on(own_server, connect):
    restore(own_server, 1).start()
    ann, bob = connect(own_server, ANN), connect(own_server, BOB)
    assert ann.games() == {"1" * 32: "their_turn", "2" * 32: "their_turn", "3" * 32: "invitation"}
    assert bob.games() == {"1" * 32: "your_turn"}

    ann.sit("1" * 32)
    bob.sit("1" * 32)
    assert ann.table["rules"]["title"] == "Royal Cassino, sweeps score nothing"
    assert (ann.turn, ann.view["scores"], ann.view["hand"]) == ([2, 10], [5, 6], ["3C", "3H", "5D"])
    bob.move(random.Random(0))
    assert ann.catch_up().turn == [2, 11]

    ann.sit("2" * 32)
    assert ann.table["players"][1]["name"] == "Expert"
    ann.wait_until(lambda: ann.turn == [1, 2])

    assert bob.open("3" * 32)["invitation"]["host"] == "Ann"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_migrating_keeps_every_row_and_ends_in_the_present_schema(own_server, tmp_path, version):
    old, new = restore(own_server, version).database, tmp_path / "new.sqlite3"
    columns = (
        "SELECT m.name, group_concat(c.name) FROM sqlite_master m, pragma_table_info(m.name) c"
    )
    selects = [f"SELECT {names} FROM {t}" for t, names in query(old, f"{columns} GROUP BY m.name")]
    rows = [query(old, sql) for sql in selects]
    assert len(rows) >= 2
    for path in old, new:
        asyncio.run(Store(path).close())
    assert [query(old, sql) for sql in selects] == rows
    for sql in "SELECT sql FROM sqlite_master ORDER BY name", "PRAGMA user_version":
        assert query(old, sql) == query(new, sql)
    assert query(old, "SELECT id FROM games WHERE made IS NULL") == []


def test_a_finished_game_of_version_1_is_not_listed_and_can_have_a_rematch(own_server, connect):
    start = json.dumps(cassino.to_dict(FINISHED))
    copy = f"SELECT '{'4' * 32}', players, '{start}', visited FROM games WHERE id = '{'1' * 32}'"
    run_sql(restore(own_server, 1).database, f"INSERT INTO games {copy}")
    ann, bob = connect(own_server.start(), ANN), connect(own_server, BOB)
    assert list(bob.games()) == ["1" * 32]
    ann.sit("4" * 32).do(type="rematch")
    assert bob.games()["4" * 32] == "their_offer"


def test_a_version_2_database_opens_and_its_games_go_on(own_server, connect):
    restore(own_server, 2).start()
    ann, bob = connect(own_server, ANN), connect(own_server, BOB)
    offered, given_up, danish, played = (digit * 32 for digit in "1234")
    rematch = ann.sit(played).table["rematch"]["table"]
    assert ann.games() == {
        offered: "their_offer",
        given_up: "given_up",
        danish: "your_turn",
        rematch: "their_turn",
    }
    assert bob.games() == {offered: "your_offer", rematch: "your_turn"}
    assert ann.sit(danish).table["how_to_play"] == cassino.DANISH.describe()
    ann.move(random.Random(0))
    bob.sit(rematch).move(random.Random(0))


def test_a_version_3_database_opens_and_its_games_go_on(own_server, connect):
    ann = connect(restore(own_server, 3).start(), ANN)
    southern, unseen, declined = (digit * 32 for digit in "123")
    assert ann.games() == {southern: "your_turn", unseen: "won", declined: "won"}
    assert [ann.listed[table]["declined"] for table in (unseen, declined)] == [False, True]
    assert ann.listed[southern]["played"] == 1798540200.4753714
    piles = ann.sit(southern).view["ordered_piles"]
    assert list(map(" ".join, piles)) == ["", "7D 2C 5S 7C 7H 4S AC 3S 9S 9C TS 4C 5C 5D 6C TC"]
    ann.move(random.Random(0))
    assert ann.turn == [1, 19]


def test_a_version_4_database_opens_and_its_games_go_on(own_server, connect):
    ann = connect(restore(own_server, 4).start(), ANN)
    house, given_up, matched = (digit * 32 for digit in "123")
    assert ann.games() == {house: "your_turn", given_up: "their_offer", matched: "your_turn"}
    assert ann.listed[given_up]["won"]
    connect(own_server, BOB).sit(matched)
    assert hears(seek(ann, "Ann"), "matched") == matched
    rules = cassino.Rules(values=cassino.CardValues.CHOICE, multiple_builds=False)
    rules = rules.replace(bonuses=[cassino.Bonus("KH", 2)])
    assert ann.sit(house).table["how_to_play"] == rules.describe()
    assert (ann.turn, ann.view["figures"]) == ([1, 2], [2, 0])
    ann.move(random.Random(0))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "suffixes"), [("SIGINT", [""]), ("SIGKILL", ["", "-wal"])])
def test_a_backup_as_the_manual_has_it_holds_every_move(
    own_server, connect, tmp_path, ending, suffixes
):
    host, _, table = two_friends(connect, own_server.start())
    host.play(host.trail())
    own_server.process.send_signal(getattr(signal, ending))
    own_server.process.wait(PATIENCE)
    files = sorted(tmp_path.glob("games.sqlite3*"))
    assert [file.name for file in files] == [f"games.sqlite3{suffix}" for suffix in suffixes]
    (backup := tmp_path / "backup").mkdir()
    for file in files:
        shutil.copy(file, backup)
    own_server.database = backup / "games.sqlite3"
    assert connect(own_server.start(), host.token).sit(table).turn == [1, 1]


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
