"""Watch OpenSpiel's information set search play a deal against one of the library's bots.

python examples/openspiel_ismcts.py --preset royal --simulations 100
"""

import argparse
import random

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import cassino
from cassino.adapters.openspiel import SpielBot, register
from cassino.bots import Standard


def main() -> None:
    parser = argparse.ArgumentParser(description="ISMCTS, in seat 0, against Standard.")
    parser.add_argument("--preset", choices=cassino.PRESETS, default="classic")
    parser.add_argument("--simulations", type=int, default=50, help="for each step of a move")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.simulations < 2:
        parser.error("--simulations must be at least 2")  # the first only opens the root

    register()
    game = pyspiel.load_game("cassino", {"preset": options.preset})
    rng = random.Random(options.seed)
    numpy_rng = np.random.RandomState(rng.getrandbits(32))
    searcher = ismcts.ISMCTSBot(
        game,
        mcts.RandomRolloutEvaluator(random_state=numpy_rng),
        uct_c=8,  # returns are in points, not from -1 to 1
        max_simulations=options.simulations,
        random_state=numpy_rng,
    )
    # Without this, it would draw its guesses at the hidden cards from an unseeded source.
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    ours = SpielBot(Standard(), seed=options.seed)

    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    while not state.is_terminal():
        seat = state.current_player()
        while state.current_player() == seat:
            state.apply_action((ours if seat else searcher).step(state))
        print(state.game_state.log[-1])
    print(f"Points {state.game_state.scores}, returns {state.returns()}")


if __name__ == "__main__":
    main()
