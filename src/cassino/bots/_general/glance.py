"""Judging a move at a glance, by how it changes our claim to the cards that it moves.

A claim is 1 to a card in our pile, -1 to one in another side's, 0 to a loose one, and in between
to a build. The weights were tuned by self-play.
"""

from itertools import islice
from operator import itemgetter

from cassino import DECK, Build, Capture, Move, PlayerView, legal_moves
from cassino._common import Memo

from .._judging.odds import chance_of_none
from .._listing import all_moves, best_captures_and_trails
from .._masks import ALL_CARDS, BIT, Mask, cards_of, mask_of, singles
from .._worth import Worths

# The claim to a build: ours, less so much for the risk that an opponent can capture it, or raise.
_OWN_BUILD, _CAPTURED, _RAISED = 0.9, 1.5, 0.2
_THEIR_BUILD = -0.8
_BUILD_TAKER = 0.5  # the share of that claim that the card gets which will capture it
_TRAILED = -0.3
_KEEP_WORTH, _KEEP_HIGH = 0.2, 0.4  # the use of keeping a card: by its worth, and by its value
_LEFT_TO_SWEEP = 1.0
_MOST_LISTED, _BUILDS_FOR_A_CARD = 150, 10


class Glance:
    """Judgement for any seat, from its own view.

    :param view: The position from which play goes on.
    :param counts_cards: Whether to remember the cards that have left play.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        rules = view.rules
        self._counts_cards = counts_cards
        self.worths = worths = Worths(view)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self._pack = ALL_CARDS
        values = {BIT[card]: rules.capture_values(card) for card in DECK}
        self._top_value = max(max(each, default=0) for each in values.values())
        self.takers = Memo[int, Mask](lambda v: sum(c for c in values if v in values[c]))
        self._height = Memo[Mask, int](
            lambda cards: sum(max(values[card], default=0) for card in singles(cards))
        )
        self._total = Memo[Mask, int](
            lambda cards: sum(min(rules.table_values(c), default=99) for c in cards_of(cards))
        )
        self.keeping = Memo[Mask, float](
            lambda cards: (
                _KEEP_WORTH * worths.worth[cards]
                + _KEEP_HIGH * worths.unit * self._height[cards] / self._top_value
            )
        )

    def candidates(self, view: PlayerView) -> list[Move]:
        """Every legal move, or on a crowded table a few of each card."""
        if moves := all_moves(view, _MOST_LISTED):
            return moves
        moves = best_captures_and_trails(view, lambda card: self.worths.appeal[BIT[card]])
        for card in view.hand:
            moves += islice(legal_moves(view, card=card, kind=Build), _BUILDS_FOR_A_CARD)
        return moves

    def rate(self, view: PlayerView, moves: list[Move]) -> list[tuple[float, Move]]:
        """The moves with their merits, best first."""
        worths, worth = self.worths, self.worths.worth
        hand, loose = mask_of(view.hand), mask_of(view.loose)
        table = loose | sum([mask_of(build.cards) for build in view.builds])
        pool = mask_of(view.unseen) if self._counts_cards else self._pack & ~(hand | table)
        against = sum(
            [n for n, side in zip(view.hand_sizes, self.sides, strict=True) if side != view.side]
        )

        def risk(value: int) -> float:
            copies = (self.takers[value] & pool).bit_count()
            return 1 - chance_of_none(copies, pool.bit_count(), against)

        risks = Memo(risk)

        def own_claim(value: int, cards: Mask) -> float:
            can_be_raised = self._total[cards] == value
            raised = _RAISED * can_be_raised * (1 - value / self._top_value)
            return _OWN_BUILD - _CAPTURED * risks[value] - raised

        def taker(value: int, kept: Mask) -> float:
            takers = singles(self.takers[value] & kept)
            return _BUILD_TAKER * max(map(worth.__getitem__, takers), default=0)

        claims = []
        for build in view.builds:
            cards = mask_of(build.cards)
            if self.sides[build.owner] == view.side:
                claim = own_claim(build.value, cards) * (worth[cards] + taker(build.value, hand))
            else:
                claim = _THEIR_BUILD * worth[cards]
            claims.append((cards, claim))

        rated = []
        for move in moves:
            card, targets = BIT[move.card], mask_of(move.targets)
            merit = worth[targets & ~table] - self.keeping[card]
            for cards, claim in claims:
                if cards & targets:
                    merit -= claim
            if isinstance(move, Capture):
                left = table & ~targets
                merit += worth[card | targets] + (0 if left else worths.sweep)
            elif isinstance(move, Build):
                left, built = 0, card | targets
                merit += own_claim(move.value, built) * (
                    worth[built] + taker(move.value, hand ^ card)
                )
            else:
                left = table | card
                merit += _TRAILED * worth[card]
            if left and worths.sweep:
                merit -= _LEFT_TO_SWEEP * worths.sweep * risks[self._total[left]]
            rated.append((worths.direction * merit, move))
        rated.sort(key=itemgetter(0), reverse=True)
        return rated
