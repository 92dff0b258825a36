"""A game in progress: it takes moves, saves them, and then tells everybody who is seated."""

import asyncio
import contextlib
import logging
import random
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Protocol

import cassino
from cassino import bots

from . import messages, workers
from .connection import Connection
from .game import BOTS, HOST, Game, Player, Turn
from .protocol import GAME, INVITATION, REMATCH, Message, Refusal
from .store import Store

log = logging.getLogger(__name__)

TABS_AT_A_SEAT = 8
SECONDS_BEFORE_A_BOT_RETRIES = 2
ADVISER = bots.Master()


class House(Protocol):
    """What a table needs of the lobby."""

    async def add(self, game: Game) -> str: ...

    def publish(self, game: Game, present: set[int]) -> None: ...


class Table:
    """There is one of these for each game that somebody has open."""

    def __init__(self, game: Game, store: Store, house: House) -> None:
        self.game = game
        self.seated: dict[Connection, int] = {}
        self.onlookers: set[Connection] = set()  # those who are reading the invitation
        self._dropped: set[int] = set()  # the seats whose last connection failed
        self._log = messages.Log()
        self._store = store
        self._house = house
        self._changing = asyncio.Lock()
        self._selecting = asyncio.Lock()  # so that many tabs cannot fill a lane of workers
        self._bot_is_thinking = False

    def sit(self, connection: Connection, seat: int) -> None:
        if list(self.seated.values()).count(seat) >= TABS_AT_A_SEAT:
            raise Refusal("too_many_tabs", "This game is open in too many tabs. Close one.")
        self.seated[connection] = seat
        self._dropped.discard(seat)
        self._announce()

    def stand(self, connection: Connection, *, on_purpose: bool) -> None:
        self.onlookers.discard(connection)
        if (seat := self.seated.pop(connection, None)) is None:
            return
        if not on_purpose and seat not in self.seated.values():
            self._dropped.add(seat)
        self._announce()

    def listing_for(self, key: str) -> Message:
        return messages.listing(self.game, self._seat_of(key), set(self.seated.values()))

    async def admit(self, player: Player) -> int:
        """The player's seat: the one that they already hold, or else the free one."""
        async with self._changing:
            if (seat := self.game.seat_of(player.key)) is not None:
                return seat
            self.require_free_seat()
            seat = len(self.game.players)
            await self._save(self.game.with_player(seat, player))
            return seat

    def require_free_seat(self) -> None:
        if self.game.started:
            raise Refusal("table_full", "Both seats at that table are taken.")
        if self.game.given_up:
            raise Refusal("withdrawn", "That invitation has been withdrawn.")

    async def note_seen(self, seat: int) -> None:
        if self.game.players[seat].missed_the_end:
            async with self._changing:
                player = self.game.players[seat]._replace(missed_the_end=False)
                await self._save(self.game.with_player(seat, player))

    async def quit(self, key: str, what: str | None) -> None:
        async with self._changing:
            game, seat = self.game, self._seat_of(key)
            player = game.players[seat]._replace(missed_the_end=False)
            if player.gave_up:
                return  # the request is a repeat
            if what == INVITATION and game.started:
                raise Refusal("begun", "Your invitation was accepted, and the game has begun.")
            if what == GAME and game.over:
                raise Refusal("ended", "That game had already ended.")
            if what == REMATCH and game.rematch_id:
                raise Refusal("begun", "The rematch was agreed, and has begun.")
            if not game.over:
                game = self._ended(game.with_player(seat, player._replace(gave_up=True)), seat)
            else:
                declines = game.rematch_is_on_offer and not player.wants_rematch
                game = game.with_player(seat, player._replace(wants_rematch=bool(game.rematch_id)))
                game = self._ended(game, seat) if declines else game
            await self._save(game)

    async def ask_for_rematch(self, seat: int) -> None:
        async with self._changing:
            self._require_finished()
            game = self.game
            if game.players[1 - seat].wants_rematch is False:
                raise Refusal("declined", "Your opponent does not want a rematch.")
            has_declined = game.players[seat].wants_rematch is False
            for number, player in enumerate(game.players):
                if number == seat or player.is_bot:
                    game = game.with_player(number, player._replace(wants_rematch=True))
                elif has_declined:  # they were told no, so this is a new offer
                    game = game.with_player(number, player._replace(wants_rematch=None))
            if game.rematch_id:
                await self._house.add(game.rematch())
            await self._save(game)

    async def save_again(self) -> None:
        async with self._changing:
            await self._store.save_players(self.game)

    def record(self) -> str:
        self._require_finished()  # a record shows every hand, and its seed the deals to come
        return messages.record(self.game)

    async def select(
        self, seat: int, card: cassino.Card, targets: cassino.CardSet
    ) -> cassino.Selection:
        async with self._advising():
            view = self._view_for(seat, targets | {card})
            return await workers.run_if_crowded(view, cassino.select, card, targets)

    async def hint(self, seat: int) -> cassino.Move:
        if not self.game.has_bot:
            raise Refusal("no_hints", "Hints are only for games against a bot.")
        async with self._advising():
            view = self._view_for(seat, cassino.CardSet())
            # With a fixed seed, asking twice gives the same hint.
            return await workers.run("hints", ADVISER, view, random.Random(0))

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
            self._require_under_way()
            if after > self.game.turn.deal:
                raise _stale()
            if after == self.game.turn.deal:
                await self._step(None, cassino.next_deal(self.game.state))

    @contextlib.asynccontextmanager
    async def _advising(self) -> AsyncIterator[None]:
        async with self._selecting:
            state = self.game.state
            yield
            # After a new deal, the answer would name cards that are hidden again.
            if self.game.state is not state:
                raise _stale()

    def _seat_of(self, key: str) -> int:
        if (seat := self.game.seat_of(key)) is None:
            raise Refusal("no_seat", "You have no seat at that table.")
        return seat

    def _require_under_way(self) -> None:
        if self.game.given_up:
            raise Refusal("given_up", "This game has been given up.")

    def _require_finished(self) -> None:
        if not self.game.state.game_over:
            raise Refusal("not_finished", "This game has not been played to its end.")

    def _view_for(self, seat: int, named: cassino.CardSet) -> cassino.PlayerView:
        """The view on which to judge a request that names these cards."""
        self._require_under_way()
        if not self.game.started:
            raise Refusal("not_started", "The game starts when your friend has joined.")
        view = cassino.player_view(self.game.state, seat)
        # The library's own refusal would repeat the card.
        if named & view.unseen:
            raise Refusal("unseen_card", "You can play only with cards that you can see.")
        return view

    async def _step(self, move: cassino.Move | None, state: cassino.GameState) -> None:
        """Save first: whatever a browser has been told survives a crash."""
        game = replace(self.game, state=state, played=time.time())
        game = self._ended(game) if game.over else game
        await self._store.add_step(self.game.turn, move, game)
        before, self.game = self.game.state, game
        self._announce(before)

    def _ended(self, game: Game, witness: int | None = None) -> Game:
        """A game or an offer that has just ended stays in each list until its end is seen."""
        witnesses = {witness, *(seat for tab, seat in self.seated.items() if not tab.says_seen)}
        for seat, player in enumerate(game.players):
            if not (player.is_bot or seat in witnesses):
                game = game.with_player(seat, player._replace(missed_the_end=True))
        return game

    async def _save(self, game: Game) -> None:
        """Save a change to the players, and then tell of it."""
        await self._store.save_players(game)
        self.game = game
        self._announce()

    def _announce(self, before: cassino.GameState | None = None) -> None:
        present, plays = set(self.seated.values()), self._log.of(self.game.state)
        pictures = messages.tables(self.game, plays, present, self._dropped, before)
        for connection, seat in self.seated.items():
            connection.send(pictures[seat])
        while self.onlookers and (self.game.started or self.game.over):
            self.onlookers.pop().send(messages.invitation_closed(self.game.id))
        self._house.publish(self.game, present)
        if self.game.bot_to_move and not self._bot_is_thinking:
            self._bot_is_thinking = True
            workers.in_background(self._play_for_bot())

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
                if not self.game.given_up:
                    log.exception("%s could not move, and will try again.", name)
                    await asyncio.sleep(SECONDS_BEFORE_A_BOT_RETRIES)
        self._bot_is_thinking = False


def _stale() -> Refusal:
    return Refusal("stale", "The game has moved on since then.")
