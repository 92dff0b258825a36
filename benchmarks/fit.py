"""Fit Master's weights to deals between Experts, and print the module of weights with them.

    python benchmarks/fit.py > _weights.py && mv _weights.py src/cassino/bots/

It takes about ten minutes of one core, and needs NumPy and SciPy. No move of Expert's in a
game's first deal depends on these weights, so a second run gives the same numbers.

- `LIKELY_PLAY` makes the plays that Expert chose as likely as can be, for each size of hand.
- `VALUE_WEIGHTS` comes closest, at the end of each round, to what the deal really gave.
"""

import argparse
import inspect
import random
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares, minimize

import cassino
from cassino.bots import Expert, _weights
from cassino.bots._card_worth import direction
from cassino.bots._evaluation import StaticEvaluator
from cassino.bots._quick_model import QuickModel, QuickState
from cassino.bots._value_function import ValueFunction
from cassino.bots._weights import STANDARD_WEIGHTS, PlayWeights, ValueWeights

# Rules, deals for the likely play, and deals for the value function. Seeds count from 0.
GAMES = [(cassino.CLASSIC, 1500, 4000), (cassino.LAISTO, 400, 1000)]
SHRINKAGE = 0.02  # keeps the weight of a rare feature finite
STANDARD_AS_ODDS = 4.0  # brings Standard's weights to the scale of the fitted ones
MAJORITY_FIELDS = [name for name in ValueWeights._fields if not name.startswith("points")]
POINTS_FIELDS = [name for name in ValueWeights._fields if name.startswith("points")]
# A merit is linear in the weights, so with these in their place it is the vector of features.
FEATURES = PlayWeights(*np.eye(len(PlayWeights._fields)))


class RoundEnd(NamedTuple):
    model: QuickModel
    state: QuickState
    scorecards: tuple[cassino.Scorecard, ...]  # of the deal, in the end


def rivals_of(model, move):
    """The features of each obvious play, less those of the move that was made."""
    made = model.play_of(move)
    plays = model.rules.plays(model.table, model.hand, model.seat)
    if made not in plays or len(plays) == 1:
        return None
    merits = StaticEvaluator(model, [FEATURES]).merits(model.table, plays, model.hand, model.seat)
    return (np.array(merits) - merits[plays.index(made)]) / model.scorer.unit


def watch(rules, play_deals, value_deals):
    choices, round_ends = defaultdict(list), []
    for seed in range(value_deals):
        state, rng, ends = cassino.new_game(rules, seed=seed), random.Random(seed), []
        while not state.deal_over:
            view = cassino.player_view(state, state.to_move)
            move = Expert()(view, rng)
            if view.stock_size and seed < play_deals:
                rivals = rivals_of(QuickModel(view, counts_cards=True), move)
                if rivals is not None:
                    choices[len(view.hand)].append(rivals)
            if view.stock_size and sum(view.hand_sizes) == 1:
                model = QuickModel(view, counts_cards=True)
                ends.append((model, model.after(model.now, model.play_of(move))))
            state = cassino.apply(state, move)
        round_ends += [RoundEnd(*end, cassino.score(state)) for end in ends]
    return choices, round_ends


def fit_play(choices, plain):
    """A feature that never set two plays apart here may do so under other rules."""
    untried = STANDARD_AS_ODDS * np.array(plain)
    if not choices:
        return PlayWeights(*untried)
    features = np.concatenate(choices)
    choice_of = np.repeat(np.arange(len(choices)), list(map(len, choices)))

    def surprise(weights):
        odds = np.exp(np.minimum(features @ weights, 200))
        totals = np.bincount(choice_of, odds)
        slope = features.T @ (odds / totals[choice_of]) + 2 * SHRINKAGE * weights
        return np.log(totals).sum() + SHRINKAGE * weights @ weights, slope

    found = minimize(surprise, np.zeros(len(plain)), jac=True).x
    return PlayWeights(*np.where(features.any(axis=0), found, untried))


def majority_errors(end, weights):
    cards, spades = ValueFunction(end.model, weights).majority_chances(end.state)
    first, second = end.scorecards
    return (
        cards[0] - cards[1] - np.sign(first.cards - second.cards),
        spades[0] - spades[1] - np.sign(first.spades - second.spades),
    )


def lead_errors(end, weights):
    view = end.model.view
    lead = end.scorecards[view.side].total - end.scorecards[1 - view.side].total
    return [
        ValueFunction(end.model, weights).between_rounds(end.state).lead
        - direction(view.rules) * lead
    ]


def fit_value_function(round_ends):
    def refit(weights, names, errors):
        def with_values(values):
            return weights._replace(**dict(zip(names, map(float, values), strict=True)))

        def all_errors(values):
            tried = with_values(values)
            return [error for end in round_ends for error in errors(end, tried)]

        start = [getattr(weights, name) for name in names]
        return with_values(least_squares(all_errors, start, method="lm", ftol=1e-5).x)

    return refit(
        refit(ValueWeights(), MAJORITY_FIELDS, majority_errors), POINTS_FIELDS, lead_errors
    )


def print_module(likely_plays, value_weights):
    print(inspect.getsource(_weights).partition("_LIKELY_PLAY = {")[0], end="")
    print("_LIKELY_PLAY = {")
    for sign, by_hand in likely_plays.items():
        print(f"    {sign}: {{")
        for name, *values in zip(PlayWeights._fields, *by_hand, strict=True):
            print(f'        "{name}": {tuple(round(float(value), 2) + 0 for value in values)},')
        print("    },")
    print("}\nLIKELY_PLAY = {")
    print("    sign: [PlayWeights(*column) for column in zip(*rows.values(), strict=True)]")
    print("    for sign, rows in _LIKELY_PLAY.items()\n}")
    print("VALUE_WEIGHTS = {")
    for sign, weights in value_weights.items():
        print(f"    {sign}: ValueWeights(")
        for name, value in weights._asdict().items():
            print(f"        {name}={round(value, 3)},")
        print("    ),")
    print("}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    scale = parser.parse_args().scale
    likely_plays, value_weights = {}, {}
    for rules, *deals in GAMES:
        choices, round_ends = watch(rules, *(max(3, round(count * scale)) for count in deals))
        hands, sign = range(1, rules.hand_size + 1), direction(rules)
        likely_plays[sign] = [fit_play(choices[held], STANDARD_WEIGHTS[sign]) for held in hands]
        value_weights[sign] = fit_value_function(round_ends)
    print_module(likely_plays, value_weights)


if __name__ == "__main__":
    main()
