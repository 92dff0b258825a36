"""The games in a file of records or of JSON."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

import cassino
from cassino import GameState, NotationError, Record

MOST_BYTES = 32_000_000  # of one game


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """In UTF-8 or UTF-16, with or without a BOM."""
    try:
        with path.open("rb") as file:
            yield io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise NotationError(f"{path}: Cannot read its text. Save the file as UTF-8.") from error


def games_in(path: Path) -> Iterator[Record | NotationError]:
    """Each game, or else what is wrong with it. There is at least one."""
    with open_text(path) as file:
        start = file.read(4096) + file.readline(MOST_BYTES)
        if re.search(r'(?m)^[ \t]*\{\s*"', start):  # JSON's own error says what is above it
            yield _from_json(path, start + file.read(MOST_BYTES))
            return
        number, lines = 0, chain([start], iter(partial(file.readline, MOST_BYTES), ""))
        for number, text in enumerate(cassino.scan_records(lines), 1):
            try:
                yield text.read()
            except NotationError as error:
                yield NotationError(f"{path}: game {number}: {error}")
        if not number:
            yield NotationError(f"{path}: Line 1: The record is empty.")


def _from_json(path: Path, text: str) -> Record | NotationError:
    if len(text) > MOST_BYTES:
        return NotationError(f"{path}: A saved game has at most {MOST_BYTES:,} bytes.")
    try:
        return Record(cassino.from_dict(json.loads(text), GameState), {}, {})
    except (ValueError, RecursionError) as error:
        return NotationError(f"{path}: {error}")
