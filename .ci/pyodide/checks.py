"""What must work under Pyodide, where a length has 32 bits."""

import random
import sys

import cassino
from cassino.bots import Expert, Master, random_move

assert sys.maxsize == 2**31 - 1
rng = random.Random(1)

state = cassino.new_game(seed=7)
assert state.loose == cassino.CardSet("3S 6H 8C 9H"), "a seed deals the same cards everywhere"
while not state.game_over:
    if state.deal_over:
        state = cassino.next_deal(state)
    state = cassino.apply(state, Expert()(cassino.player_view(state, state.to_move), rng))
assert max(state.scores) >= 21
assert cassino.read_record(cassino.write_record(state)) == state
assert cassino.from_dict(cassino.to_dict(state)) == state
print(f"Python {sys.version.split()[0]}: a game of Experts ended {state.scores}")

crowded = cassino.position(["TD", "KH"], cassino.CardSet(cassino.DECK) - "TD KH")
moves = cassino.legal_moves(crowded)
assert moves.size == 15_109_038_400
assert moves
assert moves[-1] == next(reversed(moves)) == moves[moves.size - 1]
assert moves.index(moves[-1]) == moves.size - 1
assert len(moves[:5]) == 5
assert list(moves[-2:]) == [moves[-2], moves[-1]]
assert moves.choice(rng) in moves
for bot in (random_move, Expert(), Master()):
    assert bot(cassino.player_view(crowded, 0), rng) in moves
print(f"A crowded table has {moves.size:,} moves, and the last is {moves[-1]}")
