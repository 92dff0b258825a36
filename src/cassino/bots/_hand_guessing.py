"""Master's guesses of the other hands, from what their holders did and did not play.

Whoever trailed while a seven was there for the taking probably holds no seven.
"""

import random
from collections import Counter
from collections.abc import Iterator
from math import exp, perm
from typing import NamedTuple, TypeAlias

from cassino._common import Memo

from ._bitboards import Mask, QuickPlay, Table, singles, table_before
from ._evaluation import StaticEvaluator
from ._quick_model import QuickModel

Hands: TypeAlias = tuple[Mask, ...]
"""A hand for each seat."""

_DRAWN_FOR_EACH_KEPT = 2
_EPSILON = 0.03  # the chance of any play at all, since not everyone thinks as we do
_TURNS_READ_WITH_DRAWS = 2


class _PastPlay(NamedTuple):
    """Another seat's play, with the table on which it was made."""

    seat: int
    table: Table
    made: QuickPlay


def likely_hands(
    model: QuickModel, likely_play: StaticEvaluator, count: int, rng: random.Random
) -> list[Hands]:
    """Draw `count` guesses, each as often as it explains the last plays (importance sampling).

    :param likely_play: The model of the other seats: its merits are the log odds of their plays.
    """
    view, unit = model.view, model.scorer.unit
    plays = _recent_plays(model)
    draws = view.rules.draw and view.stock_size > 0

    def chance_of(key: tuple[int, Mask]) -> float:
        (seat, table, made), hand = plays[key[0]], key[1]
        rivals = model.rules.plays(table, hand, seat)
        merit, *merits = likely_play.merits(table, [made, *rivals], hand, seat)
        odds = sum([exp(min((rival - merit) / unit, 20)) for rival in merits])
        return _EPSILON + 1 / max(odds, 1)

    chances, dealer = Memo(chance_of), _Dealer(model, rng)
    guesses, weights = [], []
    for _ in range(count * (_DRAWN_FOR_EACH_KEPT if plays else 1)):
        hands, weight = dealer.deal()
        guesses.append(tuple(hands))
        for place, (seat, _, made) in enumerate(plays):
            if draws:
                hands[seat] ^= rng.choice(model.rules.singles[hands[seat]])
            hands[seat] |= made[0]
            weight *= chances[place, hands[seat]]
        weights.append(weight)
        if model.is_out_of_work():
            break
    return _resample(guesses, weights, count)


class _Dealer:
    """Deals the other hands as `sample_state` would, but with less variance.

    It goes through whole shuffles, so that each card comes up equally often. Of cards that differ
    only in suit it always gives out the same ones first, so that guesses repeat and hit the caches.
    """

    def __init__(self, model: QuickModel, rng: random.Random) -> None:
        self._model, self._rng = model, rng
        view, cards = model.view, singles(model.unseen)
        self._others = [(s, size) for s, size in enumerate(view.hand_sizes) if s != view.seat]
        self._proved = [
            (seat, singles(takers), takers, count)
            for seat, _ in self._others
            for takers, count in Counter(cards.mask for cards in view.proved[seat]).items()
        ]
        # A set that is part of another is dealt first: Big Cassino for a 16, then a ten for a 10.
        sets = [takers for _, _, takers, _ in self._proved]
        self._proved.sort(
            key=lambda need: all(need[2] & ~other or need[2] == other for other in sets)
        )
        self._shuffles = self._endless(cards)
        classes: dict[object, list[Mask]] = {}
        self._stand_ins = {}
        for card in rng.sample(cards, len(cards)):
            key = model.pack.alike[card], model.scorer.points[card]
            self._stand_ins[card] = classes.setdefault(key, [])
            classes[key].append(card)

    def _endless(self, cards: list[Mask]) -> Iterator[Mask]:
        while cards:
            yield from sorted(cards, key=lambda _: self._rng.random())

    def deal(self) -> tuple[list[Mask], float]:
        """A hand for each seat, and a weight that makes up for dealing the proved cards first."""
        hands, used, weight = [0] * len(self._model.rules.sides), 0, 1.0
        for seat, cards, _, count in self._proved:
            for _ in range(count):
                card = self._rng.choice([card for card in cards if not card & used])
                hands[seat], used = hands[seat] | card, used | card
        for seat, size in self._others:
            while hands[seat].bit_count() < size:
                if not (card := next(self._shuffles)) & used:
                    hands[seat], used = hands[seat] | card, used | card
        for seat, _, takers, count in self._proved:
            weight /= perm((hands[seat] & takers).bit_count(), count)

        given = 0
        for seat, _ in self._others:
            before = given
            for card in self._model.rules.singles[hands[seat]]:
                for stand_in in self._stand_ins[card]:
                    if not stand_in & given:
                        given |= stand_in
                        break
            hands[seat] = given ^ before
        hands[self._model.seat] = self._model.hand
        return hands, weight


def _recent_plays(model: QuickModel) -> list[_PastPlay]:
    """The other seats' plays from the hands that they hold now, latest first."""
    view, rules = model.view, model.view.rules
    if rules.draw and view.stock_size:
        recent = _TURNS_READ_WITH_DRAWS * rules.players
    else:
        dealt = rules.hand_size * rules.players
        if not (view.stock_size or rules.draw):
            dealt = rules.plays_in_a_deal % dealt or dealt  # the last round may be short
        recent = max(0, dealt - sum(view.hand_sizes))
    plays, table = [], model.table
    for play in view.log[::-1][:recent]:
        table = table_before(play, table)
        if play.seat != view.seat and view.hand_sizes[play.seat]:
            made = model.rules.play_of(table, play.move, play.seat)
            plays.append(_PastPlay(play.seat, table, made))
    return plays


def _resample(guesses: list[Hands], weights: list[float], count: int) -> list[Hands]:
    """Systematic resampling: keep guesses at even steps of their weights."""
    kept: list[Hands] = []
    scale, reached = count / sum(weights), 0.0
    for hands, weight in zip(guesses, weights, strict=True):
        reached += weight * scale
        kept += [hands] * (round(reached) - len(kept))
    return kept
