"""The games, in SQLite: each as it was dealt, and a row for every step since.

Both are in the library's JSON, which its later releases read. Saving the whole state after each
move would be simpler, but it takes the server about as long as all its other work together.
"""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from typing_extensions import Unpack

import cassino

from . import workers
from .game import Game, Player, Turn

T = TypeVar("T")
Statement = tuple[str, Unpack[tuple[object, ...]]]  # SQL and its values

APPLICATION_ID = int.from_bytes(b"Cass", "big")
OWNER_ONLY = 0o600  # the files show every hand, and the deals to come
LONGEST_TICK = 60  # seconds. A running server notes this often which tables are in use.

# Script N takes a database from version N to N + 1. Add to the end, and never edit one:
# every database that was ever written has to open.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        players TEXT NOT NULL,
        start TEXT NOT NULL,
        visited REAL NOT NULL
    );
    CREATE INDEX games_by_visit ON games (visited);
    CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        deal INTEGER NOT NULL,
        play INTEGER NOT NULL,
        move TEXT, -- NULL for the next deal
        PRIMARY KEY (game, deal, play)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE listings (
        player TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX listings_by_game ON listings (game);
    INSERT INTO listings
        SELECT json_extract(player.value, '$.key') AS player_key, games.id
        FROM games, json_each(games.players) AS player
        WHERE player_key IS NOT NULL;
    """,
    """
    ALTER TABLE games ADD COLUMN made REAL;
    UPDATE games SET made = visited;
    ALTER TABLE steps ADD COLUMN made REAL;
    """,
    """
    CREATE TABLE uptime (seconds REAL NOT NULL); -- the clock by which games are visited
    INSERT INTO uptime VALUES (0);
    """,
)

# An ended game is in nobody's list, or is there only for its result or a rematch. Searching the
# JSON is far quicker than parsing it, and no name can match, since a name's quotes are escaped.
_ENDED = """instr(players, '"missed_the_end": true') OR instr(players, '"wants_rematch": true')
    OR NOT EXISTS (SELECT 1 FROM listings WHERE game = games.id)"""
_UNUSED = "FROM games WHERE visited < ? AND id NOT IN (SELECT value FROM json_each(?))"


class StoreError(Exception):
    """The database cannot be used, and has been left as it was."""


class Uptime:
    """A clock that stands still while the server is off, so that no game ages meanwhile."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._read_at = time.monotonic()

    def now(self) -> float:
        last, self._read_at = self._read_at, time.monotonic()
        self._seconds += min(self._read_at - last, LONGEST_TICK)  # any longer was spent asleep
        return self._seconds


class Store:
    """The database. A thread of its own waits for the disk, so that the event loop need not."""

    def __init__(self, path: Path) -> None:
        try:
            self._db = _open(path)
        except (OSError, sqlite3.Error, StoreError) as error:
            hint = " (is another server using it?)" if "locked" in str(error) else ""
            raise StoreError(f"Cannot open {path}: {error}{hint}") from error
        latest = (
            "SELECT max(seconds) FROM (SELECT seconds FROM uptime UNION SELECT visited FROM games)"
        )
        self._uptime = Uptime(*self._db.execute(latest).fetchone())
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._unwritten: list[Statement] = []
        self._next_commit: asyncio.Task[None] | None = None
        self._committing = asyncio.Lock()

    async def add(self, game: Game) -> None:
        start = json.dumps(cassino.to_dict(game.state))
        sql = "INSERT INTO games (id, players, start, visited, made) VALUES (?, '', ?, ?, ?)"
        await self.save_players(game, (sql, game.id, start, self._uptime.now(), game.played))

    async def add_step(self, turn: Turn, move: cassino.Move | None, after: Game) -> None:
        """Add a move, or with None the next deal. After that, even a power cut cannot lose it."""
        text = None if move is None else json.dumps(cassino.to_dict(move))
        sql = "INSERT INTO steps (game, deal, play, move, made) VALUES (?, ?, ?, ?, ?)"
        step = sql, after.id, *turn, text, after.played
        await (self.save_players(after, step) if after.over else self._write(step))

    async def save_players(self, game: Game, *first: Statement) -> None:
        """Write the players and whose lists the game is in, in one transaction with `first`."""
        players = json.dumps([player._asdict() for player in game.players])
        people = [player for player in game.players if not player.is_bot]
        listed = [player.key for player in people if game.is_listed_for(player)]
        await self._write(
            *first,
            ("UPDATE games SET players = ? WHERE id = ?", players, game.id),
            ("DELETE FROM listings WHERE game = ?", game.id),
            *(("INSERT INTO listings VALUES (?, ?)", key, game.id) for key in listed),
        )

    async def load(self, game_id: str) -> Game | None:
        rows = await self._run("SELECT players, start, made FROM games WHERE id = ?", game_id)
        if not rows:
            return None
        [(players, start, made)] = rows
        steps = await self._run(
            "SELECT move, made FROM steps WHERE game = ? ORDER BY deal, play", game_id
        )
        state = await workers.run("loading", _replay, start, [move for move, _ in steps])
        played = (steps and steps[-1][1]) or made  # a step from before version 3 has no time
        return Game(game_id, tuple(Player(**each) for each in json.loads(players)), state, played)

    async def has(self, game_id: str) -> bool:
        return bool(await self._run("SELECT 1 FROM games WHERE id = ?", game_id))

    async def listed_for(self, key: str) -> list[str]:
        """The ids of the games in a player's list, with the latest visited first."""
        rows = await self._run(
            "SELECT id FROM listings JOIN games ON id = game"
            " WHERE player = ? ORDER BY visited DESC",
            key,
        )
        return [game_id for (game_id,) in rows]

    async def count(self) -> int:
        [(count,)] = await self._run("SELECT count(*) FROM games")
        return int(count)

    async def visit(self, game_ids: list[str]) -> None:
        """Note that somebody is at each of these tables now."""
        sql = "UPDATE games SET visited = ? WHERE id IN (SELECT value FROM json_each(?))"
        now = self._uptime.now()
        await self._write((sql, now, json.dumps(game_ids)), ("UPDATE uptime SET seconds = ?", now))

    async def has_unused(self, seconds: float, busy: list[str]) -> bool:
        """Whether any game but the busy ones has had no visit for this long."""
        values = self._uptime.now() - seconds, json.dumps(busy)
        return bool(await self._run(f"SELECT 1 {_UNUSED} LIMIT 1", *values))

    async def remove_unused(self, seconds: float, busy: list[str]) -> str | None:
        """Delete the longest unvisited of those games, an ended one first, and return its id."""
        values = self._uptime.now() - seconds, json.dumps(busy)

        def remove() -> str | None:  # at one stroke, so that no visit comes in between
            sql = f"SELECT id {_UNUSED} ORDER BY ({_ENDED}) DESC, visited LIMIT 1"
            game_id: str | None = (self._db.execute(sql, values).fetchone() or [None])[0]
            self._db.execute("DELETE FROM games WHERE id = ?", [game_id])
            return game_id

        return await self._in_thread(remove)

    async def close(self) -> None:
        await self._in_thread(self._db.close)
        self._thread.shutdown()

    async def _write(self, *statements: Statement) -> None:
        """All that come during one commit share the next, or a slow disk would form a queue."""
        self._unwritten += statements
        self._next_commit = self._next_commit or workers.in_background(self._commit())
        await asyncio.shield(self._next_commit)

    async def _commit(self) -> None:
        def write(statements: list[Statement]) -> None:
            with self._db:
                self._db.execute("BEGIN")
                for sql, *values in statements:
                    self._db.execute(sql, values)

        async with self._committing:
            statements, self._unwritten, self._next_commit = self._unwritten, [], None
            await self._in_thread(lambda: write(statements))

    async def _run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return await self._in_thread(lambda: self._db.execute(sql, values).fetchall())

    async def _in_thread(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function)


def _replay(start: str, moves: list[str | None]) -> cassino.GameState:
    state = cassino.from_dict(json.loads(start), cassino.GameState)
    for move in moves:
        if move is None:
            state = cassino.next_deal(state)
        else:
            state = cassino.apply(state, cassino.from_dict(json.loads(move), cassino.Move))
    return state


def _open(path: Path) -> sqlite3.Connection:
    path = path.resolve()
    if not path.exists():
        path.touch(OWNER_ONLY)  # SQLite gives its side files the same permissions
    # With no isolation level, each statement commits at once.
    db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        # Two servers on one file would each play on from their own copy of a game.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the disk's cache
        version = _version_of(db)
        _make_private(path)
        db.execute("PRAGMA journal_mode = WAL")
        # Last, and all or nothing: a file that is refused still opens in the release that wrote it.
        scripts = "".join(MIGRATIONS[version:])
        db.executescript(f"BEGIN; {scripts} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
        db.execute("PRAGMA foreign_keys = ON")
    except (OSError, sqlite3.Error, StoreError):
        db.close()
        raise
    return db


def _make_private(path: Path) -> None:
    for file in (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")):
        if file.exists() and file.stat().st_mode & 0o077:
            try:
                file.chmod(OWNER_ONLY)
            except OSError:
                raise StoreError("others can read it, and only its owner can change that") from None


def _version_of(db: sqlite3.Connection) -> int:
    [version] = db.execute("PRAGMA user_version").fetchone()
    [owner] = db.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and (
        version or db.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise StoreError("it is another program's database")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"a newer release wrote it (schema version {version}; "
            f"this one reads up to {len(MIGRATIONS)})"
        )
    return int(version)
