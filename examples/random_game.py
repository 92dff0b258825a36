"""A whole game of random moves."""

import random

import cassino

state = cassino.new_game(seed=7)
while not state.game_over:
    if state.deal_over:
        state = cassino.next_deal(state)
    state = cassino.apply(state, random.choice(cassino.legal_moves(state)))
print(state.scores, state.winner)
