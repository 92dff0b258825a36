"""The examples run as their docstrings say."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(script, *arguments):
    command = [sys.executable, str(ROOT / script), *arguments]
    return subprocess.check_output(command, text=True).splitlines()


def test_the_pettingzoo_example():
    pytest.importorskip("pettingzoo")
    *deals, summary = run("examples/pettingzoo_play.py", "--preset=partnership", "--episodes=2")
    found = [re.fullmatch(r"Deal \d: points \((\d+), (\d+)\), reward (.+)", one) for one in deals]
    leads = [int(match[1]) - int(match[2]) for match in found]
    assert [float(match[3]) for match in found] == leads
    assert summary == f"Mean reward of player_0: {sum(leads) / 2:+.1f}"


def test_the_openspiel_example():
    pytest.importorskip("pyspiel")
    *plays, summary = run("examples/openspiel_ismcts.py", "--preset=royal", "--simulations=2")
    assert [play[:7] for play in plays] == ["Seat 0:", "Seat 1:"] * 24
    assert summary.startswith("Points (")


@pytest.mark.slow
def test_the_training_example(tmp_path):
    pytest.importorskip("sb3_contrib")
    model = tmp_path / "model.zip"
    lines = run("examples/train.py", "--steps=1", "--deals=2", f"--save={model}")
    assert [line.partition(":")[0] for line in lines] == ["Untrained", "After 2,048 steps"]
    assert model.exists()
