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
    # A client that looks with `create` knows no `confirm`, and confirms by opening the table.
    knows_confirm: bool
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
        self._matches: dict[str, asyncio.Task[None]] = {}

    async def add(self, tab: Connection, newcomer: Seeker) -> None:
        """Queue a player. One who is queued from another tab keeps that place."""
        await self._lobby.require_room()
        key = newcomer.player.key
        seeker = next((seeker for seeker in self._seekers if seeker.player.key == key), newcomer)
        if seeker is newcomer:
            self._seekers.append(seeker)
        seeker.player, seeker.rules = newcomer.player, newcomer.rules
        seeker.tabs.add(tab)
        if seeker.proposed and seeker.knows_confirm:
            tab.send(messages.proposed(seeker.proposed))
        self._pair()
        if not seeker.knows_confirm and not any(other.knows_confirm for other in self._seekers):
            await self._outcome(seeker.proposed)  # such clients get `matched` before their `ok`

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

    async def confirm_by_opening(self, tab: Connection, game_id: str) -> None:
        """If this table is proposed to the tab, confirm it and wait until it can be opened."""
        if (seeker := self._seeker_at(tab)) and seeker.proposed == game_id:
            seeker.answered.set()
            await self._outcome(game_id)

    def _seeker_at(self, tab: Connection) -> Seeker | None:
        return next((seeker for seeker in self._seekers if tab in seeker.tabs), None)

    async def _outcome(self, game_id: str | None) -> None:
        if game_id in self._matches:
            await asyncio.wait([self._matches[game_id]])

    def _pair(self) -> None:
        """Propose a game to each two who are free, under the rules of the first."""
        free = iter([seeker for seeker in self._seekers if not seeker.proposed])
        for host, guest in zip(free, free, strict=False):
            game = Game(new_secret(), (host.player, guest.player), cassino.new_game(host.rules))
            for seeker in (host, guest):
                seeker.proposed = game.id
                seeker.answered.clear()
            self._matches[game.id] = in_background(self._match([host, guest], game))

    async def _match(self, pair: list[Seeker], game: Game) -> None:
        """Start the game, or else drop whoever does not confirm it, and let the other look on."""
        # Those who know `confirm` go first, since only they can be left to go on looking.
        # Two who do not know it are matched unasked.
        first = [seeker for seeker in pair if seeker.knows_confirm]
        second = [seeker for seeker in pair if first and seeker not in first]
        absent = await _ask(pair, first, messages.proposed(game.id))
        absent = absent or await _ask(pair, second, messages.matched(game.id))
        if not absent:
            news = await self._start(game)
            for seeker in pair:
                if seeker not in second:
                    seeker.tell(news)
        self._seekers = [seeker for seeker in self._seekers if seeker not in (absent or pair)]
        for seeker in pair:
            seeker.proposed = None
        del self._matches[game.id]
        self._pair()

    async def _start(self, game: Game) -> Message:
        try:
            return messages.matched(await self._lobby.add(game))
        except Refusal as refusal:
            return messages.refused(None, refusal)
        except Exception:
            log.exception("Could not start a match.")
            return messages.refused(None, Refusal.server_error())


async def _ask(pair: list[Seeker], asked: list[Seeker], question: Message) -> list[Seeker]:
    """Put the question to some of a pair. Returns those who do not answer, or leave meanwhile."""
    for seeker in asked:
        seeker.tell(question)
    with contextlib.suppress(asyncio.TimeoutError):
        answers = asyncio.gather(*(seeker.answered.wait() for seeker in asked))
        await asyncio.wait_for(answers, SECONDS_TO_CONFIRM)
    silent = [seeker for seeker in asked if not seeker.answered.is_set()]
    return [seeker for seeker in pair if seeker in silent or not seeker.tabs]
