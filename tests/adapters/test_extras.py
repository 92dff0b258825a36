"""What works, and what is said, without the optional packages."""

import subprocess
import sys

import pytest

OPTIONAL = ["numpy", "gymnasium", "pettingzoo", "pyspiel", "open_spiel"]


def import_without_extras(module, missing=OPTIONAL):
    code = f"import sys; sys.modules.update(dict.fromkeys({missing})); import {module}"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_encoding_needs_no_extra():
    result = import_without_extras("cassino.adapters.actions, cassino.adapters.observations")
    assert (result.returncode, result.stderr) == (0, "")


def test_gymnasium_needs_neither_of_the_others():
    pytest.importorskip("gymnasium")
    result = import_without_extras("cassino.adapters.gymnasium", OPTIONAL[2:])
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("extra", "package"),
    [("gymnasium", "gymnasium"), ("pettingzoo", "pettingzoo"), ("openspiel", "open-spiel")],
)
def test_an_adapter_says_what_to_install(extra, package):
    last_line = import_without_extras(f"cassino.adapters.{extra}").stderr.splitlines()[-1]
    assert last_line.startswith(f"ModuleNotFoundError: cassino.adapters.{extra} needs {package}")
    assert f'Install the "{extra}" extra, or: pip install {package}' in last_line
