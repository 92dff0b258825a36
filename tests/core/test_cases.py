"""Results computed by a separate brute-force implementation of the rules."""

import attrs
import pytest

import cassino
from cassino import Build, Capture, Trail, apply, legal_moves
from tests.support import load_cases, position_of, rules_of, texts


def cases_of(kind):
    return [
        case for part in ("", "house_", "southern_", "table_") for case in load_cases(part + kind)
    ]


@pytest.mark.parametrize("case", cases_of("moves"))
def test_moves(case):
    assert texts(legal_moves(position_of(case))) == sorted(case["moves"])


@pytest.mark.parametrize("case", load_cases("counts"))
def test_counts(case):
    state = position_of(case)
    kinds = {"trail": Trail, "capture": Capture, "build": Build}
    counts = {name: len(legal_moves(state, kind=kind)) for name, kind in kinds.items()}
    assert counts == case["counts"]


@pytest.mark.parametrize("case", cases_of("games"))
def test_games(case):
    state = None
    for deal in case["deals"]:
        if state is None:
            state = cassino.new_game(rules_of(case), deck=deal["deck"])
        else:
            state = cassino.next_deal(state, deck=deal["deck"])
        for text, legal in zip(deal["moves"], deal["legal"], strict=True):
            assert len(legal_moves(state)) == legal
            state = apply(state, cassino.parse_move(text))
        assert state.deal_over
        assert list(state.sweeps) == deal["sweeps"]
        expected = [{"bonuses": 0} | card for card in deal["scorecards"]]
        assert [attrs.asdict(card) for card in cassino.score(state)] == expected
        assert list(state.scores) == deal["scores"]
    assert state.game_over
    assert state.winner == case["winner"]


def perft(state, depth):
    moves = legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(apply(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", load_cases("perft"))
def test_perft(case):
    state = cassino.new_game(rules_of(case), deck=case["deck"])
    assert [perft(state, depth) for depth in range(1, 6)] == case["nodes"]
