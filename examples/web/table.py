"""A game in progress: it takes moves, saves them, and then tells everybody who is seated."""

import asyncio
import logging
import random
from dataclasses import replace

import cassino

from . import messages, workers
from .connection import Connection
from .game import BOTS, HOST, Game, Player, Turn
from .protocol import Refusal
from .store import Store

log = logging.getLogger(__name__)

TABS_AT_A_SEAT = 8
SECONDS_BEFORE_A_BOT_RETRIES = 2

# The event loop holds tasks only weakly.
_bot_tasks: set[asyncio.Task[None]] = set()


class Table:
    """There is one of these for each game that somebody has open."""

    def __init__(self, game: Game, store: Store) -> None:
        self.game = game
        self.seated: dict[Connection, int] = {}
        self._store = store
        self._changing = asyncio.Lock()
        self._selecting = asyncio.Lock()  # so that many tabs cannot fill a lane of workers
        self._bot_is_thinking = False

    def sit(self, connection: Connection, seat: int) -> None:
        if list(self.seated.values()).count(seat) >= TABS_AT_A_SEAT:
            raise Refusal("too_many_tabs", "This game is open in too many tabs. Close one.")
        self.seated[connection] = seat
        self._announce()

    def stand(self, connection: Connection) -> None:
        del self.seated[connection]
        self._announce()

    async def admit(self, player: Player) -> int:
        """The player's seat: the one that they already hold, or else the free one."""
        async with self._changing:
            if (seat := self.game.seat_of(player.key)) is not None:
                return seat
            self.require_free_seat()
            game = replace(self.game, players=(*self.game.players, player))
            await self._store.save_players(game)
            self.game = game
            self._announce()
            return len(game.players) - 1

    def require_free_seat(self) -> None:
        if self.game.started:
            raise Refusal("table_full", "Both seats at that table are taken.")

    async def select(
        self, seat: int, card: cassino.Card, targets: cassino.CardSet
    ) -> cassino.Selection:
        async with self._selecting:
            view = self._view_for(seat, targets | {card})
            state = self.game.state
            selection = await workers.run_if_crowded(view, cassino.select, card, targets)
            # After a new deal, the answer would name cards that are hidden again.
            if self.game.state is not state:
                raise _stale()
            return selection

    async def play(self, seat: int, turn: Turn, move: cassino.Move) -> None:
        async with self._changing:
            if turn != self.game.turn:
                if self.game.was_played(turn, seat, move):
                    return
                raise _stale()
            # On the state, a move out of turn would be checked against the other seat's hand.
            view = self._view_for(seat, move.targets | {move.card})
            await workers.run_if_crowded(view, cassino.check_move, move)
            state = await workers.run_if_crowded(self.game.state, cassino.apply, move)
            await self._step(move, state)

    async def deal(self, seat: int, after: int) -> None:
        if seat != HOST:
            raise Refusal("not_host", "The host deals.")
        async with self._changing:
            if after > self.game.turn.deal:
                raise _stale()
            if after == self.game.turn.deal:
                await self._step(None, cassino.next_deal(self.game.state))

    def _view_for(self, seat: int, named: cassino.CardSet) -> cassino.PlayerView:
        """The view on which to judge a request that names these cards."""
        if not self.game.started:
            raise Refusal("not_started", "The game starts when your friend has joined.")
        view = cassino.player_view(self.game.state, seat)
        # The library's own refusal would repeat the card.
        if named & view.unseen:
            raise Refusal("unseen_card", "You can play only with cards that you can see.")
        return view

    async def _step(self, move: cassino.Move | None, state: cassino.GameState) -> None:
        """Save first: whatever a browser has been told survives a crash."""
        await self._store.add_step(self.game, move)
        self.game = replace(self.game, state=state)
        self._announce()

    def _announce(self) -> None:
        present = set(self.seated.values())
        pictures = {seat: messages.table(self.game, seat, present) for seat in present}
        for connection, seat in self.seated.items():
            connection.send(pictures[seat])
        if self.game.bot_to_move and not self._bot_is_thinking:
            self._bot_is_thinking = True
            task = asyncio.create_task(self._play_for_bot())
            _bot_tasks.add(task)
            task.add_done_callback(_bot_tasks.discard)

    async def _play_for_bot(self) -> None:
        while self.seated and (name := self.game.bot_to_move):
            view, turn = (
                cassino.player_view(self.game.state, self.game.state.to_move),
                self.game.turn,
            )
            lane = "crowded bots" if workers.is_crowded(view) else name
            try:
                move = await workers.run(lane, BOTS[name], view, random.Random())
                await self.play(view.seat, turn, move)
            except Exception:
                log.exception("%s could not move, and will try again.", name)
                await asyncio.sleep(SECONDS_BEFORE_A_BOT_RETRIES)
        self._bot_is_thinking = False


def _stale() -> Refusal:
    return Refusal("stale", "The game has moved on since then.")
