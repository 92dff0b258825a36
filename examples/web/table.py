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
SECONDS_TO_ARRIVE = 5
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
        self._absences: dict[int, str] = {}  # why each seat was last empty, where we saw it
        self._store = store
        self._house = house
        self._changing = asyncio.Lock()
        self._selecting = asyncio.Lock()  # so that many tabs cannot fill a lane of workers
        self._bot_is_thinking = False

    def expect_players(self) -> None:
        """At a new table, those who are awaited are on their way, but only for a moment."""
        awaited = [seat for seat, player in enumerate(self.game.players) if player.awaited_for]
        self._absences |= dict.fromkeys(awaited, "awaited")
        self._announce()
        if awaited:
            asyncio.get_running_loop().call_later(SECONDS_TO_ARRIVE, self._stop_expecting)

    def _stop_expecting(self) -> None:
        if late := [seat for seat, absence in self._absences.items() if absence == "awaited"]:
            self._absences |= dict.fromkeys(late, "left")
            self._announce()

    def awaits(self, key: str | None) -> bool:
        """Whether this player has yet to come to their match, and the other is here or coming."""
        seat = self.game.seat_of(key)
        if seat is None or self.game.players[seat].awaited_for != "match":
            return False
        return 1 - seat in self.seated.values() or self._absences.get(1 - seat) == "awaited"

    async def sit(self, connection: Connection, newcomer: Player) -> None:
        """Give a player the seat that they already hold, or else the free one."""
        async with self._changing:
            seat = self.game.seat_of(newcomer.key)
            if seat is None:
                self.require_free_seat()
                seat, player = len(self.game.players), newcomer
            else:
                player = self.game.players[seat]._replace(awaited_for=None)
            if list(self.seated.values()).count(seat) >= TABS_AT_A_SEAT:
                raise Refusal("too_many_tabs", "This game is open in too many tabs. Close one.")
            if player not in self.game.players:
                await self._store.save_players(game := self.game.with_player(seat, player))
                self.game = game
            self.seated[connection] = seat
            self._absences.pop(seat, None)
            self._announce()

    def stand(self, connection: Connection, *, on_purpose: bool) -> None:
        self.onlookers.discard(connection)
        if (seat := self.seated.pop(connection, None)) is not None:
            self._absences[seat] = "left" if on_purpose else "dropped"
            self._announce()

    def listing_for(self, key: str) -> Message:
        return messages.listing(self.game, self._seat_of(key), set(self.seated.values()))

    def require_free_seat(self) -> None:
        if self.game.started:
            raise Refusal("table_full", "Both seats at that table are taken.")
        if self.game.given_up:
            raise Refusal("withdrawn", "That invitation has been withdrawn.")

    async def note_seen(self, seat: int) -> None:
        if self.game.players[seat].missed_the_end:
            async with self._changing:
                await self._save(self.game.seen_by(seat))

    async def quit(self, key: str, what: str) -> None:
        seat = self._seat_of(key)
        if what in (INVITATION, GAME):
            await self._give_up(seat, what)
        elif what == REMATCH:
            await self._decline_rematch(seat)
        else:
            self._require_over()
            await self.note_seen(seat)

    async def _give_up(self, seat: int, what: str) -> None:
        async with self._changing:
            game, player = self.game, self.game.players[seat]
            if what == GAME:
                self._require_started()
            elif game.started:
                raise Refusal("begun", "Your invitation was accepted, and the game has begun.")
            if player.gave_up:
                return  # the request is a repeat
            if game.over:
                raise Refusal("ended", "That game had already ended.")
            await self._save(game.with_player(seat, player._replace(gave_up=True)).ended(seat))

    async def _decline_rematch(self, seat: int) -> None:
        """Turn down the other's offer, or take back one's own."""
        async with self._changing:
            self._require_over()
            if self.game.rematch_id:
                raise Refusal("begun", "The rematch was agreed, and has begun.")
            is_news = self.game.rematch_is_on_offer and not self.game.players[seat].wants_rematch
            game = self.game.with_wish(seat, False)
            await self._save(game.ended(seat) if is_news else game.seen_by(seat))

    async def ask_for_rematch(self, seat: int) -> None:
        async with self._changing:
            self._require_over()
            game, other = self.game.with_wish(seat, True), 1 - seat
            if game.players[other].wants_rematch is False:
                raise Refusal("declined", "Your opponent does not want a rematch.")
            if game.has_bot:
                game = game.with_wish(other, True)
            elif self.game.players[seat].wants_rematch is False:
                game = game.with_wish(other, None)  # they were told no, so this is a new offer
            if game.rematch_id:
                await self._house.add(game.rematch())
            await self._save(game)

    async def save_again(self) -> None:
        async with self._changing:
            await self._store.save_players(self.game)

    def record(self, seat: int) -> str:
        self._require_started()
        return messages.record(self.game, seat)

    async def select(
        self, seat: int, card: cassino.Card, targets: cassino.CardSet
    ) -> cassino.Selection:
        async with self._advising():
            view = self._view_for(seat, targets | {card})
            return await workers.run_if_crowded(view, cassino.select, card, targets)

    async def hint(self, seat: int) -> cassino.Move:
        """A good move. The seed is fixed, so that asking twice gives the same one."""
        if not self.game.has_bot:
            raise Refusal("no_hints", "Hints are only for games against a bot.")
        async with self._advising():
            view = self._view_for(seat, cassino.CardSet())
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

    def _require_started(self) -> None:
        if not self.game.started:
            raise Refusal("not_started", "The game starts when your friend has joined.")

    def _require_over(self) -> None:
        self._require_started()
        if not self.game.over:
            raise Refusal("not_finished", "This game has not ended.")

    def _view_for(self, seat: int, named: cassino.CardSet) -> cassino.PlayerView:
        """The view on which to judge a request that names these cards."""
        self._require_under_way()
        self._require_started()
        view = cassino.player_view(self.game.state, seat)
        # The library's own refusal would repeat the card.
        if named & view.unseen:
            raise Refusal("unseen_card", "You can play only with cards that you can see.")
        return view

    async def _step(self, move: cassino.Move | None, state: cassino.GameState) -> None:
        """Save first: whatever a browser has been told survives a crash."""
        game = replace(self.game, state=state, played=time.time())
        game = game.ended() if game.over else game
        await self._store.add_step(self.game.turn, move, game)
        before, self.game = self.game.state, game
        self._announce(before)

    async def _save(self, game: Game) -> None:
        """Save a change to the players, and then tell of it."""
        await self._store.save_players(game)
        self.game = game
        self._announce()

    def _announce(self, before: cassino.GameState | None = None) -> None:
        present = set(self.seated.values())
        pictures = messages.tables(self.game, present, self._absences, before)
        for connection, seat in self.seated.items():
            connection.send(pictures[seat])
        while self.onlookers and (self.game.started or self.game.over):
            self.onlookers.pop().send(messages.news("invitation_closed", self.game.id))
        self._house.publish(self.game, present)
        if self.game.bot_to_move and not self._bot_is_thinking:
            self._bot_is_thinking = True
            workers.in_background(self._play_for_bot())

    async def _play_for_bot(self) -> None:
        while self.seated and (name := self.game.bot_to_move):
            state, turn = self.game.state, self.game.turn
            view = cassino.player_view(state, state.to_move)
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
