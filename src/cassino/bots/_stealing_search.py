"""Evaluation and search on the real engine, for stealing, which the quick model leaves out."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from math import inf
from operator import itemgetter
from statistics import fmean

from cassino import (
    DECK,
    Build,
    Capture,
    CardSet,
    GameState,
    Move,
    PlayerView,
    apply,
    legal_moves,
    player_view,
    sample_state,
    score,
)
from cassino._common import Memo

from ._bitboards import Mask, bit, pile_masks, singles
from ._candidates import best_captures_and_trails, some_builds
from ._card_worth import CardWorth, game_result, lead
from ._evaluation import chance_of_none
from ._interface import Hint
from ._monte_carlo import OutOfWorkError
from ._value_function import Value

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
_WORK_FOR_A_LEAF = 8
_WORST, _BEST = Value(-inf, -inf), Value(inf, inf)


class EngineEvaluator:
    """Static evaluation of the engine's moves, by what becomes of the cards that they move.

    :param view: The position from which play goes on.
    :param counts_cards: Whether to remember the cards that have left play.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        self._rules = rules = view.rules
        piles = pile_masks(view) if counts_cards and not rules.stealing else ()
        self.counts_cards, self.worths = counts_cards, CardWorth(view, piles)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self._values = {bit(card): rules.capture_values(card) for card in DECK}
        self.top_value = max(max(values, default=0) for values in self._values.values())
        self.takers = Memo(self._takers)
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
        sources = len(view.scores) if view.rules.stealing else 1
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

    def _takers(self, value: int) -> Mask:
        if self._rules.face_builds and value > self.top_value:  # a face answers for its rank (15.3)
            return sum(bit(card) for card in DECK if card.rank.value == value)
        return sum(card for card, values in self._values.items() if value in values)

    def _total(self, cards: Mask) -> int:
        if (rest := cards & cards - 1) != 0:
            return self.total[rest] + self.total[cards ^ rest]
        return sum(
            min(self._rules.table_values(c), default=_NO_SUM) for c in CardSet.from_mask(cards)
        )

    def _keeping(self, cards: Mask) -> float:
        height = sum(max(self._values[card], default=0) for card in singles(cards)) / self.top_value
        return _KEPT * self.worths.worth[cards] + _KEPT_HIGH * self.worths.unit * height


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
        piles = view.ordered_piles
        self._top = None if piles is None else [*map(bit, piles[side][:2]), 0, 0]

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
            if top := self._top:  # the card and the lowest that it takes cover the two there
                merit -= if_left_open + _ON_TOP * (worth[card] - worth[top[0]])
                merit -= _NEXT_TO_TOP * (worth[targets & -targets] - worth[top[1]])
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
        self.moves: list[Move] = []  # the best few by the static evaluation
        self.after: dict[Move, _Node] = {}

    def then(self, move: Move) -> "_Node":
        if move not in self.after:
            self.after[move] = _Node(apply(self.state, move))
        return self.after[move]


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
        rated = evaluator.rate(view, moves) if moves else evaluator.best(view)[:count]
        self._priors = {move: _PRIOR_WEIGHT * (rated[0][0] - merit) for merit, move in rated}
        self.moves = list(self._priors)
        # The evaluator's worths are for cards to come, and leave out a prize that is decided.
        plain, ahead = CardWorth(view).worth, evaluator.worths.worth
        self._banked = [plain[pile] - ahead[pile] for pile in pile_masks(view)]

    def by_guessing(self, rng: random.Random, guesses: int, plays: int) -> list[Hint]:
        """Rank the moves by their mean value `plays` plays later, in up to so many guesses."""
        starts = [_Node(sample_state(self._view, rng))]
        found: dict[Move, list[Value]] = {move: [] for move in self.moves}

        def mean_of(move: Move, tried: int) -> Value:
            while len(starts) < tried:
                starts.append(_Node(sample_state(self._view, rng)))
            for start in starts[len(found[move]) : tried]:
                found[move].append(self._value(start.then(move), plays))
            return Value(*map(fmean, zip(*found[move], strict=True)))

        stages = chain(range(_GUESSES_IN_A_STAGE, guesses, _GUESSES_IN_A_STAGE), [guesses])
        return self._successive_elimination(starts[0], mean_of, stages)

    def by_search(self, state: GameState) -> list[Hint]:
        """Rank the moves with every card known, by iterative deepening and playouts to the end."""
        start, plays = _Node(state), sum(self._view.hand_sizes)

        def searched(move: Move, choices: int) -> Value:
            return self._value(start.then(move), plays, choices)

        return self._successive_elimination(start, searched, range(plays))

    def _successive_elimination(
        self, start: _Node, judge: Callable[[Move, int], Value], stages: Iterable[int]
    ) -> list[Hint]:
        """Judge the moves in each stage, for as long as the work lasts."""
        # Without time for a single stage, the static evaluation stands.
        first = self._leaf_value(start.then(self.moves[0]).state)
        values = {move: first.less(prior) for move, prior in self._priors.items()}
        running = self.moves
        with suppress(OutOfWorkError):
            for stage in stages:
                found = {move: judge(move, stage).less(self._priors[move]) for move in running}
                last = min(found.values())  # no move that was dropped gets past it
                values = found | {m: min(p, last) for m, p in values.items() if m not in found}
                if self._drops:
                    running = sorted(found, key=found.__getitem__, reverse=True)
                    running = running[: max(_WIDTH, len(running) * 3 // 4)]
                if len(running) == 1:
                    break
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return [Hint(move, values[move].lead) for move in ranked]

    def _value(
        self,
        node: _Node,
        plays: int,
        choices: int = 0,
        alpha: Value = _WORST,
        beta: Value = _BEST,
    ) -> Value:
        """The value after `plays` plays, or at the round's end. Alpha-beta chooses `choices`."""
        state, evaluator = node.state, self._evaluator
        if evaluator.work > self._max_work:
            raise OutOfWorkError
        evaluator.work += 1
        if not plays or state.deal_over or state.round_number != self._view.round_number:
            return self._leaf_value(state)
        if not node.moves:
            rated = evaluator.best(player_view(state, state.to_move))
            node.moves = [move for _, move in rated[:_WIDTH]]
        is_ours = evaluator.sides[state.to_move] == self._view.side
        for move in node.moves[: _WIDTH if choices > 0 else 1]:
            value = self._value(node.then(move), plays - 1, choices - 1, alpha, beta)
            if is_ours:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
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
            banked + worths.worth[pile.mask] + worths.sweep * sweeps
            for banked, pile, sweeps in zip(self._banked, state.piles, state.sweeps, strict=True)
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
