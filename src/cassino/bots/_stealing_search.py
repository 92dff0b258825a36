"""Evaluation and search on the real engine, for stealing, which the quick model leaves out."""

import random
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import inf, sqrt
from operator import itemgetter
from statistics import fmean

from cassino import (
    Build,
    Capture,
    GameState,
    Move,
    PlayerView,
    Rank,
    apply,
    legal_moves,
    player_view,
    sample_state,
    score,
)
from cassino._common import Memo

from ._bitboards import Mask, bit, kinds_for, singles
from ._candidates import best_captures_and_trails, some_builds
from ._card_worth import CardWorth, game_result, lead
from ._evaluation import chance_of_none
from ._interface import Hint
from ._monte_carlo import OutOfWorkError
from ._value_function import Value, ranked_hints

# Weights on a card's worth, by where it ends up. They were tuned by self-play.
# A build of ours, which may yet grow, less so much for the risks of a capture and of a raise.
_OWN_BUILD, _CAPTURED, _RAISED = 1.7, 1.7, 1.35
_BUILD_TAKER = 0.9  # the card that will capture it, beside the build's own
_STOLEN = 1.15  # what the other side loses, on top of what we gain
# The cost of a card that is left open: trailed, or first or second on our pile.
_TRAILED, _ON_TOP, _NEXT_TO_TOP = 1.45, 0.55, 0.6
_PAIRED = 1.7  # and more, by the risk that an opponent has its like
_KEPT, _KEPT_HIGH = 0.45, 0.75  # the gain from keeping a card: by its worth, and by its value
_TWIN_KEPT = 0.7  # a card is sooner parted with if another like it stays
_LEFT_TO_SWEEP = 1.8
_MAX_LISTED = 150
_WORK_FOR_A_TURN, _CROWDED = 20, 10
_NO_SUM = 99  # what a face counts for, so that nothing captures it in a sum

_PRIOR_WEIGHT = 0.15  # the weight of a move's static evaluation, beside what the search finds
_WIN = 3.0  # what winning the game adds to a lead
_TRUST_IN_SCORE = 0.5  # the weight of the score, beside the cards' worth, late in a deal
_WIDTH = 3  # the moves that a seat tries where it chooses, and the fewest that a stage keeps
_GUESSES_IN_A_STAGE = 3
_MIN_GUESSES = 6  # fewer tell too little of the spread to drop a move by it
_MAX_BEHIND = 1.5  # standard errors: a move that is further behind the best is dropped
_PRIOR_SPREAD = 2.0  # points; keeps a few guesses that agree by luck from looking certain
_WORK_FOR_A_LEAF = 8
_WORST, _BEST = Value(-inf, -inf), Value(inf, inf)


class EngineEvaluator:
    """Static evaluation of the engine's moves, by what becomes of the cards that they move.

    :param view: The position from which play goes on.
    :param counts_cards: Whether to remember the cards that have left play.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        rules = view.rules
        self.counts_cards, self.worths = counts_cards, CardWorth(view)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self._pack = kinds_for(rules, 0)
        self.top_value = self._pack.top_value
        self.takers = defaultdict(int, enumerate(self._pack.takers))
        """For a value, the cards that capture at it, or that take a build of it."""
        self.total = Memo(self._total)
        """For some cards, what they add up to on the table."""
        self.keeping = Memo(self._keeping)
        """For some cards, the gain from having them in hand."""
        self.work = 0
        """The work done: about 1 for a move listed. It is not timed, so any machine plays alike."""

    def best(self, view: PlayerView) -> list[tuple[float, Move]]:
        """Rate every legal move, or on a crowded table a few of each card."""
        moves = legal_moves(view).up_to(_MAX_LISTED)
        # Listing costs more among more cards, even when it finds little.
        sources = len(view.scores)
        search = len(view.hand) * ((len(view.loose) + len(view.builds)) * sources) ** 2 // 24
        self.work += _WORK_FOR_A_TURN + search
        if moves is None:
            moves = (*best_captures_and_trails(view, self.worths), *some_builds(view))
            # Searching the fullest tables takes seconds, which leaves no time to look ahead.
            self.work += _MAX_LISTED + _CROWDED * search + 2 ** (len(view.loose) // 2)
        self.work += len(moves)
        return self.rate(view, moves)

    def rate(self, view: PlayerView, moves: Sequence[Move]) -> list[tuple[float, Move]]:
        """The moves with their merits, best first."""
        merit = _ViewEvaluator(self, view).merit
        return sorted([(merit(move), move) for move in moves], key=itemgetter(0), reverse=True)

    def _total(self, cards: Mask) -> int:
        return sum([self._pack.value[card] or _NO_SUM for card in singles(cards)])

    def _keeping(self, cards: Mask) -> float:
        height = sum(max(self._pack.kind[card].values, default=0) for card in singles(cards))
        height_share = height / self.top_value
        return _KEPT * self.worths.worth[cards] + _KEPT_HIGH * self.worths.unit * height_share


class _ViewEvaluator:
    """The evaluation for one view, with its caches."""

    def __init__(self, evaluator: EngineEvaluator, view: PlayerView) -> None:
        self._evaluator, self._worth, side = evaluator, evaluator.worths.worth, view.side
        self._hand = view.hand.mask
        builds = {build.cards.mask: build for build in view.builds}
        self._table = view.loose.mask | sum(builds)
        self._pool = (
            view.unseen.mask
            if evaluator.counts_cards
            else view.rules.pack.cards.mask & ~(self._hand | self._table)
        )
        held = zip(view.hand_sizes, evaluator.sides, strict=True)
        self._against = sum([size for size, holder in held if holder != side])
        self._risks = Memo(self._risk)
        self._own_builds = [
            (cards, self._own_build(build.value, cards, self._hand))
            for cards, build in builds.items()
            if evaluator.sides[build.owner] == side
        ]
        self._by_card = Memo(self._card_terms)
        assert view.ordered_piles is not None
        self._top = [*map(bit, view.ordered_piles[side][:2]), 0, 0]

    def merit(self, move: Move) -> float:
        evaluator, worth, sweep = self._evaluator, self._worth, self._evaluator.worths.sweep
        card, targets = bit(move.card), move.targets.mask
        merit, if_left_open = self._by_card[card]
        merit += _STOLEN * worth[targets & ~self._table]
        for cards, before in self._own_builds:
            if cards & targets:
                merit -= before
        left = self._table | card
        if isinstance(move, Capture):
            left = self._table & ~targets
            merit += worth[card | targets] + (0 if left else sweep)
            # The card and the lowest that it takes cover the two on top of our pile.
            merit -= if_left_open + _ON_TOP * (worth[card] - worth[self._top[0]])
            merit -= _NEXT_TO_TOP * (worth[targets & -targets] - worth[self._top[1]])
        elif isinstance(move, Build):
            merit += self._own_build(move.value, card | targets, self._hand ^ card)
        else:
            merit -= if_left_open + _TRAILED * worth[card]
        if left and sweep and evaluator.total[left] <= evaluator.top_value:
            merit -= _LEFT_TO_SWEEP * sweep * self._risks[evaluator.total[left]]
        return evaluator.worths.direction * merit

    def _card_terms(self, card: Mask) -> tuple[float, float]:
        """The merit of playing a card at all, and the further cost of leaving it open."""
        evaluator, value = self._evaluator, self._evaluator.total[card]
        has_twin = bool(evaluator.takers[value] & self._hand & ~card)
        merit = _TWIN_KEPT * evaluator.worths.unit * has_twin - evaluator.keeping[card]
        return merit, _PAIRED * self._risks[value] * self._worth[card]

    def _risk(self, value: int) -> float:
        """The chance that an opponent can capture at the value."""
        copies = (self._evaluator.takers[value] & self._pool).bit_count()
        return 1 - chance_of_none(copies, self._pool.bit_count(), self._against)

    def _own_build(self, value: int, cards: Mask, kept: Mask) -> float:
        """The merit of having a build, less the risks to it."""
        evaluator, worth = self._evaluator, self._worth
        claim = _OWN_BUILD - _CAPTURED * self._risks[value]
        if evaluator.total[cards] == value:
            claim -= _RAISED * (1 - value / evaluator.top_value)
        taker = max(map(worth.__getitem__, singles(evaluator.takers[value] & kept)), default=0)
        return claim * (worth[cards] + _BUILD_TAKER * taker)


class _Node:
    """A node of the search tree: a state, and the children that have been tried."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.moves: list[Move] = []  # the few to try, the most promising first
        self.after: dict[Move, _Node] = {}
        self.value: Value | None = None  # if it is a leaf


def _distinct(rated: list[tuple[float, Move]], count: int) -> list[tuple[float, Move]]:
    """The first few rated moves, without those that differ from an earlier one only in suits."""
    firsts: dict[tuple[float, Rank], tuple[float, Move]] = {}
    for merit, move in rated:
        firsts.setdefault((merit, move.card.rank), (merit, move))
        if len(firsts) == count:
            break
    return list(firsts.values())


class EngineSearch:
    """Expert's and Master's search for one decision, in guesses of the hidden cards.

    :param view: The position.
    :param moves: Those to rate. By default it rates the `count` that look best, and drops those
        that fall behind.
    :param work: How much it may do. See `EngineEvaluator.work`.
    """

    def __init__(self, view: PlayerView, moves: list[Move] | None, count: int, work: int) -> None:
        self._view, self._max_work, self._drops = view, work, not moves
        self._evaluator = evaluator = EngineEvaluator(view, counts_cards=True)
        rated = evaluator.rate(view, moves) if moves else _distinct(evaluator.best(view), count)
        self._priors = {move: _PRIOR_WEIGHT * (rated[0][0] - merit) for merit, move in rated}
        self.moves = list(self._priors)
        self._nodes = Memo(_Node)  # a transposition table
        self._moves_by_view: dict[object, list[Move]] = {}  # guesses often give a seat the same

    def by_guessing(self, rng: random.Random, guesses: int, plays: int) -> list[Hint]:
        """Rank the moves by their mean value `plays` plays later, in up to so many guesses."""
        view = self._view
        if not view.rules.draw:
            plays = min(plays, sum(view.hand_sizes) - 1)  # stop at the end of the round
        found: dict[Move, list[Value]] = {move: [] for move in self.moves}
        start = _Node(sample_state(view, rng))
        values, running = self._static_values(start), self.moves
        with suppress(OutOfWorkError):
            for tried in range(1, guesses + 1):
                for move in running:
                    found[move].append(self._value(_Node(apply(start.state, move)), plays))
                if tried % _GUESSES_IN_A_STAGE == 0 or tried == guesses:
                    means = {m: Value(*map(fmean, zip(*found[m], strict=True))) for m in running}
                    values, running = self._after_a_stage(values, means)
                    if self._drops and tried >= _MIN_GUESSES:
                        best = running[0]
                        running = [m for m in running if self._may_catch_up(m, best, found)]
                    if len(running) == 1:
                        break
                start = _Node(sample_state(view, rng))
        return ranked_hints(values)

    def by_search(self, state: GameState) -> list[Hint]:
        """Rank the moves with every card known, by iterative deepening and playouts to the end."""
        start, plays = _Node(state), sum(self._view.hand_sizes)
        values, running = self._static_values(start), self.moves
        with suppress(OutOfWorkError):
            for choices in range(plays):
                found = {m: self._value(self._child(start, m), plays, choices) for m in running}
                values, running = self._after_a_stage(values, found)
                if len(running) == 1:
                    break
        return ranked_hints(values)

    def _static_values(self, start: _Node) -> dict[Move, Value]:
        """The values that stand if there is no time for a single stage."""
        first = self._leaf_value(apply(start.state, self.moves[0]))
        return {move: first.less(prior) for move, prior in self._priors.items()}

    def _after_a_stage(
        self, values: dict[Move, Value], found: dict[Move, Value]
    ) -> tuple[dict[Move, Value], list[Move]]:
        """All the moves' values, with those just found; and the moves that go on, best first."""
        found = {move: value.less(self._priors[move]) for move, value in found.items()}
        last = min(found.values())  # no move that was dropped gets past it
        values = found | {m: min(value, last) for m, value in values.items() if m not in found}
        running = sorted(found, key=found.__getitem__, reverse=True)
        return values, running[: max(_WIDTH, len(running) * 3 // 4)] if self._drops else running

    def _may_catch_up(self, move: Move, best: Move, found: dict[Move, list[Value]]) -> bool:
        """Whether a move is within noise of the best, by their differences guess by guess."""
        gaps = [a.merit - b.merit for a, b in zip(found[best], found[move], strict=True)]
        mean = fmean(gaps)
        squares = sum([(gap - mean) ** 2 for gap in gaps])
        error = sqrt(squares + (_PRIOR_SPREAD * self._evaluator.worths.unit) ** 2) / len(gaps)
        return mean + self._priors[move] - self._priors[best] <= _MAX_BEHIND * error

    def _child(self, node: _Node, move: Move) -> _Node:
        if move not in node.after:
            node.after[move] = self._nodes[apply(node.state, move)]
        return node.after[move]

    def _moves_to_try(self, state: GameState) -> list[Move]:
        """The best few moves by the static evaluation."""
        seat = state.to_move
        key = seat, state.hands[seat], state.loose, state.builds, state.ordered_piles
        if (moves := self._moves_by_view.get(key)) is None:
            rated = self._evaluator.best(player_view(state, seat))
            moves = self._moves_by_view[key] = [move for _, move in _distinct(rated, _WIDTH)]
        return moves

    def _value(
        self,
        node: _Node,
        plays: int,
        choices: int = 0,
        alpha: Value = _WORST,
        beta: Value = _BEST,
    ) -> Value:
        """The value after `plays` plays. Alpha-beta chooses the first `choices` of them."""
        state, evaluator = node.state, self._evaluator
        if evaluator.work > self._max_work:
            raise OutOfWorkError
        evaluator.work += 1
        if not plays or state.deal_over:
            node.value = node.value or self._leaf_value(state)
            return node.value
        node.moves = node.moves or self._moves_to_try(state)
        is_ours, best = evaluator.sides[state.to_move] == self._view.side, None
        for move in node.moves[: _WIDTH if choices > 0 else 1]:
            value = self._value(self._child(node, move), plays - 1, choices - 1, alpha, beta)
            if is_ours and value > alpha:
                alpha, best = value, move
            elif not is_ours and value < beta:
                beta, best = value, move
            if alpha >= beta:
                break
        if best and choices > 0:  # a deeper search tries it first, and so cuts off sooner
            node.moves = [best, *(move for move in node.moves if move != best)]
        return alpha if is_ours else beta

    def _leaf_value(self, state: GameState) -> Value:
        """The lead by the cards' worth, mixed with more of the score as the deal goes on."""
        worths, side = self._evaluator.worths, self._view.side
        self._evaluator.work += _WORK_FOR_A_LEAF
        scored = lead([scorecard.total for scorecard in score(state)], side)
        if state.deal_over:
            ahead = worths.direction * scored
            return Value(ahead + game_result(state, side) * _WIN * worths.unit, ahead)
        taken = [
            worths.worth[pile.mask] + worths.sweep * sweeps
            for pile, sweeps in zip(state.piles, state.sweeps, strict=True)
        ]
        unplayed = len(state.stock) + sum(map(len, state.hands))
        trust = _TRUST_IN_SCORE * max(0.0, 1 - unplayed / state.rules.plays_in_a_deal)
        ahead = trust * scored + (1 - trust) * lead(taken, side) + lead(self._to_come(state), side)
        return Value(worths.direction * ahead, worths.direction * ahead)

    def _to_come(self, state: GameState) -> list[float]:
        """What each side may expect of its hands. A build goes to the first that can take it."""
        evaluator, hands = self._evaluator, [hand.mask for hand in state.hands]
        in_turn = [(state.to_move + wait) % len(hands) for wait in range(len(hands))]
        to_come = [0.0] * state.rules.side_count
        for side, hand in zip(evaluator.sides, hands, strict=True):
            to_come[side] += evaluator.keeping[hand]
        for build in state.builds:
            takers = evaluator.takers[build.value]
            first = next((seat for seat in in_turn if hands[seat] & takers), build.owner)
            to_come[evaluator.sides[first]] += evaluator.worths.worth[build.cards.mask]
        return to_come
