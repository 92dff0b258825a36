"""The positions that the engine's benchmarks time can still be composed."""

import random

import pytest

from benchmarks import stealing, take_all
from cassino import MustCapture


@pytest.mark.slow
def test_the_crowded_tables():
    assert {state.rules.must_capture for state in take_all.composed()} == {MustCapture.ALL}
    assert next(take_all.reached()).rules.must_capture is MustCapture.ALL


@pytest.mark.parametrize("rules", stealing.RULES.values(), ids=stealing.RULES)
def test_the_tables_beside_deep_piles(rules):
    state = stealing.compose(rules, stealing.random_layout(rules, random.Random(0)))
    assert all(state.piles[1:])
