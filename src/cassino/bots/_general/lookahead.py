"""Trying moves in guesses of the hidden cards, with every seat playing on at a glance."""

import random
from contextlib import suppress
from math import inf
from statistics import fmean

from cassino import GameState, Move, PlayerView, apply, player_view, sample_state, score

from .._bot import Hint
from .._judging.outlook import Prospect
from .._judging.playouts import WorkSpentError
from .._masks import mask_of
from .._points import lead
from .glance import Glance

_TRUST_IN_GLANCE = 0.15  # how much of a move's merit at a glance is added to what is found
_WIN = 3.0  # what winning the game adds to a lead
_WIDTH = 3  # the moves that a seat tries, where it chooses with every card known
_WORK_FOR_A_PLAY = 20  # besides one for each move that is listed
_WORST, _BEST = Prospect(-inf, -inf), Prospect(inf, inf)


class _Line:
    """A position ahead, and what has been worked out of the play from it."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.moves: list[Move] = []
        """The best at a glance, once they are needed."""
        self.after: dict[int, _Line] = {}


class Lookahead:
    """One decision. Its work is counted, not timed, so that any machine plays alike.

    :param view: The position.
    :param moves: Those to rate. By default, the `most` that look best.
    :param work: How much it may do: about one for each move that it lists.
    """

    def __init__(self, view: PlayerView, moves: list[Move] | None, most: int, work: float) -> None:
        self._view, self._work_left = view, work
        self._glance = glance = Glance(view, counts_cards=True)
        rated = glance.rate(view, moves or glance.candidates(view))[: None if moves else most]
        self._doubts = {move: rated[0][0] - merit for merit, move in rated}
        self.moves = list(self._doubts)

    def by_guessing(self, rng: random.Random, guesses: int, plays: int) -> list[Hint]:
        """Rank the moves by the mean of what follows in each guess, for so many plays."""
        found: list[list[Prospect]] = []
        with suppress(WorkSpentError):
            for _ in range(guesses):
                guess = sample_state(self._view, rng)
                found.append([self._prospect(_Line(apply(guess, m)), plays) for m in self.moves])
        if not found:
            return self._unsearched(guess)
        means = [
            Prospect(*map(fmean, zip(*each, strict=True))) for each in zip(*found, strict=True)
        ]
        return self._ranked(means)

    def by_search(self, state: GameState, plays: int) -> list[Hint]:
        """With every card known, let both sides choose for more and more of the plays."""
        lines, found = [_Line(apply(state, move)) for move in self.moves], None
        with suppress(WorkSpentError):
            for choices in range(sum(self._view.hand_sizes)):
                found = [self._prospect(line, plays + choices, choices) for line in lines]
        return self._ranked(found) if found else self._unsearched(state)

    def _unsearched(self, state: GameState) -> list[Hint]:
        return self._ranked([self._standing(apply(state, self.moves[0]))] * len(self.moves))

    def _ranked(self, prospects: list[Prospect]) -> list[Hint]:
        final = {
            move: Prospect(merit - _TRUST_IN_GLANCE * doubt, ahead - _TRUST_IN_GLANCE * doubt)
            for (move, doubt), (merit, ahead) in zip(self._doubts.items(), prospects, strict=True)
        }
        return [Hint(m, final[m].lead) for m in sorted(final, key=final.__getitem__, reverse=True)]

    def _prospect(
        self,
        line: _Line,
        plays: int,
        choices: int = 0,
        floor: Prospect = _WORST,
        ceiling: Prospect = _BEST,
    ) -> Prospect:
        """Where so many plays lead, or the round's end. The first `choices` are alpha-beta's."""
        state = line.state
        if not plays or state.deal_over or state.round_number != self._view.round_number:
            return self._standing(state)
        if not line.moves:
            line.moves = self._best_at_a_glance(state)
        is_ours = self._glance.sides[state.to_move] == self._view.side
        for place, move in enumerate(line.moves[: _WIDTH if choices > 0 else 1]):
            if place not in line.after:
                line.after[place] = _Line(apply(state, move))
            prospect = self._prospect(line.after[place], plays - 1, choices - 1, floor, ceiling)
            if is_ours:
                floor = max(floor, prospect)
            else:
                ceiling = min(ceiling, prospect)
            if floor >= ceiling:
                break
        return floor if is_ours else ceiling

    def _best_at_a_glance(self, state: GameState) -> list[Move]:
        if self._work_left < 0:
            raise WorkSpentError
        view = player_view(state, state.to_move)
        moves = self._glance.candidates(view)
        self._work_left -= (
            _WORK_FOR_A_PLAY + len(moves) + len(view.hand) * len(view.loose) ** 2 / 16
        )
        return [move for _, move in self._glance.rate(view, moves)[:_WIDTH]]

    def _standing(self, state: GameState) -> Prospect:
        """The lead by the cards' worth, and more and more by the score as the deal goes on."""
        glance, side = self._glance, self._view.side
        worths, sides = glance.worths, glance.sides
        scored = lead([scorecard.total for scorecard in score(state)], side)
        if state.deal_over:
            won = 0 if state.winner is None else 1 if state.winner == side else -1
            ahead = worths.direction * scored
            return Prospect(ahead + won * _WIN * worths.unit, ahead)
        held = [
            worths.worth[mask_of(pile)] + worths.sweep * sweeps
            for pile, sweeps in zip(state.piles, state.sweeps, strict=True)
        ]
        unplayed = len(state.stock) + sum(map(len, state.hands))
        late = max(0.0, 1 - unplayed / state.rules.plays_in_a_deal) * _LATE
        hands, to_come = list(map(mask_of, state.hands)), [0.0] * len(held)
        in_turn = [(state.to_move + wait) % len(hands) for wait in range(len(hands))]
        for seat, hand in enumerate(hands):
            to_come[sides[seat]] += glance.keeping[hand]
        for build in state.builds:
            takers = glance.takers[build.value]
            first = next((seat for seat in in_turn if hands[seat] & takers), build.owner)
            to_come[sides[first]] += worths.worth[mask_of(build.cards)]
        ahead = worths.direction * (
            late * scored + (1 - late) * lead(held, side) + lead(to_come, side)
        )
        return Prospect(ahead, ahead)


_LATE = 0.5
