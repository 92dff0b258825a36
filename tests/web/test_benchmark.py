import subprocess
import sys

import pytest

from .harness import PATIENCE, ROOT


@pytest.mark.slow
def test_the_benchmark_runs():
    options = ["--tables", "3", "--seconds", "2", "--masters", "1", "--crowded", "1"]
    command = [sys.executable, "-m", "benchmarks.web", *options]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert (run.returncode, run.stderr) == (0, "")
    assert "3 tables: 6 moves" in run.stdout
