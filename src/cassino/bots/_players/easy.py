"""The bot that takes what it can."""

import random
from typing import final

import attrs

from cassino import Build, Capture, Card, Move, PlayerView

from .._bot import Hint
from .._quick.cards import BIT, PACK, mask_of, pack_for
from .candidates import all_moves, best_captures_and_trails
from .ranking import RankingBot


@final
@attrs.frozen
class Easy(RankingBot):
    """Make the capture of the most cards, or else trail. Never build.

    Between equals, it takes the most points and trails the fewest. Its estimate of a move is the
    number of table cards taken.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Easy()(view, random.Random(0)))
    9H x 4C 5D
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        points = pack_for(view.rules).points

        def weight(card: Card) -> float:
            return 1 + points(BIT[card]) / (1 + points(PACK))  # all points weigh less than a card

        def merit(move: Move) -> tuple[int, int]:
            if isinstance(move, Capture):
                return len(move.targets), points(BIT[move.card] | mask_of(move.targets))
            return 0, -points(BIT[move.card])

        if moves is None:
            moves = all_moves(view) or best_captures_and_trails(view, weight)
            moves = [move for move in moves if not isinstance(move, Build)]
        return [Hint(move, merit(move)[0]) for move in sorted(moves, key=merit, reverse=True)]
