"""What importing the package brings in, and what `cassino.testing` shows."""

import subprocess
import sys

import pytest
from hypothesis import Phase, given, settings

import cassino
from cassino import new_game, testing


def test_a_failing_example_shows_the_position():
    @settings(phases=[Phase.generate])
    @given(testing.states(cassino.DRAW))
    def fails(state):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError) as caught:
        fails()
    report = "\n".join(caught.value.__notes__)
    assert f"Table: {new_game(seed=0).loose}" in report
    assert "Rules(draw=True)" in report
    assert "_play" not in report


def test_importing_the_core_leaves_the_rest_alone():
    script = "import sys, cassino; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "cassino._engine" in loaded
    assert not loaded & {"cassino.bots", "cassino.adapters", "cassino.testing", "cassino.cli"}
    assert not [name for name in loaded if name.startswith("cassino._formats")]


def test_names_that_load_on_demand_are_like_the_others():
    assert {*cassino.__all__} <= {*dir(cassino)}
    assert all(hasattr(cassino, name) for name in cassino.__all__)
    with pytest.raises(AttributeError, match="module 'cassino' has no attribute 'read_game'"):
        cassino.read_game  # noqa: B018
