"""Reading records, against python-chess in the same run; and archives of two sizes."""

import io
import random
import re
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import chess.pgn

import cassino

from .caches import forget_everything

GAMES = 200
ARCHIVES = (1_000, 10_000)
TAGS = {"Players": "North / South", "Event": "Club night", "Date": "2026-05-03"}


def cassino_game(seed: int) -> cassino.GameState:
    state, rng = cassino.new_game(seed=seed), random.Random(seed)
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        state = cassino.apply(state, rng.choice(cassino.legal_moves(state)))
    return state


def chess_game(seed: int, plies: int) -> tuple[str, int]:
    board, rng = chess.Board(), random.Random(seed)
    while board.ply() < plies and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return str(chess.pgn.Game.from_board(board)), board.ply()


def as_notes(text: str) -> str:
    """What somebody at a real table could type: numbered plays, and no hidden card."""
    return re.sub(r"Seat (\d):", r"1\1.", re.sub("(Deck|Seed|Hands).*\n| from seed", "", text))


def seconds(work: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    work(text)
    return time.process_time() - start


def against_chess(states: list[cassino.GameState], texts: list[str]) -> None:
    counts = [48 * state.deal_number for state in states]
    pgns = [chess_game(seed, plays) for seed, plays in enumerate(counts)]
    print(f"{'CPU microseconds a play':<28}{'cassino':>10}{'chess':>10}{'ratio':>8}")
    for name, games in (("As written", texts), ("Notes without a deck", map(as_notes, texts))):
        forget_everything()
        ours = theirs = 0.0
        for text, (pgn, _) in zip(games, pgns, strict=True):
            ours += seconds(cassino.read_record, text) / sum(counts)
            theirs += seconds(lambda pgn: chess.pgn.read_game(io.StringIO(pgn)), pgn)
        theirs /= sum(plies for _, plies in pgns)
        print(f"{name:<28}{ours * 1e6:>10.1f}{theirs * 1e6:>10.1f}{ours / theirs:>8.2f}")


def listed(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        deque((game.tags for game in cassino.scan_records(file)), maxlen=0)


def read(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        deque(cassino.read_records(file), maxlen=0)


def archives(texts: list[str]) -> None:
    print(f"{'Games':>8}{'list ms':>10}{'read ms':>10}{'share':>8}{'peak kB of listing':>20}")
    with tempfile.TemporaryDirectory() as folder:
        for size in ARCHIVES:
            path = Path(folder, "archive.txt")
            path.write_text("\n".join(islice(cycle(texts), size)), encoding="utf-8")
            listing, reading = (seconds(work, str(path)) * 1e3 / size for work in (listed, read))
            tracemalloc.start()
            listed(str(path))
            peak = tracemalloc.get_traced_memory()[1] / 1e3
            tracemalloc.stop()
            share = listing / reading
            print(f"{size:>8,}{listing:>10.2f}{reading:>10.2f}{share:>8.2f}{peak:>20.0f}")


def report() -> None:
    states = [cassino_game(seed) for seed in range(GAMES)]
    texts = [cassino.write_record(state, tags=TAGS) for state in states]
    against_chess(states, texts)
    archives(texts)


if __name__ == "__main__":
    report()
