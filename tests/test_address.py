"""The check before publishing lets through only an address under which the links resolve."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).parent.parent / ".ci" / "address.py"


@pytest.mark.skipif(not CHECK.exists(), reason="the sdist has no .ci")
@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("https://example.org/cassino", ""),
        ("https://example.readthedocs.io/en/stable/", ""),
        ("https://example.readthedocs.io/pt-br/v2.0.0", ""),
        ("https://example.readthedocs.io", "language and version"),
        ("https://example.readthedocs.io/en/", "language and version"),
        ("https://example.rtfd.io/", "language and version"),
        ("https://app.readthedocs.org/projects/example/", "language and version"),
        ("https://example.readthedocs.io/en/stable/index.html", "folder"),
        ("https://example.org/cassino#top", "folder"),
        ("example.org", "Set Documentation"),
        (None, "Set Documentation"),
    ],
)
def test_an_address(tmp_path, address, fault):
    line = f'Documentation = "{address}"' if address else '# Documentation = "https://example.org"'
    (tmp_path / "pyproject.toml").write_text(f"[project.urls]\n{line}\n")
    done = subprocess.run([sys.executable, CHECK], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, fault in done.stderr) == (int(bool(fault)), True)
