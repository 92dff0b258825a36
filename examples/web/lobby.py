"""Making, finding and forgetting tables, and pairing those who wait for an opponent."""

import asyncio
import logging
import sqlite3
import time
from typing import NamedTuple
from weakref import WeakValueDictionary

import cassino

from . import messages
from .connection import Connection
from .game import Game, Player, new_secret
from .protocol import Refusal
from .settings import Settings
from .store import Store
from .table import Table

log = logging.getLogger(__name__)

SECONDS_IN_A_DAY = 24 * 60 * 60


class Waiter(NamedTuple):
    player: Player
    rules: cassino.Rules


class Lobby:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        # A table stays in memory for just as long as a browser or a thinking bot has hold of it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._waiting: dict[Connection, Waiter] = {}
        self._pairing = asyncio.Lock()

    async def create(self, rules: cassino.Rules, *players: Player) -> str:
        """Deal a game, and return its id."""
        if await self._store.count() >= self._settings.max_games:
            raise Refusal("server_full", "This server has no room for another game.")
        game = Game(new_secret(), players, cassino.new_game(rules))
        await self._store.add(game)
        return game.id

    async def find(self, game_id: str) -> Table:
        # Two browsers that return at the same moment must get the same table.
        lock = self._loading.setdefault(game_id, asyncio.Lock())
        async with lock:
            await self._store.visit([game_id])
            if table := self._tables.get(game_id):
                return table
            game = await self._store.load(game_id)
            if game is None:
                raise Refusal("no_table", "There is no such game. It may have expired.")
            table = self._tables[game_id] = Table(game, self._store)
            return table

    async def pair(self, connection: Connection, player: Player, rules: cassino.Rules) -> None:
        """Match the player with one who is waiting, whose rules then hold, or make them wait."""
        async with self._pairing:
            others = [
                waiter for waiter in self._waiting.values() if waiter.player.key != player.key
            ]
            if not others:
                self._waiting[connection] = Waiter(player, rules)
                return
            host = others[0]
            matched = messages.matched(await self.create(host.rules, host.player, player))
            # Whoever else is in the queue is the host too, in another tab.
            for tab in (*self._waiting, connection):
                tab.send(matched)
            self._waiting.clear()

    def stop_waiting(self, connection: Connection) -> None:
        self._waiting.pop(connection, None)

    async def expire_forever(self) -> None:
        lifetime = self._settings.keep_days * SECONDS_IN_A_DAY
        while True:
            before = time.time() - lifetime
            try:
                occupied = [game_id for game_id, table in self._tables.items() if table.seated]
                await self._store.visit([*occupied, *self._loading])
                for game_id in await self._store.expire(before):
                    self._tables.pop(game_id, None)
            except sqlite3.Error:
                log.exception("Could not expire old games.")
            await asyncio.sleep(min(max(lifetime / 4, 0.1), 60))
