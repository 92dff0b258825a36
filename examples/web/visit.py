"""One browser tab's conversation with the server: each request gets one answer, in order."""

import asyncio
import logging

import cassino

from . import messages, protocol
from .connection import Connection
from .game import Game, Player, derived_id, key_of, new_secret
from .lobby import Lobby
from .matching import Matchmaker
from .protocol import FRIEND, Message, Refusal
from .settings import Settings
from .table import Table

log = logging.getLogger(__name__)

SECONDS_OF_SILENCE = 0.5  # well within the page's patience


class Visit:
    def __init__(
        self, connection: Connection, lobby: Lobby, matchmaker: Matchmaker, settings: Settings
    ) -> None:
        self._connection = connection
        self._lobby = lobby
        self._matchmaker = matchmaker
        self._settings = settings
        self._table: Table | None = None
        self._following: str | None = None  # the key of the player whose list this tab shows

    async def run(self) -> None:
        self._connection.send(messages.welcome(new_secret(), self._settings))
        try:
            async for text in self._connection.texts():
                self._connection.send(await self._answer(text))
        finally:
            self._follow(None)
            self._leave(on_purpose=self._connection.closed_on_purpose)

    async def _answer(self, text: str | None) -> Message:
        request_id = None
        reassuring = asyncio.create_task(self._reassure())
        try:
            request_id, message = protocol.read_envelope(text)
            return messages.ok(request_id, await self._carry_out(protocol.read_request(message)))
        except Refusal as error:
            refusal = error
        except cassino.IllegalMoveError as error:
            refusal = Refusal(error.reason.value, str(error))
        except Exception:
            log.exception("Could not answer a request.")
            refusal = Refusal.server_error()
        finally:
            reassuring.cancel()
        return messages.refused(request_id, refusal)

    async def _reassure(self) -> None:
        """The page takes silence for a dead connection, so a slow answer is never silent."""
        while True:
            await asyncio.sleep(SECONDS_OF_SILENCE)
            self._connection.send({"type": "working"})

    async def _carry_out(self, request: protocol.Request) -> Message:
        """Do what is asked, and return what the answer has to add to "ok"."""
        if isinstance(request, protocol.AboutTables):
            return await self._about_tables(request)
        if isinstance(request, protocol.AtTheTable):
            return await self._at_the_table(request)
        if isinstance(request, protocol.Describe):
            return {"how_to_play": request.options.rules().describe()}
        return {}

    async def _about_tables(self, request: protocol.AboutTables) -> Message:
        match request:
            case protocol.Create(token, name, opponent, options, nonce):
                self._leave()
                bots = () if opponent == FRIEND else (Player(opponent),)
                game = Game(
                    derived_id(token, nonce),
                    (Player(name, key_of(token)), *bots),
                    cassino.new_game(options.rules()),
                )
                return {"table": await self._lobby.add(game)}
            case protocol.Seek(token, name, options):
                self._leave()
                player = Player(name, key_of(token), awaited_for="match")
                await self._matchmaker.add(self._connection, player, options.rules())
            case protocol.Confirm(game_id):
                self._matchmaker.confirm(self._connection, game_id)
            case protocol.Games(token):
                self._follow(key_of(token))
                return {"games": await self._lobby.games_of(key_of(token))}
            case protocol.Open(token, game_id):
                self._leave()
                self._table = table = await self._lobby.find(game_id)
                if (seat := table.game.seat_of(key_of(token))) is None:
                    table.require_free_seat()
                    table.onlookers.add(self._connection)
                    return messages.invitation(table.game)
                await table.sit(self._connection, table.game.players[seat])
            case protocol.Join(token, name, game_id):
                self._leave()
                self._table = table = await self._lobby.find(game_id)
                await table.sit(self._connection, Player(name, key_of(token)))
            case protocol.Leave():
                self._leave()
            case protocol.Quit(token, game_id, what):
                table = await self._lobby.find(game_id)
                await table.quit(key_of(token), what)
        return {}

    async def _at_the_table(self, request: protocol.AtTheTable) -> Message:
        if (table := self._table) is None or self._connection not in table.seated:
            raise Refusal("no_seat", "You are not seated at a table.")
        seat = table.seated[self._connection]
        match request:
            case protocol.Select(card, targets):
                return {"selection": messages.selection(await table.select(seat, card, targets))}
            case protocol.Play(turn, move):
                await table.play(seat, turn, move)
            case protocol.Deal(after):
                await table.deal(seat, after)
            case protocol.Hint():
                return {"move": cassino.to_dict(await table.hint(seat))}
            case protocol.Rematch():
                await table.ask_for_rematch(seat)
            case protocol.Seen():
                await table.note_seen(seat)
            case protocol.Record():
                return {"record": table.record(seat)}
        return {}

    def _leave(self, *, on_purpose: bool = True) -> None:
        self._matchmaker.remove(self._connection)
        if self._table is not None:
            self._table.stand(self._connection, on_purpose=on_purpose)
            self._table = None

    def _follow(self, key: str | None) -> None:
        if self._following is not None:
            self._lobby.unfollow(self._following, self._connection)
        if key is not None:
            self._lobby.follow(key, self._connection)
        self._following = key
