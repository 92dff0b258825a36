"""Pairing those who look for an opponent.

A connection can die in silence, so a match stands only once both players have confirmed it.
"""

import asyncio
import contextlib
import logging
from dataclasses import dataclass, field

import cassino

from . import messages
from .connection import Connection
from .game import Game, Player, new_secret
from .lobby import Lobby
from .protocol import Message, Refusal
from .workers import in_background

log = logging.getLogger(__name__)

SECONDS_TO_CONFIRM = 4


@dataclass(eq=False)
class Seeker:
    """A player who is looking, from one tab or several."""

    player: Player
    rules: cassino.Rules
    tabs: set[Connection] = field(default_factory=set)
    proposed: str | None = None  # the table, while its match is being confirmed
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, message: Message) -> None:
        for tab in self.tabs:
            tab.send(message)


class Matchmaker:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._seekers: list[Seeker] = []  # in order of arrival
        # So that one who comes back finds either their place in the queue, or their game.
        self._starting = asyncio.Lock()

    async def add(self, tab: Connection, player: Player, rules: cassino.Rules) -> None:
        """Queue a player. One who is queued from another tab keeps that place.

        One who has a match already, but did not hear of it, is told again if the other still waits.
        """
        async with self._starting:
            if game_id := self._lobby.match_awaiting(player.key):
                tab.send(messages.news("matched", game_id))
                return
            await self._lobby.require_room()
        seeker = next((each for each in self._seekers if each.player.key == player.key), None)
        if seeker is None:
            self._seekers.append(seeker := Seeker(player, rules))
        seeker.player, seeker.rules = player, rules
        seeker.tabs.add(tab)
        if seeker.proposed:
            tab.send(messages.news("proposed", seeker.proposed))
        self._pair()

    def remove(self, tab: Connection) -> None:
        if seeker := self._seeker_at(tab):
            seeker.tabs.remove(tab)
            if not seeker.tabs:
                self._seekers.remove(seeker)
                seeker.answered.set()  # the other need not wait for the time to run out

    def confirm(self, tab: Connection, game_id: str) -> None:
        if (seeker := self._seeker_at(tab)) is None:
            raise Refusal("not_looking", "You are no longer in the queue.")
        if seeker.proposed == game_id:
            seeker.answered.set()

    def _seeker_at(self, tab: Connection) -> Seeker | None:
        return next((seeker for seeker in self._seekers if tab in seeker.tabs), None)

    def _pair(self) -> None:
        """Propose a game to each two who are free, under the rules of the first."""
        free = iter([seeker for seeker in self._seekers if not seeker.proposed])
        for host, guest in zip(free, free, strict=False):
            game = Game(new_secret(), (host.player, guest.player), cassino.new_game(host.rules))
            for seeker in (host, guest):
                seeker.proposed = game.id
                seeker.answered.clear()
            in_background(self._match([host, guest], game))

    async def _match(self, pair: list[Seeker], game: Game) -> None:
        """Start the game, or else drop whoever does not confirm it, and let the other look on."""
        for seeker in pair:
            seeker.tell(messages.news("proposed", game.id))
        with contextlib.suppress(asyncio.TimeoutError):
            answers = asyncio.gather(*(seeker.answered.wait() for seeker in pair))
            await asyncio.wait_for(answers, SECONDS_TO_CONFIRM)
        async with self._starting:
            absent = [seeker for seeker in pair if not (seeker.answered.is_set() and seeker.tabs)]
            if not absent:
                news = await self._start(game)
                for seeker in pair:
                    seeker.tell(news)
        self._seekers = [seeker for seeker in self._seekers if seeker not in (absent or pair)]
        for seeker in pair:
            seeker.proposed = None
        self._pair()

    async def _start(self, game: Game) -> Message:
        try:
            return messages.news("matched", await self._lobby.add(game))
        except Refusal as refusal:
            return messages.refused(None, refusal)
        except Exception:
            log.exception("Could not start a match.")
            return messages.refused(None, Refusal.server_error())
