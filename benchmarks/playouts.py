"""Random playouts, against python-chess in the same run."""

import random
import time
from collections.abc import Callable
from functools import partial

import chess

from cassino import CLASSIC, FINNISH, ROYAL, Rules, apply, legal_moves, new_game

from .caches import forget_everything

TURNS = 300  # each contestant runs this often, in turn, so that all meet the same machine
DEALS_A_TURN = 16
CHESS_PLIES = 200
HOUSE_RULES = CLASSIC.replace(builds_in_sums=True, raise_with_loose=True, merge_equal_builds=True)

Contestant = Callable[[random.Random], int]


def chess_game(rng: random.Random) -> int:
    board = chess.Board()
    for plies in range(CHESS_PLIES):
        moves = list(board.legal_moves)
        if not moves:
            return plies
        board.push(rng.choice(moves))
    return CHESS_PLIES


def lazy_deals(rules: Rules, rng: random.Random, deals: int = DEALS_A_TURN) -> int:
    for _ in range(deals):
        state = new_game(rules, seed=rng.getrandbits(32))
        while not state.deal_over:
            state = apply(state, rng.choice(legal_moves(state)))
    return 48 * deals


def listed_deals(rng: random.Random) -> int:
    for _ in range(DEALS_A_TURN):
        state = new_game(seed=rng.getrandbits(32))
        while not state.deal_over:
            state = apply(state, rng.choice(list(legal_moves(state))))
    return 48 * DEALS_A_TURN


def race(name: str, contestant: Contestant) -> None:
    plies, seconds, rng = [0, 0], [0.0, 0.0], random.Random(name)
    for _ in range(TURNS):
        for lane, runner in enumerate((contestant, chess_game)):
            start = time.process_time()
            plies[lane] += runner(rng)
            seconds[lane] += time.process_time() - start
    ours, theirs = plies[0] / seconds[0], plies[1] / seconds[1]
    print(f"{name:<28}{ours:>10,.0f}{theirs:>10,.0f}{ours / theirs:>8.2f}")


def report() -> None:
    print(f"{'Plies a second of CPU':<28}{'cassino':>10}{'chess':>10}{'ratio':>8}")
    for name, contestant in {
        "CLASSIC": partial(lazy_deals, CLASSIC),
        "CLASSIC, with list()": listed_deals,
        "ROYAL": partial(lazy_deals, ROYAL),
        "FINNISH": partial(lazy_deals, FINNISH),
        "CLASSIC with house rules": partial(lazy_deals, HOUSE_RULES),
    }.items():
        forget_everything()
        race(name, contestant)
    print(f"(python-chess {chess.__version__}; caches are empty at the start of each row)")
