"""A bot as the client of somebody else's server: python examples/client.py [RULES]

The server here is a mock in the same process. As a real one would, it keeps the deck to itself,
and has messages and names for cards of its own. `Client` is the part to copy.
"""

import random
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cassino
from cassino import Build, Capture, Card, Move, Place, PlayerView, Rank, Rules, Suit, Trail
from cassino.bots import Bot, Expert, Standard


class Dealt(NamedTuple):
    seat: int
    hand: list[str]
    table: list[str]


class Played(NamedTuple):
    card: str
    uses: list[str]  # from the table, or stolen from a pile
    announces: int | None


class Drew(NamedTuple):
    """Sent after a play, to each seat that then gets cards."""

    cards: list[str]


class YourTurn(NamedTuple):
    pass


class GameOver(NamedTuple):
    scores: list[int]


Message = Dealt | Played | Drew | YourTurn | GameOver


def name_of(card: Card) -> str:
    return f"{card.suit.name.lower()}-{card.rank.value}"


def names_of(cards: Iterable[Card]) -> list[str]:
    return [name_of(card) for card in cards]


def card_of(name: str) -> Card:
    suit, rank = name.split("-")
    return Card(Rank(int(rank)), Suit[suit.upper()])


def message_of(move: Move) -> Played:
    value = move.value if isinstance(move, Build) else None
    return Played(name_of(move.card), names_of(move.targets), value)


def move_of(played: Played) -> Move:
    card, targets = card_of(played.card), map(card_of, played.uses)
    if played.announces is not None:
        return Build(card, targets, played.announces)
    return Capture(card, targets) if played.uses else Trail(card)


class Client:
    """Keeps a view in step with the server's messages, for one game, and lets a bot play on it."""

    view: PlayerView
    _waiting: Move | None = None  # a play whose new cards have not come yet
    _started = False

    def __init__(self, bot: Bot, rules: Rules, rng: random.Random) -> None:
        self._bot, self._rules, self._rng = bot, rules, rng

    def receive(self, message: Message) -> Played | None:
        match message:
            case Dealt(seat, hand, table):
                cards = map(card_of, hand), map(card_of, table)
                if self._started:
                    self.view = cassino.next_view(self.view, *cards)
                else:
                    self.view, self._started = cassino.new_view(seat, *cards, self._rules), True
            case Played():
                self._waiting = move_of(message)
                if not self.view.cards_due:
                    self._advance()
            case Drew(names):
                self._advance(names)
            case YourTurn():
                return message_of(self._bot(self.view, self._rng))
            case GameOver():
                self._advance()  # a play that wins at once brings no cards, though some were due
        return None

    def _advance(self, received: Sequence[str] = ()) -> None:
        if self._waiting is not None:
            self.view = cassino.advance(self.view, self._waiting, received=map(card_of, received))
            self._waiting = None


def serve(clients: Sequence[Client], rules: Rules, seed: int | None = None) -> cassino.GameState:
    """The mock server: deal and referee one game."""
    state = cassino.new_game(rules, seed=seed)
    while True:
        for seat, client in enumerate(clients):
            client.receive(Dealt(seat, names_of(state.hands[seat]), names_of(state.loose)))
        while not state.deal_over:
            played = clients[state.to_move].receive(YourTurn())
            assert played is not None
            before, state = state, cassino.apply(state, move_of(played))
            moved = cassino.movements(before, state)
            for seat, client in enumerate(clients):
                client.receive(played)
                hand = Place("hand", seat)
                if drawn := [each.card for each in moved if each.card and each.destination == hand]:
                    client.receive(Drew(names_of(drawn)))
        if state.game_over:
            for client in clients:
                client.receive(GameOver(list(state.scores)))
            return state
        state = cassino.next_deal(state)


def main(*words: str) -> None:
    try:
        rules = cassino.parse_rules(" ".join(words) or "classic")
    except cassino.CassinoError as error:
        sys.exit(str(error))
    ours = Client(Expert(), rules, random.Random())
    others = [Client(Standard(), rules, random.Random()) for _ in range(1, rules.players)]
    end = serve([ours, *others], rules)
    print(f"The server says: side {end.winner} wins, {end.scores}")
    print(f"The client says: side {ours.view.winner} wins, {ours.view.scores}")


if __name__ == "__main__":
    main(*sys.argv[1:])
