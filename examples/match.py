"""Match any two bots, on this machine's cores or on a Dask cluster.

    python examples/match.py expert standard --games 1000
    python examples/match.py greedy_bot:greedy easy --rules "royal, players=5"
    python examples/match.py master expert --dask tcp://scheduler:8786

With more than two sides, the second bot plays all but one of them.

It needs tqdm, and for a cluster dask[distributed]. Every worker of a cluster must be able to
import cassino and the bots.
"""

import argparse
import os
import pickle
import pkgutil
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from tqdm import tqdm

import cassino
from cassino.bots import Bot, Easy, Expert, Master, Standard, play_match, random_move

BOTS: dict[str, Bot] = {
    "random": random_move,
    "easy": Easy(),
    "standard": Standard(),
    "expert": Expert(),
    "master": Master(),
}


def find_bot(name: str) -> Bot:
    if name in BOTS:
        return BOTS[name]
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        advice = f"give {', '.join(BOTS)} or MODULE:NAME"
        raise argparse.ArgumentTypeError(f"{error}; {advice}") from error
    bot: Bot = found() if isinstance(found, type) else found
    if not callable(bot):
        raise argparse.ArgumentTypeError(f"{name} is not callable")
    try:
        pickle.loads(pickle.dumps(bot))
    except Exception as error:  # pickling runs the bot's own code, which may raise anything
        raise argparse.ArgumentTypeError(
            f"{name} cannot be pickled, so it cannot be sent to the workers ({error}). "
            "Define it with def or class at the top of its module, and keep no open file in it."
        ) from error
    return bot


def rules(text: str) -> cassino.Rules:
    try:
        return cassino.parse_rules(text)
    except cassino.CassinoError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


@contextmanager
def open_executor(dask: str | None, workers: int | None) -> Iterator[Executor]:
    if dask is None:
        with ProcessPoolExecutor(workers) as pool:
            yield pool
        return

    from distributed import Client

    # Bots are pure Python, so a local cluster wants processes and not threads.
    local = {"n_workers": workers, "threads_per_worker": 1, "dashboard_address": None}
    with Client(**local) if dask == "local" else Client(dask) as client:  # type: ignore[no-untyped-call]
        yield client.get_executor(pure=False)


def main() -> None:
    sys.path.append(os.getcwd())  # for bots in the current folder
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bots", nargs=2, type=find_bot, help=f"{', '.join(BOTS)} or MODULE:NAME")
    parser.add_argument("--rules", type=rules, default="classic", help='as "royal, target=11"')
    parser.add_argument(
        "--games", type=count, default=200, help="rounded up to a game for each side"
    )
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=count, help="local processes; by default one a core")
    parser.add_argument("--dask", metavar="ADDRESS", help='a scheduler, or "local" to start one')
    args = parser.parse_args()

    (first, second), sides = args.bots, args.rules.side_count
    seeds = range(args.first_seed, args.first_seed + (args.games + sides - 1) // sides)
    try:
        with (
            open_executor(args.dask, args.workers) as executor,
            tqdm(total=sides * len(seeds), unit="game") as bar,
        ):
            result = play_match(
                [first, *[second] * (sides - 1)],
                args.rules,
                seeds=seeds,
                executor=executor,
                progress=lambda done, total: bar.update(done - bar.n),
            )
    except (cassino.CassinoError, OSError) as error:
        sys.exit(f"The match stopped: {error}")
    except BrokenExecutor:
        sys.exit("The match stopped: a worker died. A bot may have exited, or run out of memory.")
    except KeyboardInterrupt:
        sys.exit(130)
    print(result)


if __name__ == "__main__":
    main()
