"""A game and who sits at it, as immutable values."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import NamedTuple

import cassino
from cassino import bots

HOST = 0  # the seat of whoever made the game

# The database refers to bots by these names.
BOTS: dict[str, bots.Bot] = {
    "Easy": bots.Easy(),
    "Standard": bots.Standard(),
    "Expert": bots.Expert(),
    "Master": bots.Master(),
}


class Options(NamedTuple):
    """The switches in the lobby."""

    royal: bool = False
    draw: bool = False
    sweeps: bool = True
    simple: bool = False

    def rules(self) -> cassino.Rules:
        rules = (cassino.SIMPLE if self.simple else cassino.CLASSIC).replace(draw=self.draw)
        if self.royal:
            rules = rules.replace(values=cassino.CardValues.ROYAL)
        if not self.sweeps:
            rules = rules.replace(scoring=rules.scoring.replace(sweep=0))
        return rules

    @classmethod
    def of(cls, rules: cassino.Rules) -> "Options":
        royal = rules.values is cassino.CardValues.ROYAL
        return cls(royal, rules.draw, bool(rules.scoring.sweep), simple=not rules.building)


class Turn(NamedTuple):
    """A moment in a game: the number of the deal, and how many plays it has had."""

    deal: int
    play: int


class Player(NamedTuple):
    """A person, known by the hash of their browser's token, or a bot, which has no key."""

    name: str
    key: str | None = None


@dataclass(frozen=True)
class Game:
    """All that the database keeps of a table."""

    id: str
    players: tuple[Player, ...]  # only the host, until the invitation is accepted
    state: cassino.GameState

    @property
    def started(self) -> bool:
        return len(self.players) == self.state.rules.players

    @property
    def turn(self) -> Turn:
        return Turn(self.state.deal_number, len(self.state.log))

    @property
    def bot_to_move(self) -> str | None:
        if not self.started or self.state.deal_over:
            return None
        player = self.players[self.state.to_move]
        return player.name if player.key is None else None

    def seat_of(self, key: str | None) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def was_played(self, turn: Turn, seat: int, move: cassino.Move) -> bool:
        logs = {number: deal.log for number, deal in enumerate(self.state.deals, 1)}
        logs[self.state.deal_number] = self.state.log
        plays = logs.get(turn.deal, ())[turn.play : turn.play + 1]
        return [(play.seat, play.move) for play in plays] == [(seat, move)]


def new_secret() -> str:
    """A token, or the id of a table: 128 bits from the operating system."""
    return secrets.token_hex(16)


def key_of(token: str) -> str:
    """Only this is stored, so a copy of the database holds nobody's seat."""
    return hashlib.sha256(token.encode()).hexdigest()
