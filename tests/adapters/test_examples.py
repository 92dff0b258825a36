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
    match = "--opponent=random", "--games=20"
    trained = run("examples/train.py", *match, "--lessons=60", f"--save={model}")
    assert trained[-4].startswith("20 games")
    assert int(trained[-2].split()[1]) >= 15
    assert run("examples/train.py", *match, f"--load={model}")[-4:] == trained[-4:]


@pytest.mark.slow
def test_a_saved_policy_keeps_its_name_and_its_rules_and_is_not_overwritten(tmp_path):
    pytest.importorskip("sb3_contrib")
    model, match = tmp_path / "model", ("--opponent=random", "--games=4")
    trained = run(
        "examples/train.py", *match, "--preset=south_african", "--lessons=2", f"--save={model}"
    )
    saved, loaded = model.read_bytes(), run("examples/train.py", *match, f"--load={model}")
    assert loaded == ["Rules: south_african", *trained[-4:]]
    with pytest.raises(subprocess.CalledProcessError):
        run("examples/train.py", *match, "--lessons=1", f"--save={model}")
    assert (list(tmp_path.iterdir()), model.read_bytes()) == ([model], saved)


@pytest.mark.slow
def test_the_seed_fixes_the_training_of_a_loaded_policy(tmp_path):
    sb3_contrib = pytest.importorskip("sb3_contrib")
    start, match = tmp_path / "start.zip", ("--opponent=random", "--games=2")
    run("examples/train.py", *match, "--lessons=1", f"--save={start}")

    def trained(name, seed):
        path = tmp_path / f"{name}.zip"
        run(
            "examples/train.py",
            *match,
            f"--load={start}",
            "--steps=1",
            f"--seed={seed}",
            f"--save={path}",
        )
        return sb3_contrib.MaskablePPO.load(path).policy.parameters_to_vector().tolist()

    assert trained("one", 2) == trained("again", 2) != trained("other", 3)


@pytest.mark.slow
def test_the_training_example_plays_in_several_processes(tmp_path):
    sb3_contrib = pytest.importorskip("sb3_contrib")
    model = tmp_path / "model.zip"
    options = "--lessons=0", "--steps=1", "--workers=2", "--opponent=random", "--games=2"
    run("examples/train.py", *options, f"--save={model}")
    assert sb3_contrib.MaskablePPO.load(model).num_timesteps == 2 * 2048
