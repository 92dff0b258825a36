"""The bot that takes what it can."""

import random
from typing import final

import attrs

from cassino import Capture, PlayerView, Trail, heaviest_capture, legal_moves

from ._bot import Adviser, Hint, best_first


@final
@attrs.frozen
class Expert(Adviser):
    """Make the capture of the most cards, or else trail. Never build.

    Its estimates are the number of table cards taken.
    """

    def _rank(self, view: PlayerView, rng: random.Random) -> list[Hint]:
        best = (heaviest_capture(view, card, lambda card: 1) for card in view.hand)
        moves: list[Capture | Trail] = [move for move in best if move]
        moves += legal_moves(view, kind=Trail)
        return best_first([Hint(move, len(move.targets)) for move in moves])
