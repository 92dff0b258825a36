"""The adapters' types, at run time and as mypy sees them with no settings for PettingZoo."""

import inspect
import subprocess
import sys
from typing import get_type_hints

import pytest

from tests.test_public_api import MODULES, public_things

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


@pytest.mark.parametrize("module", [name for name in MODULES if ".adapters." in name])
def test_every_annotation_can_be_evaluated(module):
    pytest.importorskip(MODULES[module])
    things = [thing for _, thing in public_things(module)]
    members = [one for kind in things if inspect.isclass(kind) for one in vars(kind).values()]
    hints = [get_type_hints(one) for one in (*things, *members) if inspect.isfunction(one)]
    assert any(hints)


@pytest.mark.slow
def test_the_environments_are_typed(tmp_path):
    pytest.importorskip("mypy")
    pytest.importorskip("pettingzoo")
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "program.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
