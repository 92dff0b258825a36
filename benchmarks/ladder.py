"""Measure each bot against the one below it, and its time for a move.

    python benchmarks/ladder.py                   # everything: a few hours of one core
    python benchmarks/ladder.py classic crowded   # some parts

It prints Markdown, a row at a time. Times are CPU time, so other work disturbs them little.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import product

import cassino
from cassino import GameState, Move, PlayerView, Rules
from cassino.bots import Bot, Easy, Expert, Master, Standard, play_match, random_move

FIRST_SEED = 2_000_000  # no bot was tuned on the seeds from here on
VARIANTS = ["royal", "draw", "simple", "finnish", "partnership"]
BOTS = [Easy(), Standard(), Expert(), Master()]
EASY, STANDARD, EXPERT, MASTER = BOTS
# A bot, its opponent, and the games that they play under the classic rules and under a variant.
PAIRS = [
    (EASY, random_move, 2000, 200),
    (STANDARD, EASY, 2000, 200),
    (EXPERT, EASY, 2000, 0),
    (EXPERT, STANDARD, 2000, 200),
    (MASTER, EXPERT, 200, 40),
]


class Timed:
    """A bot that notes the CPU time of each of its moves."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.times: list[float] = []

    def __call__(self, view: PlayerView, rng: random.Random) -> Move:
        start = time.process_time()
        move = self.bot(view, rng)
        self.times.append(time.process_time() - start)
        return move


def name(bot: Bot) -> str:
    return "random" if bot is random_move else type(bot).__name__


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ladder(preset: str, scale: float) -> None:
    head(preset, "Games", "Deals", "Wins", "Lead, points a deal", "Mean move", "Longest")
    for bot, opponent, classic_games, variant_games in PAIRS:
        if games := classic_games if preset == "classic" else variant_games:
            timed = Timed(bot)
            seeds = range(FIRST_SEED, FIRST_SEED + max(1, round(games * scale / 2)))
            result = play_match([timed, opponent], cassino.PRESETS[preset], seeds=seeds)
            row(
                f"{name(bot)} against {name(opponent)}",
                result.games,
                result.deals,
                f"{result.win_rates[0]:.1%}",
                f"{result.margins[0]:+.2f}",
                f"{1000 * sum(timed.times) / len(timed.times):.2f} ms",
                f"{1000 * max(timed.times):.0f} ms",
            )


def trailed(rules: Rules, seed: int, bot: Bot | None = None) -> Iterator[GameState]:
    """A deal in which everyone trails, but for any bot in the first seat."""
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        if bot is None or state.to_move == 0:
            yield state
        if bot is not None and state.to_move == 0:
            move = bot(cassino.player_view(state, 0), rng)
        else:
            move = rng.choice(cassino.legal_moves(state, kind=cassino.Trail))
        state = cassino.apply(state, move)


def composed(rules: Rules, seed: int) -> Iterator[GameState]:
    """Full tables at the end of a deal, and long hands."""
    deck = random.Random(seed).sample(cassino.DECK, 52)
    for held, loose in product([1, 2, 4, 6, 10, 16], [12, 16, 20, 30, 40, 44, 50]):
        if held * rules.players + loose <= len(deck):
            yield cassino.position([held] * rules.players, deck[:loose], rules, seed=seed)


def crowded(scale: float) -> None:
    head("Longest move", "Against a seat that only trails", "After all have trailed", "Composed")
    seeds = range(FIRST_SEED, FIRST_SEED + max(1, round(3 * scale)))
    for bot in BOTS:
        longest = []
        for states in (
            (state for seed in seeds for state in trailed(cassino.CLASSIC, seed, bot)),
            (state for seed in seeds for state in trailed(cassino.CLASSIC, seed)),
            (state for seed in seeds for state in composed(cassino.CLASSIC, seed)),
        ):
            timed = Timed(bot)
            for state in states:
                view = cassino.player_view(state, state.to_move)
                cassino.check_move(state, timed(view, random.Random(0)))
            longest.append(f"{1000 * max(timed.times):.0f} ms")
        row(name(bot), *longest)


def main() -> None:
    parts = ["classic", *VARIANTS, "crowded"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=parts, help="presets, or crowded")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in (*cassino.PRESETS, "crowded")]:
        parser.error(f"{unknown[0]} is neither a preset nor crowded")
    for part in args.parts:
        if part == "crowded":
            crowded(args.scale)
        else:
            ladder(part, args.scale)


if __name__ == "__main__":
    main()
