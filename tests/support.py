"""Small things that many tests need."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import settings

import cassino

CASES = Path(__file__).parent / "cases"


def load_cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def cases_of(kind):
    return [
        case
        for part in ("", "house_", "southern_", "table_", "further_")
        for case in load_cases(part + kind)
    ]


def rules_of(case):
    fields = dict(case["rules"])
    return _with_fields(getattr(cassino, fields.pop("preset")), fields)


def _with_fields(settings, fields):
    changes = dict(fields)
    for name, value in fields.items():
        usual = getattr(settings, name)
        if isinstance(value, str):
            changes[name] = type(usual)[value]
        elif name == "bonuses":
            changes[name] = [cassino.Bonus(**bonus) for bonus in value]
        elif isinstance(value, dict):
            changes[name] = _with_fields(usual, value)
    return settings.replace(**changes)


def position_of(case):
    more = {name: case[name] for name in ("to_move", "piles", "stock") if name in case}
    return cassino.position(case["hands"], case["table"], rules_of(case), last_capturer=0, **more)


def play(state, *moves):
    for text in moves:
        state = cassino.apply(state, cassino.parse_move(text))
    return state


def texts(moves):
    return sorted(map(str, moves))


def refusal(state, text):
    with pytest.raises(cassino.IllegalMoveError) as caught:
        play(state, text)
    return caught.value


def random_deal(state, seed=0):
    """Each state of a deal played at random from this one, first and last included."""
    rng = random.Random(seed)
    yield state
    while not state.deal_over:
        state = cassino.apply(state, rng.choice(cassino.legal_moves(state)))
        yield state


def finish_deal(state, seed=0):
    return list(random_deal(state, seed))[-1]


def all_but(*hands):
    """The rest of the pack."""
    return cassino.CardSet(cassino.DECK) - " ".join(hands)


def share_of_examples(share):
    """Settings for a slow or a quick property, which still follow the profile in force."""
    return settings(max_examples=round(settings().max_examples * share))
