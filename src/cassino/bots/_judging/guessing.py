"""Guessing the other hands, from what their holders did and did not play.

Whoever trailed while a seven was there for the taking probably holds no seven.
"""

import random
from collections import Counter
from math import exp

from cassino import PlayerView, sample_state

from .._quick.cards import BIT, HAND_SIZE, Mask, Memo, mask_of
from .._quick.model import Option, QuickModel, Table, cards_on
from .glance import Glance
from .playouts import Deals

_DRAWN_FOR_EACH_KEPT = 2
_SLACK = 0.3  # a play that looks this many points worse is e times less likely
_WHIM = 0.03  # the chance of any play at all, since not everyone thinks as we do
_TURNS_READ_WITH_DRAWS = 2


def likely_deals(
    view: PlayerView, model: QuickModel, glance: Glance, count: int, rng: random.Random
) -> Deals:
    """Draw so many deals, in proportion to how well they explain the last plays."""
    plays = _recent_plays(view, model)
    draws = view.rules.draw and view.stock_size > 0

    def chance_of(key: tuple[int, Mask]) -> float:
        (seat, table, made), hand = plays[key[0]], key[1]
        merit, slack = glance.judge(made, hand, seat), _SLACK * model.pack.unit
        rivals = (glance.judge(o, hand, seat) - merit for o in model.options(table, hand, seat))
        odds = sum(exp(min(gain / slack, 20)) for gain in rivals)
        return _WHIM + 1 / max(odds, 1)

    chances = Memo(chance_of)

    def plausibility(deal: tuple[Mask, ...]) -> float:
        hands, weight = list(deal), 1.0
        for place, (seat, _, made) in enumerate(plays):
            if draws:
                hands[seat] ^= rng.choice(model.singles[hands[seat]])
            hands[seat] |= made[0]
            weight *= chances[place, hands[seat]]
        return weight

    drawn = count * (_DRAWN_FOR_EACH_KEPT if plays else 1)
    deals = [tuple(map(mask_of, sample_state(view, rng).hands)) for _ in range(drawn)]
    return _resample(deals, list(map(plausibility, deals)), count)


def _recent_plays(view: PlayerView, model: QuickModel) -> list[tuple[int, Table, Option]]:
    """The other seats' plays from the hands that they hold now, latest first, with their tables."""
    log, players = view.log, view.rules.players
    if view.rules.draw and view.stock_size:
        recent = _TURNS_READ_WITH_DRAWS * players
    else:
        recent = HAND_SIZE * players - sum(view.hand_sizes)
    # The deal began with whatever has been on the table and was not played there.
    opening = cards_on(model.table)
    for play in reversed(log):
        opening = (opening | mask_of(play.move.targets)) & ~BIT[play.move.card]
    table: Table = (opening, ())
    plays = []
    for place, play in enumerate(log):
        made = model.option_for(table, play.move, play.seat)
        if play.seat != view.seat and place >= len(log) - recent:
            plays.append((play.seat, table, made))
        table = made[2]
    return plays[::-1]


def _resample(deals: list[tuple[Mask, ...]], weights: list[float], count: int) -> Deals:
    """Keep deals at even steps of weight, which adds less noise than drawing by lot."""
    kept: Counter[tuple[Mask, ...]] = Counter()
    scale, reached = count / sum(weights), 0.0
    for deal, weight in zip(deals, weights, strict=True):
        before, reached = reached, reached + weight * scale
        if times := round(reached) - round(before):
            kept[deal] += times
    return list(kept.items())
