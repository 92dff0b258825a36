"""Trying moves in guesses of the hidden cards, with every seat playing on at a glance."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from math import inf
from statistics import fmean

from cassino import GameState, Move, PlayerView, apply, player_view, sample_state, score

from .._bot import Hint
from .._judging.outlook import Prospect
from .._judging.playouts import WorkSpentError
from .._masks import mask_of
from .._points import lead
from .._worth import Worths
from .glance import Glance

_TRUST_IN_GLANCE = 0.15  # how much of the glance's doubt about a move is added to what is found
_WIN = 3.0  # what winning the game adds to a lead
_TRUST_IN_SCORE = 0.5  # beside the cards' worth, by the end of the deal
_WIDTH = 3  # the moves that a seat tries where it chooses, and the fewest that stay in a race
_GUESSES_IN_A_HEAT = 3
_WORK_FOR_A_STANDING = 8
_WORST, _BEST = Prospect(-inf, -inf), Prospect(inf, inf)


class _Line:
    """A position ahead, and what has been worked out of the play from it."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.moves: list[Move] = []  # the best at a glance
        self.after: dict[Move, _Line] = {}

    def then(self, move: Move) -> "_Line":
        if move not in self.after:
            self.after[move] = _Line(apply(self.state, move))
        return self.after[move]


class Lookahead:
    """One decision.

    :param view: The position.
    :param moves: Those to rate. By default it rates the `most` that look best, and saves time on
        those that fall behind.
    :param work: How much it may do. See `Glance.work`.
    """

    def __init__(self, view: PlayerView, moves: list[Move] | None, most: int, work: int) -> None:
        self._view, self._most_work, self._drops = view, work, not moves
        self._glance = glance = Glance(view, counts_cards=True)
        rated = glance.rate(view, moves) if moves else glance.best(view)[:most]
        self._doubts = {move: _TRUST_IN_GLANCE * (rated[0][0] - merit) for merit, move in rated}
        self.moves = list(self._doubts)
        # The glance's worths are for the cards to come: a prize that is decided adds none to them.
        plain, ahead = Worths(view).worth, glance.worths.worth
        self._banked = [plain[pile] - ahead[pile] for pile in map(mask_of, view.piles)]

    def by_guessing(self, rng: random.Random, guesses: int, plays: int) -> list[Hint]:
        """Rank the moves by the mean of what so many more plays bring in each guess."""
        starts = [_Line(sample_state(self._view, rng))]
        found: dict[Move, list[Prospect]] = {move: [] for move in self.moves}

        def mean_of(move: Move, tried: int) -> Prospect:
            while len(starts) < tried:
                starts.append(_Line(sample_state(self._view, rng)))
            for start in starts[len(found[move]) : tried]:
                found[move].append(self._prospect(start.then(move), plays))
            return Prospect(*map(fmean, zip(*found[move], strict=True)))

        heats = chain(range(_GUESSES_IN_A_HEAT, guesses, _GUESSES_IN_A_HEAT), [guesses])
        return self._race(starts[0], mean_of, heats)

    def by_search(self, state: GameState) -> list[Hint]:
        """With every card known, play to the end, and let the seats choose for ever longer."""
        start, plays = _Line(state), sum(self._view.hand_sizes)

        def searched(move: Move, choices: int) -> Prospect:
            return self._prospect(start.then(move), plays, choices)

        return self._race(start, searched, range(plays))

    def _race(
        self, start: _Line, judge: Callable[[Move, int], Prospect], heats: Iterable[int]
    ) -> list[Hint]:
        """Judge the moves in each heat, for as long as the work lasts."""
        # Without time for a single heat, the glance's opinion stands.
        first = self._standing(start.then(self.moves[0]).state)
        standings = {move: first.less(doubt) for move, doubt in self._doubts.items()}
        running = self.moves
        with suppress(WorkSpentError):
            for heat in heats:
                found = {move: judge(move, heat).less(self._doubts[move]) for move in running}
                last = min(found.values())  # no move that was dropped gets past it
                standings = found | {
                    m: min(p, last) for m, p in standings.items() if m not in found
                }
                if self._drops:
                    running = sorted(found, key=found.__getitem__, reverse=True)
                    running = running[: max(_WIDTH, len(running) * 3 // 4)]
                if len(running) == 1:
                    break
        ranked = sorted(standings, key=standings.__getitem__, reverse=True)
        return [Hint(move, standings[move].lead) for move in ranked]

    def _prospect(
        self,
        line: _Line,
        plays: int,
        choices: int = 0,
        floor: Prospect = _WORST,
        ceiling: Prospect = _BEST,
    ) -> Prospect:
        """What so many plays bring, or the rest of the round. Alpha-beta chooses the first few."""
        state, glance = line.state, self._glance
        if glance.work > self._most_work:
            raise WorkSpentError
        glance.work += 1
        if not plays or state.deal_over or state.round_number != self._view.round_number:
            return self._standing(state)
        if not line.moves:
            rated = glance.best(player_view(state, state.to_move))
            line.moves = [move for _, move in rated[:_WIDTH]]
        is_ours = glance.sides[state.to_move] == self._view.side
        for move in line.moves[: _WIDTH if choices > 0 else 1]:
            prospect = self._prospect(line.then(move), plays - 1, choices - 1, floor, ceiling)
            if is_ours:
                floor = max(floor, prospect)
            else:
                ceiling = min(ceiling, prospect)
            if floor >= ceiling:
                break
        return floor if is_ours else ceiling

    def _standing(self, state: GameState) -> Prospect:
        """The lead by the cards' worth, and more and more by the score as the deal goes on."""
        worths, side = self._glance.worths, self._view.side
        self._glance.work += _WORK_FOR_A_STANDING
        scored = lead([scorecard.total for scorecard in score(state)], side)
        if state.deal_over:
            won = 0 if state.winner is None else 1 if state.winner == side else -1
            ahead = worths.direction * scored
            return Prospect(ahead + won * _WIN * worths.unit, ahead)
        taken = [
            banked + worths.worth[mask_of(pile)] + worths.sweep * sweeps
            for banked, pile, sweeps in zip(self._banked, state.piles, state.sweeps, strict=True)
        ]
        unplayed = len(state.stock) + sum(map(len, state.hands))
        trust = _TRUST_IN_SCORE * max(0.0, 1 - unplayed / state.rules.plays_in_a_deal)
        ahead = trust * scored + (1 - trust) * lead(taken, side) + lead(self._to_come(state), side)
        return Prospect(worths.direction * ahead, worths.direction * ahead)

    def _to_come(self, state: GameState) -> list[float]:
        """What each side may expect of its hands. A build goes to the first that can take it."""
        glance, hands = self._glance, list(map(mask_of, state.hands))
        in_turn = [(state.to_move + wait) % len(hands) for wait in range(len(hands))]
        to_come = [0.0] * state.rules.side_count
        for side, hand in zip(glance.sides, hands, strict=True):
            to_come[side] += glance.keeping[hand]
        for build in state.builds:
            takers = glance.takers[build.value]
            first = next((seat for seat in in_turn if hands[seat] & takers), build.owner)
            to_come[glance.sides[first]] += glance.worths.worth[mask_of(build.cards)]
        return to_come
