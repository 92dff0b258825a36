"""Judging a move at a glance, by what becomes of the cards that it moves.

A card that goes to our pile counts for its worth, and the weights say what one counts for
elsewhere. They were tuned by self-play, under the South African rules and the classic ones.
"""

from operator import itemgetter

from cassino import DECK, Build, Capture, Move, PlayerView
from cassino._common import Memo

from .._judging.odds import chance_of_none
from .._listing import all_moves, best_captures_and_trails, some_builds
from .._masks import BIT, Mask, cards_of, mask_of, mask_of_pack, singles
from .._worth import Worths

# A build of ours, which may yet grow, less so much for the risks of a capture and of a raise.
_OWN_BUILD, _CAPTURED, _RAISED = 1.7, 1.7, 1.35
_BUILD_TAKER = 0.9  # the card that will capture it, beside the build's own
_STOLEN = 1.15  # what the other side loses, on top of what we gain
# The cost of a card that is left open: trailed, or first or second on our pile.
_TRAILED, _ON_TOP, _NEXT_TO_TOP = 1.45, 0.55, 0.6
_PAIRED = 1.7  # and more, by the risk that an opponent has its like
_KEPT, _KEPT_HIGH = 0.45, 0.75  # the use of keeping a card: by its worth, and by its value
_TWIN_KEPT = 0.7  # a card is sooner parted with if another like it stays
_LEFT_TO_SWEEP = 1.8
_MOST_LISTED = 150
_WORK_FOR_A_TURN, _CROWDED = 20, 10
_NO_SUM = 99  # what a face counts for, so that nothing captures it in a sum


class Glance:
    """Judgement for any seat, from its own view.

    :param view: The position from which play goes on.
    :param counts_cards: Whether to remember the cards that have left play.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        self._rules = rules = view.rules
        piles = tuple(map(mask_of, view.piles)) if counts_cards and not rules.stealing else ()
        self.counts_cards, self.worths = counts_cards, Worths(view, piles)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self._values = {BIT[card]: rules.capture_values(card) for card in DECK}
        self.top_value = max(max(values, default=0) for values in self._values.values())
        self.takers = Memo(self._takers)
        """For a value, the cards that capture at it, or that take a build of it."""
        self.total = Memo(self._total)
        """For some cards, what they add up to on the table."""
        self.keeping = Memo(self._keeping)
        """For some cards, the use of having them in hand."""
        self.work = 0
        """About one for each move listed. It is counted, not timed, so any machine plays alike."""

    def best(self, view: PlayerView) -> list[tuple[float, Move]]:
        """Rate every legal move, or on a crowded table a few of each card."""
        moves = all_moves(view, _MOST_LISTED)
        # Listing costs more among more cards, even when it finds little.
        sources = len(view.scores) if view.rules.stealing else 1
        search = len(view.hand) * ((len(view.loose) + len(view.builds)) * sources) ** 2 // 24
        self.work += _WORK_FOR_A_TURN + search
        if moves is None:
            moves = [*best_captures_and_trails(view, self.worths), *some_builds(view)]
            # Searching the fullest tables takes seconds, which leaves no time to look ahead.
            self.work += _MOST_LISTED + _CROWDED * search + 2 ** (len(view.loose) // 2)
        self.work += len(moves)
        return self.rate(view, moves)

    def rate(self, view: PlayerView, moves: list[Move]) -> list[tuple[float, Move]]:
        """The moves with their merits, best first."""
        merit = _Turn(self, view).merit
        return sorted([(merit(move), move) for move in moves], key=itemgetter(0), reverse=True)

    def _takers(self, value: int) -> Mask:
        if self._rules.face_builds and value > self.top_value:  # a face answers for its rank (15.3)
            return mask_of(card for card in DECK if card.rank.value == value)
        return sum(card for card, values in self._values.items() if value in values)

    def _total(self, cards: Mask) -> int:
        if (rest := cards & cards - 1) != 0:
            return self.total[rest] + self.total[cards ^ rest]
        return sum(min(self._rules.table_values(c), default=_NO_SUM) for c in cards_of(cards))

    def _keeping(self, cards: Mask) -> float:
        height = sum(max(self._values[card], default=0) for card in singles(cards)) / self.top_value
        return _KEPT * self.worths.worth[cards] + _KEPT_HIGH * self.worths.unit * height


class _Turn:
    """Judgement for one view."""

    def __init__(self, glance: Glance, view: PlayerView) -> None:
        self._glance, self._worth, side = glance, glance.worths.worth, view.side
        self._hand = mask_of(view.hand)
        builds = {mask_of(build.cards): build for build in view.builds}
        self._table = mask_of(view.loose) | sum(builds)
        self._pool = (
            mask_of(view.unseen)
            if glance.counts_cards
            else mask_of_pack(view.rules.pack) & ~(self._hand | self._table)
        )
        held = zip(view.hand_sizes, glance.sides, strict=True)
        self._against = sum([size for size, holder in held if holder != side])
        self._risks = Memo(self._risk)
        self._own_builds = [
            (cards, self._own_build(build.value, cards, self._hand))
            for cards, build in builds.items()
            if glance.sides[build.owner] == side
        ]
        self._partings = Memo(self._parting)
        piles = view.ordered_piles
        self._top = None if piles is None else [*map(BIT.__getitem__, piles[side][:2]), 0, 0]

    def merit(self, move: Move) -> float:
        glance, worth, sweep = self._glance, self._worth, self._glance.worths.sweep
        card, targets = BIT[move.card], mask_of(move.targets)
        merit, if_left_open = self._partings[card]
        merit += _STOLEN * worth[targets & ~self._table]
        for cards, before in self._own_builds:
            if cards & targets:
                merit -= before
        left = self._table | card
        if isinstance(move, Capture):
            left = self._table & ~targets
            merit += worth[card | targets] + (0 if left else sweep)
            if top := self._top:  # the card and the lowest that it takes cover the two there
                merit -= if_left_open + _ON_TOP * (worth[card] - worth[top[0]])
                merit -= _NEXT_TO_TOP * (worth[targets & -targets] - worth[top[1]])
        elif isinstance(move, Build):
            merit += self._own_build(move.value, card | targets, self._hand ^ card)
        else:
            merit -= if_left_open + _TRAILED * worth[card]
        if left and sweep and glance.total[left] <= glance.top_value:
            merit -= _LEFT_TO_SWEEP * sweep * self._risks[glance.total[left]]
        return glance.worths.direction * merit

    def _parting(self, card: Mask) -> tuple[float, float]:
        """The merit of playing a card at all, and the further cost of leaving it open."""
        glance, value = self._glance, self._glance.total[card]
        has_twin = bool(glance.takers[value] & self._hand & ~card)
        merit = _TWIN_KEPT * glance.worths.unit * has_twin - glance.keeping[card]
        return merit, _PAIRED * self._risks[value] * self._worth[card]

    def _risk(self, value: int) -> float:
        """The chance that an opponent can capture at the value."""
        copies = (self._glance.takers[value] & self._pool).bit_count()
        return 1 - chance_of_none(copies, self._pool.bit_count(), self._against)

    def _own_build(self, value: int, cards: Mask, kept: Mask) -> float:
        glance, worth = self._glance, self._worth
        claim = _OWN_BUILD - _CAPTURED * self._risks[value]
        if glance.total[cards] == value:
            claim -= _RAISED * (1 - value / glance.top_value)
        taker = max(map(worth.__getitem__, singles(glance.takers[value] & kept)), default=0)
        return claim * (worth[cards] + _BUILD_TAKER * taker)
