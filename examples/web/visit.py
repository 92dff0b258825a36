"""One browser tab's conversation with the server: each request gets one answer, in order."""

import logging

import cassino

from . import messages
from .connection import Connection
from .game import Player, key_of, new_secret
from .lobby import Lobby
from .protocol import (
    ANYONE,
    FRIEND,
    Create,
    Deal,
    Describe,
    Join,
    Leave,
    Message,
    Open,
    Ping,
    Play,
    Refusal,
    Request,
    Select,
    read_envelope,
    read_request,
)
from .settings import Settings
from .table import Table

log = logging.getLogger(__name__)


class Visit:
    def __init__(self, connection: Connection, lobby: Lobby, settings: Settings) -> None:
        self._connection = connection
        self._lobby = lobby
        self._settings = settings
        self._table: Table | None = None

    async def run(self) -> None:
        self._connection.send(messages.welcome(new_secret(), self._settings.pause))
        try:
            async for text in self._connection.texts():
                self._connection.send(await self._answer(text))
        finally:
            self._leave()

    async def _answer(self, text: str | None) -> Message:
        request_id = None
        try:
            request_id, message = read_envelope(text)
            return messages.ok(request_id, await self._carry_out(read_request(message)))
        except Refusal as error:
            refusal = error
        except cassino.IllegalMoveError as error:
            refusal = Refusal(error.reason.value, str(error))
        except Exception:
            log.exception("Could not answer a request.")
            refusal = Refusal("server_error", "The server could not do that. Please try again.")
        return messages.refused(request_id, refusal)

    async def _carry_out(self, request: Request) -> Message:
        """Do what is asked, and return what the answer has to add to "ok"."""
        match request:
            case Create(token, name, opponent, options):
                self._leave()
                player = Player(name, key_of(token))
                if opponent == ANYONE:
                    await self._lobby.pair(self._connection, player, options.rules())
                else:
                    bots = [] if opponent == FRIEND else [Player(opponent)]
                    return {"table": await self._lobby.create(options.rules(), player, *bots)}
            case Open(token, game_id):
                self._leave()
                table = await self._lobby.find(game_id)
                if (seat := table.game.seat_of(key_of(token))) is None:
                    table.require_free_seat()
                    return {"invitation": messages.invitation(table.game)}
                self._sit(table, seat)
            case Join(token, name, game_id):
                self._leave()
                table = await self._lobby.find(game_id)
                self._sit(table, await table.admit(Player(name, key_of(token))))
            case Leave():
                self._leave()
            case Select(card, targets):
                table, seat = self._place()
                return {"selection": cassino.to_dict(await table.select(seat, card, targets))}
            case Play(turn, move):
                table, seat = self._place()
                await table.play(seat, turn, move)
            case Deal(after):
                table, seat = self._place()
                await table.deal(seat, after)
            case Describe(options):
                return {"how_to_play": options.rules().describe()}
            case Ping():
                pass
        return {}

    def _place(self) -> tuple[Table, int]:
        if self._table is None:
            raise Refusal("no_seat", "You are not seated at a table.")
        return self._table, self._table.seated[self._connection]

    def _sit(self, table: Table, seat: int) -> None:
        table.sit(self._connection, seat)
        self._table = table

    def _leave(self) -> None:
        self._lobby.stop_waiting(self._connection)
        if self._table is not None:
            self._table.stand(self._connection)
            self._table = None
