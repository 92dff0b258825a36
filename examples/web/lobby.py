"""Making, finding and forgetting tables, and keeping each player's list of them up to date."""

import asyncio
import logging
import sqlite3
from weakref import WeakValueDictionary

from . import messages
from .connection import Connection
from .game import Game, Player
from .protocol import Message, Refusal
from .settings import Settings
from .store import LONGEST_TICK, Store
from .table import Table

log = logging.getLogger(__name__)

SECONDS_IN_A_DAY = 24 * 60 * 60
MOST_GAMES_LISTED = 100  # each one is replayed to learn whose turn it is


class Lobby:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        # A table stays in memory for just as long as a browser or a thinking bot has hold of it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._arriving: list[str] = []
        self._adding = asyncio.Lock()
        self._followers: dict[str | None, set[Connection]] = {}  # by the player's key

    async def require_room(self) -> None:
        if await self._store.count() >= self._settings.max_games:
            raise Refusal("server_full", "This server has no room for another game.")

    async def add(self, game: Game) -> str:
        """Keep a new game, unless there is one of its id already, and return the id."""
        async with self._adding:
            if not await self._store.has(game.id):
                await self.require_room()
                await self._store.add(game)
                self.publish(game, set())
        return game.id

    async def find(self, game_id: str) -> Table:
        """The table, which has then been visited."""
        self._arriving.append(game_id)  # or a slow load could outlast a short --keep-days
        try:
            await self._store.visit([game_id])
            table = await self._table(game_id)
        finally:
            self._arriving.remove(game_id)
        if table is None:
            raise Refusal("no_table", "There is no such game. It may have expired.")
        return table

    async def games_of(self, key: str) -> list[Message]:
        """A player's list, with the latest visited first. To be listed is not to be visited."""
        tables: list[Table] = []
        for game_id in await self._store.listed_for(key):
            if len(tables) < MOST_GAMES_LISTED and (table := await self._table(game_id)):
                if table.listing_for(key)["status"]:
                    tables.append(table)
                else:  # a database of version 1 did not tell finished games from the others
                    await table.save_again()
        # One game may have moved on, or ended, while the next was loaded.
        return [listing for table in tables if (listing := table.listing_for(key))["status"]]

    async def match_awaiting(self, player: Player) -> str | None:
        """The id of a game that the player was matched for, and has not come to."""
        return await self._store.match_awaiting(player.key)

    def follow(self, key: str, connection: Connection) -> None:
        """From now on, tell this connection of each change to the player's list."""
        self._followers.setdefault(key, set()).add(connection)

    def unfollow(self, key: str, connection: Connection) -> None:
        self._followers[key].remove(connection)
        if not self._followers[key]:
            del self._followers[key]

    def publish(self, game: Game, present: set[int]) -> None:
        for seat, player in enumerate(game.players):
            for connection in self._followers.get(player.key, ()):
                connection.send(messages.listed(messages.listing(game, seat, present)))

    async def expire_forever(self) -> None:
        lifetime = self._settings.keep_days * SECONDS_IN_A_DAY
        while True:
            try:
                occupied = [game_id for game_id, table in self._tables.items() if table.seated]
                await self._store.visit([*occupied, *self._arriving])
                for game_id in await self._store.expire(lifetime):
                    self._tables.pop(game_id, None)
            except sqlite3.Error:
                log.exception("Could not expire old games.")
            await asyncio.sleep(min(max(lifetime / 4, 0.1), LONGEST_TICK))

    async def _table(self, game_id: str) -> Table | None:
        # Two browsers that return at the same moment must get the same table.
        lock = self._loading.setdefault(game_id, asyncio.Lock())
        async with lock:
            table = self._tables.get(game_id)
            if table is None and (game := await self._store.load(game_id)):
                table = self._tables[game_id] = Table(game, self._store, self)
            return table
