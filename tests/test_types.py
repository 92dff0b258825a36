"""What type checkers make of a user's code."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parent / "types" / "user_code.py"
CHECKERS = {"mypy": ["--strict"], "pyright": ["--pythonpath", sys.executable]}


@pytest.mark.slow
@pytest.mark.parametrize("checker", CHECKERS)
def test_the_marked_lines_are_errors_and_no_others(checker, tmp_path):
    pytest.importorskip(checker)
    source = PROGRAM.read_text()
    (tmp_path / "program.py").write_text(source)
    command = [sys.executable, "-m", checker, *CHECKERS[checker], "program.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    faulted = {int(line) for line in re.findall(r"program\.py:(\d+)[:\d -]* error", output)}
    marked = {n for n, line in enumerate(source.splitlines(), 1) if line.endswith("# error")}
    assert faulted == marked, output
