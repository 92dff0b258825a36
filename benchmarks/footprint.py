"""Memory over a long run, and the time to import. Each is measured in a fresh process."""

import os
import statistics
import subprocess
import sys
import tempfile

IMPORTS = 31

# This samples the resident size: `ru_maxrss` would start from the parent's peak, and hide growth.
_LONG_RUN = """
import random, sys, psutil
from cassino import PRESETS, apply, legal_moves, new_game

rng, process = random.Random(0), psutil.Process()
start = peak = process.memory_info().rss
for deal in range(1, 41_668):
    state = new_game(PRESETS[sys.argv[1]], seed=deal)
    while not state.deal_over:
        state = apply(state, rng.choice(list(legal_moves(state))))
    peak = max(peak, process.memory_info().rss)
    if deal % 10_416 == 0:
        print(f"{(peak - start) / 1e6:9.1f}", end="")
"""


def _python(*arguments: str, **settings: str) -> str:
    command = [sys.executable, "-c", *arguments]
    return subprocess.check_output(command, text=True, env=os.environ | settings)


def report_memory() -> None:
    print("Growth of peak memory in MB, after 0.5, 1, 1.5 and 2 million random plies")
    for preset in ("classic", "royal"):
        print(f"{preset.upper():<10}{_python(_LONG_RUN, preset)}")


def report_import() -> None:
    timed = "from time import process_time as now; t = now(); import {}; print(now() - t)"
    # With bytecode, as after an install, even where writing it is switched off.
    with tempfile.TemporaryDirectory() as bytecode:
        settings = {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        _python("import cassino", **settings)
        pairs = [
            [float(_python(timed.format(name), **settings)) for name in ("cassino", "attrs")]
            for _ in range(IMPORTS)
        ]
    ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"import cassino {ours:.1f} ms, import attrs {theirs:.1f} ms: {ours / theirs:.2f} times")
