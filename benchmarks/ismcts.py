"""Expert and Master against OpenSpiel's ISMCTS, in CLASSIC deals.

    python benchmarks/ismcts.py --decks 30

ISMCTS searches each step of a move afresh, for a number of simulations. That number is set first,
on other decks, so that its CPU time for a whole move is somewhat above Master's. Each deck is then
played from both seats. The interval is Student's, with a deck's two deals as one sample.
"""

import argparse
import math
import random
import time
from statistics import fmean, stdev

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from scipy import stats

import cassino
from cassino import CLASSIC, DECK, Capture, Suit
from cassino.adapters.openspiel import SpielBot, register
from cassino.bots import Expert, Master

MOVES_EACH = 24
TRIAL_DECKS = (-1, -2)
TRIAL_SIMULATIONS = 60
HEADROOM = 1.25

# A card's points, and a rough share of the majorities.
WORTH = {
    card: CLASSIC.scoring.points(card) + 0.2 + 0.15 * (card.suit is Suit.SPADES) for card in DECK
}


class RoundEvaluator(mcts.RandomRolloutEvaluator):
    """Plays out only the present round, capturing when it can, and counts the piles."""

    def __init__(self, random_state):
        super().__init__(random_state=random_state)
        self.rng = random.Random(int(random_state.randint(2**31)))

    def evaluate(self, state):
        now, spelling = state.game_state, state.spelling
        while spelling.move is None:
            spelling = spelling.then(self.rng.choice(spelling.legal_actions))
        stock, now = len(now.stock), cassino.apply(now, spelling.move)
        while len(now.stock) == stock and not now.deal_over:
            moves = cassino.legal_moves(now, kind=Capture) or cassino.legal_moves(now)
            now = cassino.apply(now, self.rng.choice(moves))
        if now.deal_over:
            first, second = now.scores
        else:
            piles = zip(now.piles, now.sweeps, strict=True)
            first, second = (sum(map(WORTH.get, pile)) + sweeps for pile, sweeps in piles)
        return [first - second, second - first]


# For each kind of playout, its evaluator and the constant of exploration that did best in trials.
PLAYOUTS = {"random": (mcts.RandomRolloutEvaluator, 8.0), "round": (RoundEvaluator, 2.0)}


def searcher(game, playouts, simulations, seed):
    evaluator, exploration = PLAYOUTS[playouts]
    rng, numpy_rng = random.Random(seed), np.random.RandomState(seed % 2**32)
    bot = ismcts.ISMCTSBot(
        game, evaluator(random_state=numpy_rng), exploration, simulations, random_state=numpy_rng
    )
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    return bot


def play_deck(game, deck, pair):
    """For each of two bots, its points a deal and its CPU seconds a move, from both seats."""
    cards = random.Random(f"deck {deck}").sample(range(len(DECK)), len(DECK))
    points, seconds = [0.0, 0.0], [0.0, 0.0]
    for leader in (0, 1):
        state = game.new_initial_state()
        for card in cards:
            state.apply_action(card)
        while not state.is_terminal():
            who, start = state.current_player() ^ leader, time.process_time()
            action = pair[who].step(state)
            seconds[who] += (time.process_time() - start) / (2 * MOVES_EACH)
            state.apply_action(action)
        for seat, score in enumerate(state.game_state.scores):
            points[seat ^ leader] += score / 2
    return points, seconds


def play_decks(game, decks, bot, playouts, simulations):
    """Points and seconds, each as an array with a row for each deck and our bot's column first."""
    results = [
        play_deck(
            game, deck, [SpielBot(bot, seed=deck), searcher(game, playouts, simulations, deck)]
        )
        for deck in decks
    ]
    return np.array(results).swapaxes(0, 1)


def simulations_for_masters_time(game, playouts):
    _, seconds = play_decks(game, TRIAL_DECKS, Master(), playouts, TRIAL_SIMULATIONS)
    master, search = seconds.mean(axis=0)
    return max(2, math.ceil(TRIAL_SIMULATIONS * HEADROOM * master / search))


def with_interval(samples):
    margin = stats.t.ppf(0.975, len(samples) - 1) * stdev(samples) / math.sqrt(len(samples))
    return f"{fmean(samples):+.2f} ± {margin:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--decks", type=int, default=30, help="each is played from both seats")
    parser.add_argument("--playouts", choices=PLAYOUTS, nargs="+", default=list(PLAYOUTS))
    parser.add_argument("--simulations", type=int, help="a step; by default, set by Master's time")
    options = parser.parse_args()
    if options.decks < 2:
        parser.error("an interval needs at least 2 decks")

    register()
    game = pyspiel.load_game("cassino")
    print("| Bot | Playouts | Simulations | Points a deal | Lead, 95% | CPU ms a move |")
    print("|---|---|---|---|---|---|")
    for playouts in options.playouts:
        simulations = options.simulations or simulations_for_masters_time(game, playouts)
        for bot in (Expert(), Master()):
            points, seconds = play_decks(game, range(options.decks), bot, playouts, simulations)
            cells = (
                type(bot).__name__,
                playouts,
                simulations,
                "{:.2f} to {:.2f}".format(*points.mean(axis=0)),
                with_interval(points[:, 0] - points[:, 1]),
                "{:.1f} to {:.1f}".format(*seconds.mean(axis=0) * 1000),
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
