"""Games as 1.0.0 played them, under random rules, boiled down to digests.

This file uses only what 1.0.0 offers. Run with that release, it gives tests/cases/released.jsonl:

    python -m tests.core.released 24
"""

import hashlib
import json
import random
import sys

import cassino
from cassino import Build, Capture, IllegalMoveError, Trail

SWITCHES = ["draw", "raise_own_build", "raise_with_loose", "builds_in_sums", "merge_equal_builds"]
POINTS = ["most_spades", "big_cassino", "ace", "sweep", "last_capture", "each_spade"]


def random_rules(rng):
    players, partnerships = rng.choice([(2, False), (2, False), (3, False), (4, False), (4, True)])
    scoring = cassino.Scoring(
        **{name: rng.randrange(3) for name in POINTS},
        sweeps_cancel=rng.random() < 0.5,
        last_round_sweeps=rng.random() < 0.5,
        sweeps_until=rng.choice([None, 4]),
    )
    return cassino.Rules(
        players=players,
        partnerships=partnerships,
        values=rng.choice([*cassino.CardValues][:3]),
        faces=rng.choice([*cassino.FaceCapture]),
        building=rng.random() < 0.9,
        target=rng.choice([3, 8]),
        scoring=scoring,
        **{name: rng.random() < 0.5 for name in SWITCHES},
    )


def verdict(state, move):
    try:
        return sorted(map(str, cassino.groups(state, move)))
    except IllegalMoveError as error:
        return error.reason.name


def probes(state, rng):
    """Moves that are mostly illegal, for all sorts of reasons."""
    items = [*([card] for card in state.loose), *(build.cards for build in state.builds)]
    hand = [*state.hands[state.to_move]]
    values = [value for card in hand for value in state.rules.capture_values(card)]
    for _ in range(4):
        card = rng.choice([*hand, *hand, rng.choice(cassino.DECK)])
        targets = {c for item in rng.sample(items, min(len(items), rng.randrange(4))) for c in item}
        targets ^= {rng.choice(cassino.DECK)} if rng.random() < 0.1 else set()
        total = sum(card.rank.value for card in (card, *targets))
        yield from (Trail(card), Capture(card, targets))
        yield from (Build(card, targets, value) for value in (total, *values))


def digest(facts):
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def game(number):
    rng = random.Random(number)
    state = cassino.new_game(random_rules(rng), seed=number)
    moves, reasons = [], []
    while not state.game_over:
        state = cassino.next_deal(state) if state.deal_over else state
        legal = sorted(cassino.legal_moves(state), key=str)
        moves.append([str(move) for move in legal])
        reasons.append([verdict(state, move) for move in probes(state, rng)])
        builds = [move for move in legal if isinstance(move, Build)]
        state = cassino.apply(state, rng.choice(builds if builds and rng.random() < 0.6 else legal))
        rng.random()  # on which the games that were pinned depend
    digests = {"moves": digest(moves), "reasons": digest(reasons)}
    return {"game": number, "scores": [*state.scores], "winner": state.winner, **digests}


if __name__ == "__main__":
    for number in range(int(sys.argv[1])):
        print(json.dumps(game(number)))
