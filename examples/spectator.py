"""Two bots play a deal for an audience: python examples/spectator.py

The audience gets only the public view, so the players could watch too and learn nothing.
"""

import json
import random
from collections.abc import Iterator

import cassino
from cassino.bots import Standard


def broadcast(state: cassino.GameState) -> Iterator[str]:
    """The server's side: a message for the deal, and one for each play."""
    bot, rng = Standard(), random.Random()
    while True:
        yield json.dumps(cassino.to_dict(cassino.public_view(state)))
        if state.deal_over:
            return
        state = cassino.apply(state, bot(cassino.player_view(state, state.to_move), rng))


def show(message: str) -> None:
    """The spectator's side."""
    view = cassino.from_dict(json.loads(message), cassino.PublicView)
    print(view.last_play or "A new deal", view, sep="\n", end="\n\n")


if __name__ == "__main__":
    for message in broadcast(cassino.new_game()):
        show(message)
