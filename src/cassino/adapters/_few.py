"""Telling an ordinary table, whose moves can be listed, from a crowded one."""

from collections.abc import Iterable
from itertools import islice

from cassino import InvalidPositionError, Move

# Up to this many moves, looking at them all is quicker than asking the engine narrower questions.
FEW = 100


def moves_if_few(moves: Iterable[Move]) -> list[Move] | None:
    try:
        listed = [*islice(moves, FEW + 1)]
    except InvalidPositionError:  # too many ways to steal; a narrower question may have an answer
        return None
    return listed if len(listed) <= FEW else None
