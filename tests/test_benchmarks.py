"""The general benchmarks still run."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import worst_cases
from cassino import DECK, MustCapture


@pytest.mark.slow
def test_the_crowded_tables():
    assert {state.rules.must_capture for state in worst_cases.composed()} == {MustCapture.ALL}
    assert next(worst_cases.reached()).rules.must_capture is MustCapture.ALL


@pytest.mark.parametrize(
    "rules", worst_cases.STEALING_RULES.values(), ids=worst_cases.STEALING_RULES
)
def test_the_tables_beside_deep_piles(rules):
    state = worst_cases.compose(rules, worst_cases.random_layout(rules, random.Random(0)))
    assert all(state.piles[1:])
    assert worst_cases.seconds_for_len(worst_cases.compose(rules, (DECK[:20], 2, 1))) >= 0


@pytest.mark.slow
def test_every_call_is_timed():
    pytest.importorskip("chess")
    command = [sys.executable, "-m", "benchmarks.calls", "--seconds=0"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[1], encoding="utf-8")
    rows = [line.split(" | ") for line in printed.splitlines()[4:]]
    assert len(rows) > 80
    excused = {f"needs {name}" for name in ("gymnasium", "pettingzoo", "pyspiel")}
    assert [row for row in rows if not row[3].strip(" |") and row[2] not in excused] == []
