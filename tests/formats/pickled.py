"""Values that every release has. Run with a release, it made that release's file in `pickles`:

python -m tests.formats.pickled
"""

import json
import pickle
from pathlib import Path

import cassino
from cassino import bots

FOLDER = Path(__file__).with_name("pickles")


def values():
    start = cassino.position(["9H 5H", "9S 2C"], "4C", seed=1)
    states = [start]
    for text in ("5H + 4C = 9", "2C", "9H x 4C 5H", "9S"):
        states.append(cassino.apply(states[-1], cassino.parse_move(text)))
    deal = states[-1].deals[0]
    return {
        "state": states[1],
        "view": cassino.player_view(states[1], 0),
        "deal": deal,
        "loaded deal": cassino.from_dict(cassino.to_dict(deal)),
        "play": deal.log[0],
        "move": deal.log[0].move,
        "build": states[1].builds[0],
        "scorecard": deal.scorecards[0],
        "card": cassino.DECK[5],
        "cards": start.loose,
        "rules": cassino.ROYAL,
        "scoring": cassino.SPADE.scoring,
        "selection": cassino.select(start, "9H", "4C"),
        "bot": bots.Master(),
    }


if __name__ == "__main__":
    data = {name: pickle.dumps(value).hex() for name, value in values().items()}
    (FOLDER / f"{cassino.__version__}.json").write_text(json.dumps(data, indent=0) + "\n")
