"""Playing on to the end of the round, in many possible deals at once.

Playouts stop there, since what happens with cards that are not yet dealt is mostly noise.
"""

from math import sqrt, tanh
from typing import NamedTuple, TypeAlias

from cassino import Move, PlayerView, score

from .._arena.results import lead
from .._quick.cards import HAND_SIZE, PACK, SPADES, Mask, Memo
from .._quick.model import EMPTY, Option, QuickModel, Table, cards_on
from .glance import Glance, chance_of_none

# A hand for each seat, and how often that deal was drawn.
Deals: TypeAlias = list[tuple[tuple[Mask, ...], int]]

# With fewer deals than this, choosing the best play in hindsight would be peeking.
_FEWEST_TO_CHOOSE = 6
# How far a lead in cards, or spades, may yet swing, for the root of the number to come.
_CARDS_SWING, _SPADES_SWING = 1.7, 1.3
_FIRST_PICK = 0.8  # the share of the best capture that goes to whoever leads the next round


class _Line(NamedTuple):
    """What all can see, some plays ahead."""

    table: Table
    seat: int
    played: Mask
    piles: tuple[Mask, ...]
    sweeps: int  # the searching side's lead in sweeps, times the number of other sides
    last_capturer: int | None


def can_play_out(view: PlayerView) -> bool:
    """Longer hands, which only a composed position has, would take too long."""
    return max(view.hand_sizes) <= HAND_SIZE


class Playouts:
    """The other seats play by glance. Ours plays what does best in the deals that look alike."""

    def __init__(self, view: PlayerView, model: QuickModel, glance: Glance) -> None:
        self._model, self._pack, self._glance = model, model.pack, glance
        self._scoring, self._side = view.rules.scoring, view.side
        self._rivals = view.rules.side_count - 1
        self._is_last_round = not view.stock_size
        self._in_play = model.unseen | model.hand | cards_on(model.table)
        self._start = _Line(model.table, view.seat, 0, model.piles, 0, view.last_capturer)
        self._first_picks = Memo(self._first_pick)
        sweeps = [card.sweeps for card in score(view)]
        self._banked = lead(sweeps, view.side)

    def value(self, move: Move, deals: Deals) -> float:
        """The side's mean lead in points at the end of the deal, after this move."""
        option = self._model.option_for(self._start.table, move, self._start.seat)
        return self._total(self._after(self._start, option), deals) / sum(n for _, n in deals)

    def _total(self, line: _Line, deals: Deals) -> float:
        table, seat, unplayed = line.table, line.seat, ~line.played
        hand = deals[0][0][seat] & unplayed
        if not hand:
            return self._outlook(line) * sum([times for _, times in deals])

        choose = self._glance.choose
        if seat == self._start.seat:
            if hand & hand - 1 and sum([times for _, times in deals]) >= _FEWEST_TO_CHOOSE:
                options = self._model.options(table, hand, seat)
                return max(self._total(self._after(line, option), deals) for option in options)
        elif len(deals) > 1:
            by_play: dict[Option, Deals] = {}
            for deal in deals:
                by_play.setdefault(choose(table, deal[0][seat] & unplayed, seat), []).append(deal)
            return sum(self._total(self._after(line, play), by_play[play]) for play in by_play)
        return self._total(self._after(line, choose(table, hand, seat)), deals)

    def _after(self, line: _Line, option: Option) -> _Line:
        card, taken, table = option
        _, seat, played, piles, sweeps, last_capturer = line
        sides = self._pack.sides
        if taken:
            side, last_capturer = sides[seat], seat
            piles = (*piles[:side], piles[side] | card | taken, *piles[side + 1 :])
            if table == EMPTY:
                sweeps += self._rivals if side == self._side else -1
        return _Line(table, (seat + 1) % len(sides), played | card, piles, sweeps, last_capturer)

    def _outlook(self, line: _Line) -> float:
        """The lead to expect when the hands are empty."""
        pack, scoring, piles = self._pack, self._scoring, list(line.piles)
        outlook = self._banked + self._model.sweep_worth * line.sweeps / self._rivals
        if not self._is_last_round:
            to_come = self._in_play & ~sum(piles)
            outlook += self._for_us(line.seat) * self._first_picks[line.table]
        else:
            to_come = 0
            if line.last_capturer is not None:
                piles[pack.sides[line.last_capturer]] |= cards_on(line.table)
                outlook += self._for_us(line.last_capturer) * scoring.last_capture

        ours = piles.pop(self._side)
        outlook += pack.points(ours) - pack.points(sum(piles)) / self._rivals
        for counted, points, swing in (
            (PACK, scoring.most_cards, _CARDS_SWING),
            (SPADES, scoring.most_spades, _SPADES_SWING),
        ):
            ahead = (ours & counted).bit_count() - max([(p & counted).bit_count() for p in piles])
            doubt = swing * sqrt((to_come & counted).bit_count())
            hold = tanh(ahead / doubt) if doubt else (ahead > 0) - (ahead < 0)
            outlook += points * (hold if hold > 0 else hold / self._rivals)
        return outlook

    def _for_us(self, seat: int) -> float:
        """What a point for this seat does to our lead."""
        return 1 if self._pack.sides[seat] == self._side else -1 / self._rivals

    def _first_pick(self, table: Table) -> float:
        """What a fresh hand can expect to take from this table."""
        model, everything = self._model, cards_on(table)
        unseen = model.unseen & ~everything
        captures = []
        for kind in self._pack.kinds:
            if (copies := kind.cards & unseen) and (taken := model.catch(table, kind)):
                gain = model.worth[taken] + model.worth[copies] / copies.bit_count()
                captures.append((gain + model.sweep_worth * (taken == everything), copies))
        expected, better, undecided = 0.0, 0, 1.0
        for gain, copies in sorted(captures, reverse=True):
            better += copies.bit_count()
            lacks = chance_of_none(better, unseen.bit_count(), HAND_SIZE)
            expected += (undecided - lacks) * gain
            undecided = lacks
        return _FIRST_PICK * expected
