"""What mypy makes of a user's code, with no settings for PettingZoo, which ships no types."""

import subprocess
import sys

import pytest

PROGRAM = """
from typing_extensions import assert_type

from cassino import GameState
from cassino.adapters.gymnasium import SeatEnv
from cassino.adapters.pettingzoo import Observation, env

table = env()
for agent in table.agent_iter():
    assert_type(agent, str)
assert_type(table.last()[0], Observation)
assert_type(table.last(observe=False)[0], Observation | None)
assert_type(table.rewards, dict[str, float])
assert_type(table.game_state, GameState)
assert_type(SeatEnv().step(0)[1], float)
table.step("trail")  # type: ignore[arg-type]
"""


@pytest.mark.slow
def test_the_environments_are_typed(tmp_path):
    pytest.importorskip("mypy")
    pytest.importorskip("pettingzoo")
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "program.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
