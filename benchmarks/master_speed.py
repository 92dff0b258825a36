"""Master's time for a move, beside that of another release on the same positions.

    python benchmarks/master_speed.py dbecfe3          # a git revision
    python benchmarks/master_speed.py ../cassino-1.0.0 # or a checkout
    python benchmarks/master_speed.py 1a2ba3f --rules south_african

The positions are every one of some games between Experts. Each release runs in a process
of its own, and they take turns at each position, so that other work disturbs both alike.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

import cassino
from cassino.bots import Expert, Master, play_game

ROOT = Path(__file__).parent.parent
FIRST_SEED = 2_000_000  # no bot was tuned on the seeds from here on


def time_each_view():
    """Read views, one a line, and answer each with the CPU time of Master's move."""
    for line in sys.stdin:
        view, rng = cassino.from_dict(json.loads(line), cassino.PlayerView), random.Random(0)
        start = time.process_time()
        Master()(view, rng)
        print(time.process_time() - start, flush=True)


def source_of(release, scratch):
    if Path(release).is_dir():
        source = Path(release) / "src"
        if not (source / "cassino").is_dir():
            sys.exit(f"{release} has no src/cassino.")
        return source
    archive = Path(scratch) / "release.zip"
    if subprocess.run(["git", "archive", "-o", archive, release, "src"], cwd=ROOT).returncode:
        sys.exit(f"{release} is neither a folder nor a git revision.")
    return archive / "src"  # Python imports from inside a zip file


def views(rules, games):
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        for turn in cassino.turns(play_game([Expert()] * rules.players, rules, seed=seed)):
            yield cassino.player_view(turn.before, turn.before.to_move)


def compare(sources, rules, games):
    times = [[] for _ in sources]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, __file__, "--worker"],
                    env={**os.environ, "PYTHONPATH": str(source)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for source in sources
        ]
        for view in views(rules, games):
            for worker, seconds in zip(workers, times, strict=True):
                print(json.dumps(cassino.to_dict(view)), file=worker.stdin, flush=True)
                seconds.append(float(worker.stdout.readline()))
    return times


def main():
    if sys.argv[1:] == ["--worker"]:
        return time_each_view()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("release", help="a git revision, or the folder of a checkout")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--rules", type=cassino.parse_rules, default=cassino.CLASSIC)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        sources = [ROOT / "src", source_of(args.release, scratch)]
        ours, theirs = compare(sources, args.rules, args.games)
    print(f"| {len(ours)} positions | Mean move | Longest |\n|---|--:|--:|")
    for name, seconds in (("This one", ours), (args.release, theirs)):
        print(f"| {name} | {1000 * fmean(seconds):.0f} ms | {1000 * max(seconds):.0f} ms |")
    print(f"\nThe ratio of the means is {fmean(ours) / fmean(theirs):.2f}.")
    return None


if __name__ == "__main__":
    main()
