"""The database keeps games for as long as it should, safely, and to itself."""

import asyncio
import os
import sqlite3
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import cassino
from examples.web import store as store_module
from examples.web.game import Game, Player
from examples.web.store import LONGEST_TICK, MIGRATIONS, Store, StoreError

from .client import two_friends
from .harness import ANN, FINISHED
from .test_starting import query, restore, run_sql

GAME = Game("0" * 32, (Player("Ann", "a"),), cassino.new_game(seed=1))
MONTH = 30 * 24 * 60 * 60

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.mark.parametrize("absence", ["stopped", "asleep"])
def test_only_the_time_for_which_the_server_runs_counts(tmp_path, monkeypatch, absence):
    seconds = time.time()
    clock = SimpleNamespace(time=lambda: seconds, monotonic=lambda: seconds)
    monkeypatch.setattr(store_module, "time", clock)

    async def minutes_kept(lifetime):
        nonlocal seconds
        store = Store(tmp_path / "games.sqlite3")
        await store.add(GAME)
        for minute in range(1, 10):
            seconds += LONGEST_TICK if absence == "stopped" else MONTH
            await store.visit([])
            if await store.has_unused(lifetime, []):
                await store.close()
                return minute
            if absence == "stopped":
                await store.close()
                seconds += MONTH
                store = Store(tmp_path / "games.sqlite3")
        return None

    assert asyncio.run(minutes_kept(4.5 * 60)) == 5


def test_ended_games_go_first_then_the_longest_unopened_and_never_a_recent_one(
    tmp_path, monkeypatch
):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(store_module, "time", clock)
    playing = replace(GAME, players=(Player('"wants_rematch": true', "a"), Player("Bob", "b")))
    finished = replace(playing, state=FINISHED)
    games = {
        "busy": finished,
        "reopened": playing,
        "playing": playing,
        "invitation": GAME,
        "unseen": finished.ended(),
        "given up": playing.with_player(0, Player("Ann", "a", gave_up=True)),
        "offer": finished.with_wish(0, True),
        "seen": finished,
    }

    async def removals():
        store = Store(tmp_path / "games.sqlite3")
        for name, game in games.items():
            clock.seconds += 1
            await store.add(replace(game, id=name))
        await store.visit(["reopened"])
        clock.seconds += 20
        await store.add(replace(finished, id="recent"))
        removed = [await store.remove_unused(10, ["busy"]) for _ in games]
        assert (await store.count(), await store.has_unused(10, ["busy"])) == (2, False)
        await store.close()
        return removed

    ended = ["unseen", "given up", "offer", "seen"]
    assert asyncio.run(removals()) == [*ended, "playing", "invitation", "reopened", None]


@pytest.mark.slow
def test_a_database_that_lay_unused_for_longer_than_games_are_kept_has_them_all(
    own_server, connect
):
    run_sql(restore(own_server, 3).database, f"UPDATE games SET visited = visited - {MONTH}")
    own_server.options += ("--max-games", "3")
    ann = connect(own_server.start(), ANN)
    assert ann.create("Easy")["code"] == "server_full"
    assert len(ann.games()) == 3


def test_each_commit_waits_for_the_disk(tmp_path):
    store = Store(tmp_path / "games.sqlite3")
    settings = [
        store._db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
    ]
    asyncio.run(store.close())
    assert settings == [(2,), (1,)]  # 2 is FULL


def test_writes_that_wait_together_share_a_commit_and_one_that_fails_is_not_kept(tmp_path):
    store, statements = Store(tmp_path / "games.sqlite3"), []
    store._db.set_trace_callback(statements.append)

    async def add_all():
        await asyncio.gather(*(store.add(replace(GAME, id=str(number))) for number in range(20)))
        with pytest.raises(sqlite3.IntegrityError):
            await store.add(replace(GAME, id="0"))
        await store.add(GAME)
        count = await store.count()
        await store.close()
        return count

    assert asyncio.run(add_all()) == 21
    assert statements.count("COMMIT") == 2


def modes(server):
    files = server.database.parent.glob(f"{server.database.name}*")
    return {file.suffix: file.stat().st_mode & 0o777 for file in files}


@on_posix
def test_only_the_owner_can_read_a_new_database(server, connect):
    two_friends(connect, server)
    assert modes(server) == {".sqlite3": 0o600, ".sqlite3-wal": 0o600}


@on_posix
@pytest.mark.slow
def test_files_that_others_could_read_are_made_private(own_server, connect):
    connect(restore(own_server, 3).start(), ANN).create("Easy")
    own_server.kill()
    for suffix in "", "-wal":
        os.chmod(f"{own_server.database}{suffix}", 0o644)
    assert len(connect(own_server.start(), ANN).games()) == 4
    assert modes(own_server) == {".sqlite3": 0o600, ".sqlite3-wal": 0o600}


@on_posix
@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
def test_a_file_that_cannot_be_made_private_is_not_migrated(own_server, monkeypatch, version):
    def not_the_owner(*_):
        raise PermissionError

    path = restore(own_server, version).database
    path.chmod(0o666)
    before = path.read_bytes()
    monkeypatch.setattr(Path, "chmod", not_the_owner)
    with pytest.raises(StoreError, match="others can read it"):
        Store(path)
    assert path.read_bytes() == before


def test_a_migration_that_fails_at_its_last_step_leaves_the_old_version(own_server):
    path = restore(own_server, 1).database
    run_sql(path, "CREATE TABLE uptime (in_the_way)")
    schema = query(path, "SELECT sql FROM sqlite_master")
    with pytest.raises(StoreError, match="uptime already exists"):
        Store(path)
    assert query(path, "SELECT sql FROM sqlite_master") == schema
    assert query(path, "PRAGMA user_version") == [(1,)]
