"""A game and who sits at it, as immutable values."""

import hashlib
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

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


class Turn(NamedTuple):
    """A moment in a game: the number of the deal, and how many plays it has had."""

    deal: int
    play: int


class Player(NamedTuple):
    """A person, known by the hash of their browser's token, or a bot, which has no key."""

    name: str
    key: str | None = None
    gave_up: bool = False
    missed_the_end: bool = False  # has yet to see how the game, or their offer, ended
    wants_rematch: bool | None = None  # None until they say
    awaited_for: Literal["match", "rematch"] | None = None  # until they first come to the table

    @property
    def is_bot(self) -> bool:
        return self.key is None


@dataclass(frozen=True)
class Game:
    """All that the database keeps of a table."""

    id: str
    players: tuple[Player, ...]  # only the host, until the invitation is accepted
    state: cassino.GameState
    played: float = field(default_factory=time.time)  # when it was made, or had its last step

    @property
    def started(self) -> bool:
        return len(self.players) == self.state.rules.players

    @property
    def given_up(self) -> bool:
        return any(player.gave_up for player in self.players)

    @property
    def over(self) -> bool:
        return self.state.game_over or self.given_up

    @property
    def winner(self) -> int | None:
        quitter = next((seat for seat, player in enumerate(self.players) if player.gave_up), None)
        return self.state.winner if quitter is None else 1 - quitter

    @property
    def turn(self) -> Turn:
        return Turn(self.state.deal_number, len(self.state.log))

    @property
    def has_bot(self) -> bool:
        return any(player.is_bot for player in self.players)

    @property
    def bot_to_move(self) -> str | None:
        if not self.started or self.state.deal_over or self.given_up:
            return None
        player = self.players[self.state.to_move]
        return player.name if player.is_bot else None

    @property
    def rematch_is_on_offer(self) -> bool:
        return {player.wants_rematch for player in self.players} == {True, None}

    @property
    def rematch_id(self) -> str | None:
        """The table of the rematch, once both want one."""
        agreed = all(player.wants_rematch for player in self.players)
        return derived_id(self.id, "rematch") if agreed else None

    def rematch(self) -> "Game":
        """The same players in the same seats. Whoever did not deal first does so now."""
        assert self.rematch_id
        dealer = 1 - next(cassino.replay(self.state)).dealer
        players = tuple(
            Player(player.name, player.key, awaited_for="rematch") for player in self.players
        )
        return Game(self.rematch_id, players, cassino.new_game(self.state.rules, dealer=dealer))

    def ended(self, witness: int | None = None) -> "Game":
        """A game or an offer that has just ended stays in each list until its end is seen."""
        players = tuple(
            player._replace(missed_the_end=not player.is_bot and seat != witness, awaited_for=None)
            for seat, player in enumerate(self.players)
        )
        return replace(self, players=players)

    def is_listed_for(self, player: Player) -> bool:
        """Whether the game belongs in this player's lobby."""
        return not self.over or player.missed_the_end or self.rematch_is_on_offer

    def seat_of(self, key: str | None) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def with_player(self, seat: int, player: Player) -> "Game":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_wish(self, seat: int, wants_rematch: bool | None) -> "Game":
        return self.with_player(seat, self.players[seat]._replace(wants_rematch=wants_rematch))

    def seen_by(self, seat: int) -> "Game":
        return self.with_player(seat, self.players[seat]._replace(missed_the_end=False))

    def was_played(self, turn: Turn, seat: int, move: cassino.Move) -> bool:
        logs = {number: deal.log for number, deal in enumerate(self.state.deals, 1)}
        logs[self.state.deal_number] = self.state.log
        plays = logs.get(turn.deal, ())[turn.play : turn.play + 1]
        return [(play.seat, play.move) for play in plays] == [(seat, move)]


def new_secret() -> str:
    """A token, or the id of a table: 128 bits from the operating system."""
    return secrets.token_hex(16)


def derived_id(secret: str, purpose: str) -> str:
    """An id that is the same each time, so that a repeated request makes no second table."""
    return key_of(f"{secret} {purpose}")[:32]


def key_of(token: str) -> str:
    """Only this is stored, so a copy of the database holds nobody's seat."""
    return hashlib.sha256(token.encode()).hexdigest()
