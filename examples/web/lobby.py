"""Making, finding and forgetting tables, and keeping each player's list of them up to date."""

import asyncio
import logging
import sqlite3
from weakref import WeakValueDictionary

from . import messages
from .connection import Connection
from .game import Game
from .protocol import Message, Refusal
from .settings import Settings
from .store import LONGEST_TICK, Store
from .table import Table

log = logging.getLogger(__name__)

MOST_GAMES_LISTED = 100  # each one is replayed to learn whose turn it is


class Lobby:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        # A table stays in memory for just as long as a browser or a thinking bot has hold of it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._adding = asyncio.Lock()
        self._followers: dict[str | None, set[Connection]] = {}  # by the player's key

    async def require_room(self) -> bool:
        """Refuse if no game can be added. Otherwise, say whether an old one must go for it."""
        is_full = await self._store.count() >= self._settings.max_games
        if is_full and not await self._store.has_unused(self._settings.keep_seconds, self._busy()):
            raise Refusal("server_full", "This server has no room for another game.")
        return is_full

    async def add(self, game: Game) -> str:
        """Keep a new game, unless there is one of its id already, and return the id."""
        async with self._adding:
            if not await self._store.has(game.id):
                is_full = await self.require_room()
                await self._store.add(game)
                self._tables.setdefault(game.id, Table(game, self._store, self)).expect_players()
                if is_full:  # only now, so that no game goes for one that could not be saved
                    gone = self._store.remove_unused(self._settings.keep_seconds, self._busy())
                    self._tables.pop(await gone or "", None)
        return game.id

    async def find(self, game_id: str) -> Table:
        """The table, which has then been visited."""
        await self._store.visit([game_id])
        table = await self._table(game_id)
        if table is None:
            raise Refusal("no_table", "There is no such game. It may have made room for another.")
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

    def match_awaiting(self, key: str | None) -> str | None:
        """The id of a game that the player was matched for, where the other is still waiting."""
        return next((table.game.id for table in self._tables.values() if table.awaits(key)), None)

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

    async def visit_forever(self) -> None:
        """Count a table as visited for as long as somebody is at it."""
        while True:
            await asyncio.sleep(LONGEST_TICK)
            try:
                await self._store.visit(self._occupied())
            except sqlite3.Error:
                log.exception("Could not note which games are in use.")

    def _occupied(self) -> list[str]:
        return [table.game.id for table in self._tables.values() if table.seated or table.onlookers]

    def _busy(self) -> list[str]:
        return [*self._occupied(), *self._loading]

    async def _table(self, game_id: str) -> Table | None:
        # Two browsers that return at the same moment must get the same table.
        lock = self._loading.setdefault(game_id, asyncio.Lock())
        async with lock:
            table = self._tables.get(game_id)
            if table is None and (game := await self._store.load(game_id)):
                table = self._tables[game_id] = Table(game, self._store, self)
            return table
