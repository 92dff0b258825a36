"""A small front end: you against the Standard bot."""

import random

import cassino
from cassino.bots import Standard


def ask(view: cassino.PlayerView) -> cassino.Move:
    print(f"\n{view}")
    while True:
        try:
            return cassino.parse_move(input("Your move: "), view)
        except cassino.CassinoError as error:
            print(error)


def play(state: cassino.GameState) -> None:
    bot, rng = Standard(), random.Random()
    print(state.rules.describe())
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        view = cassino.player_view(state, state.to_move)
        state = cassino.apply(state, ask(view) if view.seat == 0 else bot(view, rng))
        last = state.log[-1]
        print(f"{last}, stealing {last.stolen}" if last.stolen else last)
        if state.deal_over:
            print("Points this deal:", [card.total for card in cassino.score(state)])
    print(f"Side {state.winner} wins, with scores {state.scores}.")


if __name__ == "__main__":
    try:
        play(cassino.new_game())
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
