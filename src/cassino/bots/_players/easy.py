"""The bot that takes what it can."""

import random

import attrs
from typing_extensions import final

from cassino import Build, Capture, Card, Move, PlayerView

from .._bot import Hint
from .._listing import all_moves, best_captures_and_trails
from .._masks import ALL_CARDS, BIT, Mask, mask_of
from .._points import direction
from .._worth import Worths, prizes_of
from .ranking import RankingBot


@final
@attrs.frozen
class Easy(RankingBot):
    """Make the capture of the most cards, or else trail. Never build.

    Between equals, it takes the most points and trails the fewest. Where the lowest score wins it
    does the opposite, and where it needs one item to finish, that comes first. Its estimate of a
    move is the number of table cards taken, negated where the lowest score wins.

    >>> import random
    >>> view = player_view(position(["9H TC", 2], "4C 5D TD", stock=8), 0)
    >>> print(Easy()(view, random.Random(0)))
    9H x 4C 5D
    """

    def _rank(self, view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Hint]:
        prizes, sign = prizes_of(view, view.side), direction(view.rules)
        hopes, needed = prizes.hopes(), prizes.needed

        def points(cards: Mask) -> float:
            return sum([each * (cards & scoring).bit_count() for each, scoring in hopes])

        def weight(card: Card) -> float:
            """All points weigh less than a card, and all cards less than a needed one."""
            is_needed = bool(BIT[card] & needed)
            return sign * (
                ALL_CARDS.bit_count() * is_needed + 1 + points(BIT[card]) / (1 + points(ALL_CARDS))
            )

        def merit(move: Move) -> tuple[int, int, float]:
            card = BIT[move.card]
            if not isinstance(move, Capture):
                return -bool(card & needed), 0, -sign * points(card)
            taken = card | mask_of(move.targets)
            return (taken & needed).bit_count(), sign * len(move.targets), sign * points(taken)

        if moves is None:
            moves = all_moves(view) or best_captures_and_trails(view, Worths(view), weight)
            moves = [move for move in moves if not isinstance(move, Build)]
        return [Hint(move, merit(move)[1]) for move in sorted(moves, key=merit, reverse=True)]
