"""The example bot, the match script and the bots' benchmarks."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cassino import Rules
from cassino.bots import Easy, play_match, random_move

ROOT = Path(__file__).parents[2]


def run(script, *arguments, cwd=None):
    command = [sys.executable, ROOT / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, cwd=cwd)


def test_the_example_bot_beats_easy():
    output = run("examples/greedy_bot.py").stdout
    assert float(re.search(r"greedy .*?% \((.+?)%", output)[1]) > 50  # the interval's lower end


@pytest.mark.parametrize("where", [[], ["--dask", "local"]], ids=["processes", "dask"])
def test_the_match_script_agrees_with_one_process(where):
    pytest.importorskip("distributed" if where else "tqdm")
    done = run("examples/match.py", "easy", "random", "--games=8", "--workers=2", *where)
    assert done.stdout == f"{play_match([Easy(), random_move], seeds=range(4))}\n"
    assert "8/8" in done.stderr


def test_the_match_script_fills_a_larger_table_with_the_second_bot():
    pytest.importorskip("tqdm")
    done = run("examples/match.py", "easy", "random", "--games=4", "--rules=players=3, target=1")
    bots, rules = [Easy(), random_move, random_move], Rules(players=3, target=1)
    assert done.stdout == f"{play_match(bots, rules, seeds=range(2))}\n"


def test_the_match_script_takes_a_user_s_bot_and_names_a_missing_one():
    pytest.importorskip("tqdm")
    assert "greedy" in run("examples/match.py", "greedy_bot:greedy", "easy", "--games=2").stdout
    missing = run("examples/match.py", "nobody:home", "easy")
    assert missing.returncode == 2
    assert "No module named 'nobody'" in missing.stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("bot = lambda view, rng: None", "cannot be pickled"),
        ("import os\ndef bot(view, rng): os._exit(1)", "a worker died"),
    ],
)
def test_the_match_script_says_why_a_bot_cannot_play(tmp_path, source, cause):
    pytest.importorskip("tqdm")
    (tmp_path / "mine.py").write_text(source)
    done = run("examples/match.py", "mine:bot", "easy", "--games=2", "--workers=1", cwd=tmp_path)
    assert done.returncode
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_ladder_runs():
    assert (
        "| Master against Expert | 2 |" in run("benchmarks/ladder.py", "simple", "--scale=0").stdout
    )


@pytest.mark.slow
def test_the_estimates_benchmark_runs():
    assert "| All plays |" in run("benchmarks/estimates.py", "--deals=1", "--effort=1").stdout


@pytest.mark.slow
def test_the_fitting_script_prints_a_module_like_the_one_in_use():
    pytest.importorskip("scipy")
    printed = run("benchmarks/fit.py", "--scale=0").stdout
    in_use = (ROOT / "src/cassino/bots/_weights.py").read_text()
    assert re.sub(r"-?\d+\.\d+", "", printed) == re.sub(r"-?\d+\.\d+", "", in_use)
