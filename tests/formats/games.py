"""Games and files that the tests of several formats share."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

import cassino
from cassino import testing

VERSION_1 = Path(__file__).parent / "version_1"
VERSION_2 = VERSION_1.with_name("version_2")


def any_states(rules=None):
    return testing.states(rules) | testing.states(rules, deal_over=True)


def kept_text(name):
    return (VERSION_1 / name).read_text(encoding="utf-8")


def kept_data(name):
    return json.loads(kept_text(name))


def through_json(value):
    return cassino.from_dict(json.loads(json.dumps(cassino.to_dict(value))), type(value))


def play_on(state, plays, seed=0):
    """At random, and through new deals, but building whenever possible."""
    rng = random.Random(seed)
    for _ in range(plays):
        if state.game_over:
            break
        if state.deal_over:
            state = cassino.next_deal(state)
        builds = cassino.legal_moves(state, kind=cassino.Build)
        state = cassino.apply(state, rng.choice(builds or cassino.legal_moves(state)))
    return state


@st.composite
def composed_states(draw):
    """Composed from the middle of a game, with any dealer, and played on."""
    was = draw(testing.states())
    state = cassino.position(
        was.hands,
        [*was.loose, *was.builds],
        was.rules,
        to_move=was.to_move,
        dealer=draw(st.integers(0, was.rules.players - 1)),
        stock=was.stock,
        piles=draw(st.sampled_from([None, was.ordered_piles or was.piles])),
        sweeps=was.sweeps,
        last_capturer=was.last_capturer,
        scores=was.scores,
        seed=draw(st.integers()),
        rest_unseen=draw(st.booleans()),
    )
    return play_on(state, draw(st.sampled_from([0, 1, 3, 9, 60])))


def assert_same_game(restored, original):
    assert restored == original
    assert (restored.log, restored.deals) == (original.log, original.deals)
    assert play_on(restored, 49) == play_on(original, 49)
