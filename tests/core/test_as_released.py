"""What 1.0.0 could play has the same moves, reasons and scores now."""

import pytest

from tests.support import load_cases

from .released import game


@pytest.mark.parametrize("case", load_cases("released"), ids=lambda case: case["game"])
def test_a_game_under_random_rules(case):
    assert game(case["game"]) == {name: case[name] for name in case if name != "saved"}
