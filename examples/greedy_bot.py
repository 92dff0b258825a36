"""A bot that beats Easy: it goes for the cards that score, and builds when that looks safe."""

import random
from itertools import islice

from cassino import Build, Capture, Card, Move, PlayerView, Suit, legal_moves
from cassino.bots import Easy, play_match


def greedy(view: PlayerView, rng: random.Random) -> Move:
    def worth(card: Card) -> float:
        return view.rules.scoring.points(card) + (0.5 if card.suit is Suit.SPADES else 0.3)

    def merit(move: Move) -> float:
        cards = move.targets | move.card
        if isinstance(move, Capture):
            return sum(map(worth, cards))
        if isinstance(move, Build):
            # The more cards of its value are still about, the likelier a build is to be stolen.
            rivals = sum(move.value in view.rules.capture_values(card) for card in view.unseen)
            return sum(map(worth, cards)) * (1.2 - 0.25 * rivals)
        return -worth(move.card)

    # A crowded table can have billions of moves, so look at the first few hundred only.
    return max(islice(legal_moves(view), 500), key=merit)


if __name__ == "__main__":
    print(play_match([greedy, Easy()], seeds=range(100)))
